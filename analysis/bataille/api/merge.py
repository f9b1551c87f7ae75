"""Joining the parts of a run."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.answer import Search
from bataille.reports.pictures.census import draw_census
from bataille.reports.pictures.figures import picture_path
from bataille.saving import FileName, keeping, refuse_overwriting
from bataille.words.language import language, message
from bataille.words.system import system_cause

Mergeable = Census | Search | EndlessDeals
_NOT_BLANK = re.compile(r"\S")


def merge(
    parts: FileName | Iterable[FileName | Mergeable], *, plot: FileName | None = None, lang: str = "en"
) -> Mergeable:
    """The answer of a whole run from all its shards, or the joint leaders of several searches.

    Each part is an answer, or a file of answers in JSON; "-" is standard input. `plot` draws a census.
    """
    given = [parts] if isinstance(parts, str | os.PathLike) else list(parts)
    if not given:
        raise BatailleError(message("shards.no_files"))
    picture, words = None if plot is None else picture_path(plot), language(lang)
    refuse_overwriting([picture], [part for part in given if isinstance(part, str | os.PathLike)])
    answers = [answer for place, part in enumerate(given) for answer in _answers(part, place)]
    from bataille.explore.merging import merged

    whole = merged(answers)
    if picture:
        if not isinstance(whole, Census):
            raise BatailleError(message("shards.no_plot"))
        with keeping(whole):
            draw_census(whole, picture, words)
    return whole


def _answers(part: FileName | Mergeable, place: int) -> list[tuple[str, Any]]:
    """Each after a name for it."""
    if not isinstance(part, str | os.PathLike):
        return [(f"parts[{place}]", part.to_json() if hasattr(part, "to_json") else part)]
    name = os.fspath(part)
    try:
        data = sys.stdin.buffer.read() if name == "-" else Path(part).read_bytes()
        # PowerShell's > writes UTF-16.
        values = list(_values(data.decode(json.detect_encoding(data))))
    except OSError as error:
        raise BatailleError(message("shards.unread_file", name=name, cause=system_cause(error))) from None
    except (ValueError, RecursionError) as error:
        raise BatailleError(message("shards.not_json", name=name, cause=error)) from None
    if not values:
        raise BatailleError(message("shards.empty", name=name))
    return [(f"{name} ({at})" if values[1:] else name, value) for at, value in enumerate(values, 1)]


def _values(text: str) -> Iterator[Any]:
    end = 0
    while start := _NOT_BLANK.search(text, end):
        value, end = json.JSONDecoder().raw_decode(text, start.start())
        yield value
