"""Files of deals. The first lines tell the form, and then its reader streams the rest, at any length."""

import re
from collections.abc import Iterable
from itertools import chain, dropwhile, islice, tee
from pathlib import Path
from typing import NamedTuple, Self

from bataille.cases.case_maker import CaseMaker
from bataille.cases.forms.blocks import closing_brackets, labelled_blocks, without_results
from bataille.cases.forms.counted import read_counted
from bataille.cases.forms.decks import read_decks
from bataille.cases.forms.found import FileDeal, Lines, Read, holds_one_deck
from bataille.cases.forms.hand_lines import is_a_deck, one_line, read_single_lines
from bataille.cases.forms.headers import (
    cells_of,
    column_by_name,
    column_by_number,
    has_cards,
    named_columns,
    read_header,
    unnamed_columns,
    words_that_spell_cards,
)
from bataille.cases.forms.json_values import (
    OBJECT,
    ONLY_BRACKETS,
    json_object,
    read_spread_json,
    starts_spread_json,
)
from bataille.cases.forms.markdown import markdown_as_tabs
from bataille.cases.forms.tables import read_table
from bataille.cases.forms.titles import is_title, mostly_cards
from bataille.cases.lines import BadLine, Line, numbered_lines, read_lines
from bataille.errors import BatailleError
from bataille.notation.forms import is_simple
from bataille.notation.labels import MARK, PLAYER_LABEL
from bataille.words.language import message

__all__ = ["FileDeal", "Source", "json_object", "read_file", "read_text"]

MAX_TITLE_LINES = 20
_SMALLEST_DECK = 32


class _Start(NamedTuple):
    """A line that may be the first of a form, with the rest of its file."""

    above: list[Line | BadLine]
    line: Line
    below: Lines
    maker: CaseMaker
    is_table: bool
    """Whether the file is named `.csv` or `.tsv`."""

    @property
    def from_here(self) -> Lines:
        return chain([self.line], self.below)

    @property
    def just_above(self) -> str:
        last = self.above[-1] if self.above else None
        return last.text if isinstance(last, Line) else ""

    @property
    def mistyped(self) -> Lines:
        """Those of the lines above that were meant as deals. The others are a title."""
        texts = (item for item in self.above if isinstance(item, Line))
        return (line for line in texts if ("/" in line.text or "|" in line.text) and mostly_cards(line.text))


class Source(NamedTuple):
    """The lines of a file or of a text, which have not been read yet."""

    lines: Lines
    name: str
    is_table: bool = False

    @classmethod
    def of_file(cls, path: Path, encoding: str | None) -> Self:
        name = message("files.standard_input") if str(path) == "-" else str(path)
        lines = read_lines(path, encoding=encoding, in_pieces=True)
        return cls(lines, name, path.suffix.lower() in (".csv", ".tsv"))

    @classmethod
    def of_text(cls, texts: Iterable[str]) -> Self:
        return cls(numbered_lines(texts), message("files.text"))

    def twice(self) -> tuple[Self, Self]:
        """Two sources with the same lines, even if those come through a pipe."""
        one, other = tee(self.lines)
        return self._replace(lines=one), self._replace(lines=other)

    def deals(self, maker: CaseMaker) -> Read:
        """Each deal, or what is wrong with its line. A source with neither is refused."""
        maker.validate()
        empty = True
        for item in _read_any_form(markdown_as_tabs(self.lines), maker, self.is_table):
            empty = False
            yield item
        if empty:
            raise BatailleError(message("files.no_deal", path=self.name))


def read_file(path: Path, maker: CaseMaker) -> Read:
    return Source.of_file(path, maker.encoding).deals(maker)


def read_text(texts: Iterable[str], maker: CaseMaker) -> Read:
    """Read as `read_file` does, from the lines of a file that is already open or was pasted."""
    return Source.of_text(texts).deals(maker)


def _read_any_form(lines: Lines, maker: CaseMaker, is_table: bool) -> Read:
    above: list[Line | BadLine] = []
    forms = (_in_chosen_column,) if maker.column else _FORMS
    while len(above) <= MAX_TITLE_LINES and (line := next(lines, None)):
        if isinstance(line, Line):
            opening = [line, *islice(lines, 3 if ONLY_BRACKETS.fullmatch(line.text) else 0)]
            lines = chain(opening[1:], lines)
            if starts_spread_json([each.text for each in opening if isinstance(each, Line)]):
                return read_spread_json(chain([line], lines), maker)
            start = _Start(above, line, lines, maker, is_table)
            try:
                for form in () if OBJECT.match(line.text) else forms:
                    if read := form(start):
                        return read
            except BatailleError as error:
                return iter([BadLine(line.number, error.message)])
        above.append(line)
        if isinstance(line, Line) and _settles_it(line, maker):
            break
    else:
        if maker.column and above:
            key = "files.no_column" if isinstance(maker.column, str) else "files.no_cards_in_column"
            raise BatailleError(message(key, column=repr(maker.column)))
    return _below_the_title(chain(above, lines), maker)


def _below_the_title(lines: Lines, maker: CaseMaker) -> Read:
    checked = (_unless_in_a_field(line, maker) if isinstance(line, Line) else line for line in lines)
    return _read_lines(dropwhile(lambda item: isinstance(item, Line) and is_title(item.bare), checked), maker)


