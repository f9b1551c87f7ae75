"""What `odds` answers, and its text. Lists by seat start with seat 1."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from bataille.errors import BatailleError
from bataille.formats.options import write_rules
from bataille.formats.results import Result, Summary, write_fraction
from bataille.games.rules import Rules
from bataille.games.shortcuts import EXACT_ODDS
from bataille.playing.estimates import FEWEST_GAMES_FOR_A_MEAN, Agreed, Estimate
from bataille.telling.figures import (
    agreed_in_words,
    columns,
    limit_in_words,
    margin,
    minutes_in_words,
    percent,
    roughly,
    terms_lines,
    who_wins,
)
from bataille.telling.result import outcome
from bataille.telling.rules import dealing_sentences
from bataille.words.language import Language, Player, language, message

if TYPE_CHECKING:
    from sympy import Expr, Rational

RAREST_SHOWN = Fraction(1, 10**6)
WIDEST_ODDS = 30
"""The text omits a fraction with more characters than this. The JSON still has it."""


@dataclass(frozen=True)
class Probability:
    value: "Rational"
    formula: "Expr | None"
    """The same probability for any deck of r ranks with c copies of each, if a formula is known."""


@dataclass(frozen=True)
class ExactOdds:
    """Probabilities on a fresh deal. War has no `patterns`, and the Corse family has nothing else."""

    wars: tuple[Probability, ...] = ()
    """The chances of at least one war in the first turn, of at least two, and so on."""
    quiet_pass: "Rational | None" = None
    """The chance of no war until a dealt hand has been played through."""
    cards_moved: "Mapping[int, Rational]" = field(default_factory=dict)
    """For each number of cards, the chance that the first turn lays that many."""
    mean_cards_moved: "Rational | None" = None
    patterns: Mapping[str, Probability] = field(default_factory=dict)
    """For each slap pattern, the chance that a card completes it, on a pile that is deep enough."""


@dataclass(frozen=True)
class Holding:
    """Each seat's chance of winning when it is dealt `cards` copies of `SampledOdds.key_card`."""

    cards: int
    wins: tuple[Estimate | None, ...]
    """By seat. None if the seat was never dealt that many."""


@dataclass(frozen=True)
class Lead:
    """How stopping to count the cards after `turns` turns would change the outcomes."""

    turns: int
    stopped: Estimate
    """The share of all games that are still going at that turn."""
    leader_wins: Estimate | None
    """How often the seat ahead at the count would have won, among games that would have had a winner."""
    same_winner: Estimate | None
    """Of the games that have a winner if played out, the share that the limit gives the same winner."""


@dataclass(frozen=True)
class SampledOdds:
    games: int
    seed: int
    wins: tuple[Estimate, ...]
    draws: Estimate
    endless: Estimate
    undecided: Estimate
    mean_turns: Estimate | None
    """Over the games that end, like `mean_cards`."""
    mean_cards: Estimate | None
    key_card: str | None
    """The highest rank in War, and the lowest court card in the Corse family. None for a typed deal."""
    holdings: tuple[Holding, ...]
    leads: tuple[Lead, ...]
    usual_cards: int | None = None
    """Half of the games that end lay at most this many cards."""
    long_cards: int | None = None
    """Of the games that end, 19 in 20 lay at most this many cards."""
    finished: Estimate | None = None
    """The share of all games that end within the minutes that were asked about."""
    agreed: Agreed[Estimate] | None = None


@dataclass(frozen=True)
class Odds(Summary):
    rules: Rules
    deal: str | None
    """None unless every game starts from one position."""
    exact: ExactOdds | None
    """None for a game in progress, and under rules that the formulas do not understand."""
    sampled: SampledOdds | None
    unshuffled: Result | None = None
    """For a given deal: its result with the rules' own pickup, which the sample replaces by a shuffle."""
    names: tuple[str, ...] = ()
    """Empty if the players go by their seats."""
    holds: str | None = None
    """The cards that each seat is known to hold, written as a deal."""
    minutes: float | None = None
    pace: float = 1
    limit_turns: int | None = None
    unshuffled_in_time: Result | None = None
    """`unshuffled`, with its count after `minutes`."""

    def _lines(self, lang: str) -> list[str]:
        return [odds_answer(self, lang)]


