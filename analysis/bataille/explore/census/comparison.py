"""`census --vary`: the same shuffles, counted under each of several rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

from bataille.explore.census.answer import CensusRow
from bataille.explore.census.counting import Counting, Launched
from bataille.explore.census.run import census_of
from bataille.explore.census.standing import Counted, totals_of
from bataille.formats.variations import Variation
from bataille.games.rules import Rules
from bataille.referee.ruling import Limits
from bataille.runs.options import RunOptions
from bataille.runs.progress import Interrupted, Progress
from bataille.words.language import message

USUAL_PERCENT, LONG_PERCENT = 50, 95


def compare(
    variations: Sequence[tuple[Variation, Rules]],
    limits: Limits,
    deals: int | None,
    seed: int | None,
    run_options: RunOptions,
) -> tuple[CensusRow, ...]:
    """After Ctrl-C, the answer so far is the rows that are whole."""
    rows: list[CensusRow] = []
    try:
        for variation, rules in variations:

            def tell(now: Progress, label: str = variation.label) -> None:
                done, note = (len(rows) + (now.done or 0)) / len(variations), now.note
                if run_options.progress:
                    run_options.progress(
                        replace(now, done=done, note=message("runs.notes", first=label, then=note))
                    )

            counting = Counting(
                "census", Counted, partial(totals_of, by_cards=True), partial(_row, variation)
            )
            options = replace(run_options, progress=run_options.progress and tell)
            rows.append(counting.run(rules, limits, deals, seed, None, options))
    except KeyboardInterrupt:
        raise Interrupted(tuple(rows)) from None
    return tuple(rows)


def _row(variation: Variation, launched: Launched[Counted]) -> CensusRow:
    cards = launched.standing.totals.card_lengths
    usual, long = (_percentile(cards, percent) for percent in (USUAL_PERCENT, LONG_PERCENT))
    return CensusRow(values=variation.values, census=census_of(launched), usual_cards=usual, long_cards=long)


def _percentile(games: Counter[int], percent: int) -> int | None:
    """The least length within which that share of the games end."""
    lengths, wanted = sorted(games), games.total() * percent
    within = accumulate(games[length] for length in lengths)
    return next(
        (length for length, ended in zip(lengths, within, strict=True) if ended * 100 >= wanted), None
    )
