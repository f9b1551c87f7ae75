"""The table of `census --vary`, in text and as a picture."""

import os
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from bataille.commands.census.answer import Census, CensusRow, limit_of
from bataille.formats.results import Shown
from bataille.playing.estimates import share_interval
from bataille.telling.figures import columns, minutes_in_words
from bataille.telling.pictures.figures import SEAT_COLOURS, caption, figure, save
from bataille.telling.variations import (
    DRAW_COLOUR,
    ENDLESS_COLOUR,
    INCHES_A_NOTE,
    INCHES_A_ROW,
    UNDECIDED_COLOUR,
    first_row_label,
    first_row_lines,
    hands_of,
    label_minutes,
    label_rows,
    slappers_of,
)
from bataille.words.language import Language, language, paragraph

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Shares = dict[str, list[float | None]]
"""For each outcome shown, its share of the deals in each census. None if a census lacks that seat."""
_Counts = dict[str, list[int | None]]


class CensusTable(Shown, tuple[CensusRow, ...]):
    """What `vary_census` answers: a tuple of rows that shows itself as the command's table."""

    pace: float = 1

    def _lines(self, lang: str) -> Iterator[str]:
        return census_table(self, self.pace, lang)


def census_table(rows: Sequence[CensusRow], pace: float, lang: str = "en") -> Iterator[str]:
    words = language(lang)
    if not rows:
        yield words.say("vary.no_rows")
        return
    first, names = rows[0].census, [f"--{name}" for name in rows[0].values]
    outcomes = outcome_shares([row.census for row in rows], words)
    if first.minutes:
        finished = words.say("vary.finished", minutes=first.minutes)
        outcomes[finished] = [(row.census.finished or 0) / row.census.deals for row in rows]
    table = [[*names, *outcomes, words.say("vary.usual"), words.say("vary.long")]]
    for row, *shares in zip(rows, *outcomes.values(), strict=True):
        usual, long = (minutes_in_words(cards, pace, words) for cards in (row.usual_cards, row.long_cards))
        # These times cover only the games that end, so add "or never" or "or more" if some did not.
        if row.long_cards and (row.census.endless or row.census.undecided):
            long = words.say("vary.or_never" if row.census.endless else "vary.or_more", time=long)
        table.append([*row.values.values(), *(_percent(share, words) for share in shares), usual, long])
    if first.seed is None:
        yield words.say("vary.every_deal")
    else:
        # Quote the worst margin of error, which is that of a 50% share.
        low, high = share_interval(first.deals // 2, first.deals)
        yield words.say("vary.sample", deals=first.deals, seed=str(first.seed), points=50 * (high - low))
    if first.agreed:
        shares_of = agreed_shares([row.census for row in rows], words)
        shares_of[words.say("census.stopped")] = [
            row.census.agreed.stopped / row.census.deals for row in rows if row.census.agreed
        ]
        agreed = [
            [*row.values.values(), *(_percent(share, words) for share in shares)]
            for row, *shares in zip(rows, *shares_of.values(), strict=True)
        ]
        yield words.say("limit.heading", limit=limit_of(first, words))
        yield from columns([[*names, *shares_of], *agreed], "<" * len(names) + ">")
        yield words.say("limit.without")
    yield from columns(table, "<" * len(names) + ">")
    yield from paragraph([words.say("vary.clock", pace=words.decimal(pace)), words.say("vary.percentiles")])
    if any(row.census.undecided for row in rows):
        yield words.say("census.undecided", turns=str(first.max_turns))
    yield from census_notes(rows, words)
    yield from first_row_lines(first.rules, words)


def census_notes(rows: Sequence[CensusRow], words: Language) -> list[str]:
    dealt = [(row.values, row.census.rules) for row in rows]
    return [*hands_of(dealt, words), *slappers_of([rules for _, rules in dealt], words)]


def outcome_shares(censuses: Sequence[Census], words: Language) -> Shares:
    counts: _Counts = {words.say("census.endless"): [each.endless for each in censuses]}
    counts |= _by_seat([each.wins for each in censuses], words)
    for key, name in ("census.draws", "draws"), ("census.no_verdict", "undecided"):
        if any(rare := [getattr(each, name) for each in censuses]):
            counts[words.say(key)] = rare
    return _shares(counts, censuses)


def agreed_shares(censuses: Sequence[Census], words: Language) -> Shares:
    agreed = [each.agreed for each in censuses if each.agreed]
    counts = _by_seat([each.wins for each in agreed], words)
    return _shares(counts | {words.say("census.draws"): [each.draws for each in agreed]}, censuses)


def _by_seat(wins: Sequence[Sequence[int]], words: Language) -> _Counts:
    seats = enumerate(zip_longest(*wins), 1)
    return {words.say("answer.player", seat=seat): list(won) for seat, won in seats}


def _shares(counts: _Counts, censuses: Sequence[Census]) -> Shares:
    return {
        name: [count and count / each.deals for count, each in zip(column, censuses, strict=True)]
        for name, column in counts.items()
    }


def _percent(share: float | None, words: Language) -> str:
    """Rounding never makes a rare outcome look impossible, or a common one certain."""
    if share is None:
        return "-"
    if 0 < share < 0.001:
        return "<" + words.figure(0.001, ".1%")
    if 0.999 < share < 1:
        return ">" + words.figure(0.999, ".1%")
    return words.figure(share, ".1%")


def draw_census_table(
    rows: Sequence[CensusRow], pace: float, path: str | os.PathLike[str], words: Language
) -> None:
    """Draw bars for each row: the shares of the outcomes, and how long the games that end take."""
    censuses, places = [row.census for row in rows], range(len(rows))
    seats = max(len(census.wins) for census in censuses)
    drawn_games = [DRAW_COLOUR] if any(census.draws for census in censuses) else []
    notes = [first_row_label(censuses[0].rules, words), *census_notes(rows, words)]
    panels = 3 if censuses[0].agreed else 2
    with figure(3 + 4 * panels, 1.8 + INCHES_A_ROW * len(rows) + INCHES_A_NOTE * len(notes)) as drawn:
        caption(drawn, notes)
        *agreed, outcomes, times = every_panel = drawn.subplots(1, panels, sharey=True)
        colours = ENDLESS_COLOUR, *SEAT_COLOURS[:seats], *drawn_games, UNDECIDED_COLOUR
        _stack(outcomes, outcome_shares(censuses, words), colours, words)
        outcomes.set_xlabel(words.say("vary.share_without_limit" if agreed else "vary.share_of_deals"))
        for axes in agreed:
            _stack(axes, agreed_shares(censuses, words), (*SEAT_COLOURS[:seats], DRAW_COLOUR), words)
            axes.set_xlabel(words.say("vary.share_at_limit", limit=limit_of(censuses[0], words)))
        for name, colour, layer in ("usual", "#8a6d1f", 2), ("long", "#d9c9a3", 1):
            minutes = [(getattr(row, f"{name}_cards") or 0) * pace / 60 for row in rows]
            times.barh(places, minutes, color=colour, zorder=layer, label=words.say(f"vary.{name}_bar"))
        if minutes_asked := censuses[0].minutes:
            times.axvline(minutes_asked, color=ENDLESS_COLOUR, linestyle=":", zorder=3)
        for axes in every_panel:
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4, columnspacing=1)
        times.set_xlim(left=0)
        label_rows(every_panel[0], [row.values for row in rows])
        label_minutes(times, pace, words)
        save(drawn, path)


def _stack(axes: "Axes", shares: Shares, colours: Sequence[str], words: Language) -> None:
    left = [0.0] * len(next(iter(shares.values())))
    for (name, column), colour in zip(shares.items(), colours, strict=False):
        widths = [share or 0 for share in column]
        axes.barh(range(len(left)), widths, left=left, color=colour, label=name)
        left = [start + width for start, width in zip(left, widths, strict=True)]
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(lambda share, _: words.figure(share, ".0%"))
