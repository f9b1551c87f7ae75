"""Which rules were these?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Unpack

from bataille.api.check import DealFile, source_of
from bataille.api.notices import log_warnings
from bataille.cases.lines import FileDeal, line_named
from bataille.cases.options import FileOptions
from bataille.cases.request import Request
from bataille.errors import BatailleError
from bataille.explore.diagnose.answer import Diagnosis
from bataille.explore.diagnose.endings import Examiner
from bataille.explore.diagnose.questions import Question, claims_of, read_deals, starting_rules, steps_of
from bataille.explore.diagnose.run import Inquiry
from bataille.explore.diagnose.suspects import suspects, values_to_try
from bataille.games.rules import Rules
from bataille.referee.ruling import DRAW
from bataille.runs.progress import Progress
from bataille.words.language import message

_MOST_WARNED = 20


def diagnose(
    file: DealFile,
    rules: str | Rules | None = None,
    *,
    trace: bool = False,
    names: str | Sequence[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[FileOptions],
) -> Diagnosis:
    """Find the rules and conventions under which another program's answers are right.

    The file is read as by `check_file`, with a `verdict`, `winner`, `turns` or `cards` beside each deal.
    With `trace`, its deals are instead the successive positions of one game. The options that are given
    stay fixed.
    """
    request = Request(rules, options, names=names)
    if trace and request.dealt:
        raise BatailleError(message("diagnose.trace_dealt"))
    deals = read_deals(source_of(file, request), replace(request, top=None))
    found = [deal for deal, _ in deals]
    # Later positions of a trace may lack cards, which the answer explains better than a warning.
    _warn_of_slips(found[:1] if trace else found)
    if not (questions := list(steps_of(deals) if trace else claims_of(deals))):
        raise BatailleError(message("diagnose.short_trace" if trace else "diagnose.no_claim"))
    typed = [name for name, value in request.options.items() if value is not None]
    start = starting_rules(found)
    if "players" not in typed and not found[0].fields.get("rules"):
        # The deals bring their own number of players, so it is no option to report.
        start = replace(start, players=None)
    lineup = list(suspects(start, typed, values_to_try(start, typed, request.top, questions)))
    if any(question.seed is None for question in questions):
        lineup = [suspect for suspect in lineup if not suspect.rules.random]
    if not lineup:
        raise BatailleError(message("diagnose.chance", option=start.chance_option))
    diagnosis = Inquiry(start, Examiner(questions), progress).diagnosis(lineup)
    log_warnings([] if trace else _doubts(questions, diagnosis))
    return diagnosis


def _warn_of_slips(deals: Sequence[FileDeal]) -> None:
    warned = [deal for deal in deals if deal.case.warnings]
    for deal in warned[:_MOST_WARNED]:
        log_warnings(deal.case.warnings, line_named(deal.line))
    if len(warned) > _MOST_WARNED:
        log_warnings([message("check.more_warnings", deals=len(warned) - _MOST_WARNED)])


def _doubts(questions: Sequence[Question], diagnosis: Diagnosis) -> Iterator[str]:
    claims = [question.claim for question in questions]
    if not any(claim.lengths for claim in claims):
        yield message("diagnose.only_winners")
    winners = {claim.winner for claim in claims}
    if not diagnosis.fits and DRAW in winners and diagnosis.rules.seats not in winners:
        yield message("diagnose.from_zero")
