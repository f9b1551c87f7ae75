"""Odds, told to a person."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from numbers import Rational

from bataille.errors import BatailleError
from bataille.explore.intervals import FEWEST_GAMES_FOR_A_MEAN
from bataille.formats.answers import write_fraction
from bataille.formats.results import Result
from bataille.formats.written_rules import write_rules
from bataille.games.shortcuts import EXACT_ODDS
from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import margin, percent, roughly, terms_lines
from bataille.reports.text.result import outcome
from bataille.reports.text.rules import dealing_sentences
from bataille.reports.text.variations import minutes_in_words
from bataille.theory.odds.answer import ExactOdds, Odds, Probability, SampledOdds
from bataille.words.language import Language, Player, language, message

RAREST_SHOWN = Fraction(1, 10**6)
WIDEST_ODDS = 30
"""A fraction with more characters is left to the JSON."""


def odds_answer(odds: Odds, lang: str = "en") -> str:
    """The answer comes first, then the figures behind it, and the formulas last."""
    words = language(lang)
    players = words.players(odds.rules.seats, odds.names)
    parts: list[Iterable[str]] = []
    if sampled := odds.sampled:
        parts.append([_who_wins(odds, sampled, players, words), _how_soon(odds, sampled, words)])
    if odds.unshuffled:
        parts.append(_unshuffled(odds.unshuffled, players, words))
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


def _who_wins(odds: Odds, sampled: SampledOdds, players: list[Player], words: Language) -> str:
    ranking = sorted(zip(players, sampled.wins, strict=True), key=lambda pair: -pair[1].value)
    shares = [
        words.say("odds.other" if place else "odds.favourite", who=who, share=roughly(won, words))
        for place, (who, won) in enumerate(ranking)
    ]
    if sampled.draws.value >= 0.005:
        shares.append(words.say("odds.drawn", share=roughly(sampled.draws, words)))
    return words.say(
        "odds.who_wins_shuffled" if odds.unshuffled else "odds.who_wins", shares=words.listed(shares)
    )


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


def _short(value: Rational) -> str:
    fraction = write_fraction(value)
    return fraction if len(fraction) <= WIDEST_ODDS else ""


def _unshuffled(result: Result, players: list[Player], words: Language) -> Iterator[str]:
    yield words.say("odds.unshuffled", pickup=write_rules(result.rules)["pickup"])
    yield from ("  " + line for line in outcome(result, words, players))
    yield words.say("odds.shuffled")


def _outcomes(odds: Odds, sampled: SampledOdds, players: list[Player], words: Language) -> Iterator[str]:
    key = "odds.sampled_games" if odds.deal else "odds.sampled_holds" if odds.holds else "odds.sampled_deals"
    yield words.say(key, games=sampled.games, seed=str(sampled.seed), holds=words.cards(odds.holds or ""))
    shares = {words.say("odds.wins", who=who): won for who, won in zip(players, sampled.wins, strict=True)}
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
