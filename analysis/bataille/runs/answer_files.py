"""Files of answers in JSON, which `verify` and `merge` read."""

import json
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from bataille.cases.lines import BadLine, Line, read_lines
from bataille.errors import BatailleError
from bataille.runs.run_file import is_run_file
from bataille.words.language import message

MAX_ANSWER = 2**30
"""The most characters in one answer. A shard of `endless --all` lists up to 500,000 cycles, twice."""
_NEXT_VALUE = re.compile(r"[^\s,]")
_NEXT_ANSWER = re.compile(r"^[{\[]|\Z", re.MULTILINE)

Answers = Iterator[tuple[int, Any] | BadLine]
"""(line number, answer) pairs, and the lines that cannot be read."""


def read_answers(path: Path, encoding: str | None = None) -> Answers:
    """Read JSON Lines one at a time. If a line is not valid alone, parse it and the rest as one text."""
    lines = read_lines(path, MAX_ANSWER, encoding, is_json=True)
    for line in lines:
        found = list(_answers_in([line]))
        yield from _answers_in([line, *lines]) if any(isinstance(item, BadLine) for item in found) else found


def refuse_unused_encoding(encoding: str | None, paths: Iterable[Path]) -> None:
    if encoding and all(map(is_run_file, paths)):
        raise BatailleError(message("check.no_text_file"))


def _answers_in(given: list[Line | BadLine]) -> Answers:
    """Parse JSON answers, or arrays of them. After a broken answer, skip to the next line that starts one."""
    yield from (line for line in given if isinstance(line, BadLine))
    lines = [line for line in given if isinstance(line, Line)]
    text, starts = (
        "\n".join(line.text for line in lines),
        list(accumulate(len(line.text) + 1 for line in lines)),
    )
    end, in_array = 0, False
    while found := _NEXT_VALUE.search(text, end):
        number = lines[bisect(starts, found.start())].number
        if found[0] == ("]" if in_array else "[") and not text.startswith("[]", found.start()):
            end, in_array = found.end(), not in_array
            continue
        try:
            value, end = json.JSONDecoder().raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            yield BadLine(number, message("files.json", cause=getattr(error, "msg", error)))
            end, in_array = next(_NEXT_ANSWER.finditer(text, found.end())).start(), False
        else:
            yield number, value
    if in_array:
        yield BadLine(lines[-1].number, message("files.unfinished_json"))
