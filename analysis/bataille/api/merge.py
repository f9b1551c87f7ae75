"""Joining the parts of a run."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bataille.cases.lines import BadLine, line_named
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.answer import Search
from bataille.reports.pictures.census import draw_census
from bataille.reports.pictures.figures import picture_path
from bataille.runs.answer_files import read_answers, refuse_unused_encoding
from bataille.runs.run_file import is_run_file
from bataille.saving import FileName, keeping, refuse_overwriting
from bataille.words.language import language, message

Mergeable = Census | Search | EndlessDeals


def merge(
    parts: FileName | Iterable[FileName | Mergeable],
    *,
    plot: FileName | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> Mergeable:
    """The answer of a whole run from all its shards, or the joint leaders of several searches.

    Each part is an answer, a file of answers in JSON ("-" is standard input) or a run file. `plot` draws a
    census.
    """
    given = [parts] if isinstance(parts, str | os.PathLike) else list(parts)
    if not given:
        raise BatailleError(message("shards.no_files"))
    picture, words = None if plot is None else picture_path(plot), language(lang)
    files = [Path(part) for part in given if isinstance(part, str | os.PathLike)]
    refuse_overwriting([picture], files)
    refuse_unused_encoding(encoding, files)
    answers = [answer for place, part in enumerate(given) for answer in _answers(part, place, encoding)]
    from bataille.explore.merging import merged

    whole = merged(answers)
    if picture:
        if not isinstance(whole, Census):
            raise BatailleError(message("shards.no_plot"))
        with keeping(whole):
            draw_census(whole, picture, words)
    return whole


def _answers(part: FileName | Mergeable, place: int, encoding: str | None) -> list[tuple[str, Any]]:
    """The JSON of each answer in this part, after the name that an error calls it by."""
    if not isinstance(part, str | os.PathLike):
        return [(f"parts[{place}]", part.to_json() if hasattr(part, "to_json") else part)]
    name, values = os.fspath(part), []
    if is_run_file(Path(part)):
        from bataille.explore.merging import answer_in_run_file

        return [(name, answer_in_run_file(Path(part)))]
    for item in read_answers(Path(part), encoding):
        if isinstance(item, BadLine):
            cause = message("command.about", about=line_named(item.line), cause=item.message)
            raise BatailleError(message("shards.not_json", name=name, cause=cause))
        values.append(item[1])
    if not values:
        raise BatailleError(message("shards.empty", name=name))
    return [(f"{name} ({at})" if values[1:] else name, value) for at, value in enumerate(values, 1)]
