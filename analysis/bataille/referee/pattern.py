"""The pattern: a proof that a game of War without chance never ends, with its exact period, from one lap.

A turn's *shape* is what one sees without reading ranks: who lays in each row, who is left in the fight
after each round, and in which order the table goes under. Ranks act on a shape only through *meetings*: a
round's winner with each other card shown, and neighbours in a `sorted` pickup. A tie that starts no war has a
shape like any other: it leaves several seats in the fight, and where its cards go depends on no rank.

Suppose that some turns, a *lap*, bring every hand back to its size. They have then moved the cards by a
permutation of the places. If the cards that this permutation brings to each meeting, applied again and
again, always compare as the first ones did, then every later lap has the same shapes. So the game never
ends: it is *locked*.

The period. A repeated position repeats the turns' shapes, so the period is a multiple of the shortest lap.
It is the fewest laps that bring the ranks back in place on every orbit (closed loop) of the permutation.

The lead-in. The aim is to find the first position on the cycle. Enough laps bring every card back, so the
lap's first position is on the cycle. A turn can be undone from its shape alone. So the position before the
lap is on the cycle too exactly if its turn has the same shape as the lap's last turn.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from math import lcm
from typing import Any, NamedTuple, Self

from bataille.cards.chance import Chance
from bataille.cards.state import State
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import PATTERN_PROOF
from bataille.games.war import War, WarContest, best_seats
from bataille.referee.ruling import Cycle, Length

MOST_IMAGES = 100_000
"""Give up following a meeting after this many laps. Even in the largest deck, a pair is back sooner."""


@dataclass(frozen=True)
class Lock:
    """A position from which the turns' shapes repeat for ever. A *place* is an index in `State.cards`."""

    start: State
    lap: Length
    """The shortest lap."""
    source: tuple[int, ...]
    """After a lap, each place holds the card that was at `source[place]`."""

    @property
    def orbits(self) -> list[list[int]]:
        """The permutation's closed loops. Each lists the places whose cards reach its first, lap by lap."""
        orbits: list[list[int]] = []
        left = set(self.source)
        while left:
            orbit = [min(left)]
            while self.source[orbit[-1]] != orbit[0]:
                orbit.append(self.source[orbit[-1]])
            orbits.append(orbit)
            left.difference_update(orbit)
        return orbits

    @property
    def period(self) -> Length:
        ranks = self.start.cards
        laps = lcm(*(least_rotation([ranks[place] for place in orbit]) for orbit in self.orbits))
        return Length(laps * self.lap.turns, laps * self.lap.cards)


class _Meeting(NamedTuple):
    places: tuple[int, ...]
    """Where the compared cards are when the lap starts."""
    by_sorting: bool = False


class Marked(int):
    """A card that remembers where it was when the lap started. Like `Card`, it equals its bare rank."""

    place: int
    seat: int

    def __new__(cls, rank: int, place: int, seat: int) -> Self:
        card = super().__new__(cls, rank)
        card.place, card.seat = place, seat
        return card


def marked(state: State) -> State:
    places = count()
    hands = (
        tuple(Marked(card, next(places), seat) for card in hand) for seat, hand in enumerate(state.hands)
    )
    return State(tuple(hands), state.leader)


def proved_cycle(deal: State, lead_in: int, lap: int, rules: WarRules) -> tuple[Cycle, Lock] | None:
    """Confirm that the cycle starts after exactly `lead_in` turns, and its shortest lap divides `lap`."""
    war, state, cards, last_shape = War(rules, Chance(0)), deal, 0, None
    for _ in range(lead_in):
        contest = war.contest(state)
        if (after := war.pickup(contest)) is None or after.over:
            return None
        state, cards, last_shape = after, cards + contest.cards, shape_of(contest, rules)
    lock, shapes = _lock_and_shapes(state, lap, rules)
    if lock is None or last_shape == shapes[-1]:
        return None
    return Cycle(Length(lead_in, cards), lock.period), lock


