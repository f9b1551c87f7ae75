"""A state graph, drawn without Graphviz: the cycle as a ring, with the lead-in and the trees around it."""

import json
from collections import Counter
from collections.abc import Sequence
from math import ceil, cos, pi, sin, sqrt, tau
from string import ascii_lowercase
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bataille.formats.written_rules import read_rules
from bataille.graphs.components import Component, components, path_from
from bataille.graphs.survey import DRAWN, StateGraph
from bataille.reports.pictures.figures import SEAT_COLOURS
from bataille.reports.pictures.graph_layout import CYCLE_RADIUS, Polar, lay_out
from bataille.reports.text.rules import deck_caption
from bataille.words.language import Language, language

GRAPH_INCHES = 7, 7.5
"""The size of figure that the marks and labels are scaled for."""
_CYCLE, _GAME, _EQUAL = SEAT_COLOURS[:3]
_TREES, _INK = "#909090", "#222222"
_MOST_PANELS = 12
_MOST_LISTED = 30
"""At most this many deals are spelled out under one row of panels."""
_MOST_DOTS = 3_000
_MOST_VECTOR_EDGES = 5_000
_MOST_SPELLED_STATES, _LONGEST_SPELLING, _KEY_WIDTH = 16, 32, 46


def draw_graph(figure: Figure, graph: StateGraph, lang: str = "en") -> None:
    """Fill an empty figure, best of `GRAPH_INCHES`. The same graph always gives the same drawing."""
    words, parts = language(lang), list(components(graph))
    notes = [words.say("graph.states", n=len(graph))]
    terms: list[str] = []
    if graph.graph["cut"]:
        notes.append(words.say("graph.cut"))
    if graph.graph["deals"] == 1:
        panel = _Panel(figure.add_subplot(), graph, parts[0], path_from(graph, "0"), words)
        panel.draw()
        if panel.label_game():
            notes.append(words.say("graph.turns"))
    else:
        notes.append(_draw_gallery(figure, graph, parts, words))
        terms = deck_caption(read_rules(json.loads(graph.graph["rules"])), words)
    figure.suptitle("\n".join([" · ".join(notes), *terms]), fontsize=9, color=_INK, wrap=True)
    keys = {line.get_label(): line for axes in figure.axes for line in axes.get_legend_handles_labels()[0]}
    legend = figure.legend(handles=keys.values(), loc="outside lower center", ncols=len(keys), fontsize=9)
    for key in legend.get_lines():
        key.set(markersize=6, linewidth=2)


