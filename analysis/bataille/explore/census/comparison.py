"""`census --vary` counts the same shuffles under each of several rules."""

from collections.abc import Sequence
from dataclasses import replace

from bataille.explore.census.answer import CensusRow
from bataille.explore.census.count import Count, CountPlan
from bataille.explore.census.run import census_of, count_deals
from bataille.explore.intervals import usual_and_long
from bataille.formats.variations import Variation
from bataille.runs.options import RunOptions
from bataille.runs.progress import Interrupted, Progress
from bataille.words.language import message


def compare(plans: Sequence[tuple[Variation, CountPlan]], run_options: RunOptions) -> tuple[CensusRow, ...]:
    """Take a census for each set of rules. After Ctrl-C, the answer so far holds the finished rows."""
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
        raise Interrupted(tuple(rows)) from None
    return tuple(rows)


def _row(variation: Variation, count: Count) -> CensusRow:
    usual, long = usual_and_long(count.totals.card_lengths)
    return CensusRow(values=variation.values, census=census_of(count), usual_cards=usual, long_cards=long)
