"""What `diagnose` answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bataille.cases.case import Case
from bataille.cases.claims import Claim
from bataille.formats.results import FORMAT
from bataille.formats.written_rules import write_rules
from bataille.games.rules import Rules


@dataclass(frozen=True)
class Fit:
    """Rules and conventions under which claims hold."""

    options: Mapping[str, str]
    """All that differs from the preset, as it is typed."""
    top: str
    """Which end of a written hand is its top: "first" or "last"."""
    counting: str
    """How lengths are counted: "turns", "rounds" or "asked"."""
    rules: Rules = field(repr=False)
    """The preset with those options, which `check` and `play` take."""

    def to_json(self) -> dict[str, Any]:
        return {"options": dict(self.options), "top": self.top, "counting": self.counting}


@dataclass(frozen=True)
class UnprovedFit(Fit):
    undecided: tuple[int, ...]
    """The lines of the claims that the referee could not decide under these rules."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"undecided": list(self.undecided)}


@dataclass(frozen=True)
class NearestFit(UnprovedFit):
    matched: int
    """How many claims it explains."""
    line: int
    """The line of the first claim that is false or, if none is, of the first that is undecided."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"matched": self.matched, "line": self.line}


class WrongEnding(NamedTuple):
    claimed: Claim
    true: Claim | None
    """None if the game outlasts the referee's budget."""


class WrongTurn(NamedTuple):
    number: int
    before: Case
    """The last position that was right, under the nearest fit's rules."""
    claimed: str
    true: str | None
    """None if the game was over already, or ends in a draw. Like `claimed`, it is written top first."""


@dataclass(frozen=True)
class Diagnosis:
    rules: Rules
    """Those that the search started from."""
    claims: int
    fits: tuple[Fit, ...]
    """Each explains every claim. Those with the fewest changes come first, and there are 20 at most."""
    nearest: NearestFit | None = None
    """It is given only if nothing fits."""
    left_open: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each setting that could change alone in the first fit, the other values that would fit too."""
    nobody_ran_short: bool = False
    """Whether that is why `short` is left open."""
    fault: WrongEnding | WrongTurn | None = field(default=None, repr=False)
    """What is wrong on the line that `nearest` names, unless it is undecided."""
    unproved: UnprovedFit | None = None
    """The rules that would be the first fit, if their undecided claims were true."""

    def to_json(self) -> dict[str, Any]:
        written = {
            "format": FORMAT,
            "rules": write_rules(self.rules),
            "claims": self.claims,
            "fits": [fit.to_json() for fit in self.fits],
            "unproved": self.unproved and self.unproved.to_json(),
            "nearest": self.nearest and self.nearest.to_json(),
            "left_open": {name: list(values) for name, values in self.left_open.items()},
        }
        if isinstance(self.fault, WrongTurn):
            written |= {"turn": self.fault.number, "expected": self.fault.true}
        return written
