"""A text file as a stream of numbered lines."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bataille.errors import BatailleError
from bataille.notation.reading import MAX_LINE
from bataille.words.language import message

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
    file: str | None = None
    """Named only where several files were read."""

    def __str__(self) -> str:
        line = line_named(self.line)
        place = message("check.within", whole=self.file, part=line) if self.file else line
        return message("command.about", about=place, cause=self.message)


def line_named(number: int) -> str:
    return message("files.line", line=str(number))


def read_lines(path: Path, longest: int = MAX_LINE) -> Iterator[Line | BadLine]:
    """Every line but the blank ones and the comments. The path `-` is standard input."""
    piped = str(path) == "-"
    try:
        source = sys.stdin.fileno() if piped else path
        with open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=not piped) as file:
            for number, text in enumerate(iter(lambda: file.readline(longest + 1), ""), start=1):
                if number == 1 and "\0" in text:
                    raise BatailleError(message("files.not_text", path=path))
                if len(text.rstrip("\n")) > longest:
                    yield BadLine(number, message("files.long_line", size=longest // 1024))
                    while text and not text.endswith("\n"):
                        text = file.readline(longest)
                elif _SKIPPED.match(text):
                    continue
                elif _NOT_TEXT.search(text):
                    yield BadLine(number, message("files.line_not_text"))
                else:
                    yield Line(number, text.rstrip("\n").lstrip("\ufeff"))
    except OSError as error:
        raise BatailleError(message("files.unreadable", path=path, cause=error.strerror)) from None
