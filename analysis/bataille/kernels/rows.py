"""A user's array has one deal in each row. These kernels rearrange it into the blocks of `Deals`.

    rows[deal, position]  ->  blocks[deal // LANES, position, deal % LANES]

Kernels play deals together only if they hold the same cards. A row's *signature* tells which those are: it
is the sum of a random 64-bit weight for each value, so it ignores their order.
"""

import numpy as np

from bataille.cards.card import JOKER
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.deals import LANES

NO_RANK = JOKER + 1
"""This one number stands for every value in a user's array that is not a card's rank."""
_WEIGHTS = np.random.SFC64(0).random_raw(NO_RANK + 1)


def sign(rows: Array, signatures: Array) -> None:
    _sign(np.ascontiguousarray(rows), _WEIGHTS, signatures)


def blocks_of(rows: Array, rank_of: Array) -> Array:
    """Regroup a user's deals 32 at a time, with the cards of each position side by side, as kernels need.

    Every value must be a card's rank. `rank_of` replaces those that the rules treat alike, such as plain
    cards.
    """
    blocks = np.empty((-(-len(rows) // LANES), rows.shape[1], LANES), np.uint16)
    _transpose(np.ascontiguousarray(rows), rank_of, blocks)
    return blocks


@kernel
def _sign(rows: Array, weights: Array, signatures: Array) -> None:
    for deal in range(len(rows)):
        total = np.uint64(0)
        for position in range(rows.shape[1]):
            # A negative value becomes huge as an unsigned one, so it too is taken for no rank.
            total += weights[min(np.uint64(rows[deal, position]), np.uint64(NO_RANK))]
        signatures[deal] = total


@kernel
def _transpose(rows: Array, rank_of: Array, blocks: Array) -> None:
    for block in range(len(blocks)):
        for lane in range(LANES):
            # Kernels take deals 32 at a time, so the last deal is repeated to make up a multiple of 32.
            deal = min(block * LANES + lane, len(rows) - 1)
            for position in range(rows.shape[1]):
                blocks[block, position, lane] = rank_of[np.uint64(rows[deal, position])]
