"""A diagnosis, told to a person."""

import shlex
from collections.abc import Iterator

from bataille.cases.claims import Claim
from bataille.explore.diagnose.answer import Diagnosis, Fit, WrongEnding, WrongTurn
from bataille.explore.diagnose.suspects import Counting
from bataille.formats.written_rules import write_flags
from bataille.notation.layout import Top
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import DEFAULT_MAX_TURNS
from bataille.reports.commentary.game import teller_for
from bataille.reports.commentary.replay import replay
from bataille.reports.text.rules import changes_in_words
from bataille.words.language import Language, language, paragraph

OTHERS_SHOWN = 5


def diagnosis_lines(diagnosis: Diagnosis, lang: str = "en") -> Iterator[str]:
    words, claims = language(lang), diagnosis.claims
    if not (fit := diagnosis.nearest or next(iter(diagnosis.fits), None)):
        yield words.say("diagnose.none_yet")
        return
    if nearest := diagnosis.nearest:
        key = "diagnose.nearest" if nearest.matched else "diagnose.none_near"
        if diagnosis.unproved or nearest.undecided:
            key = "diagnose.none_proved"
        yield words.say(key, claims=claims, matched=nearest.matched, fit=_as_typed(fit, words))
    else:
        yield words.say("diagnose.fits", claims=claims, fit=_as_typed(fit, words))
    yield from (f"  {change}" for change in _in_words(fit, words))
    if nearest and isinstance(diagnosis.fault, WrongEnding):
        claimed, true = (_told(claim, words) for claim in diagnosis.fault)
        yield words.say("diagnose.wrong_ending", line=str(nearest.line), claimed=claimed, true=true)
    elif nearest and isinstance(diagnosis.fault, WrongTurn):
        yield from _wrong_turn(diagnosis.fault, nearest.line, words)
    elif not nearest:
        yield from _left_open(diagnosis, words)
        yield from _other_fits(diagnosis, words)
    yield from _undecided(diagnosis, words)


def _undecided(diagnosis: Diagnosis, words: Language) -> Iterator[str]:
    fits = {_as_typed(fit, words): fit for fit in (diagnosis.nearest, diagnosis.unproved) if fit}
    for typed, fit in fits.items():
        if fit.undecided:
            lines = words.say(
                "diagnose.lines" if fit.undecided[1:] else "diagnose.line", lines=words.listed(fit.undecided)
            )
            yield words.say("diagnose.undecided", fit=typed, lines=lines, turns=DEFAULT_MAX_TURNS)
            if fit is diagnosis.unproved:
                yield "  " + words.say("diagnose.may_fit")


def _as_typed(fit: Fit, words: Language) -> str:
    flags = write_flags(fit.rules) + (["--top", fit.top] if fit.top != Top.FIRST else [])
    typed = shlex.join(flags) or words.say("diagnose.default_rules")
    return words.say(f"diagnose.counted_{fit.counting}", rules=typed)


def _in_words(fit: Fit, words: Language) -> Iterator[str]:
    yield from changes_in_words(fit.rules, words)
    if fit.top != Top.FIRST:
        yield words.say("diagnose.top_last")
    if fit.counting != Counting.TURNS:
        yield words.say(f"diagnose.{fit.counting}")


def _left_open(diagnosis: Diagnosis, words: Language) -> Iterator[str]:
    for name, values in diagnosis.left_open.items():
        if name == "short" and diagnosis.nobody_ran_short:
            yield words.say("diagnose.nobody_short")
            continue
        shown = [*values[:OTHERS_SHOWN], *(["…"] if values[OTHERS_SHOWN:] else [])]
        key = "diagnose.open_counting" if name == "counting" else "diagnose.open"
        yield words.say(key, name=name, values=words.say("diagnose.or").join(shown))


def _other_fits(diagnosis: Diagnosis, words: Language) -> Iterator[str]:
    """The fits that differ from the first in more than what was said to be open."""
    first, *others = diagnosis.fits

    def is_news(fit: Fit) -> bool:
        settings, best = _settings(fit), _settings(first)
        changed = {name for name in settings | best if settings.get(name) != best.get(name)}
        return not changed <= diagnosis.left_open.keys()

    if news := list(filter(is_news, others))[:OTHERS_SHOWN]:
        yield words.say("diagnose.others")
        yield from (f"  {_as_typed(fit, words)}" for fit in news)


def _settings(fit: Fit) -> dict[str, str]:
    return {**fit.options, "top": fit.top, "counting": fit.counting}


def _told(claim: Claim | None, words: Language) -> str:
    if not claim:
        return words.say("diagnose.goes_on", turns=DEFAULT_MAX_TURNS)
    if claim.endless:
        return words.say("diagnose.endless")
    key = "end" if claim.winner is None else "win" if claim.winner else "draw"
    told = [words.say(f"diagnose.{key}", seat=claim.winner)]
    lengths = {"turns": claim.turns, "cards": claim.cards}
    told += [words.say(f"diagnose.{name}", count=n) for name, n in lengths.items() if n is not None]
    return ", ".join(told)


def _wrong_turn(fault: WrongTurn, line: int, words: Language) -> Iterator[str]:
    case = fault.before
    if case.deal.over:
        yield words.say("diagnose.already_over", line=str(line))
        return
    yield words.say("diagnose.wrong_turn", line=str(line))
    yield words.say("diagnose.before", position=words.cards(write_deal(case.deal, case.rules)))
    teller, turn = teller_for(case, words), next(replay(case, 1))._replace(number=fault.number)
    told = [sentence for cue in teller.cues(turn) for sentence in cue.sentences]
    yield from paragraph([*told, *teller.taking(turn)])
    if fault.true:
        yield words.say("diagnose.after", position=words.cards(fault.true))
    yield words.say("diagnose.instead", position=words.cards(fault.claimed))
