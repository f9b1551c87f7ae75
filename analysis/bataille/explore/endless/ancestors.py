"""Playing a two-player game backwards, to a state with the hand sizes of a deal."""

from heapq import heappop, heappush

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.setup import reversible_game_for

_MAX_STEPS = 1000
"""Give up after looking at the predecessors of this many states."""


def cards_off(sizes: tuple[int, ...], rules: Rules) -> int:
    """By how many cards seat 1's hand differs from the size that it is dealt."""
    return abs(sizes[0] - rules.dealing.sizes[0])


def nearest_ancestor(state: State, rules: Rules) -> State:
    """A state that leads to this one, with hands as near as can be found to the dealt sizes.

    The search is best-first. In War it is short, since undoing the larger hand's wins evens the two out.
    """
    game = reversible_game_for(rules)
    nearest = cards_off(state.sizes, rules), state
    waiting, seen = [nearest], {state}
    for _ in range(_MAX_STEPS):
        if not waiting or nearest[0] == 0:
            break
        for before in game.predecessors(heappop(waiting)[1]):
            if before not in seen:
                seen.add(before)
                heappush(waiting, (cards_off(before.sizes, rules), before))
                nearest = min(nearest, waiting[0])
    return nearest[1]
