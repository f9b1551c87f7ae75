"""How many deals `search` and `endless` look at in one step."""

from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.kernels.deals import LANES


def deals_per_step(rules: Rules) -> int:
    """Some milliseconds of play. A seed's finds depend on it, so it does not follow the kernels' speed."""
    if not GENERAL_KERNEL.applies(rules):
        return LANES
    # A game's length grows with the square of the cards, and the Corse family's games are the shorter.
    work = 2**27 if rules.has_leader and not rules.random else 2**24
    return min(max(work // sum(rules.dealing.sizes) ** 2 // LANES, 1) * LANES, 2**15)
