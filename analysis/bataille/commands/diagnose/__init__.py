"""Finding which rules another program played by. This file reads its claims, and `inquiry` tests them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, Unpack

from bataille.cards.state import State
from bataille.cases.claims import Claim, claim_beside
from bataille.cases.files import Source
from bataille.cases.lines import BadLine, FileDeal, line_named
from bataille.cases.options import FileOptions
from bataille.cases.request import DealFile, Request, source_of
from bataille.commands.declaring import Argument, Asked, command
from bataille.commands.diagnose.answer import Diagnosis
from bataille.commands.diagnose.endings import Examiner as Examiner
from bataille.commands.diagnose.inquiry import Inquiry
from bataille.commands.diagnose.suspects import ClaimedGame, Readings, all_suspects, values_to_try
from bataille.commands.terminal import json_or_text, respond
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.layout import Top
from bataille.referee.ruling import DRAW
from bataille.runs.progress import Progress
from bataille.words.language import message
from bataille.words.notices import first_warnings, log_warnings

MOST_DEALS = 25_000
LONGEST_CLAIM = 1_000_000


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
    deals = _read_deals(source_of(file, request), replace(request, top=None))
    found = [deal for deal, _ in deals]
    with first_warnings() as warn:
        # Later positions of a trace may lack cards, which the answer explains better than a warning.
        for deal in found[:1] if trace else found:
            warn(deal.case.warnings, line_named(deal.line))
    if not (games := list(_steps_of(deals) if trace else _claims_of(deals))):
        raise BatailleError(message("diagnose.short_trace" if trace else "diagnose.no_claim"))
    typed = [name for name, value in request.options.items() if value is not None]
    start = _starting_rules(found)
    if "players" not in typed and not found[0].fields.get("rules"):
        # The number of players came from the deals, so do not report it as a changed option.
        start = replace(start, players=None)
    to_try = list(all_suspects(start, typed, values_to_try(start, typed, request.top, games)))
    if any(game.seed is None for game in games):
        to_try = [suspect for suspect in to_try if not suspect.rules.random]
    if not to_try:
        raise BatailleError(message("diagnose.chance", option=start.chance_option))
    diagnosis = Inquiry(start, games, progress).diagnosis(to_try)
    log_warnings([] if trace else _doubts(games, diagnosis))
    return diagnosis


def _read_deals(source: Source, request: Request) -> list[tuple[FileDeal, Readings]]:
    """Read each deal twice: top card first, and top card last. `request` must leave `top` unset."""
    if request.dealt:
        # Reversing a deck before dealing is not the same as reversing the hands, so read the file again.
        source, again = source.twice()
    deals = _all_good(source, request)
    if request.dealt:
        turned = [deal.case.deal for deal in _all_good(again, replace(request, top=Top.LAST))]
    else:
        states = (deal.case.deal for deal in deals)
        turned = [state._replace(hands=tuple(hand[::-1] for hand in state.hands)) for state in states]
    return [
        (deal, {Top.FIRST: deal.case.deal, Top.LAST: other})
        for deal, other in zip(deals, turned, strict=True)
    ]


def _claims_of(deals: Sequence[tuple[FileDeal, Readings]]) -> Iterator[ClaimedGame]:
    for place, (deal, readings) in enumerate(deals, 1):
        try:
            claim = claim_beside(deal)
        except BatailleError as error:
            raise _at_line(deal.line, error.message) from None
        if claim is None:
            continue
        if max(claim.turns or 0, claim.cards or 0) > LONGEST_CLAIM:
            raise _at_line(deal.line, message("diagnose.too_long", most=LONGEST_CLAIM))
        seed = None if deal.fields.get("seed") in (None, "") else deal.case.seed
        yield ClaimedGame(place, deal.line, readings, claim, seed)


def _steps_of(deals: Sequence[tuple[FileDeal, Readings]]) -> Iterator[ClaimedGame]:
    """Each position of a trace claims to follow from the one before."""
    positions = [readings for _, readings in deals]
    states = [deal.case.deal for deal, _ in deals]
    if deals[0][0].case.rules.has_leader and all(state.leader == state.holders[0] for state in states[1:]):
        positions = [
            {top: state._replace(leader=leader) for top, state in readings.items()}
            for readings, leader in zip(positions, _leaders(states), strict=True)
        ]
    for turn, (before, after) in enumerate(pairwise(positions), 1):
        yield ClaimedGame(turn, deals[turn][0].line, before, Claim(), following=after)


def _starting_rules(deals: Sequence[FileDeal]) -> Rules:
    """The rules that the deals share. They may differ only in their cards and their number of players."""
    rules = deals[0].case.rules
    unset: dict[str, Any] = {name: getattr(rules.preset, name) for name in Rules.options()}
    for deal in deals:
        if (own := deal.case.rules) == rules:
            continue
        if replace(own, **unset) != replace(rules, **unset):
            raise _at_line(deal.line, message("diagnose.other_rules", first=str(deals[0].line)))
        differing = [name for name in unset if getattr(own, name) != getattr(rules, name)]
        rules = replace(rules, **{name: unset[name] for name in differing})
    return rules


def _leaders(states: Sequence[State]) -> Iterator[int]:
    """Infer each position's leader, which few programs write: the seat whose hand has just grown."""
    yield (leader := states[0].leader)
    for before, after in pairwise(states):
        grown = (seat for seat, size in enumerate(before.sizes) if after.sizes[seat : seat + 1] > (size,))
        leader = next(grown, leader)
        yield leader if leader in after.holders else after.leader


def _all_good(source: Source, request: Request) -> list[FileDeal]:
    deals = []
    for item in islice(source.deals(request), MOST_DEALS + 1):
        if isinstance(item, BadLine):
            raise BatailleError(str(item))
        deals.append(item)
    if len(deals) > MOST_DEALS:
        raise BatailleError(message("diagnose.too_many", most=MOST_DEALS))
    return deals


def _at_line(line: int, cause: str) -> BatailleError:
    return BatailleError(str(BadLine(line, cause)))


def _doubts(games: Sequence[ClaimedGame], diagnosis: Diagnosis) -> Iterator[str]:
    claims = [game.claim for game in games]
    if not any(claim.lengths for claim in claims):
        yield message("diagnose.only_winners")
    winners = {claim.winner for claim in claims}
    if not diagnosis.fits and DRAW in winners and diagnosis.rules.seats not in winners:
        yield message("diagnose.from_zero")


@command(
    diagnose,
    file=Argument("FILE", "Deals, each with a claimed verdict, winner, turns or cards. - is standard input."),
    trace="The file has the successive positions of one game.",
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Find the house rules and the way of counting under which another program's answers are right.

    The options that you give stay fixed, and the others are tried.
    """
    respond(diagnose, asked, json_or_text(json, Diagnosis._lines, lang), message("diagnose.stopped"))
