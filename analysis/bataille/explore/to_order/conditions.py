"""The conditions of `--where`, read and checked before any game is played."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

from bataille.errors import BatailleError
from bataille.games.choices import Ties
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import IMPOSSIBLE_GAMES
from bataille.referee.ruling import DRAW, ENDLESS, cards_in, clock_of
from bataille.words.language import message

_NUMBER = r"[0-9]{1,15}(?:[.,][0-9]{1,2}|\.[0-9]{3,9})?"
_RANGE = re.compile(rf"(?:(?P<only>{_NUMBER})|(?P<least>{_NUMBER})?\.\.(?P<most>{_NUMBER})?)")
_MEASURES = "turns", "cards", "minutes", "wars", "deepest"


class Range(NamedTuple):
    """Whole numbers, with both ends included."""

    least: int = 0
    most: float = inf

    def within(self, other: "Range") -> "Range":
        return Range(max(self.least, other.least), min(self.most, other.most))


@dataclass
class Conditions:
    outcomes: set[int]
    """The outcomes that will do: the winner's seat, `DRAW` or `ENDLESS`."""
    ranges: dict[str, Range] = field(default_factory=dict)
    """For those of `turns`, `cards`, `wars`, `deepest` and `short` that matter. `short` counts turns."""

    def range_of(self, measure: str) -> Range:
        return self.ranges.get(measure, Range())


def read_conditions(where: str | Iterable[str], rules: Rules, pace: float | None) -> Conditions:
    """Refuses the first condition after which no game could qualify."""
    given = " ".join([where] if isinstance(where, str) else map(str, where))
    texts = re.sub(r"\s*=\s*", "=", given.lower()).split()
    if pace is not None and not any(text.startswith("minutes=") for text in texts):
        raise BatailleError(message("where.pace_alone"))
    together = _anything(rules)
    for place, text in enumerate(texts):
        alone = _anything(rules)
        for conditions in alone, together:
            _narrow(conditions, text, pace or 1)
        if not _can_be_met(alone, rules):
            raise BatailleError(message("where.never", condition=text))
        if not _can_be_met(together, rules):
            raise BatailleError(
                message("where.contradiction", condition=text, others=" ".join(texts[:place]))
            )
    return together


def _anything(rules: Rules) -> Conditions:
    return Conditions({ENDLESS, DRAW, *range(1, rules.seats + 1)})


def _narrow(conditions: Conditions, text: str, pace: float) -> None:
    name, _, value = text.partition("=")
    if text == "endless":
        conditions.outcomes &= {ENDLESS}
        return
    # Every other condition is about a game that ends.
    conditions.outcomes.discard(ENDLESS)
    if text in ("draw", "winner=draw"):
        conditions.outcomes &= {DRAW}
    elif name == "winner" and re.fullmatch("[0-9]{1,9}", value):
        conditions.outcomes &= {int(value)}
    elif text == "short":
        conditions.ranges["short"] = Range(1)
    elif name in _MEASURES:
        measure = "cards" if name == "minutes" else name
        conditions.ranges[measure] = conditions.range_of(measure).within(_read_range(name, value, pace))
    elif text != "ends":
        raise BatailleError(message("where.unknown", given=repr(text)))


def _read_range(name: str, text: str, pace: float) -> Range:
    found = _RANGE.fullmatch(text)
    ends = [found["only"] or found[end] for end in ("least", "most")] if found else []
    if not any(ends) or (name != "minutes" and not all(end.isdecimal() for end in ends if end)):
        key = "where.bad_minutes" if name == "minutes" else "where.bad_range"
        raise BatailleError(message(key, name=name, given=repr(text)))

    def amount(end: str) -> Fraction:
        if name != "minutes":
            return Fraction(end)
        clock = clock_of(float(end.replace(",", ".")) or None, pace)
        return cards_in(*clock) if clock else Fraction(0)

    least, most = ends
    return Range(ceil(amount(least)) if least else 0, floor(amount(most)) if most else inf)


def _can_be_met(conditions: Conditions, rules: Rules) -> bool:
    """False only if that is certain. A game that is merely rare is left to the search."""
    possible = _possible(rules)
    turns, cards, wars, deepest, short = ranges = [
        conditions.range_of(measure).within(possible.range_of(measure))
        for measure in ("turns", "cards", "wars", "deepest", "short")
    ]
    # Being short takes a war, and the deepest war is among all of them.
    fewest_wars = max(wars.least, deepest.least, short.least)
    fits_wars = fewest_wars <= wars.most and (deepest.most > 0 or not fewest_wars)
    fits_turns = turns.least <= cards.most or not IMPOSSIBLE_GAMES.applies(rules)
    fits_ranges = all(least <= most for least, most in ranges)
    return bool(conditions.outcomes & possible.outcomes) and fits_ranges and fits_wars and fits_turns


def _possible(rules: Rules) -> Conditions:
    """Conditions that every game under these rules meets."""
    possible = _anything(rules)
    possible.ranges["turns"] = Range(1)
    if rules.random:
        possible.outcomes.discard(ENDLESS)
    if not isinstance(rules, WarRules):
        possible.ranges["short"] = Range(0, 0)
    if not IMPOSSIBLE_GAMES.applies(rules):
        return possible
    deck, sizes = rules.dealing.cards, rules.dealing.sizes
    # Each tie in a turn takes one more card of a rank that was already there.
    ties = len(deck) - len(set(deck)) if isinstance(rules, WarRules) else 0
    if not ties or rules.settings_in_play["ties"] is Ties.BACK:
        possible.outcomes.discard(DRAW)
    possible.ranges["deepest"] = Range(0, ties if rules.settings_in_play.get("ties") is Ties.WAR else 0)
    if isinstance(rules, WarRules):
        # Everybody but the winner must lay all their cards.
        possible.ranges["cards"] = Range(sum(sizes) - max(sizes))
    return possible
