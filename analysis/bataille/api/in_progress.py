"""A game in progress, as `odds` and `solve` take it."""

from bataille.api.notices import log_warnings
from bataille.cases.case import Case
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.words.language import message


def game_in_progress(request: Request, deal: Deal) -> Case:
    case = request.case(deal)
    log_warnings(case.warnings)
    if case.deal.over:
        raise BatailleError(message("theory.over"))
    return case
