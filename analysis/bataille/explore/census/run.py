"""The census: statistics over a uniform sample of deals, or over every deal of a deck."""

import logging
import timeit
from dataclasses import replace
from datetime import timedelta
from functools import partial, reduce
from operator import add

from bataille.explore.census.answer import Census, Intervals
from bataille.explore.census.standing import Counted, totals_of
from bataille.explore.intervals import mean_interval, share_interval
from bataille.explore.sampler import Sampler, TallyJob
from bataille.explore.totals import Totals
from bataille.formats.written_rules import read_rules, write_rules
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.kernels.play.batch import deals_per_batch
from bataille.referee.ruling import Limits
from bataille.runs.executors import Executor
from bataille.runs.launch import HURRIED_SECONDS, Launch, launch
from bataille.runs.options import RunOptions
from bataille.runs.shards import WHOLE_RUN, Part, Shard
from bataille.words.language import message


def take_census(
    rules: Rules,
    limits: Limits,
    deals: int | None,
    seed: int | None,
    shard: Shard | None,
    run_options: RunOptions,
) -> Census:
    """With `deals` None, every distinct order of the deck is played."""
    settings = {
        "command": "census",
        "all": deals is None,
        "rules": write_rules(rules),
        "max_turns": limits.max_turns,
    }
    if deals:
        # Where a shard begins depends on the sample's size, so only a whole run can have it raised.
        settings |= {"seed": seed, "deals": deals} if shard else {"seed": seed}
    run: Launch[Counted]
    with launch(run_options, settings, shard) as run:
        sampler = Sampler(rules, limits, run.settings.get("seed"))
        first, end = (shard or WHOLE_RUN).span(deals or rules.dealing.orders)
        run.resume(Counted(), Counted.from_json)
        done = run.standing.done
        done.check_within(end)

        def answer() -> Census:
            run.replay(HURRIED_SECONDS)
            finished = run.standing.done.total == end - first and not run.standing.next_replay(sampler)
            return _summed_up(sampler, run.standing, run.seconds, run.part(finished))

        with run.saving(answer):
            run.begin(TallyJob(sampler, totals_of, 0, 1), lambda standing: standing.next_replay(sampler))
            if deals is None:
                _announce(sampler, end - first - done.total, run.pool)
            run.work(
                (TallyJob(sampler, totals_of, *span) for span in sampler.spans(run.pool, done, end, first)),
                lambda: run.standing.done.total / max(end - first, 1),
            )
            run.replay()
        return answer()


def merged_census(parts: list[Part], seconds: float) -> Census:
    settings = parts[0].settings
    limits = Limits(max_turns=settings["max_turns"])
    counted = reduce(add, (Counted.from_json(part.progress, part.finds) for part in parts))
    return _summed_up(Sampler(read_rules(settings["rules"]), limits, settings.get("seed")), counted, seconds)


def _announce(sampler: Sampler, left: int, pool: Executor) -> None:
    total = sampler.rules.dealing.orders
    # The first orders of a deck are not typical, so a sample is timed.
    trial = TallyJob(replace(sampler, seed=0), totals_of, 0, min(4 * deals_per_batch(sampler.rules), total))
    [(_, seconds)] = pool.results([partial(_least_seconds, trial)])
    seconds = round(seconds * left / trial.stop / pool.threads())
    time = f"{seconds} s" if seconds < 120 else timedelta(minutes=round(seconds / 60))
    wait = message("census.about", time=time) if seconds else message("census.at_once")
    key = "census.size" if left == total else "census.size_left"
    logging.getLogger("bataille").info(message(key, deals=total, left=left, wait=wait))


def _least_seconds(job: TallyJob[Totals]) -> float:
    return min(timeit.repeat(job, number=1, repeat=2))


def _summed_up(sampler: Sampler, counted: Counted, seconds: float, part: Part | None = None) -> Census:
    totals, deals = counted.totals, counted.deals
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
        longest=counted.longest,
        lengths=dict(sorted(totals.lengths.items())),
        periods=dict(sorted(totals.periods.items())),
        seconds=round(seconds, 3),
        shard=part,
    )
