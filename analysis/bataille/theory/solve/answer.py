"""What `solve` answers. Seats count from 1 here."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bataille.formats.answers import as_json
from bataille.formats.written_rules import write_rules
from bataille.games.rules import WarRules

if TYPE_CHECKING:
    from sympy import Rational

CHOSEN = "chosen"
"""Not a pickup of the rules: it leaves the order to the taker."""


@dataclass(frozen=True)
class RandomSolution:
    """Exact odds when won tables are shuffled before they go under."""

    rules: WarRules
    deal: str | None
    """None for a whole deck."""
    deals: int
    expected_turns: "Rational"
    wins: "tuple[Rational, ...]"
    draws: "Rational"
    seed: int | None = None
    """What dealt the cards, if they were shuffled."""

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

    rules: WarRules
    """Their pickup is that of the seat which does not choose, if there is one."""
    deal: str | None
    """None for a whole deck, or for a sample of it."""
    deals: int
    wins: tuple[int, ...]
    draws: int
    turns: int | None
    """How long the forced win takes, or the longest of a deck. None if no seat can force one."""
    line: tuple[Choice, ...]
    """A deal's best choices, up to its last turn or to the first state that comes back."""
    chooser: int | None = None
    """The one seat that chooses, against a fixed order. None if both choose."""
    exact: bool = True
    """If not, lines were searched for. Each one proves a win, but a quicker win may exist."""
    undecided: int = 0
    """The deals for which the search found no winning line."""
    seed: int | None = None
    """What dealt the cards, if they were shuffled."""

    @property
    def pickup(self) -> str:
        """As `--pickup` spells it."""
        if self.chooser is None:
            return CHOSEN
        return ",".join(CHOSEN if seat == self.chooser else str(self.rules.pickup[0]) for seat in (1, 2))

    def to_json(self) -> dict[str, Any]:
        return as_json(self) | {"rules": write_rules(self.rules) | {"pickup": self.pickup}}
