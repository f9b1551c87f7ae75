"""The census: statistics over a uniform sample of deals, or over every deal of a deck."""

from bataille.explore.census.answer import Census, Intervals
from bataille.explore.census.counting import Counting, Launched, joined
from bataille.explore.census.standing import Counted, totals_of
from bataille.explore.intervals import mean_interval, share_interval
from bataille.games.rules import Rules
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.runs.shards import Part, Shard


def take_census(
    rules: Rules,
    limits: Limits,
    deals: int | None,
    seed: int | None,
    shard: Shard | None,
    run_options: RunOptions,
) -> Census:
    """With `deals` None, every distinct order of the deck is played."""
    return Counting("census", Counted, totals_of, census_of).run(
        rules, limits, deals, seed, shard, run_options
    )


def merged_census(parts: list[Part], seconds: float) -> Census:
    return census_of(joined(Counted, parts, seconds))


def census_of(launched: Launched[Counted]) -> Census:
    counted = launched.standing
    totals, deals = counted.totals, counted.deals
    ended = totals.lengths.total()
    turns, turns_squared = (
        sum(length**power * games for length, games in totals.lengths.items()) for power in (1, 2)
    )
    wins = tuple(totals.outcomes[seat + 1] for seat in range(launched.rules.seats))
    endless, undecided, draws = (totals.outcomes[outcome] for outcome in (ENDLESS, UNDECIDED, DRAW))
    intervals = None
    if launched.seed is not None and deals:
        intervals = Intervals(
            endless=share_interval(endless, deals),
            undecided=share_interval(undecided, deals),
            draws=share_interval(draws, deals),
            wins=tuple(share_interval(won, deals) for won in wins),
            mean_turns=mean_interval(ended, turns, turns_squared),
            mean_cards=mean_interval(ended, totals.cards, totals.cards_squared),
        )
    return Census(
        rules=launched.rules,
        max_turns=launched.limits.max_turns,
        period=launched.limits.period,
        seed=launched.seed,
        deals=deals,
        endless=endless,
        undecided=undecided,
        meshed=totals.meshed,
        draws=draws,
        wins=wins,
        mean_turns=turns / ended if ended else None,
        mean_cards=totals.cards / ended if ended else None,
        intervals=intervals,
        longest=counted.longest,
        lengths=dict(sorted(totals.lengths.items())),
        periods=dict(sorted(totals.periods.items())),
        longest_period=totals.longest_period or None,
        seconds=round(launched.seconds, 3),
        shard=launched.part,
    )
