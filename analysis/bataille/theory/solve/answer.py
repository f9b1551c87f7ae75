"""What `solve` answers. Seats count from 1 here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bataille.formats.answers import as_json
from bataille.formats.written_rules import write_rules
from bataille.games.rules import Rules

if TYPE_CHECKING:
    from sympy import Rational

CHOSEN = "chosen"
"""Not a pickup of the rules: it leaves the order to the taker."""


@dataclass(frozen=True)
class RandomSolution:
    """Exact odds when every table is shuffled before it goes under."""

    rules: Rules
    deal: str | None
    """None for a whole deck."""
    deals: int
    expected_turns: "Rational"
    wins: "tuple[Rational, ...]"
    draws: "Rational"

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


@dataclass(frozen=True)
class Choice:
    """The best pickup of one turn."""

    taker: int
    order: str
    """The table as it goes under, the first card to come back first."""
    state: str
    """The hands after it."""


@dataclass(frozen=True)
class ChosenSolution:
    """The outcome of best play with open hands."""

    rules: Rules
    """Their pickup plays no part."""
    deal: str | None
    """None for a whole deck."""
    deals: int
    wins: tuple[int, ...]
    draws: int
    turns: int | None
    """How long the forced win takes, or the longest of a deck. None if no seat can force one."""
    line: tuple[Choice, ...]
    """A deal's best choices, up to its last turn or to the first state that comes back."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self) | {"rules": write_rules(self.rules) | {"pickup": CHOSEN}}
