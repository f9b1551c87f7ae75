"""Two-player War with open hands, where the taker chooses the order of the table."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from bataille.cards.state import Hand, State
from bataille.games.game import under
from bataille.theory.solve.won_tables import HaulGraph, Step, orders_of


class Win(NamedTuple):
    """A win that one seat can force, however long the other holds out."""

    seat: int
    turns: int


class BestPickup(NamedTuple):
    taker: int
    order: Hand
    after: State


class BestPlay:
    """Retrograde analysis: outcomes spread backwards from the ends, the nearest first.

    Seat 0 takes every haul of the graph. It wins one as soon as some order wins, and loses it once
    every order loses. What is never settled is a draw: nobody can force a win.
    """

    def __init__(self, graph: HaulGraph) -> None:
        self._graph = graph
        earlier: list[list[Step]] = [[] for _ in graph.hauls]
        for haul, steps in enumerate(graph.steps):
            for step in steps:
                earlier[step.haul].append(Step(haul, step.mirrored))
        escapes = list(map(len, graph.steps))
        self._wins = {
            number: Win(haul.taker, 0)
            for number, haul in enumerate(graph.hauls)
            if haul.taker is not None and not haul.table
        }
        waiting = deque(self._wins)
        while waiting:
            settled = waiting.popleft()
            seat, turns = self._wins[settled]
            for haul, mirrored in earlier[settled]:
                escapes[haul] -= 1
                if haul not in self._wins and (seat ^ mirrored == 0 or not escapes[haul]):
                    self._wins[haul] = Win(seat ^ mirrored, turns + 1)
                    waiting.append(haul)

    def win_by(self, step: Step) -> Win | None:
        """The outcome of the state whose turn is `step`, counting that turn. None is a draw."""
        win = self._wins.get(step.haul)
        return win and Win(win.seat ^ step.mirrored, win.turns + 1)

    def line(self, state: State) -> Iterator[BestPickup]:
        """Each best choice, up to the game's last turn or to the first state that comes back."""
        seen = set()
        while state not in seen:
            seen.add(state)
            number, mirrored = self._graph.step_from(state)
            _, hands, table = self._graph.hauls[number]
            if not table:
                return
            choices = zip(self._graph.steps[number], orders_of(table), strict=True)
            _, order = max((self._worth(step), order) for step, order in choices)
            hands = under(hands, 0, order)
            state = State(hands[::-1] if mirrored else hands)
            yield BestPickup(int(mirrored), order, state)

    def _worth(self, step: Step) -> tuple[int, int]:
        """To seat 0: a quick win is best, then a draw, then a slow loss."""
        if (win := self.win_by(step)) is None:
            return 0, 0
        return (1, -win.turns) if win.seat == 0 else (-1, win.turns)
