"""Exact and sampled odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Unpack

from bataille.amounts import whole_number
from bataille.api.in_progress import game_in_progress
from bataille.cards.chance import chosen_seed
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.explore.check.single import ruling_on
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Pickup
from bataille.games.rules import Rules
from bataille.games.shortcuts import EXACT_ODDS
from bataille.notation.names import seated
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import clock_of, pace_of
from bataille.runs.executors import MAX_WORKERS
from bataille.runs.progress import Interrupted, Progress
from bataille.runs.spans import MAX_DEALS
from bataille.theory.odds.answer import Odds
from bataille.theory.odds.run import odds_in_steps
from bataille.theory.odds.sampled import USUAL_LIMITS, Sample
from bataille.words.language import message

USUAL_GAMES = 100_000
Held = str | Sequence[str] | Sequence[Sequence[int]]


def odds(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    holds: Held | None = None,
    names: str | Sequence[str] | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    deals: int = USUAL_GAMES,
    seed: int | None = None,
    turns: int | None = None,
    max_turns: int | None = None,
    workers: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> Odds:
    """Who wins and how soon: from a fresh deal, from the cards that each seat `holds`, or from a `deal`.

    A `deal` is played with shuffled pickups, and also once under the rules' own, if that has no chance in it.
    `deals` is the number of games to sample: with 0, only the exact odds are given. `turns` is the one limit
    to judge, in place of the usual few. `minutes` asks how many games are over by then, at `pace` seconds a
    card. Each `Progress` carries the odds so far.
    """
    limit_options = {"turns": turns, "max_turns": max_turns, "period": False}
    request = Request(rules, options, limit_options, seed, names, takes_variants=True)
    games = whole_number("--deals", deals, 0 if deal is None and holds is None else 1, MAX_DEALS)
    limits = request.own_limits
    if limits.turns and limits.turns > limits.max_turns:
        raise BatailleError(message("odds.turns_past_budget", most=limits.max_turns))
    for name, given in {"names": names, "minutes": minutes, "pace": pace}.items():
        if given is not None and not games:
            raise BatailleError(message("odds.needs_games", name=name))
    clock = clock_of(minutes, pace)
    pace = pace_of(pace)
    workers = None if workers is None else whole_number("--workers", workers, 1, MAX_WORKERS)

    answer, start = _unsampled(request, deal, holds, progress)
    answer = replace(answer, minutes=clock.minutes if clock else None, pace=pace)
    if names is not None:
        answer = replace(answer, names=seated(names, answer.rules.seats))
    if not games:
        if answer.exact is None:
            raise BatailleError(message("odds.exact_refused", option=EXACT_ODDS.obstacle(answer.rules)))
        return answer
    judged = [limits.turns] if limits.turns else [each for each in USUAL_LIMITS if each <= limits.max_turns]
    sample = Sample(answer.rules, replace(limits, turns=None), chosen_seed(seed), start, tuple(judged), clock)
    try:
        for sampled in odds_in_steps(sample, games, workers):
            answer, played = replace(answer, sampled=sampled), sampled.games
            if progress:
                note = message("runs.played", played=played, deals=games)
                progress(Progress(done=played / games, deals=played, note=note, so_far=answer))
    except KeyboardInterrupt:
        raise Interrupted(answer) from None
    return answer


def _unsampled(
    request: Request, deal: Deal | None, holds: Held | None, progress: Callable[[Progress], None] | None
) -> tuple[Odds, State | Holds | None]:
    """All of the answer that needs no sample, and where the sample's games start."""
    if deal is not None:
        if holds is not None:
            raise BatailleError(message("holds.with_deal"))
        case = game_in_progress(request, deal)
        rules = _left_to_chance(case.rules, request.options.get("pickup"))
        unshuffled = None if rules == case.rules else case.result(ruling_on(case, progress))
        return Odds(rules, write_deal(case.deal, rules), None, None, unshuffled, case.names), case.deal
    if holds is not None:
        held = _held_cards(holds, request.own_rules)
        rules = dealt_rules(
            make_rules(request.own_rules, {"players": request.own_rules.players or len(held.hands)})
        )
        return Odds(rules, None, None, None, holds=write_deal(held, rules)), Holds(rules.dealing, held.hands)
    from bataille.theory.odds.exact import exact_odds

    rules = dealt_rules(request.own_rules)
    return Odds(rules, None, exact_odds(rules), None), None


def _held_cards(holds: Held, rules: Rules) -> State:
    """They are written as a deal is, except that no card at all need be named."""
    if isinstance(holds, list | tuple) and all(isinstance(hand, str | list | tuple) for hand in holds):
        holds = " / ".join(
            (hand if isinstance(hand, str) else " ".join(map(str, hand))) or "." for hand in holds
        )
    text = str(holds)
    if len(hands := text.split("/")) > 1 and all(hand.strip() == "." for hand in hands):
        return State(((),) * len(hands))
    try:
        if "+" in text:
            raise BatailleError(message("holds.no_leader"))
        return State(read_deal(text, rules).hands)
    except BatailleError as error:
        raise BatailleError(message("holds.unread", cause=error.message)) from None


def _left_to_chance(rules: Rules, pickup: object) -> Rules:
    if "pickup" in rules.options() and pickup is None and not rules.random:
        return make_rules(rules, {"pickup": Pickup.RANDOM})
    if not rules.random:
        raise BatailleError(message(f"odds.no_chance_{rules.family}"))
    return rules
