"""The mesh: a proof that a game of War never ends, from one look at the hands. It gives no period.

Two players are left, and no card is laid face down. Their hands *mesh around the rank m* if:

1. each alternates strong places, which hold m or better, and weak places, which hold m or worse;
2. each ends on the kind of place that its owner's pickup does not start with;
3. one top card is in a strong place, and the other in a weak one;
4. each holds a card better than m.

By 1 and 3, every row sets a strong place against a weak one. The strong card wins unless both are m, and
then the next row decides: by 4, before either hand runs out. So the table is some pairs of m and one
deciding pair. An m fits either kind of place, so by 2 the taker's hand still alternates after the pickup.
A card better than m wins whenever it is laid, so 4 lasts too. Nobody ever runs out of cards.
"""

from bataille.cards.state import State
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules


def starts_strong(rules: WarRules, seat: int, is_lower_seat: bool) -> bool | None:
    """Whether that seat's pickups put a strong place first. None if they keep no mesh."""
    if rules.down or rules.upset:
        return None
    starts = {
        Pickup.WINNER_FIRST: True,
        Pickup.NATURAL: True,
        Pickup.SORTED: True,
        Pickup.LOSER_FIRST: False,
        Pickup.TABLE: is_lower_seat,
    }
    quiet, after_war = (starts.get(rules.pickup_for(seat, rows)) for rows in (1, 2))
    return quiet if quiet == after_war else None


def mesh_rank(state: State, rules: WarRules) -> int | None:
    """The worst rank that the hands mesh around, or None if they do not mesh."""
    if len(seats := state.holders) != 2:
        return None
    strong: list[int] = []
    weak: list[int] = []
    strong_tops = 0
    for seat in seats:
        if (ends_weak := starts_strong(rules, seat, seat == seats[0])) is None:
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
    alternate = min(map(strength, strong)) >= strength(rank)
    safe = all(max(map(strength, state.hands[seat])) > strength(rank) for seat in seats)
    return int(rank) if alternate and safe else None
