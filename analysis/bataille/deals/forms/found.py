"""What the readers of files share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from bataille.deals.case import Case
from bataille.deals.lines import BadLine, Line
from bataille.errors import BatailleError
from bataille.formats.results import Settings
from bataille.games.rules import Rules
from bataille.notation.forms import Split, split_deal
from bataille.notation.tokens import BadToken

_LIST_NUMBER = re.compile(r"\s*[0-9]+\.\s*")
"""On a line of its own, `2.` is more likely to number a deal than to be a card and a full stop."""


class FileDeal(NamedTuple):
    line: int
    case: Case
    fields: Mapping[str, Any] = {}
    """All of its JSON object or of its table row, such as a `credit`."""


Lines = Iterator[Line | BadLine]
Read = Iterator[FileDeal | BadLine]


class Asker(Protocol):
    """The part of a `Request` that turns one deal of a file into a case."""

    @property
    def typed_rules(self) -> Rules: ...

    def written_case(self, deal: str | Split) -> Case: ...

    def stored_case(self, deal: str | Split, settings: Settings, fields: Mapping[str, Any]) -> Case: ...


def deal_over(lines: Sequence[Line], deal: str | Split, asker: Asker) -> FileDeal | BadLine:
    """The deal that these lines make. An error names the one that holds its token."""
    for line in lines:
        if _LIST_NUMBER.fullmatch(line.text):
            return BadLine(line.number, BadToken(line.text.strip(), "list_number").message)
    try:
        return FileDeal(lines[0].number, asker.written_case(deal))
    except BatailleError as error:
        blamed = [line for line in lines if isinstance(error, BadToken) and error.token in line.text]
        return BadLine((blamed or lines)[0].number, error.message)


def is_whole_deal(text: str) -> bool:
    """Whether a text is meant as several hands. It may still have a slip."""
    try:
        return text.lstrip().startswith("@") or sum(bool(hand.strip()) for hand in split_deal(text).hands) > 1
    except BatailleError:
        return True
