"""What the referee is asked, and what it answers. Seats count from 1 here."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from bataille.amounts import positive_number, whole_number
from bataille.cards.state import State
from bataille.errors import BatailleError
from bataille.words.language import message

DEFAULT_MAX_TURNS = 1_000_000
# These keep the kernels' counts within 64 bits.
MAX_TURNS = 10**15
MAX_LIMIT = 10**18
DRAW, ENDLESS, UNDECIDED = 0, -1, -2
"""Where a game's outcome is one number, it is the winner's seat or one of these."""


class Verdict(StrEnum):
    ENDS = "ends"
    ENDLESS = "endless"
    UNDECIDED = "undecided"


def cards_in(minutes: float, pace: float) -> Fraction:
    """How many cards are laid in that time, at `pace` seconds each."""
    # Go through text, so that 0.1 is exactly a tenth.
    return Fraction(str(minutes)) * 60 / Fraction(str(pace))


class Clock(NamedTuple):
    """The time within which a game should be over. Unlike an agreed limit, it stops no game."""

    minutes: float
    pace: float
    """Seconds for each card laid."""

    def finished(self, games: Mapping[int, int]) -> int:
        """How many games end in time. `games` maps a length in cards to a number of games."""
        most = floor(cards_in(*self))
        return sum(count for cards, count in games.items() if cards <= most)


def pace_of(pace: float | None) -> float:
    seconds = 1 if pace is None else positive_number("--pace", pace)
    if seconds > MAX_LIMIT:
        raise BatailleError(message("options.pace_too_slow", most=MAX_LIMIT))
    return seconds


def clock_of(minutes: float | None, pace: float | None) -> Clock | None:
    """From `--minutes` and `--pace`, which are held to the same bounds as an agreed limit."""
    limits = Limits(minutes=minutes, pace=pace_of(pace))
    return None if limits.minutes is None else Clock(limits.minutes, limits.pace)


@dataclass(frozen=True)
class Limits:
    """The players' agreed limit, and the referee's own budget."""

    turns: int | None = None
    minutes: float | None = None
    pace: float = 1
    """Seconds for each card laid."""
    max_turns: int = DEFAULT_MAX_TURNS
    period: bool = True
    """If false, play stops at the first proof that the game never ends, even if that gives no period."""

    def __post_init__(self) -> None:
        if self.period not in (True, False):
            raise BatailleError(message("options.period", given=repr(self.period)))
        # Convert to built-in numbers, which JSON can write.
        vars(self).update(
            turns=None if self.turns is None else whole_number("--turns", self.turns, 1, MAX_LIMIT),
            minutes=None if self.minutes is None else positive_number("--minutes", self.minutes),
            pace=positive_number("--pace", self.pace),
            max_turns=whole_number("--max-turns", self.max_turns, 1, MAX_TURNS),
            period=bool(self.period),
        )
        if (self.cards or 0) > MAX_LIMIT:
            raise BatailleError(message("options.clock_too_long", most=MAX_LIMIT))

    @property
    def cards(self) -> int | None:
        """How many cards it takes for the clock to run out."""
        return None if self.minutes is None else ceil(cards_in(self.minutes, self.pace))

    @property
    def agreed(self) -> bool:
        return self.turns is not None or self.minutes is not None

    @property
    def latest_count(self) -> int:
        """The latest turn at which the count can come, as a turn lays at least one card. 0 with no limit."""
        return min(filter(None, (self.turns, self.cards)), default=0)

    def unagreed(self) -> "Limits":
        return Limits(max_turns=self.max_turns, period=self.period)


@dataclass(frozen=True, slots=True)
class Length:
    turns: int
    cards: int


@dataclass(frozen=True, slots=True)
class Cycle:
    lead_in: Length
    """Up to the first state of the cycle."""
    period: Length
    """The cycle's least length."""


@dataclass(frozen=True, slots=True)
class Count:
    """The cards in each hand at the agreed limit."""

    turns: int
    hands: tuple[int, ...]

    @property
    def winner(self) -> int | None:
        """The seat with the most cards, or None if several have as many."""
        most = max(self.hands)
        return self.hands.index(most) + 1 if self.hands.count(most) == 1 else None


@dataclass(frozen=True, slots=True)
class Proof:
    """Why a game never ends, where its period is not known."""

    kind: str
    """Always "mesh": from `turn` on, no card better than `rank` can be lost."""
    turn: int
    rank: int


class Ruling(NamedTuple):
    verdict: Verdict
    winner: int | None
    turns: int
    cards: int
    cycle: Cycle | None = None
    at_limit: Count | None = None
    last: State | None = None
    """The final state, the one before a draw, or the first of the cycle. None if not known."""
    lap: Length | None = None
    """With a cycle: a length after which its hand sizes and takers repeat. It divides the period."""
    mesh: Proof | None = None
    """The mesh proof (see `referee.mesh`), from the first turn within the budget at which it holds."""

    @property
    def outcome(self) -> int:
        return self.winner or {Verdict.ENDS: DRAW, Verdict.ENDLESS: ENDLESS}.get(self.verdict, UNDECIDED)

    @property
    def agreed_outcome(self) -> int:
        """The outcome of the count at the agreed limit if there is one, or else the game's own."""
        return self.at_limit.winner or DRAW if self.at_limit else self.outcome

    @property
    def proof(self) -> Proof | None:
        return None if self.cycle else self.mesh
