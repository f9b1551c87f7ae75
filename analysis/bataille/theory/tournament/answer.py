"""These classes hold the answer of `tournament`. A payoff is 1 for a win, −1 for a loss, and else 0."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bataille.formats.answers import as_json
from bataille.games.rules import Rules
from bataille.theory.estimates import Estimate


@dataclass(frozen=True)
class Standings:
    """This table shows how each strategy fares against each other, from one seat or from both."""

    payoffs: tuple[tuple[Estimate, ...], ...]
    """The mean payoffs are indexed first by a player's own strategy, and then by the opponent's."""
    dominated: Mapping[str, tuple[str, ...]]
    """For each strategy, this names those that do better against every opponent, beyond sampling error."""


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    """Every game follows these rules, except that the strategies replace their pickup or slapping habit."""
    strategies: tuple[str, ...]
    deals: int
    """Every pair of strategies played this many deals, and all pairs played the same ones."""
    seed: int
    turns: int | None
    undecided: int
    """This many games, over all pairs of strategies, outlasted the budget of turns and were scored 0."""
    seats: tuple[Standings, Standings]
    overall: Standings
    """This table is the mean of the two seats' tables, as if each deal were played from both seats."""
    value: Estimate
    """This is seat 1's mean payoff when both seats play the equilibrium."""
    equilibrium: tuple[Mapping[str, float], Mapping[str, float]]
    """This says how often each seat should play each strategy. It rests on a sample, so is an estimate."""

    def to_json(self) -> dict[str, Any]:
        return as_json(self)
