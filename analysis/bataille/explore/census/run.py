"""The census gives statistics over a uniform sample of deals, or over every deal of a deck."""

import logging
import timeit
from dataclasses import replace
from functools import partial, reduce
from itertools import islice
from operator import add

from bataille.explore.census.answer import Census, Intervals
from bataille.explore.census.count import Count, CountPlan
from bataille.explore.intervals import mean_interval, share_interval
from bataille.explore.sampler import Sampler, TallyJob
from bataille.explore.slow_path import say_if_slow
from bataille.explore.whole_deck.grouping import can_group
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.runs.executors import Executor
from bataille.runs.long_run import TICK_SECONDS, LongRun, long_run
from bataille.runs.options import RunOptions
from bataille.runs.progress import wait_in_words
from bataille.runs.shards import Part
from bataille.words.language import message

_logger = logging.getLogger("bataille")


def count_deals(plan: CountPlan, run_options: RunOptions) -> LongRun[Count]:
    """Play the plan's deals. The caller makes its answer from `run.state`, and gives it to `run.conclude`."""
    rules = plan.rules
    say_if_slow(rules)
    run: LongRun[Count]
    with long_run(run_options, plan.settings, plan.shard) as run:
        plan = replace(plan, seed=run.settings.get("seed"))
        grouped = not plan.deals and can_group(rules, plan.limits)
        count = Count.from_json(plan, *run.stored) if run.stored else Count(plan, grouped)
        run.resume(count)
        if count.unproved and not rules.random and not rules.has_leader:
            _logger.info(message("census.unproved", path=run_options.run_file, deals=count.unproved))
        sampler, (first, end) = count.sampler, count.span
        count.done.check_within(end)
        with run.stoppable():
            # A slice of grouped deals may be empty, so the warm-up looks for a batch in all of them.
            run.begin(partial(_tally_one_batch, plan, sampler, sampler.size if count.grouped else 1))
            if not plan.deals:
                _announce_wait(count, run.pool)
            spans = sampler.spans(run.pool, count.done, end, first)
            for finished in run.pool.poll(TallyJob(sampler, plan.tally, *span) for span in spans):
                run.merge(finished)
                run.report(done=run.state.done.total / max(end - first, 1))
            cycles, share_replayed = len(run.state.cycles), 0.0
            while run.replay(TICK_SECONDS, done=share_replayed if cycles else 1):
                share_replayed = len(run.state.endless_deals) / max(cycles, 1)
        part = run.part(run.state.finished)
        run.state = replace(run.state, seconds=run.seconds, part=part)
    return run


def _tally_one_batch(plan: CountPlan, sampler: Sampler, stop: int) -> None:
    plan.tally(islice(sampler.batches(0, stop), 1))


def _announce_wait(count: Count, pool: Executor) -> None:
    """Tell the user how many deals the deck has and, by timing a few of them, how long they will take."""
    plan, (first, end), (typical, numbers) = count.plan, count.span, count.sampler.trial()
    # The trial is timed twice, since the first time may still have a kernel to load.
    times = pool.result(partial(timeit.repeat, TallyJob(typical, plan.tally, 0, numbers), number=1, repeat=2))
    wait = wait_in_words(min(times) / numbers * (end - first - count.done.total) / pool.threads())
    deals = plan.rules.dealing.orders
    key = "census.size_shard" if plan.shard else "census.size_left" if count.deals else "census.size"
    _logger.info(message(key, deals=deals, left=deals - count.deals, shard=plan.shard, wait=wait))


def merged_count(parts: list[Part], seconds: float) -> Count:
    plan = CountPlan.from_settings(parts[0].settings)
    counts = (Count.from_json(plan, *part.stored) for part in parts)
    return replace(reduce(add, counts), seconds=seconds)


def take_census(plan: CountPlan, run_options: RunOptions) -> Census:
    run = count_deals(plan, run_options)
    return run.conclude(census_of(run.state))


def merged_census(parts: list[Part], seconds: float) -> Census:
    return census_of(merged_count(parts, seconds))


def census_of(count: Count) -> Census:
    plan, totals, deals = count.plan, count.totals, count.deals
    ended = totals.lengths.total()
    turns, turns_squared = (
        sum(length**power * games for length, games in totals.lengths.items()) for power in (1, 2)
    )
    wins = tuple(totals.outcomes[seat + 1] for seat in range(plan.rules.seats))
    endless, undecided, draws = (totals.outcomes[outcome] for outcome in (ENDLESS, UNDECIDED, DRAW))
    intervals = None
    if plan.seed is not None and deals:
        intervals = Intervals(
            endless=share_interval(endless, deals),
            undecided=share_interval(undecided, deals),
            draws=share_interval(draws, deals),
            wins=tuple(share_interval(won, deals) for won in wins),
            mean_turns=mean_interval(ended, turns, turns_squared),
            mean_cards=mean_interval(ended, totals.cards, totals.cards_squared),
        )
    return Census(
        rules=plan.rules,
        max_turns=plan.limits.max_turns,
        period=plan.limits.period,
        seed=plan.seed,
        deals=deals,
        endless=endless,
        undecided=undecided,
        meshed=totals.meshed,
        draws=draws,
        wins=wins,
        mean_turns=turns / ended if ended else None,
        mean_cards=totals.cards / ended if ended else None,
        intervals=intervals,
        longest=count.longest,
        lengths=dict(sorted(totals.lengths.items())),
        periods=dict(sorted(totals.periods.items())),
        longest_period=totals.longest_period or None,
        seconds=round(count.seconds, 3),
        shard=count.part,
        finished=plan.clock.finished(totals.card_lengths) if plan.clock else None,
        minutes=plan.clock.minutes if plan.clock else None,
        pace=plan.clock.pace if plan.clock else None,
    )
