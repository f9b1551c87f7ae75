"""A small game spelled out state by state, with nothing folded or shared, to hold the solvers against."""

from itertools import permutations

from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.games.game import under
from bataille.games.war import War


def every_turn(rules, deals):
    """For each state that is not over: its taker, and the state after each pickup that `random` allows."""
    turns, waiting, war = {}, list(deals), War(rules, Chance(0))
    while waiting:
        state = waiting.pop()
        if not state.over and state not in turns:
            contest, after = war.play_turn(state)
            following = [after] if after else []
            if after and rules.pickup_for(contest.taker, len(contest.rows)) == "random":
                orders = set(permutations(card for row in contest.rows for card in row.values()))
                following = [State(under(contest.hands, contest.taker, order)) for order in orders]
            turns[state] = contest.taker, following
            waiting += following
    return turns
