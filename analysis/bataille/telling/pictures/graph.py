"""A state graph, drawn without Graphviz: the cycle as a ring, with the lead-in and the trees around it."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import ceil, cos, pi, sin, sqrt, tau
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bataille.formats.options import read_rules
from bataille.graphs.states import DRAWN, Component, StateGraph, components, path_from
from bataille.telling.pictures.cards import in_rows
from bataille.telling.pictures.figures import SEAT_COLOURS
from bataille.telling.rules import deck_caption
from bataille.words.language import Language, language

CYCLE_RADIUS = 1.0
_MOST_COILS = 6
GRAPH_INCHES = 7, 7.5
"""The size of figure that the marks and labels are scaled for."""
_CYCLE, _GAME, _EQUAL = SEAT_COLOURS[:3]
_TREES, _INK = "#909090", "#222222"
_MOST_PANELS = 12
_MOST_LISTED = 30
_MOST_DOTS = 3_000
_MOST_VECTOR_EDGES = 5_000
_MOST_SPELLED_STATES, _LONGEST_SPELLING, _KEY_WIDTH = 16, 32, 46


class Polar(NamedTuple):
    radius: float
    angle: float
    """Clockwise from the top. It grows past a full turn along a spiral."""


def lay_out(graph: StateGraph, part: Component, game: list[str]) -> dict[str, Polar]:
    """Place a component's nodes. `game` lists one game's nodes in order, or is empty for a whole deck."""
    if len(game) == len(part.nodes):
        return _coiled_round_ring(game, part.period) if part.period else _coiled(game)
    if part.period:
        return _with_trees(graph, part.layers[0], tau)
    if len(game) > 2:
        # Use only 95% of the circle, so that the game's end does not touch its deal.
        return _with_trees(graph, game, 0.95 * tau)
    return _with_trees(graph, part.layers[0], tau, radius=0)


def _coiled(game: list[str]) -> dict[str, Polar]:
    """A spiral from the outside in, with the states evenly spaced along it."""
    coils = min(max(sqrt(len(game)) / 4, 0.8), _MOST_COILS)
    inner = 0.6 / (1 + coils / 2)
    shares = [turn / max(len(game) - 1, 1) for turn in range(len(game))]
    radii = [sqrt(1 - share * (1 - inner**2)) for share in shares]
    return {
        node: Polar(CYCLE_RADIUS * radius, coils * tau * (1 - radius) / (1 - inner))
        for node, radius in zip(game, radii, strict=True)
    }


def _coiled_round_ring(game: list[str], period: int) -> dict[str, Polar]:
    """The lead-in winds onto the ring, at the ring's own spacing where there is room for that."""
    lead_in = len(game) - period
    places = {node: Polar(CYCLE_RADIUS, tau * turn / period) for turn, node in enumerate(game[lead_in:])}
    sweep = min(max(lead_in * min(tau / period, pi / 6), pi / 12), _MOST_COILS * tau)
    reach = 0.45 + 0.2 * sweep / tau
    for turn, node in enumerate(game[:lead_in]):
        to_go = 1 - turn / lead_in
        places[node] = Polar(CYCLE_RADIUS + reach * to_go**0.8, -sweep * to_go)
    return places


def _with_trees(
    graph: StateGraph, spine: list[str], sweep: float, radius: float = CYCLE_RADIUS
) -> dict[str, Polar]:
    """Put the `spine` nodes on a circle, and the tree that leads into each in a wedge outside it."""
    depth = dict.fromkeys(spine, 0)
    children: dict[str, list[str]] = {}
    outwards = list(spine)
    for node in outwards:
        children[node] = [before for before in graph.predecessors(node) if before not in depth]
        depth |= dict.fromkeys(children[node], depth[node] + 1)
        outwards += children[node]
    leaves: Counter[str] = Counter()
    for node in reversed(outwards):
        leaves[node] = sum(leaves[child] for child in children[node]) or 1

    wedges: dict[str, tuple[float, float]] = {}

    def share_out(start: float, width: float, nodes: list[str], weights: list[float]) -> None:
        scale = width / sum(weights)
        for node, weight, before in zip(nodes, weights, accumulate(weights, initial=0.0), strict=False):
            wedges[node] = start + before * scale, weight * scale

    # A third of the circle is shared evenly, so that bare stretches of the spine stay visible.
    even = sum(leaves[node] for node in spine) / len(spine) / 2
    share_out(0, sweep, spine, [leaves[node] + even for node in spine])
    for node in filter(children.__getitem__, outwards):
        share_out(*wedges[node], children[node], [leaves[child] for child in children[node]])

    deepest = max(depth.values()) or 1
    reach = min(0.4 + 0.2 * deepest, 1.6)
    # The exponent spreads out the first levels, so that short trees stay visible beside a deep one.
    return {
        node: Polar(radius + reach * (depth[node] / deepest) ** 0.7, start + width / 2)
        for node, (start, width) in wedges.items()
    }


def draw_graph(figure: Figure, graph: StateGraph, lang: str = "en") -> None:
    """Draw on an empty figure, ideally `GRAPH_INCHES` in size. A graph always gives the same drawing."""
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
    """Draw the largest components, cycles first. Returns a note on how many are shown.

    Components with the same outcome, size and depth share one panel.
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
        """Mark the deals or, in one game's graph, the states whose hands are of equal size."""
        if self._game:
            word, nodes = "equal", [node for node in self._places if self._graph.nodes[node]["equal"]]
        else:
            word, nodes = "deals", [node for node in self._places if int(node) < self._graph.graph["deals"]]
        size = max(self._scale * min(40 / sqrt(len(nodes) + 1), 6), self._dot + 0.5)
        self._mark(nodes, word, marker="o", color=_EQUAL, markersize=size, markeredgewidth=0)

    def label_deals(self, most: int) -> None:
        """Label the deals with letters, and spell them out below. If there are too many, take a sample."""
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
        lines = ["   ".join(line) for line in in_rows(keys, a_line)]
        if chosen != deals:
            lines.append(self._words.say("graph.listed", n=len(chosen), deals=len(deals)))
        style: dict[str, Any] = {"ha": "center", "va": "top", "fontsize": 8, "family": "monospace"}
        self._axes.text(0.5, -0.02, "\n".join(lines), transform=self._axes.transAxes, **style)

    def label_game(self) -> bool:
        """Label the outcome, and the states if they are few. Return True if turns are numbered instead."""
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
            # Keep other labels away from the turn that enters the cycle or ends the game.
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