def lock_at(start: State, lap: int, rules: WarRules) -> Lock | None:
    """The proof that the next `lap` turns repeat their shapes for ever, or None if there is none."""
    return _lock_and_shapes(start, lap, rules)[0]


def shape_of(contest: WarContest, rules: WarRules) -> Hashable:
    """Who laid, who stayed in, and any sorting. With the hand sizes, this settles where every card goes."""
    order = _sorting(contest, rules)[1] if Pickup.SORTED in rules.pickups_used else ()
    return tuple(map(tuple, contest.rows)), tuple(map(tuple, contest.winners)), tuple(order)


def least_rotation(items: Sequence[object]) -> int:
    """The fewest places by which the items can be rotated without changing."""
    size = len(items)
    return next(by for by in range(1, size + 1) if size % by == 0 and items[by:] == items[: size - by])


def _lock_and_shapes(start: State, lap: int, rules: WarRules) -> tuple[Lock | None, list[Hashable]]:
    if lap < 1 or not PATTERN_PROOF.applies(rules):
        return None, []
    war, state, cards = War(rules, Chance(0)), marked(start), 0
    shapes: list[Hashable] = []
    known: dict[Hashable, Hashable] = {}  # One copy of each shape, since a lap can be very long.
    meetings: set[_Meeting] = set()
    for _ in range(lap):
        contest = war.contest(state)
        if (after := war.pickup(contest)) is None or after.over:
            return None, shapes
        shape = shape_of(contest, rules)
        shapes.append(known.setdefault(shape, shape))
        meetings.update(_meetings(contest, rules))
        state, cards = after, cards + contest.cards
    if state.sizes != start.sizes:
        return None, shapes
    if (least := least_rotation(shapes)) < lap:
        return _lock_and_shapes(start, least, rules)
    lock = Lock(start, Length(lap, cards), _places(state.cards))
    return lock if _meetings_repeat(meetings, lock, rules) else None, shapes


def _meetings_repeat(meetings: set[_Meeting], lock: Lock, rules: WarRules) -> bool:
    """Whether each meeting has the same outcome in every lap, until its first cards meet there again."""
    ranks = lock.start.cards

    def outcome(meeting: _Meeting) -> object:
        cards = [ranks[place] for place in meeting.places]
        if meeting.by_sorting:
            return rules.strengths[cards[0]] >= rules.strengths[cards[1]]
        return best_seats(dict(enumerate(cards)), rules)

    while meetings:
        first = image = meetings.pop()
        for _ in range(MOST_IMAGES):
            image = image._replace(places=tuple(lock.source[place] for place in image.places))
            if image == first or outcome(image) != outcome(first):
                break
            meetings.discard(image)
        if image != first:
            return False
    return True


def _meetings(contest: WarContest, rules: WarRules) -> Iterator[_Meeting]:
    for (_, face_up), winners in zip(contest.rounds, contest.winners, strict=True):
        if rules.upset and face_up:
            # Whether a low card upsets depends on all the cards shown, so they are followed together.
            yield _Meeting(_places(list(face_up.values())))
        else:
            for seat, card in face_up.items():
                if seat != winners[0]:
                    yield _Meeting(_places((face_up[winners[0]], card)))
    table, order = _sorting(contest, rules)
    for neighbours in pairwise(order):
        # The card that was laid earlier goes first, unless the other is better.
        yield _Meeting(_places([table[at] for at in sorted(neighbours)]), by_sorting=True)


def _sorting(contest: WarContest, rules: WarRules) -> tuple[list[int], list[int]]:
    """Under `sorted`: the table as it was laid, and the order in which it goes under. Otherwise nothing."""
    if contest.taker is None or rules.pickup_for(contest.taker, len(contest.rows)) is not Pickup.SORTED:
        return [], []
    table = [card for row in contest.rows for card in row.values()]
    return table, sorted(range(len(table)), key=lambda at: -rules.strengths[table[at]])


def _places(cards: Sequence[Any]) -> tuple[int, ...]:
    return tuple([card.place for card in cards])