def _unless_in_a_field(line: Line, maker: CaseMaker) -> Line | BadLine:
    """Refuse a line of a log, which has a whole deck in one field and other things beside it."""
    delimiters = [each for each in " \t;," if each in line.text]
    if not delimiters or maker.counted or OBJECT.match(line.text):
        return line
    text = MARK.split(line.bare)[-1]
    for delimiter in delimiters:
        fields = text.split(None if delimiter == " " else delimiter)
        if max(map(len, fields), default=0) < _SMALLEST_DECK or sum(map(bool, fields)) < 2:
            continue
        decks = [
            len(each) >= _SMALLEST_DECK and is_a_deck(re.sub("[/|]", " ", each), maker) for each in fields
        ]
        if any(decks) and not _is_read_whole(line, maker):
            return BadLine(line.number, message("files.deck_in_a_field", number=decks.index(True) + 1))
    return line


def _is_read_whole(line: Line, maker: CaseMaker) -> bool:
    return is_a_deck(line.bare, maker) if maker.dealt else isinstance(one_line(line, maker), FileDeal)


def _settles_it(line: Line, maker: CaseMaker) -> bool:
    """Whether the line is a good deal, below which no header is looked for."""
    if maker.column:
        return bool(OBJECT.match(line.text))
    plain = is_simple(line.bare) or line.text.lstrip().startswith("@") or OBJECT.match(line.text)
    return bool(plain) and isinstance(one_line(line, maker), FileDeal)


def _read_lines(lines: Lines, maker: CaseMaker) -> Read:
    if maker.dealt:
        return read_decks(closing_brackets(lines), maker)
    read = read_counted if maker.counted else read_single_lines
    return read(labelled_blocks(without_results(closing_brackets(lines)), maker), maker)


def _in_chosen_column(start: _Start) -> Read | None:
    text, column = start.line.text, start.maker.column
    if not isinstance(column, int):
        header = column_by_name(text, str(column))
        return read_table(start.below, header, start.maker) if header else None
    if not (header := column_by_number(start.just_above, text, column, start.is_table)):
        return None
    # A line above is a row with a slip, and no title, if its field is about as long as this one's.
    length = len(cells_of(text, header.delimiter)[column - 1])

    def is_row(line: Line) -> bool:
        field = "".join(cells_of(line.text, header.delimiter)[column - 1 : column])
        return 2 * len(field) > length and not is_title(field)

    above = (
        [] if header.names else [line for line in start.above if isinstance(line, BadLine) or is_row(line)]
    )
    return read_table(chain(above, start.from_here), header, start.maker)


def _under_a_header(start: _Start) -> Read | None:
    if not (header := read_header(start.line.text)):
        return None
    # Under the lone word "deal", the lines are as in any text file.
    if header.names == ("deal",):
        return _read_lines(chain(start.mistyped, start.below), start.maker)
    return chain(_read_lines(start.mistyped, start.maker), read_table(start.below, header, start.maker))


def _under_player_one(start: _Start) -> Read | None:
    if not PLAYER_LABEL.search(start.line.bare):
        return None
    return _read_lines(chain(start.mistyped, start.from_here), start.maker)


def _under_names_that_spell_cards(start: _Start) -> Read | None:
    """A first row such as `Ada,Jack` is a header if a whole deck stands below it. Otherwise it is cards."""
    maker, text = start.maker, start.line.text
    if maker.dealt or maker.counted or not (words := words_that_spell_cards(text)):
        return None
    if named_columns(start.just_above, text, start.is_table):
        return None
    below, peeked, tried = tee(start.below, 3)
    first = next(peeked, None)
    header = isinstance(first, Line) and named_columns(text, first.text, True, may_spell_cards=True)
    if header and holds_one_deck(next(read_table(tried, header, maker), None)):
        return chain(_read_lines(start.mistyped, maker), read_table(below, header, maker))
    start = start._replace(below=below)
    read = _in_columns(start) or _below_the_title(chain(start.above, start.from_here), maker)
    deal = next(read, None)
    if header and isinstance(deal, FileDeal) and not holds_one_deck(deal) and all(map(str.istitle, words)):
        deal = deal.with_warnings(message("files.names_or_cards", names=", ".join(words)))
    return chain([deal] if deal else [], read)


def _in_columns(start: _Start) -> Read | None:
    """Read a table that has no header that we know, but may have a row of names."""
    maker, names = start.maker, start.just_above
    if header := not maker.dealt and named_columns(names, start.line.text, start.is_table):
        return chain(_read_lines(start.mistyped, maker), read_table(start.from_here, header, maker))
    if maker.dealt or maker.counted:
        return None
    if not (header := unnamed_columns(start.line.bare, start.is_table, maker.options.get("players"))):
        return None
    if has_cards(names, header):
        return read_table(chain(start.above, start.from_here), header, maker)
    above = (item for item in start.above if isinstance(item, BadLine) or not is_title(item.bare))
    return chain(_read_lines(above, maker), read_table(start.from_here, header, maker))


_FORMS = _under_a_header, _under_player_one, _under_names_that_spell_cards, _in_columns
