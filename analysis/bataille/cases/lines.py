"""A text file as a stream of numbered lines, and what a reader makes of them: deals and bad lines."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from bataille.cases.case import Case
from bataille.cases.slips import cards_off_a_deck
from bataille.errors import BatailleError
from bataille.notation.forms import JOINING_WORD
from bataille.notation.names import DATE, MARK
from bataille.notation.reading import MAX_LINE
from bataille.notation.tokens import BadToken, cards_in_any_spelling, tokens_of
from bataille.words.language import message
from bataille.words.notices import system_cause

LINES_AHEAD = 1000
"""The most lines that a reader looks ahead, or holds back, to decide how they are laid out."""

_COMMENT = r"#(?!(?:NAME|NOM)\?|(?:VALUE|VALEUR|REF|NUM|DIV/0|ERROR)!|N/A\b|[,;]\w| *\| *[\w*])"
"""A `#` starts a comment, except in a spreadsheet's error (`#REF!`) or a table's header (`#,Ada,Bob`)."""
_SKIPPED = re.compile(rf"""[\s,;|"'\ufeff]*({_COMMENT}|//\s|```\w*$|sep=.$|$)""")
_JSON_STRING = re.compile(r'\s+"(?:[^"\\]|\\.)+",?')
"""A string in an indented JSON array. It is never skipped, even if it looks like a comment: `"# 1",`."""
_BLANK = re.compile(r"""[\s,;|"']*""")
_REMARK = re.compile(r"#(?![0-9]+\s*[:=]).*|(?<=;)\s*//.*")
"""A comment may end a line. The `#` of `Player #1:` starts none, and `//` does only after a `;`."""
_ARRAY = re.compile(r"\s*\[\s*[\[{\"]")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_CARD_LETTERS = set("tjvqdkrashc")
_MARKDOWN_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*(\||$))+\s*")
_EMPHASIS = re.compile(r"^(\*\*|`)(.+)\1$")


class Line(NamedTuple):
    number: int
    text: str
    after_blank: bool = False
    """Whether a blank line comes just before this one."""
    goes_on: bool = False
    """Whether this is one piece of a very long line of JSON, with more to follow."""
    warnings: tuple[str, ...] = ()
    fault: str = ""
    """Why the line is unreadable, if it is. It is kept, so that its deal is refused and not cut short."""
    parts: Sequence["Line"] = ()
    """The original lines, if several were joined into this one."""
    is_deal: bool = False
    """Whether labels such as `Player 1:` show that the line is meant as a deal, even if it lacks a hand."""

    @property
    def bare(self) -> str:
        """The text without any comment at its end."""
        return (_REMARK.sub("", self.text) if "#" in self.text or "//" in self.text else self.text).strip()

    @property
    def is_title(self) -> bool:
        return not self.fault and is_title(self.bare)

    def with_fault(self, key: str, **values: object) -> "Line":
        return self._replace(fault=self.fault or message(key, **values))

    def bad(self, key: str, **values: object) -> "BadLine":
        return BadLine(self.number, self.fault or message(key, **values))


@dataclass(frozen=True)
class BadLine:
    """A line of a file that cannot be read. Reading goes on with the next line."""

    line: int
    message: str
    file: str | None = None
    """The file's name, which is given only where several were read."""

    def __str__(self) -> str:
        line = line_named(self.line)
        place = message("check.within", whole=self.file, part=line) if self.file else line
        return message("command.about", about=place, cause=self.message)


class FileDeal(NamedTuple):
    line: int
    case: Case
    fields: Mapping[str, Any] = {}
    """The fields of the deal's JSON object or table row, such as a `credit` or a claimed `winner`."""


Lines = Iterator[Line]
Read = Iterator[FileDeal | BadLine]


def holds_one_deck(item: FileDeal | BadLine | None) -> bool:
    return isinstance(item, FileDeal) and not cards_off_a_deck(item.case.deal, item.case.rules)


def warned(item: FileDeal | BadLine, warnings: Sequence[str]) -> FileDeal | BadLine:
    if warnings and isinstance(item, FileDeal):
        return item._replace(case=item.case._replace(warnings=(*warnings, *item.case.warnings)))
    return item


def joined(lines: Sequence[Line], between: str = "\n") -> Line:
    if len(lines) == 1:
        return lines[0]
    text = between.join(line.bare for line in lines)
    warnings = tuple(warning for line in lines for warning in line.warnings)
    fault = next((line.fault for line in lines if line.fault), "")
    return lines[0]._replace(text=text, warnings=warnings, fault=fault, parts=lines)


def deal_on(line: Line, read: Callable[[], Case], fields: Mapping[str, Any] = {}) -> FileDeal | BadLine:
    try:
        deal = FileDeal(line.number, read(), fields)
    except BatailleError as error:
        return at_fault(line, error)
    return at_fault(line, BatailleError(line.fault)) if line.fault else warned(deal, line.warnings)


def at_fault(line: Line, error: BatailleError) -> BadLine:
    """Report an error on the joined line that holds its token, or else an unreadable one, or the first."""
    blamed = [part for part in line.parts if isinstance(error, BadToken) and error.token in part.text]
    line = (blamed or [part for part in line.parts if part.fault] or line.parts or [line])[0]
    return BadLine(line.number, line.fault or error.message)


def line_named(number: int) -> str:
    return message("files.line", line=str(number))


def read_lines(
    path: Path, longest: int = MAX_LINE, encoding: str | None = None, is_json: bool = False
) -> Iterator[Line | BadLine]:
    lines = file_lines(path, longest, encoding, is_json)
    return (BadLine(line.number, line.fault) if line.fault else line for line in lines)