def _draw_gallery(figure: Figure, graph: StateGraph, parts: list[Component], words: Language) -> str:
    """Draw the largest components, those with a cycle first. Returns a note on how many are shown.

    One panel stands for all the components that are alike in fate, size and depth.
    """
    kinds = [(part.period, len(part.nodes), len(part.layers), _fate(graph, part, words)) for part in parts]
    alike, examples = Counter(kinds), dict(zip(reversed(kinds), reversed(parts), strict=True))
    by_size = sorted(alike, key=lambda kind: -kind[1])
    cycles, ends = ([kind for kind in by_size if bool(kind[0]) is cyclic] for cyclic in (True, False))
    shown = (cycles[: max(_MOST_PANELS - len(ends), _MOST_PANELS * 2 // 3)] + ends)[:_MOST_PANELS]
    columns = min(ceil(sqrt(len(shown))), 3)
    figure.set_size_inches(max(3.4 * columns, 7), max(3.9 * ceil(len(shown) / columns), 7.5))
    for number, kind in enumerate(shown, start=1):
        _, states, _, fate = kind
        axes = figure.add_subplot(ceil(len(shown) / columns), columns, number)
        panel = _Panel(axes, graph, examples[kind], [], words, scale=1 / sqrt(columns))
        panel.draw()
        panel.label_deals(_MOST_LISTED // columns)
        size = words.say("graph.alike" if alike[kind] > 1 else "graph.states", n=states, alike=alike[kind])
        axes.set_title(f"{fate}\n{size}", fontsize=9)
    return words.say("graph.shown", n=len(shown), parts=len(parts))


def _fate(graph: StateGraph, part: Component, words: Language) -> str:
    if part.period:
        return words.say("graph.period", n=part.period)
    winner = graph.nodes[part.layers[0][0]].get("winner")
    return words.say({None: "graph.undecided", DRAWN: "graph.draw"}.get(winner, "graph.wins"), n=winner)


class _Panel:
    """One component on its axes. `game` is empty in the graph of a whole deck."""

    def __init__(
        self,
        axes: Axes,
        graph: StateGraph,
        part: Component,
        game: list[str],
        words: Language,
        scale: float = 1,
    ) -> None:
        self._axes, self._graph, self._part, self._game, self._words = axes, graph, part, game, words
        self._places = lay_out(graph, part, game)
        self._scale = scale
        self._dot = scale * min(max(60 / sqrt(len(self._places)), 1.5), 7)

    def draw(self) -> None:
        graph, core = self._graph, self._part.layers[0]
        cycle = core if self._part.period else []
        played = self._game[: len(self._game) - len(cycle)]
        spine = {*cycle, *played}
        trees = [node for node in self._places if node not in spine]
        self._trace(trees, "trees", _TREES, width=min(self._dot / 5, 1))
        self._trace(played, "lead_in" if cycle else "game", _GAME, width=1.6 * self._scale)
        self._trace(cycle, "cycle", _CYCLE, width=2.2 * self._scale)
        if trees or not self._game:
            self._mark_deals()
        self._mark(self._game[:1], "deal", marker="*", color=_INK, markersize=12)
        if "winner" in graph.nodes[core[0]]:
            self._mark(core, "end", marker="s", color=_INK, markersize=7 * self._scale)
        self._axes.margins(0.08)
        self._axes.set_aspect("equal", adjustable="datalim")
        self._axes.set_axis_off()

    def _mark_deals(self) -> None:
        """Mark the deals of a whole deck, or the states of a basin that have equal hands."""
        if self._game:
            word, nodes = "equal", [node for node in self._places if self._graph.nodes[node]["equal"]]
        else:
            word, nodes = "deals", [node for node in self._places if int(node) < self._graph.graph["deals"]]
        size = max(self._scale * min(40 / sqrt(len(nodes) + 1), 6), self._dot + 0.5)
        self._mark(nodes, word, marker="o", color=_EQUAL, markersize=size, markeredgewidth=0)

    def label_deals(self, most: int) -> None:
        """Give letters to the deals, and spell them out below. If they are many, only a sample is."""
        deals = [node for node in self._places if int(node) < self._graph.graph["deals"]]
        deals.sort(key=lambda node: self._places[node][::-1])
        chosen = deals[:: ceil(len(deals) / min(most, len(ascii_lowercase)))]
        self._axes.margins(0.15)
        keys = []
        for letter, node in zip(ascii_lowercase, chosen, strict=False):
            self._label(node, letter, inside=False)
            keys.append(f"{letter}: {self._words.cards(self._graph.nodes[node]['state'])}")
        self._mark(chosen, None, marker="o", color=_EQUAL, markersize=4.5, markeredgecolor=_INK)
        a_line = max(_KEY_WIDTH // (max(map(len, keys)) + 3), 1)
        lines = ["   ".join(keys[first : first + a_line]) for first in range(0, len(keys), a_line)]
        if chosen != deals:
            lines.append(self._words.say("graph.listed", n=len(chosen), deals=len(deals)))
        style: dict[str, Any] = {"ha": "center", "va": "top", "fontsize": 8, "family": "monospace"}
        self._axes.text(0.5, -0.02, "\n".join(lines), transform=self._axes.transAxes, **style)

    def label_game(self) -> bool:
        """Say how the game goes. A few short states are spelled out; returns whether turns are numbered."""
        fate = _fate(self._graph, self._part, self._words)
        if self._part.period:
            self._axes.text(0, 0, fate, ha="center", va="center", fontsize=13, color=_CYCLE)
        else:
            self._axes.set_title(fate, fontsize=13, color=_GAME)
        few = len(self._game) == len(self._places) <= _MOST_SPELLED_STATES
        room = self._axes.figure.bbox.width / self._axes.figure.dpi / GRAPH_INCHES[0]
        spelled = few and len(self._graph.nodes["0"]["state"]) <= _LONGEST_SPELLING * room**2
        if spelled:
            labels = {node: self._words.cards(self._graph.nodes[node]["state"]) for node in self._places}
            self._axes.margins(0.2)
        else:
            ticks = MaxNLocator(12, steps=[1, 2, 5, 10], integer=True).tick_values(0, len(self._game))
            arrival, apart = len(self._game) - (self._part.period or 1), (ticks[1] - ticks[0]) // 3
            # The turn that enters the cycle or ends the game has a label, so no other label may come near it.
            turns = [int(tick) for tick in ticks if 0 < tick < len(self._game) - apart]
            turns = [0, arrival, *(turn for turn in turns if abs(turn - arrival) > apart)]
            labels = {self._game[turn]: self._words.number(turn) for turn in turns}
            self._mark(list(labels), None, marker="o", color=_INK, markersize=3)
        on_ring = not spelled and (self._part.period > 0 or len(self._game) < len(self._places))
        for node, label in labels.items():
            self._label(node, label, inside=on_ring and self._places[node].radius == CYCLE_RADIUS)
        return not spelled

    def _label(self, node: str, text: str, inside: bool) -> None:
        across, up = _point(Polar(-1 if inside else 1, self._places[node].angle))
        self._axes.annotate(
            text,
            _point(self._places[node]),
            (7 * across, 7 * up),
            textcoords="offset points",
            ha=("right", "center", "left")[round(across) + 1],
            va=("top", "center", "bottom")[round(up) + 1],
            fontsize=8,
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.5},
        )

    def _trace(self, nodes: list[str], word: str, colour: str, width: float) -> None:
        """Draw the edges that leave these nodes as one line with gaps, which keeps a large file small."""
        curves = [self._curve(*edge) for edge in self._graph.out_edges(nodes)]
        if not curves:
            return
        gap = (np.nan, np.nan)
        points: list[tuple[float, float]] = []
        for curve in curves:
            points += curve[1:] if points and points[-1] == curve[0] else [gap, *curve]
        heavy = word == "trees" and len(curves) > _MOST_VECTOR_EDGES
        label = self._words.say(f"graph.{word}")
        self._axes.plot(*np.transpose(points), color=colour, linewidth=width, label=label, rasterized=heavy)
        # Dots that would touch only thicken the line.
        if len(self._places) <= _MOST_DOTS and (word == "trees" or len(nodes) <= 300 * self._scale):
            self._mark(nodes, None, marker="o", color=colour, markersize=self._dot + width, markeredgewidth=0)
        if word != "trees":
            stride = ceil(len(curves) / (3 if word == "lead_in" else 8))
            for curve in curves[stride // 2 :: stride]:
                self._arrow(curve, colour)

    def _curve(self, before: str, after: str) -> list[tuple[float, float]]:
        """An edge bends round the centre, so that it never cuts across the ring."""
        start, stop = self._places[before], self._places[after]
        swing = stop.angle - start.angle if stop.radius else 0
        if start.radius == stop.radius and swing <= 0:
            swing += tau
        steps = 2 * ceil(abs(swing) / (pi / 30)) or 1
        between = (
            Polar(
                start.radius + (stop.radius - start.radius) * step / steps, start.angle + swing * step / steps
            )
            for step in range(steps)
        )
        return [*map(_point, between), _point(stop)]

    def _arrow(self, curve: list[tuple[float, float]], colour: str) -> None:
        middle = len(curve) // 2
        tail, tip = (complex(*point) for point in curve[middle - 1 : middle + 1])
        heading = (tip - tail) / abs(tip - tail)
        head = [(corner.real, corner.imag) for corner in heading * np.array([1, -1 + 0.7j, -1 - 0.7j, 1])]
        at = tip if len(curve) % 2 else (tail + tip) / 2
        self._axes.plot(at.real, at.imag, marker=head, color=colour, markersize=9 * self._scale)

    def _mark(self, nodes: Sequence[str], word: str | None, **style: Any) -> None:
        if nodes:
            points = np.transpose([_point(self._places[node]) for node in nodes])
            label = word and self._words.say(f"graph.{word}")
            self._axes.plot(*points, linestyle="", label=label, rasterized=len(nodes) > _MOST_DOTS, **style)


def _point(place: Polar) -> tuple[float, float]:
    return place.radius * sin(place.angle), place.radius * cos(place.angle)
