"""Kernels take their input as `Deals`, and give their answers as `Outcomes`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.kernels.compiling import Array
from bataille.referee import ruling

LANES = 32
DRAW, ENDLESS, UNDECIDED = ruling.DRAW, ruling.ENDLESS, ruling.UNDECIDED
UNPLAYED = -3
"""This outcome marks a game that has no verdict yet, so the next kernel in line will play it."""
NO_PERIOD = 0
"""This stands for the period of a deal that the mesh proof showed to be endless without measuring its cycle.
The deal's turns and cards are then those played until the hands meshed.
"""
TOO_LONG = -1
"""This stands for a period that does not fit 64 bits. The deal's turns and cards are then those played before
its cycle starts, and `lock_of` can work out the period itself.
"""
NEVER = -1


@dataclass(frozen=True)
class Deals:
    """These deals share one deck, one set of hand sizes and one leader. Two seats or more hold cards."""

    blocks: Array
    """The cards' ranks are indexed by [block, position, lane], so that one vector holds the same position of
    `LANES` different deals.
    """
    count: int
    """Deals are stored 32 at a time, so only the first `count` are wanted and the rest are padding."""
    dealing: Dealing
    seeds: Array | None = None
    """Under rules with chance, each game has its own seed for the shuffles made during play."""
    leader: int = 0

    def __post_init__(self) -> None:
        # Where seat 1 is dealt no card, the dealing says who leads.
        vars(self)["leader"] = self.leader or self.dealing.leader

    @classmethod
    def of(cls, orders: Array, dealing: Dealing, seeds: Array | None = None) -> Self:
        """Lay out deals that are given as a row of ranks each, with seat 1's cards first."""
        count, cards = orders.shape
        padded = np.pad(orders.astype(np.uint16), ((0, -count % LANES), (0, 0)), mode="edge")
        return cls(padded.reshape(-1, LANES, cards).transpose(0, 2, 1).copy(), count, dealing, seeds)

    @classmethod
    def of_states(cls, states: Sequence[State], dealing: Dealing, seeds: Array | None = None) -> Self:
        cards = np.fromiter(chain.from_iterable(hand for state in states for hand in state.hands), np.uint16)
        return replace(cls.of(cards.reshape(len(states), -1), dealing, seeds), leader=states[0].leader)

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.dealing.sizes

    def orders(self, indexes: Array) -> Array:
        """Return the deals with those indexes as a row of ranks each, with seat 1's cards first."""
        return self.blocks[indexes // LANES, :, indexes % LANES]

    def state(self, index: int) -> State:
        return self.dealing.deal(self.blocks[index // LANES, :, index % LANES].tolist())._replace(
            leader=self.leader
        )

    def seed(self, index: int) -> int | None:
        return None if self.seeds is None else int(self.seeds[index])


class Outcomes(NamedTuple):
    """Each array has one value for each deal, which means what the field of that name does in a result."""

    outcome: Array
    """An outcome is the winner's seat, counted from 1, or else `DRAW`, `ENDLESS` or `UNDECIDED`."""
    turns: Array
    cards: Array
    period: Array
    """An endless deal's period is its cycle's length in turns, or else `NO_PERIOD` or `TOO_LONG`. Other deals
    leave the periods and the laps unset.
    """
    period_cards: Array
    lap: Array
    """A lap is a number of turns after which an endless game's hand sizes repeat. It divides the period."""
    lap_cards: Array
    meshed: Array
    """An endless or undecided deal has here the first turn at which the mesh proof applies, or `NEVER`."""

    @classmethod
    def unplayed(cls, count: int) -> Self:
        return cls(np.full(count, UNPLAYED, np.int8), *np.empty((7, count), np.int64))