def file_lines(path: Path, longest: int, encoding: str | None, is_json: bool, cut: bool = False) -> Lines:
    """Every line but the blank ones and the comments. The path `-` is standard input.

    With `is_json`, the first bytes give the default encoding. With `cut`, a first line that is a JSON array
    may exceed `longest` characters, and comes in pieces.
    """
    piped = str(path) == "-"
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as raw:
            usual = json.detect_encoding(raw.peek(4)) if is_json else "utf-8-sig"
            file = io.TextIOWrapper(raw, encoding or usual, errors="surrogateescape")
            first = file.readline(longest + 1)
            if "\0" in first:
                raise UnicodeError
            if cut and len(first) > longest and _ARRAY.match(first):
                while first and not first.endswith("\n"):
                    yield Line(1, first, goes_on=True)
                    first = file.readline(longest)
            yield from numbered_lines(_bounded(first, file, longest), longest, encoding)
    except OSError as error:
        raise BatailleError(message("files.unreadable", path=path, cause=system_cause(error))) from None
    except UnicodeError:
        key = "files.not_encoded" if encoding else "files.not_text"
        raise BatailleError(message(key, name=encoding, path=path)) from None
    except LookupError:
        raise BatailleError(message("files.encoding", name=repr(encoding))) from None


def numbered_lines(texts: Iterable[str], longest: int = MAX_LINE, encoding: str | None = None) -> Lines:
    after_blank = False
    for number, text in enumerate(texts, start=1):
        text = text.rstrip("\r\n")
        if len(text) > longest:
            yield Line(number, text[:80], after_blank).with_fault("files.long_line", size=longest // 1024)
        elif _SKIPPED.match(text) and not _JSON_STRING.fullmatch(text):
            after_blank = after_blank or bool(_BLANK.fullmatch(text))
            continue
        elif _NOT_TEXT.search(text):
            key = "files.not_encoded" if encoding else "files.line_not_text"
            yield Line(number, _NOT_TEXT.sub("?", text), after_blank).with_fault(key, name=encoding)
        else:
            yield Line(number, text.lstrip("\ufeff"), after_blank)
        after_blank = False


def _bounded(text: str, file: TextIO, longest: int) -> Iterator[str]:
    """Yield `text`, then the file's other lines, each cut to `longest` + 1 characters."""
    while text:
        yield text
        while text and not text.endswith("\n"):
            text = file.readline(longest)
        text = file.readline(longest + 1)


def mostly_cards(text: str) -> bool:
    """Whether most of the words are cards. A mistyped deal passes, and a title with a number does not."""
    words = [word for word in text.split() if word not in ("/", "|")]
    return 2 * sum(bool(cards_in_any_spelling(word)) for word in words) > len(words)


def is_title(text: str) -> bool:
    """Whether a text is a title: mostly words (`Deals of 3 May`), or a row such as `=====`.

    Only what follows any label counts. Titles are skipped, so a mistyped deal must never pass for one.
    """
    if re.fullmatch(r"\s*[=*_~]{3,}\s*", text):
        return True
    said = MARK.split(text, maxsplit=1)[-1]
    if text.lstrip().startswith(("@", "{", "[")) or not tokens_of(said):
        return False
    undated = _YEAR.sub(" ", DATE.sub(" ", said)) if re.search("[^0-9 ]", text) else said
    words = tokens_of(JOINING_WORD.sub(" ", re.sub("[/|]", " ", undated)))
    cards = sum(bool(cards_in_any_spelling(word)) for word in words)
    if not cards and DATE.search(said):
        # `10/02/04` is no date but three hands, with each card written as the number that it demands.
        return not re.fullmatch(r"[0-4/\s]+", text)
    # If there is a slash or a second label, even one card may be a hand, so a title may have none.
    most = 0 if re.search("[/|:=]", undated) else len(words) // 2
    return cards <= most and any(map(_is_prose, words))


def _is_prose(word: str) -> bool:
    word = word.rstrip(".!?")
    if not word.isalpha() or cards_in_any_spelling(word):
        return False
    return len(set(word.lower()) - _CARD_LETTERS) > 1 or (len(word) > 2 and word[1:].islower())


def markdown_as_tabs(lines: Lines) -> Lines:
    """Rewrite Markdown tables with tabs between their cells, and drop the prose below them.

    A table is recognised by the `|---|` under its header, so a possible header is held for one line.
    """
    held: Line | None = None
    in_table = False
    for line in lines:
        if held:
            header, held = held, None
            if _is_rule_under(header.text, line.text, in_table):
                in_table = True
                yield _with_tabs(header)
                continue
            yield _with_tabs(header) if in_table else header
        if "|" not in line.text:
            if not (in_table and line.is_title):
                yield line
        elif in_table and not line.after_blank:
            yield _with_tabs(line)
        else:
            held = line
    if held:
        yield _with_tabs(held) if in_table else held


def _is_rule_under(header: str, text: str, in_table: bool) -> bool:
    """Whether `text` is the `|---|` under a header. Inside a table, `| - | - |` is two plain cards."""
    is_rule = "|" in text and _MARKDOWN_RULE.fullmatch(text) and (not in_table or "--" in text)
    return bool(is_rule) and (header.lstrip().startswith("|") or not mostly_cards(header.replace("|", " ")))


def _with_tabs(line: Line) -> Line:
    cells = re.split(r"(?<!\\)\|", line.text.strip().removeprefix("|").removesuffix("|").replace("\t", " "))
    text = "\t".join(_EMPHASIS.sub(r"\2", cell.strip()) for cell in cells)
    return line._replace(text=text.replace("\\|", "|"))
