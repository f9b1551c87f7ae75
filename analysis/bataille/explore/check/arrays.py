"""What `check_many` answers. It does not load NumPy, so that the public names are quick to import."""

from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from bataille.games.rules import Rules

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultArrays:
    """A value for each deal, with the meaning that it has in a `Result`, and 0 where there is none."""

    ends: "NDArray[Any]"
    endless: "NDArray[Any]"
    undecided: "NDArray[Any]"
    winner: "NDArray[Any]"
    turns: "NDArray[Any]"
    cards: "NDArray[Any]"
    lead_in: "NDArray[Any]"
    """In turns, as is the period."""
    period: "NDArray[Any]"
    rules: Rules
    seed: int | None
    """What drove chance in every game, if anything did."""

    def __len__(self) -> int:
        return len(self.ends)

    def to_dict(self) -> dict[str, "NDArray[Any]"]:
        """The arrays by name: the columns of a data frame."""
        return {
            each.name: getattr(self, each.name) for each in fields(self) if each.name not in ("rules", "seed")
        }