def odds_answer(odds: Odds, lang: str = "en") -> str:
    """The answer comes first, then the figures behind it, and the formulas last."""
    words = language(lang)
    players = words.players(odds.rules.seats, odds.names)
    parts: list[Iterable[str]] = []
    if sampled := odds.sampled:
        parts.append([*_who_wins(odds, sampled, players, words), _how_soon(odds, sampled, words)])
    if unshuffled := odds.unshuffled_in_time or odds.unshuffled:
        parts.append(_unshuffled(unshuffled, players, words))
    if sampled:
        parts.append(_outcomes(odds, sampled, players, words))
        if not odds.holds:
            parts.append(_holdings(sampled, players, words))
        parts.append(_leads(sampled, words))
    parts.append(terms_lines(odds.rules, words, dealt=not odds.deal))
    if odds.exact and (events := _events(odds.exact, words)):
        parts.append(_exact(odds.exact, events, words))
    elif not (odds.exact or odds.deal or odds.holds):
        parts.append([words.say("odds.no_exact", option=EXACT_ODDS.obstacle(odds.rules))])
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _who_wins(odds: Odds, sampled: SampledOdds, players: list[Player], words: Language) -> Iterator[str]:
    shares = who_wins([won.value for won in sampled.wins], sampled.draws.value, players, words)
    if agreed := sampled.agreed:
        limit, wins = (
            limit_in_words(odds.limit_turns, odds.minutes, words),
            [won.value for won in agreed.wins],
        )
        told = agreed_in_words(limit, wins, agreed.draws.value, players, words)
        yield f"{told} {words.say('limit.shuffled')}" if odds.unshuffled else told
        yield words.say("limit.played_on", shares=shares)
    else:
        told = words.say("odds.who_wins_shuffled" if odds.unshuffled else "odds.who_wins", shares=shares)
        yield re.sub(rf"^{words.you}\b", words.you.capitalize(), told)


def _how_soon(odds: Odds, sampled: SampledOdds, words: Language) -> str:
    length = words.say("odds.none_ended")
    if sampled.usual_cards is not None:
        usual, long = (
            minutes_in_words(cards, odds.pace, words) for cards in (sampled.usual_cards, sampled.long_cards)
        )
        length = words.say("odds.length", usual=usual, long=long)
    shares = []
    if sampled.finished:
        shares.append(
            words.say("odds.finished", share=roughly(sampled.finished, words), minutes=odds.minutes)
        )
    if sampled.endless.value:
        shares.append(words.say("odds.never_end", share=roughly(sampled.endless, words)))
    elif not sampled.undecided.value:
        shares.append(words.say("odds.all_ended"))
    if sampled.undecided.value:
        shares.append(words.say("odds.no_verdict", share=roughly(sampled.undecided, words)))
    return words.say("odds.how_soon", length=length, shares=words.listed(shares))


def odds_in_latex(odds: Odds, lang: str = "en") -> str:
    """A line for each event: its formula if it has one, then its value for this deck."""
    from sympy import latex

    words = language(lang)
    if not (events := odds.exact and _events(odds.exact, words)):
        raise BatailleError(message("odds.no_formula"))
    body = " \\\\\n".join(
        rf"P(\text{{{event}}}) &= "
        + " = ".join(latex(side) for side in (chance.formula, chance.value) if side is not None)
        for event, chance in events.items()
    )
    legend = "".join(
        f"% {line}\n" for line in (words.say("odds.latex_legend"), *dealing_sentences(odds.rules, words))
    )
    return f"{legend}\\begin{{align*}}\n{body}\n\\end{{align*}}"


def _events(exact: ExactOdds, words: Language) -> dict[str, Probability]:
    events = {
        words.say("odds.wars" if n > 1 else "odds.war", wars=n): war for n, war in enumerate(exact.wars, 1)
    }
    if exact.quiet_pass is not None:
        events[words.say("odds.quiet_pass")] = Probability(exact.quiet_pass, None)
    for cards, chance in exact.cards_moved.items():
        events[words.say("odds.cards_moved", cards=cards)] = Probability(chance, None)
    for name, chance in exact.patterns.items():
        pattern, _, rank = name.partition(":")
        events[words.say(f"odds.{pattern}", rank=words.cards(rank))] = chance
    return events


