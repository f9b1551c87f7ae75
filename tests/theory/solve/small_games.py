"""A small game spelled out state by state, with nothing folded or shared, to hold the solvers against."""

from itertools import permutations

from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.games.game import under
from bataille.games.war import War


def every_turn(rules, deals):
    """For each state that is not over: its taker, and the state after each distinct pickup."""
    turns, waiting = {}, list(deals)
    while waiting:
        state = waiting.pop()
        if not state.over and state not in turns:
            contest = War(rules, Chance(0)).contest(state)
            table = [card for row in contest.rows for card in row.values()]
            orders = set() if contest.taker is None else set(permutations(table))
            turns[state] = contest.taker, [State(under(contest.hands, contest.taker, o)) for o in orders]
            waiting += turns[state][1]
    return turns
