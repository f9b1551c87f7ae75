"""What `tournament` answers. A payoff is 1 for a win, −1 for a loss and 0 otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bataille.formats.answers import as_json
from bataille.games.rules import Rules
from bataille.theory.estimates import Estimate


@dataclass(frozen=True)
class Standings:
    """How each strategy fares, from one seat or from both."""

    payoffs: tuple[tuple[Estimate, ...], ...]
    """By [own strategy][the other player's]."""
    dominated: Mapping[str, tuple[str, ...]]
    """For a strategy, those that beat its payoff against every opponent, beyond sampling error."""


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    """The strategies take the place of their pickup, or of their habit."""
    strategies: tuple[str, ...]
    deals: int
    """In each cell: the same ones."""
    seed: int
    turns: int | None
    undecided: int
    """Games, over all cells, that outlasted the budget and were scored 0."""
    seats: tuple[Standings, Standings]
    overall: Standings
    """Each deal played from both seats."""
    value: Estimate
    """Seat 1's payoff when both seats play the equilibrium."""
    equilibrium: tuple[Mapping[str, float], Mapping[str, float]]
    """For each seat, how often to play each strategy. It solves the sampled table, so it is an estimate."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
