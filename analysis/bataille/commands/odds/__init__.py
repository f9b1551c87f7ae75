"""Exact and sampled odds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Unpack

from bataille.amounts import whole_number
from bataille.cards.chance import chosen_seed
from bataille.cards.holds import Holds
from bataille.cards.state import State
from bataille.cases.case import case_of
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request, game_in_progress
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.odds.answer import Odds, odds_answer, odds_in_latex
from bataille.commands.odds.sampled import USUAL_LIMITS, odds_from
from bataille.commands.terminal import json_or_text, respond
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.choices import Pickup
from bataille.games.rules import Rules
from bataille.games.shortcuts import EXACT_ODDS
from bataille.games.variant import VariantRules
from bataille.notation.names import seated
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.playing.deals import ruling_on
from bataille.playing.sample import Sample, Tally
from bataille.referee.ruling import Limits, clock_of, pace_of
from bataille.runs.executors import MAX_WORKERS
from bataille.runs.progress import Interrupted, Progress
from bataille.runs.shards import MAX_DEALS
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
    `deals` is the number of games to sample: with 0, only the exact odds are given. `turns`, or `minutes` at
    `pace` seconds a card, add the `agreed` outcomes. Each `Progress` carries the odds so far.
    """
    limit_options = {"turns": turns, "max_turns": max_turns, "period": False}
    request = Request(rules, options, limit_options, seed, names, takes_variants=True)
    games = whole_number("--deals", deals, 0 if deal is None and holds is None else 1, MAX_DEALS)
    limits = request.own_limits
    if limits.turns and limits.turns > limits.max_turns:
        raise BatailleError(message("odds.turns_past_budget", most=limits.max_turns))
    for name, given in {"names": names, "turns": turns, "minutes": minutes, "pace": pace}.items():
        if given is not None and not games:
            raise BatailleError(message("odds.needs_games", name=name))
    clock = clock_of(minutes, pace)
    pace = pace_of(pace)
    workers = None if workers is None else whole_number("--workers", workers, 1, MAX_WORKERS)

    answer, start = _unsampled(request, deal, holds, progress)
    agreed = Limits(limits.turns, minutes, pace, limits.max_turns)
    answer = replace(answer, limit_turns=agreed.turns, minutes=agreed.minutes, pace=pace)
    if answer.unshuffled and clock:
        timed = case_of(answer.unshuffled)._replace(limits=agreed)
        answer = replace(answer, unshuffled_in_time=timed.result(ruling_on(timed, progress)))
    if names is not None:
        answer = replace(answer, names=seated(names, answer.rules.seats))
    if not games:
        if answer.exact is None:
            raise BatailleError(message("odds.exact_refused", option=EXACT_ODDS.obstacle(answer.rules)))
        return answer
    judged = [limits.turns] if limits.turns else [each for each in USUAL_LIMITS if each <= limits.max_turns]
    sample = Sample(
        answer.rules,
        limits.unagreed(),
        chosen_seed(seed),
        start,
        tuple(judged),
        agreed if agreed.agreed else None,
    )
    tally = Tally()
    try:
        for _ in sample.play(tally, games, workers):
            answer, played = replace(answer, sampled=odds_from(sample, tally, clock)), tally.games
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
    from bataille.commands.odds.exact import exact_odds

    rules = dealt_rules(request.own_rules)
    return Odds(rules, None, exact_odds(rules), None), None


def _held_cards(holds: Held, rules: Rules) -> State:
    """Read `holds`, which is written like a deal, except that every hand may be empty."""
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
        family = "variant" if isinstance(rules, VariantRules) else rules.family
        raise BatailleError(message(f"odds.no_chance_{family}"))
    return rules


@command(
    odds,
    holds=Help("CARDS", "Cards known to be somewhere in each of the --hands, such as 'A A A / A'."),
    pace=Help("SECONDS", "Time to lay a card. Default: 1."),
    deals=Help("N", "Games to sample, or 0 for the exact odds alone. Default: 100,000."),
    latex="Print only the exact odds and their formulas, as LaTeX.",
)
def main(asked: Asked, latex: bool, lang: str, json: bool) -> None:
    """Say who is likely to win and how soon, from a fresh deal or in the middle of a game.

    Give --hands and --holds if you can count the cards, or the DEAL if you know their order.
    """

    if latex:
        if asked["deal"] or asked["holds"] or json:
            raise BatailleError(message("odds.latex_alone"))
        asked["deals"] = 0
    show = json_or_text(json, odds_in_latex if latex else odds_answer, lang)
    respond(odds, asked, show, message("odds.interrupted"))
