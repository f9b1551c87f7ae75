"""These classes hold the answers of `solve`. Seats count from 1 in them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bataille.formats.answers import as_json
from bataille.formats.written_rules import write_rules
from bataille.games.rules import WarRules

if TYPE_CHECKING:
    from sympy import Rational

CHOSEN = "chosen"
"""This value of `--pickup` lets the taker choose the order. Only `solve` knows it, and no rules hold it."""


@dataclass(frozen=True)
class RandomSolution:
    """These are the exact odds of a game in which won cards are shuffled before they go under the hand."""

    rules: WarRules
    deal: str | None
    """This is the deal that was solved, or None if every deal of the deck was."""
    deals: int
    expected_turns: "Rational"
    wins: "tuple[Rational, ...]"
    draws: "Rational"
    seed: int | None = None
    """If the cards were shuffled, this is the seed that dealt them."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


@dataclass(frozen=True)
class Choice:
    """This is the best way for the taker of one turn to pick up the table."""

    taker: int
    order: str
    """These are the won cards in the order in which they go under, so the first will be played first."""
    state: str
    """These are both hands once the won cards have gone under."""


@dataclass(frozen=True)
class ChosenSolution:
    """This is the outcome of best play, when both players can see both hands."""

    rules: WarRules
    """If one seat does not choose its order, the pickup of these rules is that seat's."""
    deal: str | None
    """This is the deal that was solved. It is None for a whole deck, or for a sample of one."""
    deals: int
    wins: tuple[int, ...]
    draws: int
    turns: int | None
    """The forced win takes this many turns; for a deck, the longest does. It is None if there is none."""
    line: tuple[Choice, ...]
    """For one deal, these are the best choices, up to the last turn or the first state that comes back."""
    chooser: int | None = None
    """If only one seat chooses, against a fixed order, this is that seat. It is None if both choose."""
    exact: bool = True
    """This is False if wins were only searched for. Each is then proved, but a quicker one may exist."""
    undecided: int = 0
    """For this many deals, the search found no way to win."""
    seed: int | None = None
    """If the cards were shuffled, this is the seed that dealt them."""

    @property
    def pickup(self) -> str:
        """Spell who chooses, and how the other seat picks up, as a value of `--pickup`."""
        if self.chooser is None:
            return CHOSEN
        return ",".join(CHOSEN if seat == self.chooser else str(self.rules.pickup[0]) for seat in (1, 2))

    def to_json(self) -> dict[str, Any]:
        return as_json(self) | {"rules": write_rules(self.rules) | {"pickup": self.pickup}}
