"""The mesh: a proof that a game of War never ends, from one look at the hands. It gives no period.

Two players are left, and no card is laid face down. Call the places of each hand strong and weak by turns.
A pickup *starts strong* if it always puts the card that won in the first, third, fifth... place of the
table, and *starts weak* if in the second, fourth... The hands *mesh around the rank m* if:

1. each ends on the kind of place that its owner's pickup does not start with;
2. one top card is in a strong place, and the other in a weak one;
3. every weak place holds m or worse;
4. each hand holds a card better than m.

By 2, every row sets a strong place against a weak one. So by 3 a card better than m wins as soon as it is
laid, and by 4 no war outlasts a hand. The table has an even number of cards, and only the one that won can
be better than m. By 1, that card goes back to a strong place. So all four still hold after the turn, and
nobody ever runs out of cards.

Play then sorts the cards further, until every strong place holds m or better. That is waited for, since m
is final from then on. Only `loser-pile` never gets there, as its wars put losing cards in strong places.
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
        Pickup.LOSER_PILE: False,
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
    settled = min(map(strength, strong)) >= strength(rank) or Pickup.LOSER_PILE in rules.pickups_used
    safe = all(max(map(strength, state.hands[seat])) > strength(rank) for seat in seats)
    return int(rank) if settled and safe else None
