"""What a position leads to, from a list of every state: no hash, no shape and no proof."""

from itertools import combinations, pairwise

from bataille.cards.state import State
from bataille.games.game import turns_from
from bataille.games.setup import game_for


def played_out(rules, deal):
    """The states in order, and the turn of the one that comes back, or None if the game ends."""
    turn_of = {deal: 0}
    for _, after in turns_from(game_for(rules), deal):
        if after is None or after.over or after in turn_of:
            return list(turn_of), turn_of.get(after)
        turn_of[after] = len(turn_of)
    raise AssertionError("the deal is over")


def every_position(rules):
    """Every order of the deck, cut in every way that gives each player a card."""
    for index in range(rules.dealing.orders):
        order = tuple(rules.dealing.order_at(index))
        for cuts in combinations(range(1, len(order)), rules.seats - 1):
            yield State(tuple(order[start:stop] for start, stop in pairwise((0, *cuts, None))))
