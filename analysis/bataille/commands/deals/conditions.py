"""The conditions of `--where`, and trying one seed after another for games that meet them."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.errors import BatailleError
from bataille.formats.results import Result
from bataille.games.choices import Ties
from bataille.games.game import Turn
from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import IMPOSSIBLE_GAMES
from bataille.games.war import WarContest, ran_short
from bataille.playing.deals import Sketch, ruling_on, sifted_seeds
from bataille.referee.judge import judge
from bataille.referee.ruling import DRAW, ENDLESS, UNDECIDED, Limits, cards_in, clock_of
from bataille.words.language import message

_NUMBER = r"[0-9]{1,15}(?:[.,][0-9]{1,2}|\.[0-9]{3,9})?"
_RANGE = re.compile(rf"(?:(?P<only>{_NUMBER})|(?P<least>{_NUMBER})?\.\.(?P<most>{_NUMBER})?)")
_MEASURES = "turns", "cards", "minutes", "wars", "deepest"


class Range(NamedTuple):
    """Whole numbers, with both ends included."""

    least: int = 0
    most: float = inf

    def holds(self, value: int) -> bool:
        return self.least <= value <= self.most

    def within(self, other: "Range") -> "Range":
        return Range(max(self.least, other.least), min(self.most, other.most))


@dataclass
class Conditions:
    outcomes: set[int]
    """The outcomes that will do: the winner's seat, `DRAW`, `ENDLESS` or `UNDECIDED`."""
    agreed: set[int]
    """The outcomes that will do under the agreed limit. With no limit, a game's own outcome is tested."""
    limits: Limits
    stopped: bool = False
    """Whether the game must still be going at the agreed limit."""
    ranges: dict[str, Range] = field(default_factory=dict)
    """For those of `turns`, `cards`, `wars`, `deepest` and `short` that matter. `short` counts turns."""

    def range_of(self, measure: str) -> Range:
        return self.ranges.get(measure, Range())

    def allow(self, game: Sketch) -> bool:
        """Whether a game qualifies, its wars aside."""
        return (
            game.outcome in self.outcomes
            and game.agreed in self.agreed
            and game.stopped >= self.stopped
            and self.range_of("turns").holds(game.turns)
            and self.range_of("cards").holds(game.cards)
        )


def read_conditions(
    where: str | Iterable[str], rules: Rules, pace: float | None, limits: Limits | None = None
) -> Conditions:
    """Refuses the first condition after which no game could qualify."""
    given = " ".join([where] if isinstance(where, str) else map(str, where))
    texts = re.sub(r"\s*=\s*", "=", given.lower()).split()
    limits = limits or Limits()
    if "stopped" in texts and not limits.agreed:
        raise BatailleError(message("where.stopped_alone"))
    if pace is not None and limits.minutes is None and not any(text.startswith("minutes=") for text in texts):
        raise BatailleError(message("where.pace_alone"))
    together = _anything(rules, limits)
    for place, text in enumerate(texts):
        alone = _anything(rules, limits)
        for conditions in alone, together:
            _narrow(conditions, text, pace or 1)
        if not _can_be_met(alone, rules):
            raise BatailleError(message("where.never", condition=text))
        if not _can_be_met(together, rules):
            raise BatailleError(
                message("where.contradiction", condition=text, others=" ".join(texts[:place]))
            )
    return together


def _anything(rules: Rules, limits: Limits) -> Conditions:
    """Conditions that allow any decided game, and an undecided one if an agreed limit settles it."""
    decided = {ENDLESS, DRAW, *range(1, rules.seats + 1)}
    return Conditions(decided | {UNDECIDED} if limits.agreed else decided, set(decided), limits)


