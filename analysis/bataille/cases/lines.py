"""A text file as a stream of numbered lines."""

import io
import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TextIO

from bataille.errors import BatailleError
from bataille.notation.reading import MAX_LINE
from bataille.words.language import message
from bataille.words.system import system_cause

_COMMENT = r"#(?!(?:NAME|NOM)\?|(?:VALUE|VALEUR|REF|NUM|DIV/0|ERROR)!|N/A\b|[,;]\w| *\| *[\w*])"
"""A `#` starts a comment, unless it is a spreadsheet's error or the heading of a first column."""
_SKIPPED = re.compile(rf"""[\s,;|"'\ufeff]*({_COMMENT}|//\s|```\w*$|sep=.$|$)""")
_JSON_STRING = re.compile(r'\s+"(?:[^"\\]|\\.)+",?')
"""An item of an indented array is kept, even if it looks like a comment or like empty cells."""
_BLANK = re.compile(r"""[\s,;|"']*""")
_REMARK = re.compile(r"#(?![0-9]+\s*[:=]).*|(?<=;)\s*//.*")
"""A comment may end a line. The `#` of `Player #1:` starts none, and `//` does only after a `;`."""
_ARRAY = re.compile(r"\s*\[\s*[\[{\"]")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


class Line(NamedTuple):
    number: int
    text: str
    after_blank: bool = False
    """Whether a blank line stands between it and the line before."""
    goes_on: bool = False
    """Whether it is only a piece of a long line of JSON."""
    warnings: tuple[str, ...] = ()
    """What to say of the deal that the line belongs to."""

    @property
    def bare(self) -> str:
        """The text without any comment at its end."""
        return (_REMARK.sub("", self.text) if "#" in self.text or "//" in self.text else self.text).strip()


@dataclass(frozen=True)
class BadLine:
    """A line of a file that cannot be read. The lines after it still are."""

    line: int
    message: str
    file: str | None = None
    """The file's name, which is given only where several were read."""

    def __str__(self) -> str:
        line = line_named(self.line)
        place = message("check.within", whole=self.file, part=line) if self.file else line
        return message("command.about", about=place, cause=self.message)


def line_named(number: int) -> str:
    return message("files.line", line=str(number))


def read_lines(
    path: Path,
    longest: int = MAX_LINE,
    encoding: str | None = None,
    in_pieces: bool = False,
    is_json: bool = False,
) -> Iterator[Line | BadLine]:
    """Every line but the blank ones and the comments. The path `-` is standard input.

    With `in_pieces`, a first line that is a JSON array may have any length.
    JSON shows its own encoding, which is the default with `is_json`.
    """
    piped = str(path) == "-"
    try:
        source = sys.stdin.fileno() if piped else path
        with open(source, "rb", closefd=not piped) as raw:
            usual = json.detect_encoding(raw.peek(4)) if is_json else "utf-8-sig"
            file = io.TextIOWrapper(raw, encoding or usual, errors="surrogateescape")
            first = file.readline(longest + 1)
            if "\0" in first:
                raise UnicodeError
            if in_pieces and len(first) > longest and _ARRAY.match(first):
                while first and not first.endswith("\n"):
                    yield Line(1, first, goes_on=True)
                    first = file.readline(longest)
            yield from numbered_lines(_bounded(first, file, longest), longest, encoding)
    except OSError as error:
        raise BatailleError(message("files.unreadable", path=path, cause=system_cause(error))) from None
    except UnicodeError:
        refusal = (
            message("files.not_encoded", name=encoding) if encoding else message("files.not_text", path=path)
        )
        raise BatailleError(refusal) from None
    except LookupError:
        raise BatailleError(message("files.encoding", name=repr(encoding))) from None


def numbered_lines(
    texts: Iterable[str], longest: int = MAX_LINE, encoding: str | None = None
) -> Iterator[Line | BadLine]:
    after_blank = False
    for number, text in enumerate(texts, start=1):
        text = text.rstrip("\r\n")
        if len(text) > longest:
            yield BadLine(number, message("files.long_line", size=longest // 1024))
        elif _SKIPPED.match(text) and not _JSON_STRING.fullmatch(text):
            after_blank = after_blank or bool(_BLANK.fullmatch(text))
            continue
        elif _NOT_TEXT.search(text):
            key = "files.not_encoded" if encoding else "files.line_not_text"
            yield BadLine(number, message(key, name=encoding))
        else:
            yield Line(number, text.lstrip("\ufeff"), after_blank)
        after_blank = False


def _bounded(text: str, file: TextIO, longest: int) -> Iterator[str]:
    """The lines from `text` on. One that is too long is cut, just past the limit."""
    while text:
        yield text
        while text and not text.endswith("\n"):
            text = file.readline(longest)
        text = file.readline(longest + 1)
