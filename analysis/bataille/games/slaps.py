"""The patterns of Bataille Corse, and who slaps."""

from collections.abc import Sequence
from itertools import pairwise

from bataille.cards.card import ACE, JOKER, KING, QUEEN
from bataille.cards.chance import Chance
from bataille.games.choices import AnySlap, Habit, RankSlap, Slap, Slapper
from bataille.games.options import for_seat
from bataille.games.rules import CorseRules

BLIND_HEAD_START = 1e6
"""Milliseconds: a blind slap comes before any slap that waits to see the card."""


def shows(pile: Sequence[int], pattern: AnySlap) -> bool:
    """Whether the cards laid in this turn, the top one last, show a pattern."""
    match pattern:
        case Slap.DOUBLE:
            return len(pile) > 1 and pile[-1] == pile[-2]
        case Slap.SANDWICH:
            return len(pile) > 2 and pile[-1] == pile[-3]
        case Slap.BIG_MAC:
            return len(pile) > 3 and pile[-1] == pile[-4]
        case Slap.TOP_BOTTOM:
            return len(pile) > 1 and pile[-1] == pile[0]
        case Slap.RUN:
            return (
                len(pile) > 3
                and {upper - lower for lower, upper in pairwise(pile[-4:])} in ({1}, {-1})
                and JOKER not in pile[-4:]
            )
        case Slap.MARRIAGE:
            return set(pile[-2:]) == {QUEEN, KING}
        case Slap.TENS:
            return len(pile) > 1 and sum(1 if card == ACE else card for card in pile[-2:]) == 10
        case RankSlap(rank):
            return pile[-1] == rank


def slappers(
    rules: CorseRules, seats: int, layer: int, pile: Sequence[int], pattern: bool, chance: Chance
) -> list[int]:
    """The seats that slap the card just laid. On a pattern, the quickest comes first."""
    match rules.slapper:
        case Slapper.REFLEX:
            return _by_reflex(rules, seats, layer, pile, pattern, chance)
        case Slapper.NEXT:
            quickest = (layer + 1) % seats
        case Slapper.LAYER:
            quickest = layer
        case Slapper.FIRST:
            quickest = 0
    return [quickest] if pattern else []


def _by_reflex(
    rules: CorseRules, seats: int, layer: int, pile: Sequence[int], pattern: bool, chance: Chance
) -> list[int]:
    times = {}
    # Starting after the layer settles a dead heat without favouring a seat.
    for seat in ((layer + step) % seats for step in range(1, seats + 1)):
        blind = _slaps_blind(for_seat(rules.habit, seat), pile, rules)
        if not pattern:
            if blind or chance.happens(for_seat(rules.wrong, seat)):
                times[seat] = 0.0
        elif blind or not chance.happens(for_seat(rules.miss, seat)):
            reaction, spread = for_seat(rules.reaction, seat), for_seat(rules.spread, seat)
            times[seat] = reaction + spread * chance.bell() - blind * BLIND_HEAD_START
    return sorted(times, key=times.__getitem__)


def _slaps_blind(habit: Habit, pile: Sequence[int], rules: CorseRules) -> bool:
    on_court = len(pile) > 1 and pile[-2] in rules.demand_of
    return (habit.after_court and on_court) or 0 < habit.from_pile <= len(pile)
