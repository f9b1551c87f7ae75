"""Running a census, and turning its totals into the answer. Imported late, since it loads the kernels."""

from collections.abc import Sequence
from dataclasses import replace

from bataille.commands.census.answer import Census, CensusRow, Intervals
from bataille.commands.census.comparison import CensusTable
from bataille.formats.variations import Variation
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.playing.census import CensusPlan, CensusState, count_deals, merged_count
from bataille.playing.estimates import Agreed, mean_interval, share_interval, usual_and_long
from bataille.runs.progress import Interrupted, Progress, RunOptions
from bataille.runs.shards import Part
from bataille.words.language import message


def take_census(plan: CensusPlan, run_options: RunOptions) -> Census:
    run = count_deals(plan, run_options)
    return run.conclude(census_of(run.state))


def merged_census(parts: list[Part], seconds: float) -> Census:
    return census_of(merged_count(parts, seconds))


def census_of(count: CensusState) -> Census:
    plan, totals, deals = count.plan, count.totals, count.deals
    ended = totals.lengths.total()
    turns, turns_squared = (
        sum(length**power * games for length, games in totals.lengths.items()) for power in (1, 2)
    )
    wins = tuple(totals.outcomes[seat + 1] for seat in range(plan.rules.seats))
    endless, undecided, draws = (totals.outcomes[outcome] for outcome in (ENDLESS, UNDECIDED, DRAW))
    agreed = Agreed(
        tuple(totals.agreed[seat + 1] for seat in range(len(wins))), totals.agreed[DRAW], totals.stopped
    )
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
        limit_turns=plan.turns,
        agreed=agreed if totals.agreed.total() == deals > 0 else None,
    )


def compare(plans: Sequence[tuple[Variation, CensusPlan]], run_options: RunOptions) -> tuple[CensusRow, ...]:
    """Take a census for each row of `--vary`. Ctrl-C raises `Interrupted`, with the rows that finished."""
    rows: list[CensusRow] = []
    try:
        for variation, plan in plans:

            def tell(now: Progress, label: str = variation.label) -> None:
                done, note = (len(rows) + (now.done or 0)) / len(plans), now.note
                if run_options.progress:
                    run_options.progress(
                        replace(now, done=done, note=message("runs.notes", first=label, then=note))
                    )

            run = count_deals(plan, replace(run_options, progress=run_options.progress and tell))
            rows.append(run.conclude(_row(variation, run.state)))
    except KeyboardInterrupt:
        raise Interrupted(CensusTable(rows)) from None
    return tuple(rows)


def _row(variation: Variation, count: CensusState) -> CensusRow:
    usual, long = usual_and_long(count.totals.card_lengths)
    return CensusRow(values=variation.values, census=census_of(count), usual_cards=usual, long_cards=long)
