"""Does this deal end?"""

import os
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from bataille.api.notices import logger
from bataille.cards.chance import chosen_seed
from bataille.cases.lines import BadLine, FileDeal, Read
from bataille.cases.options import DealOptions, FileOptions
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.explore.check.bulk import Answer, answers
from bataille.explore.check.single import ruling_on
from bataille.formats.results import Result
from bataille.formats.variations import Variation, Vary, naming_the_row, variations
from bataille.games.rules import Rules
from bataille.referee.ruling import pace_of
from bataille.runs.progress import Progress
from bataille.words.language import language, message

if TYPE_CHECKING:
    from bataille.cases.files import Source

DealFile = str | os.PathLike[str] | Iterable[str]
"""A file's name, "-" for standard input, or a file's lines."""


def check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> Result:
    """Follow a deal to its end, or to a proof that it has none.

    With no deal, one is dealt from `seed`. `rules` is a preset, "bataille" unless the deal brings
    its own. `turns`, or `minutes` with `pace`, add the count at that limit. With `period=False`, a
    proof that gives no period will do. `final` adds the last position, and `names` names the players.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    case = Request(rules, options, limits, seed, names, bool(final), takes_variants=True).case(deal)
    return case.result(ruling_on(case, progress))


def vary_check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    vary: Vary,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> tuple[tuple[Variation, Result], ...]:
    """One deal under each value of the options in `vary`, such as "pickup" or {"down": [0, 1]}.

    All the rows share one seed. `plot` draws them, with times at `pace` seconds a card. The other options
    are those of `check`.
    """
    from bataille.reports.pictures.figures import picture_path
    from bataille.reports.pictures.variations import draw_deal_table
    from bataille.saving import keeping

    seed = chosen_seed(getattr(deal, "seed", None) if seed is None else seed)
    seconds_a_card = pace_of(pace)
    limits = {"turns": turns, "minutes": minutes, "max_turns": max_turns, "period": period}
    limits["pace"] = None if minutes is None else pace
    picture, words = None if plot is None else picture_path(plot), language(lang)
    cases = []
    for row in variations(vary, rules, options):
        with naming_the_row(row):
            request = Request(row.rules, row.options, limits, seed, names, bool(final), takes_variants=True)
            cases.append((row, request.case(deal)))
    rows = tuple((row, case.result(ruling_on(case, progress))) for row, case in cases)
    if picture:
        with keeping(rows):
            draw_deal_table(rows, seconds_a_card, picture, words)
    return rows


def check_file(
    file: DealFile,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    **options: Unpack[FileOptions],
) -> Iterator[tuple[int, Result] | BadLine]:
    """Stream the answers to a file of deals: a line's number and its result, or a `BadLine`.

    The file is a name, "-" for standard input, or its lines. The options are those of `check`.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    request = Request(rules, options, limits, seed, names, bool(final), takes_variants=True)
    return _compared_with_claims(source_of(file, request).deals(request))


def source_of(file: DealFile, request: Request) -> "Source":
    # The readers of files are loaded only now, so that `check` starts at once.
    from bataille.cases.files import Source

    if isinstance(file, str | os.PathLike):
        return Source.of_file(Path(file), request.encoding)
    if request.encoding:
        raise BatailleError(message("notation.no_file"))
    return Source.of_text(map(_line, file if isinstance(file, Iterable) else [file]))


def _compared_with_claims(items: Read) -> Iterator[Answer]:
    """Answer the deals, and say at the end if the file has other answers of its own."""
    from bataille.cases.claims import contradicts

    to_answer, to_compare = tee(items)
    first = differing = 0
    for answer, item in zip(answers(to_answer), to_compare, strict=True):
        if isinstance(item, FileDeal) and isinstance(answer, tuple) and contradicts(item, answer[1]):
            first, differing = first or item.line, differing + 1
        yield answer
    if differing:
        logger.info(message("diagnose.differs", deals=differing, line=str(first)))


def _line(given: object) -> str:
    """The names of several files are no lines."""
    if not isinstance(given, str) or re.search(r"\.(txt|[ct]sv|jsonl?)$", given):
        raise BatailleError(message("files.not_lines", given=reprlib.repr(given)))
    return given.replace("\n", " ")
