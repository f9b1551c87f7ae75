"""From what a user asks to a case: a typed deal, a seeded one, an `@name` or a stored result."""

import os
import re
import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast, runtime_checkable

from bataille.cards.chance import chosen_seed
from bataille.cases.case import Case
from bataille.cases.lines import BadLine, FileDeal, is_title
from bataille.cases.options import CaseMaker
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules
from bataille.formats.results import Result
from bataille.notation.forms import as_list, is_simple, split_value
from bataille.notation.names import RESULT_LABEL
from bataille.notation.reading import MAX_LINE, join_hands
from bataille.notation.spelling import write_deal
from bataille.words.language import message
from bataille.words.notices import log_warnings

if TYPE_CHECKING:
    from bataille.cases.files import Source

DealFile = str | os.PathLike[str] | Iterable[str]
"""A file's name, "-" for standard input, or a file's lines."""

_ONLY_IN_FILES = re.compile(r'(?m)#|^\s*(?://\s|```|\|.*\|\s*\n)|\{\s*"')
"""A comment, Markdown or a JSON object."""
_LOG_LINE = re.compile(r"[\s,;][^\s,;]{32}|[^\s,;]{32}[\s,;]")
"""A word as long as a deck may be one field among others."""


@runtime_checkable
class HeldPosition(Protocol):
    def as_case(self) -> Case: ...


ONE_DEAL = str, Result, HeldPosition
"""The types that stand for one deal, and never for a list of them."""
Deal = str | Sequence[str] | Sequence[Sequence[int]] | Result | HeldPosition
"""A deal in any form, its hands one by one, an `@name`, an earlier result, or a `Position`."""


class Request(CaseMaker):
    """The options of one call, which make a case of a deal in any form."""

    def case(self, deal: Deal | None) -> Case:
        """With no deal, one is dealt from the seed."""
        if self.encoding and not isinstance(deal, Result):
            raise BatailleError(message("notation.no_file"))
        if deal is None:
            rules, seed = dealt_rules(self.own_rules), chosen_seed(self.seed)
            return self._named(Case(rules.dealing.shuffled(seed), rules, self.own_limits, seed))
        if isinstance(deal, Result):
            self._refuse_reading(["column"])
            return self._stored(deal)
        if isinstance(deal, str):
            return self._pasted(deal)
        if isinstance(deal, HeldPosition):
            return self._held(deal.as_case())
        if (parts := as_list(deal)) and all(isinstance(part, str) for part in parts):
            return self._in_parts(parts)
        self._refuse_reading(["column"])
        return self.written_case(split_value(deal))

    def _held(self, case: Case) -> Case:
        """Under its own rules a position is not checked again, since play made it."""
        self._refuse_reading()
        if self._rules_over(case.rules) != case.rules:
            settings = case.rules, None, case.seed
            return self.stored_case(write_deal(case.deal, case.rules), settings, {"names": list(case.names)})
        seed = self.seed if case.rules.random and self.seed is not None else case.seed
        return self._named(case._replace(limits=self.own_limits, seed=seed))

    def _in_parts(self, parts: list[str]) -> Case:
        """Each part is a hand, unless a shell has cut one text up at its spaces."""
        if self.dealt or self.column:
            return self._pasted(" ".join(parts))
        if self.counted or len(parts) == 1:
            return self._pasted("\n".join(parts))
        try:
            return self._pasted(join_hands(parts))
        except BatailleError as refusal:
            try:
                return self.written_case(" ".join(parts))
            except BatailleError:
                raise refusal from None

    def _is_bare(self, text: str) -> bool:
        """Whether a text is one deal as it stands, perhaps wrapped, with nothing around it."""
        if self.column or RESULT_LABEL.search(text) or _ONLY_IN_FILES.search(text):
            return False
        if len(lines := text.strip().splitlines()) < 2:
            return not _LOG_LINE.search(text.strip())
        same_cards = len({tuple(sorted(line.strip())) for line in lines if line.strip()}) == 1
        return is_simple(text) and not (same_cards or any(map(is_title, lines)))

    def _pasted(self, text: str) -> Case:
        if len(text) > MAX_LINE or self._is_bare(text):
            return self.written_case(text)
        # The readers of files are loaded only now, so that `check` starts at once.
        from bataille.cases.files import read_text

        lines = text.strip().splitlines()
        found = list(islice(read_text(lines, self), 2))
        if bad := next((item for item in found if isinstance(item, BadLine)), None):
            raise BatailleError(str(bad) if lines[1:] else bad.message)
        case = cast(FileDeal, found[0]).case
        if len(found) > 1:
            cause = message("notation.several_deals")
            for hint in case.warnings[:1]:
                cause = message("notation.with_hint", cause=cause, hint=hint)
            raise BatailleError(cause)
        return case


def game_in_progress(request: Request, deal: Deal) -> Case:
    case = request.case(deal)
    log_warnings(case.warnings)
    if case.deal.over:
        raise BatailleError(message("theory.over"))
    return case


def source_of(file: DealFile, request: Request) -> "Source":
    # The readers of files are loaded only now, so that `check` starts at once.
    from bataille.cases.files import Source

    if isinstance(file, str | os.PathLike):
        return Source.of_file(Path(file), request.encoding)
    if request.encoding:
        raise BatailleError(message("notation.no_file"))
    return Source.of_text(map(_line, file if isinstance(file, Iterable) else [file]))


def _line(given: object) -> str:
    """Check one line of a file given as a list. A list of file names, such as `a.csv`, is refused."""
    if not isinstance(given, str) or re.search(r"\.(txt|[ct]sv|jsonl?)$", given):
        raise BatailleError(message("files.not_lines", given=reprlib.repr(given)))
    return given.replace("\n", " ")
