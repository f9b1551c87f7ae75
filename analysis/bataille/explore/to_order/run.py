"""Trying one seed after another, with the plain referee, for games that meet the conditions."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bataille.cards.chance import MAX_SEED
from bataille.cases.case import Case
from bataille.explore.check.single import ruling_on
from bataille.explore.to_order.conditions import Conditions
from bataille.formats.answers import as_json
from bataille.formats.results import Result
from bataille.games.game import Turn
from bataille.games.rules import Rules, WarRules
from bataille.games.war import WarContest, ran_short
from bataille.referee.judge import judge
from bataille.referee.ruling import ENDLESS, Limits


@dataclass(frozen=True)
class DealsFound:
    """What `deals` answers. Iterating over it gives the results."""

    rules: Rules
    found: tuple[Result, ...]
    """Each is what `check` gives for its `seed`. There are fewer than were asked for, if time ran out."""
    seed: int
    """The first seed that was tried."""
    tried: int
    """How many seeds were settled, so that the search can go on from `seed + tried`."""
    seconds: float = field(compare=False)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)

    def to_json(self) -> dict[str, Any]:
        return as_json(self)


class _RuledOutError(Exception):
    """The game can no longer meet the conditions."""


def trials(rules: Rules, conditions: Conditions, first_seed: int, seconds: float) -> Iterator[Result | None]:
    """For each seed in turn, until the time is up: its result if it qualifies, and otherwise None."""
    deadline = time.monotonic() + seconds
    for seed in range(first_seed, MAX_SEED + 1):
        try:
            yield _result_if_met(
                Case(rules.dealing.shuffled(seed), rules, Limits(), seed), conditions, deadline
            )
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
    if ruling.outcome == ENDLESS and ENDLESS in conditions.outcomes:
        ruling = ruling_on(case)
    reached = all(measured[measure] >= least for measure, (least, _) in ranges)
    return case.result(ruling) if reached and ruling.outcome in conditions.outcomes else None
