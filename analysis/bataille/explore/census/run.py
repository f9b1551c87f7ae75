"""The census: statistics over a uniform sample of deals, or over every deal of a deck."""

import logging
import timeit
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from typing import Any

from bataille.explore.census.answer import Census, Intervals
from bataille.explore.intervals import mean_interval, share_interval
from bataille.explore.replay import replayed
from bataille.explore.sampler import Batch, Sampler, TallyJob
from bataille.explore.totals import Totals
from bataille.formats.results import Result
from bataille.formats.written_rules import write_rules
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.kernels.play.batch import deals_per_batch
from bataille.kernels.play.sums import Sums
from bataille.referee.ruling import Limits
from bataille.runs.executors import Executor
from bataille.runs.launch import Launch, launch
from bataille.runs.options import RunOptions
from bataille.runs.spans import Spans


def _totals(batches: Iterator[Batch]) -> Totals:
    sums, longest = Sums(), (0, 0)
    for batch in batches:
        if (index := sums.add(outcomes := batch.play())) >= 0:
            longest = max(longest, (int(outcomes.turns[index]), -batch.first - index))
    return Totals.of(sums, longest)


@dataclass(frozen=True)
class Counted:
    """The standing of a census."""

    done: Spans = field(default_factory=Spans)
    totals: Totals = field(default_factory=Totals)
    longest: Result | None = None

    @property
    def deals(self) -> int:
        return self.done.total

    @property
    def best(self) -> Result | None:
        return self.longest and replayed(self.longest)

    @property
    def finds(self) -> dict[str, Result]:
        return {"longest": self.best} if self.best else {}

    def merged(self, job: TallyJob[Totals], found: Totals) -> "Counted":
        longer = found.longest > self.totals.longest
        longest = job.sampler.claim(-found.longest[1]) if longer else self.longest
        return Counted(self.done.plus(job.start, job.stop), self.totals + found, longest)

    def to_json(self) -> dict[str, Any]:
        return {"done": self.done.spans, "totals": vars(self.totals)}

    @classmethod
    def from_json(cls, stored: dict[str, Any], finds: dict[str, Result]) -> "Counted":
        return cls(Spans.from_json(stored["done"]), Totals.from_json(stored["totals"]), finds.get("longest"))


def take_census(
    rules: Rules, limits: Limits, deals: int | None, seed: int | None, run_options: RunOptions
) -> Census:
    """With `deals` None, every distinct order of the deck is played."""
    settings = {
        "command": "census",
        "all": deals is None,
        "rules": write_rules(rules),
        "max_turns": limits.max_turns,
    }
    run: Launch[Counted]
    with launch(run_options, settings if deals is None else settings | {"seed": seed}) as run:
        sampler, total = Sampler(rules, limits, run.settings.get("seed")), deals or rules.dealing.orders
        run.resume(Counted(), Counted.from_json)
        done = run.standing.done
        done.check_within(total)
        with run.saving(lambda: _summed_up(sampler, run)):
            run.begin(TallyJob(sampler, _totals, 0, 1))
            if deals is None:
                _announce(sampler, total - done.total, run.pool)
            run.work(
                (TallyJob(sampler, _totals, *span) for span in sampler.spans(run.pool, done, total)),
                lambda: run.standing.deals / total,
            )
        return _summed_up(sampler, run)


def _announce(sampler: Sampler, left: int, pool: Executor) -> None:
    total = sampler.rules.dealing.orders
    # The first orders of a deck are not typical, so a sample is timed.
    trial = TallyJob(replace(sampler, seed=0), _totals, 0, min(4 * deals_per_batch(sampler.rules), total))
    [(_, seconds)] = pool.results([partial(_least_seconds, trial)])
    seconds = round(seconds * left / trial.stop / pool.threads())
    wait = f"about {seconds} s" if seconds < 120 else f"about {timedelta(minutes=round(seconds / 60))}"
    to_play = "" if left == total else f", {left:,} still to play"
    logging.getLogger("bataille").info(f"{total:,} deals{to_play}: {wait if seconds else 'under a second'}.")


def _least_seconds(job: TallyJob[Totals]) -> float:
    return min(timeit.repeat(job, number=1, repeat=2))


def _summed_up(sampler: Sampler, run: Launch[Counted]) -> Census:
    totals, deals = run.standing.totals, run.standing.deals
    ended = totals.lengths.total()
    turns, turns_squared = (
        sum(length**power * games for length, games in totals.lengths.items()) for power in (1, 2)
    )
    wins = tuple(totals.outcomes[seat + 1] for seat in range(sampler.rules.seats))
    endless, undecided, draws = (totals.outcomes[outcome] for outcome in (ENDLESS, UNDECIDED, DRAW))
    intervals = None
    if sampler.seed is not None and deals:
        intervals = Intervals(
            endless=share_interval(endless, deals),
            undecided=share_interval(undecided, deals),
            draws=share_interval(draws, deals),
            wins=tuple(share_interval(won, deals) for won in wins),
            mean_turns=mean_interval(ended, turns, turns_squared),
            mean_cards=mean_interval(ended, totals.cards, totals.cards_squared),
        )
    return Census(
        rules=sampler.rules,
        max_turns=sampler.limits.max_turns,
        seed=sampler.seed,
        deals=deals,
        endless=endless,
        undecided=undecided,
        draws=draws,
        wins=wins,
        mean_turns=turns / ended if ended else None,
        mean_cards=totals.cards / ended if ended else None,
        intervals=intervals,
        longest=run.standing.best,
        lengths=dict(sorted(totals.lengths.items())),
        periods=dict(sorted(totals.periods.items())),
        seconds=round(run.seconds, 3),
    )
