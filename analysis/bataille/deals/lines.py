"""A text file as a stream of numbered lines."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bataille.errors import BatailleError
from bataille.notation.reading import MAX_LINE

_COMMENT = r"#(?!(?:NAME|NOM)\?|(?:VALUE|VALEUR|REF|NUM|DIV/0|ERROR)!|N/A\b|[,;]\w)"
"""Not the error that a spreadsheet makes of a hand of dashes, nor a header whose first column is `#`."""
_SKIPPED = re.compile(rf"""[\s,;|"'\ufeff]*({_COMMENT}|```\w*$|sep=.$|$)""")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class BadLine:
    """A line of a file that cannot be read. The lines after it still are."""

    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


def read_lines(path: Path, longest: int = MAX_LINE) -> Iterator[Line | BadLine]:
    """Every line but the blank ones and the comments. The path `-` is standard input."""
    piped = str(path) == "-"
    try:
        source = sys.stdin.fileno() if piped else path
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=not piped) as file:
            for number, text in enumerate(iter(lambda: file.readline(longest + 1), ""), start=1):
                if number == 1 and "\0" in text:
                    raise BatailleError(f"{path} is not UTF-8 text: save it as text or CSV, in UTF-8")
                if len(text.rstrip("\n")) > longest:
                    yield BadLine(number, f"the line is longer than the limit of {longest // 1024:,} KiB")
                    while text and not text.endswith("\n"):
                        text = file.readline(longest)
                elif _SKIPPED.match(text):
                    continue
                elif _NOT_TEXT.search(text):
                    yield BadLine(number, "this is not UTF-8 text: save the file as UTF-8")
                else:
                    yield Line(number, text.rstrip("\n").lstrip("\ufeff"))
    except OSError as error:
        raise BatailleError(f"cannot read {path}: {error.strerror}") from None
