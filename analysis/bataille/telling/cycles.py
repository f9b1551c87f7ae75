"""What one lap of a cycle shows: where the cards go, which of them meet in War, and which form pieces.

A lap is the stretch after which the hand sizes and the takers repeat. In War a period can be millions of
laps, but each moves the cards by the same permutation, so only the first is played.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, islice
from math import gcd, lcm
from typing import Literal, NamedTuple, cast

from bataille.cards.card import PLAIN
from bataille.cards.state import Hand, State
from bataille.games.choices import AnySlap
from bataille.games.corse import CorseContest
from bataille.games.game import Turn, turns_from
from bataille.games.rules import CorseRules, Rules
from bataille.games.setup import game_for
from bataille.games.war import WarContest
from bataille.referee.pattern import Lock, Marked, least_rotation, marked
from bataille.referee.ruling import Length

Outcome = Literal["wins", "ties", "loses", "hidden"]


class LapTurn(NamedTuple):
    taker: int | None
    """None if the turn is a tie that nobody takes."""
    cards: int
    wars: int
    slapped: bool
    sizes: tuple[int, ...]
    """Hand sizes after the turn."""


@dataclass(frozen=True)
class Lap:
    """One lap, played out. Seats count from 0, and a place is an index in `State.cards`."""

    lock: Lock
    turns: list[LapTurn]
    passed: frozenset[int]
    """The places whose card another seat takes during the lap."""

    @property
    def start(self) -> State:
        return self.lock.start

    @cached_property
    def in_a_period(self) -> int:
        """How many laps it takes to bring the position back."""
        return self.lock.period.turns // len(self.turns)

    @cached_property
    def rhythm(self) -> list[int | None]:
        """The takers of the lap's turns, cut down to the shortest sequence that they repeat."""
        takers = [turn.taker for turn in self.turns]
        return takers[: least_rotation(takers)]

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """The smallest and the largest size of each hand."""
        seen = {turn.sizes for turn in self.turns}
        return [(min(sizes), max(sizes)) for sizes in zip(*seen, strict=True)]

    @property
    def orbits(self) -> dict[int, int]:
        """{length: count} of the orbits of the permutation that a whole period makes, the longest first."""
        lengths: Counter[int] = Counter()
        for orbit in self.lock.orbits:
            parts = gcd(len(orbit), self.in_a_period)
            lengths[len(orbit) // parts] += parts
        return dict(sorted(lengths.items(), reverse=True))

    @property
    def order(self) -> int:
        """After how many periods every physical card is back in its place."""
        return lcm(*self.orbits)

    @cached_property
    def keepers(self) -> dict[int, int]:
        """{place: seat} for the cards that never change hands.

        Staying for one lap is not enough: a card goes on to every place of its orbit.
        """
        seats = [seat for seat, hand in enumerate(self.start.hands) for _ in hand]
        safe = (orbit for orbit in self.lock.orbits if self.passed.isdisjoint(orbit))
        return {place: seats[place] for orbit in safe for place in orbit}

    @property
    def kept(self) -> tuple[Hand, ...]:
        places, keepers = count(), self.keepers
        return tuple(tuple(card for card in hand if next(places) in keepers) for hand in self.start.hands)


def positions_from(start: State, rules: Rules) -> Iterator[State]:
    yield start
    yield from (after for _, after in turns_from(game_for(rules), start) if after)


def marked_turns(start: State, rules: Rules, turns: int) -> Iterator[Turn]:
    """The next turns from a position, played with every card `Marked`."""
    return islice(turns_from(game_for(rules), marked(start)), turns)


def marks(cards: Iterable[int]) -> list[Marked]:
    return [card for card in cards if isinstance(card, Marked)]


def lap_of(start: State, rules: Rules, length: Length) -> Lap:
    """Play the lap that the referee found, from a position of its cycle."""
    turns, passed = [], set()
    # A long lap has few distinct turns, so one copy of each is kept.
    lap_turn = cache(LapTurn)
    for contest, after in marked_turns(start, rules, length.turns):
        taker = contest.taker
        assert after is not None
        for seat, (hand, unplayed) in enumerate(zip(after.hands, contest.hands, strict=True)):
            passed |= {card.place for card in marks(hand[len(unplayed) :]) if card.seat != seat}
        turns.append(lap_turn(taker, contest.cards, contest.wars, contest.slapped, after.sizes))
    assert after is not None and after.sizes == start.sizes
    source = tuple(card.place for card in marks(after.cards))
    return Lap(Lock(start, length, source), turns, frozenset(passed))


def constant_slap(lap: Lap, rules: CorseRules) -> AnySlap | None:
    """The pattern that ends every turn after the same number of cards, if there is one."""
    if len({turn.cards for turn in lap.turns}) > 1:
        return None
    contests = (cast(CorseContest, turn.contest) for turn in marked_turns(lap.start, rules, len(lap.turns)))
    shown = {contest.lays[-1].patterns for contest in contests}
    return next((slap for slap in rules.slaps if all(slap in patterns for patterns in shown)), None)


def courts_period(lap: Lap, rules: Rules) -> int:
    """In a lap without a slap: after how many turns the cards that demand are back in their places."""
    courts = (
        (state.leader, state.sizes, [card if card in rules.demand_of else PLAIN for card in state.cards])
        for state in positions_from(lap.start, rules)
    )
    first = next(courts)
    return next(turn for turn, later in enumerate(courts, 1) if later == first)


class MeetingGroup(NamedTuple):
    """Cards that only meet each other face up, split by how they fare."""

    winners: list[int]
    """Cards that always win outright, and so never meet each other."""
    others: list[int]
    losers: list[int]


class Meetings(NamedTuple):
    """Which cards ever meet which in a locked game of War. A card is named by its place in `Lap.start`."""

    groups: list[MeetingGroup]
    opponents: dict[int, set[int]]
    """For each card that is ever turned up, the cards that it beats, ties with or loses to."""
    tying: set[int]
    """The cards that sometimes tie for best."""
    face_down: list[int]
    """The cards that are never turned up."""
    unbeaten: dict[int, int]
    """{place: seat} for the cards that are never face down, meet only worse ones, and always win."""


def meetings_in(lap: Lap, rules: Rules) -> Meetings:
    outcomes, opponents = _follow_the_cards(lap, rules)
    strengths = [rules.strengths[card] for card in lap.start.cards]
    groups = []
    for places in sorted(_components(opponents), key=lambda places: (-len(places), min(places))):
        groups.append(group := MeetingGroup([], [], []))
        for place in sorted(places, key=lambda place: (-strengths[place], place)):
            shown = outcomes[place] - {"hidden"}
            if shown == {"wins"}:
                group.winners.append(place)
            else:
                (group.losers if shown == {"loses"} else group.others).append(place)
    return Meetings(
        groups,
        opponents,
        tying={place for place in opponents if "ties" in outcomes[place]},
        face_down=[place for place in range(len(strengths)) if place not in opponents],
        unbeaten={
            place: seat
            for place, seat in lap.keepers.items()
            if outcomes[place] == {"wins"}
            and all(strengths[other] < strengths[place] for other in opponents[place])
        },
    )


def _follow_the_cards(lap: Lap, rules: Rules) -> tuple[dict[int, set[Outcome]], dict[int, set[int]]]:
    outcomes: dict[int, set[Outcome]] = defaultdict(set)
    pairs: set[tuple[int, int]] = set()
    for turn in marked_turns(lap.start, rules, len(lap.turns)):
        contest = cast(WarContest, turn.contest)
        for (rows, face_up), winners in zip(contest.rounds, contest.winners, strict=True):
            shown = {card.place: seat for seat, card in zip(face_up, marks(face_up.values()), strict=True)}
            for card in marks(card for row in rows for card in row.values()):
                if card.place not in shown:
                    outcomes[card.place].add("hidden")
            for place, seat in shown.items():
                if seat in winners:
                    outcomes[place].add("ties" if winners[1:] else "wins")
                    pairs.update((place, other) for other in shown if other != place)
                else:
                    outcomes[place].add("loses")

    # Later laps take a card through every place of its orbit.
    for orbit in lap.lock.orbits:
        shared = {outcome for place in orbit for outcome in outcomes[place]}
        outcomes |= dict.fromkeys(orbit, shared)
    opponents: dict[int, set[int]] = {}
    for first, second in pairs:
        while second not in opponents.setdefault(first, set()):
            opponents[first].add(second)
            opponents.setdefault(second, set()).add(first)
            first, second = lap.lock.source[first], lap.lock.source[second]
    return outcomes, opponents


def _components(opponents: dict[int, set[int]]) -> list[set[int]]:
    components: list[set[int]] = []
    for place, met in opponents.items():
        joined = {place, *met}.union(*(known for known in components if place in known or met & known))
        components = [known for known in components if not known & joined] + [joined]
    return components


class Pass(NamedTuple):
    """The playing of one piece, in a cycle of Beggar-my-neighbour (Casella and others, 2024).

    One player holds only a jack and a plain card. The leader holds *pieces*, runs of cards that each end
    with their only jack, and then a plain card. A pass plays the first piece and wins a new one.
    """

    turn: int
    """How many turns of the lap come before it."""
    start: State
    pieces: list[Hand]
    """The leader's hand, without its last card."""

    @property
    def other(self) -> int:
        """The seat that holds two cards."""
        return next(seat for seat in self.start.holders if seat != self.start.leader)


def passes_in(lap: Lap, rules: Rules) -> list[Pass]:
    """The passes that make up the lap, or none if it is not made of two pieces or more."""
    positions = enumerate(islice(positions_from(lap.start, rules), len(lap.turns)))
    first = next(
        (Pass(turn, state, cut) for turn, state in positions if (cut := _pieces(state, rules))), None
    )
    if first is None or len(first.pieces) < 2:
        return []
    passes = [first]
    for following in _passes_after(first, rules):
        if following.turn >= first.turn + len(lap.turns):
            return passes if following.start == first.start else []
        passes.append(following)
    return []


def _passes_after(now: Pass, rules: Rules) -> Iterator[Pass]:
    """The passes that follow, for as long as each piece runs out exactly where another pass can start."""
    owner, state, drawn = now.start.leader, now.start, 0
    for turn, (contest, after) in enumerate(turns_from(game_for(rules), state), now.turn + 1):
        drawn += len(state.hands[owner]) - len(contest.hands[owner])
        assert after is not None
        state = after
        if drawn >= len(now.pieces[0]):
            pieces = _pieces(state, rules)
            if drawn > len(now.pieces[0]) or state.leader != owner or not pieces:
                return
            now, drawn = Pass(turn, state, pieces), 0
            yield now


def _pieces(state: State, rules: Rules) -> list[Hand]:
    if len(state.holders) != 2 or not rules.plain_alike:
        return []
    jack, long = rules.key_card(state.cards), state.hands[state.leader]
    if (jack, PLAIN) not in state.hands or long[-2:] != (jack, PLAIN):
        return []
    ends = [place + 1 for place, card in enumerate(long) if card == jack]
    return [long[start:stop] for start, stop in zip([0, *ends], ends, strict=False)]
