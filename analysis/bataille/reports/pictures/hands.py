"""Each hand's size over time, with who is ahead, the wars or slaps, and the cycle."""

import logging
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from bataille.deals.case import Case
from bataille.formats.results import Result
from bataille.reports.commentary.replay import replay, seat_ahead, turns_told
from bataille.reports.pictures.figures import SEAT_COLOURS, can_write
from bataille.reports.text.result import outcome
from bataille.words.language import Language, Player, message

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

HANDS_INCHES = 9, 4.8
LONGEST_PERIOD = 5_000
"""If the period has more turns than this, only its start is played and drawn."""
LEGEND_WIDTH = 90
"""The letters that fit on a line of the legend, where each key takes the room of six."""
MOST_COLUMNS = 1_500
"""A longer game is drawn with several turns to a column, each hand as the band that it stays in."""


class Column(NamedTuple):
    """The turns that share one column of the plot."""

    turn: int
    """The number of the last of those turns."""
    lows: tuple[int, ...]
    highs: tuple[int, ...]
    ahead: int | None
    """The seat that would win the count after each of its turns."""
    events: int
    """How many wars or slaps those turns had."""


def last_plotted(result: Result) -> int:
    """The turns that are told and, so that the eye sees a cycle repeat, one more period if it is short."""
    told, start = turns_told(result), _endless_from(result)
    if start is None or (result.count and told == result.count.turns and told != result.turns):
        return told
    if result.cycle and result.cycle.period.turns <= LONGEST_PERIOD:
        return result.turns + result.cycle.period.turns
    return start + max(start, 200)


def _endless_from(result: Result) -> int | None:
    if mesh := result.reason.mesh:
        return mesh.turn
    return result.cycle.lead_in.turns if result.cycle else None


def draw_hands(drawn: "Figure", case: Case, result: Result, words: Language) -> None:
    from matplotlib.ticker import MaxNLocator

    players, last = list(_legible_players(case.rules.seats, case.names, words)), last_plotted(result)
    stride = max(ceil(last / MOST_COLUMNS), 1)
    columns = list(_columns(case, last, stride))

    heights = [14, 1] if case.rules.plain_alike else [14, 1, 2]
    hands, ahead, *events = drawn.subplots(len(heights), sharex=True, height_ratios=heights)
    _draw_sizes(hands, columns, stride)
    _draw_ahead(ahead, columns, stride)
    _label_strip(ahead, words.say("play.axis_ahead"))
    for strip in events:
        strip.vlines(
            [column.turn for column in columns], 0, [column.events for column in columns], "0.2", lw=0.9
        )
        strip.set_ylim(0, max(2, *(column.events for column in columns)))
        _label_strip(strip, words.say("play.axis_slaps" if case.rules.can_slap else "play.axis_wars"))

    # The labels go straight to the legend, which would otherwise drop a name that starts with "_".
    keys, labels = [*hands.lines], [player.name for player in players]
    if result.cycle and last > result.turns:
        keys.append(hands.axvspan(result.cycle.lead_in.turns, result.turns, color="#fbf2cc", zorder=0))
        labels.append(words.say("play.legend_cycle", turns=result.cycle.period.turns))
    elif (start := _endless_from(result)) is not None and start < last:
        keys.append(hands.axvspan(start, last, color="#fbf2cc", zorder=0))
        labels.append(words.say("play.legend_endless"))
    widths = [len(label) + 6 for label in labels]
    across = len(labels) if sum(widths) <= LEGEND_WIDTH else LEGEND_WIDTH // max(widths)
    drawn.legend(keys, labels, loc="outside lower center", ncols=across)
    hands.set_title("\n".join(outcome(result, words, players)), loc="left", fontsize=10.5, wrap=True)
    hands.set(xlim=(0, max(last, 1)), ylabel=words.say("play.axis_cards"))
    hands.set_ylim(0, len(case.deal.cards) * 1.02)
    hands.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    hands.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    hands.xaxis.set_major_formatter(lambda turn, _: words.number(round(turn)))
    hands.tick_params(bottom=False)
    ahead.tick_params(bottom=not events)
    drawn.axes[-1].set_xlabel(words.say("play.axis_turn" if stride == 1 else "play.axis_turns", turns=stride))


def _legible_players(seats: int, names: Sequence[str], words: Language) -> Iterator[Player]:
    for player, seat in zip(words.players(seats, names), words.players(seats), strict=True):
        if can_write(player.name):
            yield player
        else:
            logging.getLogger("bataille").warning(message("play.no_font", name=player.name, seat=seat.name))
            yield seat


def _columns(case: Case, last: int, stride: int) -> Iterator[Column]:
    yield Column(0, case.deal.sizes, case.deal.sizes, seat_ahead(case.deal.sizes), 0)
    for column, steps in groupby(replay(case, last), lambda step: (step.number - 1) // stride):
        seen, events = set(), 0
        for step in steps:
            seen.add(step.sizes)
            events += step.contest.wars + step.contest.slapped
        by_seat, leaders = list(zip(*seen, strict=True)), set(map(seat_ahead, seen))
        ahead = leaders.pop() if len(leaders) == 1 else None
        yield Column(
            min((column + 1) * stride, last),
            tuple(map(min, by_seat)),
            tuple(map(max, by_seat)),
            ahead,
            events,
        )


def _draw_sizes(axes: "Axes", columns: list[Column], stride: int) -> None:
    turns = [column.turn for column in columns]
    for seat, colour in enumerate(SEAT_COLOURS[: len(columns[0].lows)]):
        lows, highs = [column.lows[seat] for column in columns], [column.highs[seat] for column in columns]
        middles = [(low + high) / 2 for low, high in zip(lows, highs, strict=True)]
        axes.plot(turns, middles, color=colour, lw=1.6 if len(turns) < 300 else 1)
        if stride > 1:
            axes.fill_between(turns, lows, highs, color=colour, alpha=0.35, lw=0)
    axes.grid(axis="y", color="0.9")
    axes.set_axisbelow(True)


def _draw_ahead(axes: "Axes", columns: list[Column], stride: int) -> None:
    spans, colours = [], []
    for seat, run in groupby(columns, lambda column: column.ahead):
        turns = [column.turn for column in run]
        spans.append((turns[0] - stride / 2, turns[-1] - turns[0] + stride))
        colours.append("0.88" if seat is None else SEAT_COLOURS[seat])
    axes.broken_barh(spans, (0, 1), facecolors=colours, lw=0)
    axes.set_ylim(0, 1)


def _label_strip(axes: "Axes", label: str) -> None:
    axes.set_yticks([])
    axes.set_ylabel(label, rotation=0, ha="right", va="center")
    axes.spines["left"].set_visible(False)
