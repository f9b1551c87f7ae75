"""Each hand's size over time, with who is ahead, the wars or slaps, and the cycle."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from bataille.cases.case import Case
from bataille.formats.results import Result
from bataille.telling.commentary.replay import event_of, replay, seat_ahead, turns_told
from bataille.telling.pictures.figures import SEAT_COLOURS, can_write
from bataille.telling.result import outcome
from bataille.words.language import Language, Player, message

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

HANDS_INCHES = 9, 4.8
LONGEST_PERIOD = 5_000
"""If a cycle has more turns than this, only its start is drawn."""
_MOST_TURNS_TOGETHER, _MOST_SIZE_PANELS = 200, 4
_LETTERS_AN_INCH = 10
_MARKERS = "os^DvP<X>*"
"""Each seat's line has its own marker, so that it can be followed without colour."""
MOST_COLUMNS = 1_500
"""A longer game has several turns to a column, and each hand is drawn as a band: its range of sizes."""


class Column(NamedTuple):
    """The turns that share one column of the plot."""

    turn: int
    lows: tuple[int, ...]
    highs: tuple[int, ...]
    ahead: int | None
    """The seat that has the most cards after every one of these turns, if any."""
    events: int
    """How many wars, ties or slaps those turns had."""


def last_plotted(result: Result) -> int:
    """The last turn to plot: that of the commentary, plus one more period if the cycle is short."""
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


def draw_hands(drawn: "Figure", case: Case, result: Result, words: Language, titled: bool = True) -> None:
    from matplotlib.ticker import MaxNLocator

    players, last = list(_legible_players(case.rules.seats, case.names, words)), last_plotted(result)
    stride = max(ceil(last / MOST_COLUMNS), 1)
    columns = list(_columns(case, last, stride))

    # Lines that keep crossing could be told apart only by colour, so give each a panel.
    panels = len(players) if last > _MOST_TURNS_TOGETHER and len(players) <= _MOST_SIZE_PANELS else 1
    heights = [14 / panels] * panels + [1.2 * len(players)]
    if event_of(case.rules):
        heights.append(1.6)
    rows = list(drawn.subplots(len(heights), sharex=True, height_ratios=heights))
    sizes, (ahead, *events) = rows[:panels], rows[panels:]
    lines = [_draw_size(sizes[seat % panels], columns, seat, stride) for seat in range(len(players))]
    _draw_ahead(ahead, columns, stride)
    _label_strip(ahead, words.say("play.axis_ahead"))
    for strip in events:
        strip.vlines(
            [column.turn for column in columns], 0, [column.events for column in columns], "0.2", lw=0.9
        )
        strip.set_ylim(0, max(2, *(column.events for column in columns)))
        strip.set_yticks([])
        _label_strip(strip, words.say(f"play.axis_{event_of(case.rules)}s"))

    # The labels go straight to the legend, which would otherwise drop a name that starts with "_".
    keys: list[Artist] = [*lines]
    labels = [player.name for player in players]
    if shaded := _shaded_turns(result, last, words):
        start, stop, label = shaded
        spans = [panel.axvspan(start, stop, color="#fbf2cc", zorder=0) for panel in sizes]
        keys, labels = [*keys, spans[0]], [*labels, label]
    # Each key of the legend takes the room of six letters.
    widths, room = [len(label) + 6 for label in labels], int(_LETTERS_AN_INCH * drawn.get_figwidth())
    across = len(labels) if sum(widths) <= room else max(room // max(widths), 1)
    drawn.legend(keys, labels, loc="outside lower center", ncols=across)
    if titled:
        sizes[0].set_title("\n".join(outcome(result, words, players)), loc="left", fontsize=10.5, wrap=True)
    for seat, panel in enumerate(sizes):
        panel.set(xlim=(0, max(last, 1)), ylim=(0, len(case.deal.cards) * 1.02), axisbelow=True)
        if panels == 1:
            panel.set_ylabel(words.say("play.axis_cards"))
        else:
            _label_strip(panel, words.say("play.axis_hand", seat=seat + 1))
        panel.yaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        panel.grid(axis="y", color="0.9")
        panel.tick_params(bottom=False)
    ahead.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ahead.xaxis.set_major_formatter(lambda turn, _: words.number(round(turn)))
    ahead.tick_params(bottom=not events)
    axis = words.say("play.axis_turn" if stride == 1 else "play.axis_turns", turns=stride)
    drawn.axes[-1].set_xlabel(axis, wrap=True)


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
            events += step.contest.wars or step.is_event
        by_seat, leaders = list(zip(*seen, strict=True)), set(map(seat_ahead, seen))
        ahead = leaders.pop() if len(leaders) == 1 else None
        yield Column(
            min((column + 1) * stride, last),
            tuple(map(min, by_seat)),
            tuple(map(max, by_seat)),
            ahead,
            events,
        )


def _draw_size(axes: "Axes", columns: list[Column], seat: int, stride: int) -> "Artist":
    turns, colour = [column.turn for column in columns], SEAT_COLOURS[seat]
    lows, highs = [column.lows[seat] for column in columns], [column.highs[seat] for column in columns]
    middles = [(low + high) / 2 for low, high in zip(lows, highs, strict=True)]
    if stride > 1:
        axes.fill_between(turns, lows, highs, color=colour, alpha=0.35, lw=0)
    # Thick and thin lines alternate, with full and hollow markers that are set apart along the axis.
    width, face = ((1.8 if turns[-1] <= _MOST_TURNS_TOGETHER else 1.1, colour), (0.9, "white"))[seat % 2]
    every = max(len(turns) // 6, 1)
    marked = slice(every * (seat + 1) // (len(columns[0].lows) + 1), None, every)
    return axes.plot(
        turns, middles, marker=_MARKERS[seat], markevery=marked, mfc=face, color=colour, lw=width
    )[0]


def _shaded_turns(result: Result, last: int, words: Language) -> tuple[int, int, str] | None:
    """The first and the last turn of the stretch that shows a game to be endless, and its label."""
    if (cycle := result.cycle) and last > result.turns:
        return cycle.lead_in.turns, result.turns, words.say("play.legend_cycle", turns=cycle.period.turns)
    if (start := _endless_from(result)) is not None and start < last:
        return start, last, words.say("play.legend_endless")
    return None


def _draw_ahead(axes: "Axes", columns: list[Column], stride: int) -> None:
    """Each seat has a row, which is filled while it would win the count."""
    seats = range(len(columns[0].lows))
    spans: dict[int | None, list[tuple[float, float]]] = defaultdict(list)
    for ahead, run in groupby(columns, lambda column: column.ahead):
        turns = [column.turn for column in run]
        spans[ahead].append((turns[0] - stride / 2, turns[-1] - turns[0] + stride))
    for seat in seats:
        axes.broken_barh(spans[seat], (seat - 0.4, 0.8), facecolors=SEAT_COLOURS[seat], lw=0)
    axes.set_yticks(seats, [str(seat + 1) for seat in seats], fontsize=9)
    axes.set_ylim(len(seats) - 0.5, -0.5)
    axes.tick_params(left=False)


def _label_strip(axes: "Axes", label: str) -> None:
    axes.set_ylabel(label, rotation=0, ha="right", va="center")
    axes.spines["left"].set_visible(False)
