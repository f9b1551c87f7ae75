"""This is the answer of `check_many`. It does not load NumPy, so that `import bataille` stays quick."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from bataille.games.rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultArrays:
    """Each array has a value for each deal. It means what it does in a `Result`, with 0 in place of None."""

    ends: "NDArray[Any]"
    endless: "NDArray[Any]"
    undecided: "NDArray[Any]"
    winner: "NDArray[Any]"
    turns: "NDArray[Any]"
    cards: "NDArray[Any]"
    lead_in: "NDArray[Any]"
    """The lead-in and the period are both counted in turns."""
    period: "NDArray[Any]"
    rules: Rules
    seed: int | None
    """If the rules involve chance, this seed drove it in every game."""

    def __len__(self) -> int:
        return len(self.ends)

    def to_dict(self) -> dict[str, "NDArray[Any]"]:
        """Give the arrays by name, ready to be the columns of a data frame."""
        return {
            each.name: getattr(self, each.name) for each in fields(self) if each.name not in ("rules", "seed")
        }