def _exact(exact: ExactOdds, events: dict[str, Probability], words: Language) -> Iterator[str]:
    shown = {event: chance.value for event, chance in events.items() if not 0 < chance.value < RAREST_SHOWN}
    rarer = len(events) - len(shown)
    if exact.mean_cards_moved is not None:
        shown[words.say("odds.mean_cards_moved")] = exact.mean_cards_moved
    yield words.say("odds.exact_patterns" if exact.patterns else "odds.exact")
    rows = [(event, words.figure(float(value), ".6f"), _short(value)) for event, value in shown.items()]
    yield from columns(rows, "<><")
    if rarer or not all(map(_short, shown.values())):
        yield "  " + words.say("odds.more_in_json")
    if formulas := {event: chance.formula for event, chance in events.items() if chance.formula is not None}:
        yield "\n" + words.say("odds.formulas")
        yield from columns([(event, str(each).replace("**", "^")) for event, each in formulas.items()], "<")


def _short(value: "Rational") -> str:
    fraction = write_fraction(value)
    return fraction if len(fraction) <= WIDEST_ODDS else ""


def _unshuffled(result: Result, players: list[Player], words: Language) -> Iterator[str]:
    yield words.say("odds.unshuffled", pickup=write_rules(result.rules)["pickup"])
    yield from ("  " + line for line in outcome(result, words, players))
    yield words.say("odds.shuffled")


def _outcomes(odds: Odds, sampled: SampledOdds, players: list[Player], words: Language) -> Iterator[str]:
    key = "odds.sampled_games" if odds.deal else "odds.sampled_holds" if odds.holds else "odds.sampled_deals"
    yield words.say(key, games=sampled.games, seed=str(sampled.seed), holds=words.cards(odds.holds or ""))
    winners = [words.say("odds.wins", who=who) for who in players]
    if agreed := sampled.agreed:
        names = *winners, words.say("theory.draw"), words.say("odds.stopped")
        figures = (percent(share, words) for share in (*agreed.wins, agreed.draws, agreed.stopped))
        yield from columns(list(zip(names, figures, strict=True)))
        yield words.say("limit.without")
    shares = dict(zip(winners, sampled.wins, strict=True))
    others = {
        "theory.draw": sampled.draws,
        "odds.endless": sampled.endless,
        "odds.undecided": sampled.undecided,
    }
    shares |= {words.say(key): share for key, share in others.items() if share.value}
    if sampled.finished:
        shares[words.say("odds.in_time", minutes=odds.minutes)] = sampled.finished
    rows = [(name, percent(share, words)) for name, share in shares.items()]
    ended = round(sampled.games * (1 - sampled.endless.value - sampled.undecided.value))
    for key, mean in ("odds.mean_turns", sampled.mean_turns), ("odds.mean_cards", sampled.mean_cards):
        if mean:
            error = f" ± {words.figure(margin(mean), ',.1f')}" if ended >= FEWEST_GAMES_FOR_A_MEAN else ""
            rows.append((words.say(key), words.figure(mean.value, ",.1f") + error))
    yield from columns(rows)
    yield words.say("odds.clock", pace=odds.pace)


def _holdings(sampled: SampledOdds, players: list[Player], words: Language) -> Iterator[str]:
    if sampled.key_card:
        yield words.say("odds.holdings", rank=words.cards(sampled.key_card))
        heading = ["", *(player.name for player in players)]
        rows = ([str(held.cards), *(percent(won, words) for won in held.wins)] for held in sampled.holdings)
        yield from columns([heading, *rows], ">")


def _leads(sampled: SampledOdds, words: Language) -> Iterator[str]:
    fields = "stopped", "leader_wins", "same_winner"
    rows = [
        (words.number(lead.turns), *(percent(getattr(lead, field), words) for field in fields))
        for lead in sampled.leads
        if lead.stopped.value or len(sampled.leads) == 1
    ]
    if rows:
        yield words.say("odds.leads")
        yield from columns([[words.say(f"odds.{field}") for field in ("turns", *fields)], *rows], ">")
