"""The answers of `solve`. Seats count from 1."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bataille.formats.answers import as_json
from bataille.formats.written_rules import write_rules
from bataille.games.rules import WarRules

if TYPE_CHECKING:
    from sympy import Rational

CHOSEN = "chosen"
"""The `--pickup` that lets the taker choose the order. Only `solve` accepts it: it is never in `Rules`."""


@dataclass(frozen=True)
class RandomSolution:
    """The exact odds of a game in which won cards are shuffled before they go under."""

    rules: WarRules
    deal: str | None
    """None for a whole deck."""
    deals: int
    expected_turns: "Rational"
    wins: "tuple[Rational, ...]"
    draws: "Rational"
    seed: int | None = None
    """The seed that dealt the cards, if one did."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


@dataclass(frozen=True)
class Choice:
    """The best pickup at one turn."""

    taker: int
    order: str
    """The won cards, in the order in which they go under."""
    state: str
    """Both hands after the pickup."""


@dataclass(frozen=True)
class ChosenSolution:
    """The outcome of best play, when both players see both hands."""

    rules: WarRules
    """Their pickup is that of the seat which does not choose, if there is one."""
    deal: str | None
    """None for a whole deck or a sample."""
    deals: int
    wins: tuple[int, ...]
    draws: int
    turns: int | None
    """The length of the forced win, or of a deck's longest. None if there is none."""
    line: tuple[Choice, ...]
    """For one deal: the best choices, up to the last turn or the first repeat."""
    chooser: int | None = None
    """The one seat that chooses, or None if both do."""
    exact: bool = True
    """False if wins were only searched for. Each is still proved, but a quicker one may exist."""
    undecided: int = 0
    """Deals for which the search found no win."""
    seed: int | None = None
    """The seed that dealt the cards, if one did."""

    @property
    def pickup(self) -> str:
        """The value of `--pickup` that asks for this solution."""
        if self.chooser is None:
            return CHOSEN
        return ",".join(CHOSEN if seat == self.chooser else str(self.rules.pickup[0]) for seat in (1, 2))

    def to_json(self) -> dict[str, Any]:
        return as_json(self) | {"rules": write_rules(self.rules) | {"pickup": self.pickup}}
