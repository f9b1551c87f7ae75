"""The picture of `--vary`: a bar for each row of the table."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from bataille.explore.census.answer import CensusRow
from bataille.formats.results import Result
from bataille.formats.variations import Variation, as_options
from bataille.formats.written_rules import rules_label
from bataille.games.rules import Rules
from bataille.referee.ruling import Verdict
from bataille.reports.pictures.figures import SEAT_COLOURS, caption, figure, save
from bataille.reports.text.variations import census_notes, deal_notes, minutes_in_words, outcome_shares
from bataille.words.language import Language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ENDLESS_COLOUR, DRAW_COLOUR, UNDECIDED_COLOUR = "#222222", "#999999", "#dddddd"
_INCHES_A_ROW, _INCHES_A_NOTE = 0.3, 0.16


def draw_deal_table(
    rows: Sequence[tuple[Variation, Result]], pace: float, path: str | os.PathLike[str], words: Language
) -> None:
    """How long the game lasts, in its winner's colour. One that does not end runs off the edge."""
    ended = [result.cards for _, result in rows if result.verdict is Verdict.ENDS]
    edge = 1.4 * max(ended, default=60) * pace / 60
    notes = [_first_row(rows[0][1].rules, words), *deal_notes(rows, words)]
    with figure(9, 1.2 + _INCHES_A_ROW * len(rows) + _INCHES_A_NOTE * len(notes)) as drawn:
        caption(drawn, notes)
        axes = drawn.subplots()
        for place, (_, result) in enumerate(rows):
            if result.verdict is Verdict.ENDS:
                seat, time = result.winner, minutes_in_words(result.cards, pace, words)
                colour = SEAT_COLOURS[seat - 1] if seat else DRAW_COLOUR
                bar = axes.barh(place, result.cards * pace / 60, color=colour)
                axes.bar_label(
                    bar, [words.say("vary.won" if seat else "vary.drawn", time=time, seat=seat)], padding=4
                )
            else:
                never = result.verdict is Verdict.ENDLESS or result.proof
                bar = axes.barh(place, edge, color=ENDLESS_COLOUR if never else UNDECIDED_COLOUR)
                label = words.say("census.endless" if never else "census.no_verdict")
                axes.bar_label(bar, [label], label_type="center", color="white" if never else "black")
        axes.set_xlim(0, edge)
        _label_rows(axes, [variation.values for variation, _ in rows])
        _label_minutes(axes, pace, words)
        save(drawn, path)


def draw_census_table(
    rows: Sequence[CensusRow], pace: float, path: str | os.PathLike[str], words: Language
) -> None:
    """How the games come out, and beside it how long those that end last."""
    censuses, places = [row.census for row in rows], range(len(rows))
    seats = max(len(census.wins) for census in censuses)
    drawn_games = [DRAW_COLOUR] if any(census.draws for census in censuses) else []
    notes = [_first_row(censuses[0].rules, words), *census_notes(rows, words)]
    with figure(11, 1.8 + _INCHES_A_ROW * len(rows) + _INCHES_A_NOTE * len(notes)) as drawn:
        caption(drawn, notes)
        outcomes, times = drawn.subplots(1, 2, sharey=True)
        left = [0.0] * len(rows)
        colours = ENDLESS_COLOUR, *SEAT_COLOURS[:seats], *drawn_games, UNDECIDED_COLOUR
        for (name, shares), colour in zip(outcome_shares(censuses, words).items(), colours, strict=False):
            widths = [share or 0 for share in shares]
            outcomes.barh(places, widths, left=left, color=colour, label=name)
            left = [start + width for start, width in zip(left, widths, strict=True)]
        outcomes.set(xlim=(0, 1), xlabel=words.say("vary.share_of_deals"))
        outcomes.xaxis.set_major_formatter(lambda share, _: words.figure(share, ".0%"))
        for name, colour, layer in ("usual", "#8a6d1f", 2), ("long", "#d9c9a3", 1):
            minutes = [(getattr(row, f"{name}_cards") or 0) * pace / 60 for row in rows]
            times.barh(places, minutes, color=colour, zorder=layer, label=words.say(f"vary.{name}_bar"))
        if minutes_asked := censuses[0].minutes:
            times.axvline(minutes_asked, color=ENDLESS_COLOUR, linestyle=":", zorder=3)
        for axes in outcomes, times:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, columnspacing=1)
        times.set_xlim(left=0)
        _label_rows(outcomes, [row.values for row in rows])
        _label_minutes(times, pace, words)
        save(drawn, path)


def _first_row(rules: Rules, words: Language) -> str:
    return words.say("vary.first_row", rules=rules_label(rules))


def _label_rows(axes: "Axes", rows: Sequence[Mapping[str, str]]) -> None:
    axes.set_yticks(range(len(rows)), list(map(as_options, rows)))
    axes.set_ylim(len(rows) - 0.5, -0.5)


def _label_minutes(axes: "Axes", pace: float, words: Language) -> None:
    axes.set_xlabel(words.say("vary.minutes_axis", pace=words.decimal(pace)))
    axes.xaxis.set_major_formatter(lambda minutes, _: words.figure(minutes, ",.6g"))
