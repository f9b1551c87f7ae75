"""What `odds` answers. Lists by seat start with seat 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.rules import Rules
from bataille.theory.estimates import Estimate

if TYPE_CHECKING:
    from sympy import Expr, Rational


@dataclass(frozen=True)
class Probability:
    value: "Rational"
    formula: "Expr | None"
    """For a deck of r ranks with c copies of each."""


@dataclass(frozen=True)
class ExactOdds:
    """Probabilities on a fresh deal. War has no `patterns`, and the Corse family has nothing else."""

    wars: tuple[Probability, ...] = ()
    """At least one war in the first turn, at least two, and so on."""
    quiet_pass: "Rational | None" = None
    """No war until a dealt hand has been played through."""
    cards_moved: "Mapping[int, Rational]" = field(default_factory=dict)
    """The chance that the first turn lays that many cards."""
    mean_cards_moved: "Rational | None" = None
    patterns: Mapping[str, Probability] = field(default_factory=dict)
    """The chance that a card makes the pattern, on a pile deep enough for it."""


@dataclass(frozen=True)
class Holding:
    """The chance of winning for a seat that is dealt that many key cards."""

    cards: int
    wins: tuple[Estimate | None, ...]
    """By seat. None if the seat was never dealt that many."""


@dataclass(frozen=True)
class Lead:
    """What a limit of that many turns does."""

    turns: int
    stopped: Estimate
    """The share of all games that reach the count."""
    leader_wins: Estimate | None
    """How often the seat ahead at the count would have won, among games that would have had a winner."""
    same_winner: Estimate | None
    """Of all games that would have had a winner, the share that keep it. A tied count does not."""


@dataclass(frozen=True)
class SampledOdds:
    games: int
    seed: int
    wins: tuple[Estimate, ...]
    draws: Estimate
    endless: Estimate
    undecided: Estimate
    mean_turns: Estimate | None
    """Over the games that end, like `mean_cards`."""
    mean_cards: Estimate | None
    key_card: str | None
    """The highest rank in War, and the lowest court card in the Corse family. None for a typed deal."""
    holdings: tuple[Holding, ...]
    leads: tuple[Lead, ...]
    usual_cards: int | None = None
    """Half of the games that end lay at most this many cards."""
    long_cards: int | None = None
    """Of the games that end, 19 in 20 lay at most this many cards."""
    finished: Estimate | None = None
    """The share of all games that end within the minutes that were asked about."""


@dataclass(frozen=True)
class Odds:
    rules: Rules
    deal: str | None
    """None unless every game starts from one position."""
    exact: ExactOdds | None
    """None for a game in progress, and under rules that the formulas do not understand."""
    sampled: SampledOdds | None
    unshuffled: Result | None = None
    """A typed deal's game under the rules' own pickup, where the sample shuffles in its place."""
    names: tuple[str, ...] = ()
    """Empty if the players go by their seats."""
    holds: str | None = None
    """The cards that each seat is known to hold, written as a deal."""
    minutes: float | None = None
    pace: float = 1

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
