"""The answer of `tournament`. A payoff is 1 for a win, −1 for a loss, and otherwise 0."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bataille.formats.answers import as_json
from bataille.games.rules import Rules
from bataille.theory.estimates import Estimate


@dataclass(frozen=True)
class Standings:
    """How each strategy fares against each other, from one seat or from both."""

    payoffs: tuple[tuple[Estimate, ...], ...]
    """Mean payoffs, as `payoffs[own strategy][opponent's]`."""
    dominated: Mapping[str, tuple[str, ...]]
    """For each strategy, those that do better against every opponent, beyond sampling error."""


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    """The strategies replace their pickup or slapping habit."""
    strategies: tuple[str, ...]
    deals: int
    """Every pair of strategies plays the same deals."""
    seed: int
    turns: int | None
    undecided: int
    """Games that outlasted `max_turns` and were scored 0, over all pairs."""
    seats: tuple[Standings, Standings]
    overall: Standings
    """The mean of the two seats' tables."""
    value: Estimate
    """Seat 1's mean payoff at the equilibrium."""
    equilibrium: tuple[Mapping[str, float], Mapping[str, float]]
    """How often each seat should play each strategy, as estimated from the sample."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
