"""Many deals, laid out for the kernels, and what comes of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, Self

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.kernels.compiling import Array

LANES = 32
DRAW, ENDLESS, UNDECIDED = 0, -1, -2
UNPLAYED = -3
"""Not played yet, or handed over by a tuned kernel to the general one."""
NO_PERIOD = 0
"""The period of a deal that a mesh proved endless. Its turns and cards are those up to the mesh."""
TOO_LONG = -1
"""A period that does not fit 64 bits. The turns and cards are the lead-in's; `lock_of` knows more."""
NEVER = -1


@dataclass(frozen=True)
class Deals:
    """Orders of one deck, cut into the same hand sizes, with one leader. Two seats or more hold cards."""

    blocks: Array
    """Ranks by [block, position, lane]: a vector holds the same position of `LANES` deals."""
    count: int
    """The lanes past it hold deals that are not wanted."""
    dealing: Dealing
    seeds: Array | None = None
    """Each game's own seed, for random rules."""
    leader: int = 0

    @classmethod
    def of(cls, orders: Array, dealing: Dealing, seeds: Array | None = None) -> Self:
        """From one row for each deal, which has seat 1's cards first."""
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
        """One row for each of those deals."""
        return self.blocks[indexes // LANES, :, indexes % LANES]

    def state(self, index: int) -> State:
        return self.dealing.deal(self.blocks[index // LANES, :, index % LANES].tolist())._replace(
            leader=self.leader
        )

    def seed(self, index: int) -> int | None:
        return None if self.seeds is None else int(self.seeds[index])


class Outcomes(NamedTuple):
    """One value for each deal, with the meaning that it has in a result."""

    outcome: Array
    """The winner's seat from 1, or `DRAW`, `ENDLESS` or `UNDECIDED`."""
    turns: Array
    cards: Array
    period: Array
    """In turns, or `NO_PERIOD` or `TOO_LONG`. This and the next three are set only for endless deals."""
    period_cards: Array
    lap: Array
    """A number of turns after which the hand sizes repeat. It divides the period."""
    lap_cards: Array
    meshed: Array
    """For endless and undecided deals: the turn from which the hands mesh, or `NEVER`."""

    @classmethod
    def unplayed(cls, count: int) -> Self:
        return cls(np.full(count, UNPLAYED, np.int8), *np.empty((7, count), np.int64))