def _narrow(conditions: Conditions, text: str, pace: float) -> None:
    name, _, value = text.partition("=")
    if text == "endless":
        conditions.outcomes &= {ENDLESS}
    elif text == "stopped":
        conditions.stopped = True
    elif text in ("draw", "winner=draw") or (name == "winner" and re.fullmatch("[0-9]{1,9}", value)):
        conditions.agreed &= {int(value) if value.isdecimal() else DRAW}
        if not conditions.limits.agreed:
            conditions.outcomes &= conditions.agreed
    else:
        # Every other condition is about a game that ends.
        conditions.outcomes -= {ENDLESS, UNDECIDED}
        if text == "short":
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
    possible = _possible(rules, conditions.limits)
    turns, cards, wars, deepest, short = ranges = [
        conditions.range_of(measure).within(possible.range_of(measure))
        for measure in ("turns", "cards", "wars", "deepest", "short")
    ]
    # Being short takes a war, and the deepest war is among all of them.
    fewest_wars = max(wars.least, deepest.least, short.least)
    fits_wars = fewest_wars <= wars.most and (deepest.most > 0 or not fewest_wars)
    fits_turns = turns.least <= cards.most or not IMPOSSIBLE_GAMES.applies(rules)
    fits_ranges = all(least <= most for least, most in ranges)
    limits = conditions.limits
    outlasts_limit = turns.most > (limits.turns or inf) or cards.most > (limits.cards or inf)
    fits_limit = not conditions.stopped or outlasts_limit
    fits_outcomes = bool(conditions.outcomes & possible.outcomes and conditions.agreed)
    return fits_outcomes and fits_ranges and fits_wars and fits_turns and fits_limit


def _possible(rules: Rules, limits: Limits) -> Conditions:
    """Conditions that every game under these rules meets."""
    possible = _anything(rules, limits)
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


class _RuledOutError(Exception):
    """The game can no longer meet the conditions."""


def trials(rules: Rules, conditions: Conditions, first_seed: int, seconds: float) -> Iterator[Result | None]:
    """For each seed in turn, until the time is up: its result if it qualifies, and otherwise None."""
    deadline, limits = time.monotonic() + seconds, conditions.limits
    given: set[State] = set()
    for seed, is_worth_a_look in sifted_seeds(rules, limits, first_seed, conditions.allow):
        if time.monotonic() > deadline:
            return
        try:
            deal = rules.dealing.shuffled(seed) if is_worth_a_look else None
            if deal is None or deal in given:
                yield None
                continue
            result = _result_if_met(Case(deal, rules, limits, seed), conditions, deadline)
            # With chance in the rules, the same deal is another game.
            if result and not rules.random:
                given.add(deal)
            yield result
        except _RuledOutError:
            yield None
        except TimeoutError:
            return


def _result_if_met(case: Case, conditions: Conditions, deadline: float) -> Result | None:
    rules, ranges = case.rules, conditions.ranges.items()
    measured: Counter[str] = Counter()

    def watch(turns: int, turn: Turn) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError
        contest = turn.contest
        measured["turns"] = turns
        measured["cards"] += contest.cards
        if contest.wars:
            measured["wars"] += contest.wars
            measured["deepest"] = max(measured["deepest"], contest.wars)
            if isinstance(contest, WarContest) and isinstance(rules, WarRules):
                measured["short"] += ran_short(contest, rules)
        # No measure ever falls, so one that is too large rules the game out at once.
        if any(measured[measure] > most for measure, (_, most) in ranges):
            raise _RuledOutError

    # Any proof will do to pass over an endless game. Only one that qualifies needs its period.
    ruling = judge(case.deal, rules, replace(case.limits, period=False), case.seed, watch=watch)
    may_qualify = not ruling.at_limit or ruling.agreed_outcome in conditions.agreed
    if ruling.proof and may_qualify and not conditions.outcomes.isdisjoint((ENDLESS, UNDECIDED)):
        ruling = ruling_on(case)
    game = Sketch(ruling.outcome, ruling.turns, ruling.cards, ruling.agreed_outcome, bool(ruling.at_limit))
    reached = all(measured[measure] >= least for measure, (least, _) in ranges)
    return case.result(ruling) if reached and conditions.allow(game) else None
