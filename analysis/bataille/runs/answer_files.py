"""Files of answers in JSON, which `verify` and `merge` read."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from bataille.deals.forms.json_values import json_values
from bataille.deals.lines import BadLine, Line, read_lines
from bataille.errors import BatailleError
from bataille.runs.run_file import is_run_file
from bataille.words.language import message

MAX_ANSWER = 2**30
"""The most characters in one answer. A shard of `endless --all` lists up to 500,000 cycles, twice."""
_FIRST_LINE_GOES_ON = re.compile(r"\s*(\[\s*(\{|$)|\{.*[,:\[{]\s*$)")
_LINE_OPENS_OBJECT = re.compile(r"(.*\})?\s*\{\s*")
_NOT_BLANK = re.compile(r"\S")


def read_answers(path: Path, encoding: str | None = None) -> Iterator[tuple[int, Any] | BadLine]:
    """Each answer after the number of its line, whether the file is JSON Lines, an array or indented."""
    lines = read_lines(path, MAX_ANSWER, encoding, is_json=True)
    for place, line in enumerate(lines):
        if isinstance(line, BadLine):
            yield line
        elif _LINE_OPENS_OBJECT.fullmatch(line.text) or (place == 0 and _FIRST_LINE_GOES_ON.match(line.text)):
            rest, is_array = chain([line], lines), line.text.lstrip().startswith("[")
            yield from json_values(rest if is_array else _indented_lines_joined(rest), MAX_ANSWER)
        else:
            yield from _values_on(line)


def refuse_unused_encoding(encoding: str | None, paths: Iterable[Path]) -> None:
    if encoding and all(map(is_run_file, paths)):
        raise BatailleError(message("check.no_text_file"))


def _values_on(line: Line) -> Iterator[tuple[int, Any] | BadLine]:
    """Joining files that lack a final newline puts several answers on one line."""
    end = 0
    while start := _NOT_BLANK.search(line.text, end):
        try:
            value, end = json.JSONDecoder().raw_decode(line.text, start.start())
        except (ValueError, RecursionError) as error:
            yield BadLine(line.number, message("files.json", cause=getattr(error, "msg", error)))
            return
        yield line.number, value


def _indented_lines_joined(lines: Iterable[Line | BadLine]) -> Iterator[Line | BadLine]:
    """`json_values` decodes an object afresh after each line, which would be slow for a long search."""
    for indented, group in groupby(lines, lambda line: isinstance(line, Line) and line.text[:1].isspace()):
        if indented:
            inner = [line for line in group if isinstance(line, Line)]
            yield Line(inner[0].number, "\n".join(line.text for line in inner))
        else:
            yield from group
