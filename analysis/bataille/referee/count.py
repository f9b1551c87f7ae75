"""The count at an agreed limit, however far away that is."""

from itertools import islice
from math import inf

from bataille.cards.state import State
from bataille.games.game import Game
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.referee.ruling import Count, Limits, Ruling, Verdict
from bataille.referee.trail import Moment, moments


def count_at_limit(game: Game, deal: State, ruling: Ruling, limits: Limits) -> Count | None:
    """The count, or None if the game or the referee's budget ends first."""
    now = _first_at_limit(game, deal, ruling, limits)
    return Count(now.turns, now.state.sizes) if now and not now.state.over else None


def without_proofs(deal: State, rules: Rules, limits: Limits, ruling: Ruling) -> Ruling:
    """The ruling that play alone gives, without the proofs. Older stored results may have been judged so."""
    if not ruling.cycle or ruling.turns <= limits.max_turns:
        return ruling
    last = _first_at_limit(game_for(rules), deal, ruling, Limits(turns=limits.max_turns))
    assert last
    count = ruling.at_limit if ruling.at_limit and ruling.at_limit.turns <= last.turns else None
    return Ruling(Verdict.UNDECIDED, None, last.turns, last.cards, at_limit=count, mesh=ruling.mesh)


def _first_at_limit(game: Game, deal: State, ruling: Ruling, limits: Limits) -> Moment | None:
    """The moment when the agreed limit is reached.

    Its turns, cards and hand sizes are exact. Whole laps are skipped, so the order of the cards may be that
    of an earlier lap.
    """
    turn_limit, card_limit = limits.turns or inf, limits.cards or inf
    start, budget = Moment(0, 0, deal), limits.max_turns
    if ruling.cycle and (lap := ruling.lap):
        lead_in = ruling.cycle.lead_in
        ways = (limits.turns, lead_in.turns, lap.turns), (limits.cards, lead_in.cards, lap.cards)
        # Skip the whole laps that fit before both limits, since they change no hand's size. They can be
        # skipped from the deal itself: if any fit, no limit falls inside the lead-in.
        laps = max(
            min(((limit - 1 - before) // each for limit, before, each in ways if limit and each), default=0),
            0,
        )
        start = Moment(laps * lap.turns, laps * lap.cards, deal)
        budget = lead_in.turns + lap.turns
    elif (
        ruling.verdict is not Verdict.ENDLESS and turn_limit > ruling.turns and card_limit > ruling.cards
    ) or (turn_limit > budget and card_limit > budget * len(deal.cards)):
        return None
    within_budget = islice(moments(game, start), budget + 1)
    return next((now for now in within_budget if now.turns >= turn_limit or now.cards >= card_limit), None)
