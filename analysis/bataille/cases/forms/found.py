"""What the readers of files share."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bataille.cases.case import Case
from bataille.cases.case_maker import CaseMaker
from bataille.cases.lines import BadLine, Line
from bataille.cases.slips import is_dealt_from_one_deck
from bataille.errors import BatailleError
from bataille.notation.forms import Split, split_deal
from bataille.notation.tokens import BadToken

_LIST_NUMBER = re.compile(r"\s*[0-9]+\.\s*")
"""On a line of its own, `2.` is more likely to number a deal than to be a card and a full stop."""


class FileDeal(NamedTuple):
    line: int
    case: Case
    fields: Mapping[str, Any] = {}
    """What stands beside it in its JSON object or its table, such as a `credit` or a claimed `winner`."""

    def with_warnings(self, *warnings: str) -> "FileDeal":
        return self._replace(case=self.case._replace(warnings=(*warnings, *self.case.warnings)))


Lines = Iterator[Line | BadLine]
Read = Iterator[FileDeal | BadLine]


def deal_over(lines: Sequence[Line], deal: str | Split, maker: CaseMaker) -> FileDeal | BadLine:
    """The deal that these lines make."""
    for line in lines:
        if _LIST_NUMBER.fullmatch(line.text):
            return BadLine(line.number, BadToken(line.text.strip(), "list_number").message)
    try:
        found = FileDeal(lines[0].number, maker.written_case(deal))
    except BatailleError as error:
        return line_at_fault(lines, error)
    warnings = [warning for line in lines for warning in line.warnings]
    return found.with_warnings(*warnings) if warnings else found


def line_at_fault(lines: Sequence[Line], error: BatailleError) -> BadLine:
    """Blame the line that holds the error's token, or else the deal's first."""
    blamed = [line for line in lines if isinstance(error, BadToken) and error.token in line.text]
    return BadLine((blamed or lines)[0].number, error.message)


def holds_one_deck(item: FileDeal | BadLine | None) -> bool:
    return isinstance(item, FileDeal) and is_dealt_from_one_deck(item.case.deal, item.case.rules)


def is_whole_deal(text: str) -> bool:
    """Whether a text is meant as several hands. It may still have a slip."""
    try:
        return text.lstrip().startswith("@") or sum(bool(hand.strip()) for hand in split_deal(text).hands) > 1
    except BatailleError:
        return True
