"""The mesh: a proof that a game of War never ends, from one look at the hands. It gives no period.

Two players are left, no card is laid face down, and there is no upset. The places of each hand are called
strong and weak alternately. A pickup *starts strong* if the card that won always goes under first, third,
fifth..., and *starts weak* if second, fourth... The hands *mesh around the rank m* if:

1. each ends on the kind of place that its owner's pickup does not start with;
2. one top card is in a strong place, and the other in a weak one;
3. every weak place holds m or worse;
4. each hand holds a card better than m;
5. every strong place holds m or better, unless a seat picks up by `loser-pile`.

Both hands lay the same number of cards, so by 2 every row sets a strong place against a weak one, and 2
lasts. By 3 a card better than m wins as soon as it is laid, so by 4 no war outlasts a hand, and 4 lasts.
The table has an even number of cards, so 1 lasts. Only the card that won can be better than m, and by 1 it
goes back to a strong place, so 3 lasts. Nobody ever runs out of cards.

Condition 5 is not needed for that: it keeps m the same in later turns. With 5, the table is some pairs of m,
which fit any place, and one deciding pair, whose loser goes to a weak place (except under `loser-pile`).
"""

from functools import lru_cache
from itertools import product

from bataille.cards.state import MAX_PLAYERS, State
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import MESH_PROOF


def starts_strong(rules: WarRules, seat: int, is_lower_seat: bool) -> bool | None:
    """Whether a seat's pickup starts strong, as the lower or higher of two. None if it keeps no mesh."""
    return _starts(rules)[seat, is_lower_seat]


@lru_cache(maxsize=64)
def _starts(rules: WarRules) -> dict[tuple[int, bool], bool | None]:
    """`starts_strong` for every seat, worked out once, since the referee asks at every turn."""
    found: dict[tuple[int, bool], bool | None] = {}
    for seat, is_lower_seat in product(range(MAX_PLAYERS), (True, False)):
        # Each tied row is two cards, so whether they go before or after the deciding pair changes nothing.
        # That covers `sorted` too, where the card that lost goes under later than the one that won.
        starts = {
            Pickup.WINNER_FIRST: True,
            Pickup.NATURAL: True,
            Pickup.SORTED: True,
            Pickup.LOSER_FIRST: False,
            Pickup.LOSER_PILE: False,
            Pickup.TABLE: is_lower_seat,
        }
        without_war, after_war = (starts.get(rules.pickup_for(seat, rows)) for rows in (1, 2))
        keeps_mesh = without_war == after_war and MESH_PROOF.applies(rules)
        found[seat, is_lower_seat] = without_war if keeps_mesh else None
    return found


def mesh_rank(state: State, rules: WarRules) -> int | None:
    """The worst rank that the hands mesh around, or None if they do not mesh."""
    if len(seats := state.holders) != 2:
        return None
    strong: list[int] = []
    weak: list[int] = []
    strong_tops, starts = 0, _starts(rules)
    for seat in seats:
        if (ends_weak := starts[seat, seat == seats[0]]) is None:
            return None
        hand = state.hands[seat]
        top_is_strong = (len(hand) % 2 == 0) == ends_weak
        strong += hand[not top_is_strong :: 2]
        weak += hand[top_is_strong::2]
        strong_tops += top_is_strong
    if strong_tops != 1:
        return None
    strength = rules.strengths.__getitem__
    rank = max(weak, key=strength)
    settled = min(map(strength, strong)) >= strength(rank) or Pickup.LOSER_PILE in rules.pickups_used
    safe = all(max(map(strength, state.hands[seat])) > strength(rank) for seat in seats)
    return int(rank) if settled and safe else None
