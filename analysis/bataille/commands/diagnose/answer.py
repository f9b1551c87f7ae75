"""What `diagnose` answers, and its text."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bataille.cases.case import Case
from bataille.cases.claims import Claim
from bataille.commands.diagnose.suspects import Counting
from bataille.formats.options import write_flags, write_rules
from bataille.formats.results import FORMAT, Shown
from bataille.games.rules import Rules
from bataille.notation.layout import Top
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import DEFAULT_MAX_TURNS
from bataille.telling.commentary.game import teller_for
from bataille.telling.commentary.replay import replay
from bataille.telling.rules import changes_in_words
from bataille.words.language import Language, language, message, paragraph

OTHERS_SHOWN, LINES_SHOWN = 5, 50


@dataclass(frozen=True)
class Fit:
    """Rules, and ways to read hands and count lengths, that give a pupil's or a program's answers."""

    options: Mapping[str, str]
    """The rule options that differ from the preset, with their values as typed on a command line."""
    top: str
    """Which end of a written hand is its top: "first" or "last"."""
    counting: str
    """How lengths are counted: "turns", "rounds" or "asked"."""
    rules: Rules = field(repr=False)
    """The preset with those options, which `check` and `play` take."""

    def to_json(self) -> dict[str, Any]:
        return {"options": dict(self.options), "top": self.top, "counting": self.counting}


@dataclass(frozen=True)
class UnprovedFit(Fit):
    undecided: tuple[int, ...]
    """The lines of the claims that the referee could not decide under these rules."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"undecided": list(self.undecided)}


@dataclass(frozen=True)
class NearestFit(UnprovedFit):
    matched: int
    """How many claims hold under these rules."""
    line: int
    """The line of the first claim that is false or, if none is, of the first that is undecided."""
    lines: tuple[int, ...]
    """The lines of all the claims that are false or undecided under these rules."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"matched": self.matched, "line": self.line, "lines": list(self.lines)}


class WrongEnding(NamedTuple):
    claimed: Claim
    true: Claim | None
    """None if the game outlasts the referee's budget."""


class WrongTurn(NamedTuple):
    number: int
    before: Case
    """The last position that was right, under the nearest fit's rules."""
    claimed: str
    true: str | None
    """None if the game was over already, or ends in a draw. Like `claimed`, it is written top first."""


@dataclass(frozen=True)
class Diagnosis(Shown):
    rules: Rules
    """The rules that the search started from, before it changed any option."""
    claims: int
    fits: tuple[Fit, ...]
    """Each explains every claim. Those with the fewest changes come first, and there are 20 at most."""
    nearest: NearestFit | None = None
    """The rules that explain the most claims. Set only if `fits` is empty."""
    left_open: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For each setting that could change alone in the first fit, the other values that would fit too."""
    nobody_ran_short: bool = False
    """Whether `short` is in `left_open` because nobody ran short of cards in any of the games."""
    fault: WrongEnding | WrongTurn | None = field(default=None, repr=False)
    """What is wrong on the line that `nearest` names, unless it is undecided."""
    unproved: UnprovedFit | None = None
    """The rules that would be the first fit, if their undecided claims were true."""

    def to_json(self) -> dict[str, Any]:
        written = {
            "format": FORMAT,
            "rules": write_rules(self.rules),
            "claims": self.claims,
            "fits": [fit.to_json() for fit in self.fits],
            "unproved": self.unproved and self.unproved.to_json(),
            "nearest": self.nearest and self.nearest.to_json(),
            "left_open": {name: list(values) for name, values in self.left_open.items()},
        }
        if isinstance(self.fault, WrongTurn):
            written |= {"turn": self.fault.number, "expected": self.fault.true}
        return written

    def _lines(self, lang: str) -> Iterator[str]:
        words, claims = language(lang), self.claims
        if not (fit := self.nearest or next(iter(self.fits), None)):
            yield words.say("diagnose.none_yet")
            return
        if nearest := self.nearest:
            key = "diagnose.nearest" if nearest.matched else "diagnose.none_near"
            if self.unproved or nearest.undecided:
                key = "diagnose.none_proved"
            yield words.say(key, claims=claims, matched=nearest.matched, fit=_as_typed(fit, words))
        else:
            yield words.say("diagnose.fits", claims=claims, fit=_as_typed(fit, words))
        yield from (f"  {change}" for change in _in_words(fit, words))
        if nearest and isinstance(self.fault, WrongEnding):
            goes_on = message("diagnose.goes_on", turns=DEFAULT_MAX_TURNS)
            claimed, true = (claim.told() if claim else goes_on for claim in self.fault)
            yield words.say("diagnose.wrong_ending", line=str(nearest.line), claimed=claimed, true=true)
        elif nearest and isinstance(self.fault, WrongTurn):
            yield from _wrong_turn(self.fault, nearest.line, words)
        elif not nearest:
            yield from _left_open(self, words)
            yield from _other_fits(self, words)
        if nearest and (others := sorted({*nearest.lines} - {nearest.line, *nearest.undecided})):
            yield words.say("diagnose.also_wrong", lines=_numbered(others, words))
        yield from _undecided(self, words)


def _undecided(diagnosis: Diagnosis, words: Language) -> Iterator[str]:
    fits = {_as_typed(fit, words): fit for fit in (diagnosis.nearest, diagnosis.unproved) if fit}
    for typed, fit in fits.items():
        if fit.undecided:
            lines = _numbered(fit.undecided, words)
            yield words.say("diagnose.undecided", fit=typed, lines=lines, turns=DEFAULT_MAX_TURNS)
            if fit is diagnosis.unproved:
                yield "  " + words.say("diagnose.may_fit")


def _numbered(lines: Sequence[int], words: Language) -> str:
    more = [words.say("diagnose.more", count=len(lines) - LINES_SHOWN)] if lines[LINES_SHOWN:] else []
    listed = words.listed([*lines[:LINES_SHOWN], *more])
    return words.say("diagnose.lines" if lines[1:] else "diagnose.line", lines=listed)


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
    """List the other fits, except those that differ from the first only in settings of `left_open`."""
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
