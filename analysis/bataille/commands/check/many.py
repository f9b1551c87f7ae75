"""`check_many` and its answer. The work is in `rows`, which needs NumPy."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from itertools import count
from typing import TYPE_CHECKING, Any, Unpack

from bataille.cards.chance import chosen_seed
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.formats.options import RuleOptions
from bataille.formats.results import Shown
from bataille.games.options import SIZES
from bataille.games.rules import Rules
from bataille.notation.reading import ABOUT_NUMBERING
from bataille.runs.executors import executor
from bataille.runs.progress import Progress
from bataille.telling.result import rule_lines
from bataille.words.language import language, message
from bataille.words.notices import MOST_WARNED, log_warnings

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, kw_only=True)
class ResultArrays(Shown):
    """The fields of a `Result`, each as an array over the deals, with 0 in place of None."""

    ends: "NDArray[Any]"
    endless: "NDArray[Any]"
    undecided: "NDArray[Any]"
    winner: "NDArray[Any]"
    turns: "NDArray[Any]"
    cards: "NDArray[Any]"
    lead_in: "NDArray[Any]"
    """Both `lead_in` and `period` count turns."""
    period: "NDArray[Any]"
    rules: Rules
    seed: int | None
    """The seed of every game's random events, if the rules have any."""

    def __len__(self) -> int:
        return len(self.ends)

    def to_dict(self) -> dict[str, "NDArray[Any]"]:
        """The arrays by name, as the columns of a data frame."""
        return {
            each.name: getattr(self, each.name) for each in fields(self) if each.name not in ("rules", "seed")
        }

    def _lines(self, lang: str) -> Iterator[str]:
        words, seats = language(lang), range(1, self.rules.seats + 1)
        wins = (words.say("graph.won_by", n=int((self.winner == seat).sum()), seat=seat) for seat in seats)
        others = {
            "draws": self.ends & (self.winner == 0),
            "endless": self.endless,
            "undecided": self.undecided,
        }
        counts = {name: int(games.sum()) for name, games in others.items()}
        yield words.say("check.arrays", deals=len(self), wins=", ".join(wins), **counts)
        yield from rule_lines(self.rules, lang)


def check_many(
    deals: Any,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[RuleOptions],
) -> ResultArrays:
    """Answer each row of an integer array as `check` would, on the tuned kernels and on every core.

    A row has the hands side by side, seat 1's first. They are equal, unless `hands` gives their sizes.
    """
    from bataille.commands.check.rows import answer_rows, as_rows

    rows, players = as_rows(deals)
    # Here `hands` only splits each row. Keep it out of the rules, whose deck may be of another size.
    sizes = None if (hands := options.pop("hands", None)) is None else SIZES.read("--hands", hands)
    if players := options.get("players") or players or (sizes and len(sizes)):
        options["players"] = players
    limits = {"max_turns": max_turns, "period": period}
    request = Request(rules, options, limits, chosen_seed(seed), takes_variants=True)
    made, width = request.own_rules, rows.shape[1]
    sizes = sizes or made.hands or (width // made.seats,) * made.seats
    if sum(sizes) != width and len(rows):
        raise BatailleError(message("library.width", cards=width, sizes=",".join(map(str, sizes))))
    warned = count()
    told: set[str] = set()

    def warn(index: int, case: Case) -> None:
        numbering = {each for each in case.warnings if getattr(each, "key", "") in ABOUT_NUMBERING}
        log_warnings(numbering - told)
        told.update(numbering)
        slips = [slip for slip in case.warnings if slip not in numbering]
        if slips and next(warned) < MOST_WARNED:
            log_warnings(slips, message("library.row", index=str(index)))

    with executor(workers) as pool:
        return answer_rows(rows, sizes, request, pool, warn, progress)
