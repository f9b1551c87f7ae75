"""What goes into a kernel, `Deals`, and what comes out, `Outcomes`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.kernels.compiling import Array
from bataille.referee import ruling

LANES = 32
DRAW, ENDLESS, UNDECIDED = ruling.DRAW, ruling.ENDLESS, ruling.UNDECIDED
UNPLAYED = -3
"""No verdict yet: the game is left to the next kernel."""
TWO_RESULTS = -4
"""No verdict: a variant's position came back, but did not come back again."""
NO_PERIOD = 0
"""Endless by the mesh proof, with no period measured. `turns` and `cards` run until the proof applies."""
TOO_LONG = -1
"""A period beyond 64 bits, which `lock_of` can work out. `turns` and `cards` run until the cycle starts."""
NEVER = -1


@dataclass(frozen=True)
class Deals:
    """Deals with the same deck, hand sizes and leader. At least two seats hold cards."""

    blocks: Array
    """Ranks by [block, position, lane], so that one vector holds the same position of `LANES` deals."""
    count: int
    """The deals that are wanted. Any others only pad the last block."""
    dealing: Dealing
    seeds: Array | None = None
    """A seed for each game's shuffles, if the rules have chance."""

    @classmethod
    def of(cls, orders: Array, dealing: Dealing, seeds: Array | None = None) -> Self:
        """Take a row of ranks for each deal, with seat 1's cards first."""
        count, cards = orders.shape
        padded = np.empty((count + -count % LANES, cards), np.uint16)
        padded[:count], padded[count:] = orders, orders[-1:]
        return cls(padded.reshape(-1, LANES, cards).transpose(0, 2, 1).copy(), count, dealing, seeds)

    @classmethod
    def of_states(cls, states: Sequence[State], dealing: Dealing, seeds: Array | None = None) -> Self:
        orders = np.array([state.cards for state in states], np.uint16)
        return cls.of(orders, Dealing(dealing.cards, dealing.sizes, states[0].leader), seeds)

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.dealing.sizes

    def orders(self, indexes: Array) -> Array:
        """The reverse of `of`: a row of ranks for each of those deals."""
        return self.blocks[indexes // LANES, :, indexes % LANES]

    def state(self, index: int) -> State:
        return self.dealing.deal(self.blocks[index // LANES, :, index % LANES].tolist())

    def seed(self, index: int) -> int | None:
        return None if self.seeds is None else int(self.seeds[index])


class Outcomes(NamedTuple):
    """Arrays with a value for each deal. Their names mean what they do in a `Result`."""

    outcome: Array
    """The winner's seat, counted from 1, or `DRAW`, `ENDLESS` or `UNDECIDED`."""
    turns: Array
    cards: Array
    period: Array
    """The cycle's length in turns, `NO_PERIOD` or `TOO_LONG`. Only endless deals set periods and laps."""
    period_cards: Array
    lap: Array
    """Turns after which an endless game's hand sizes repeat. It divides the period."""
    lap_cards: Array
    meshed: Array
    """For an endless or undecided deal, the first turn at which the mesh proof applies, or `NEVER`."""

    @classmethod
    def unplayed(cls, count: int) -> Self:
        return cls(np.full(count, UNPLAYED, np.int8), *np.empty((7, count), np.int64))


class Counts(NamedTuple):
    """What an agreed limit does to each deal."""

    turns: Array
    """The turn of the count, or 0 if the game has none."""
    hands: Array
    """A row of hand sizes."""
    agreed: Array
    """The outcome of the count, or else the game's own."""

    @classmethod
    def none_in(cls, deals: Deals, outcomes: Outcomes) -> Self:
        hands = np.empty((deals.count, len(deals.sizes)), np.int16)
        return cls(np.zeros(deals.count, np.int64), hands, outcomes.outcome.copy())
