"""Rearrange a user's array, which has a deal in each row, into the blocks of `Deals`.

    rows[deal, position]  ->  blocks[deal // LANES, position, deal % LANES]

Kernels play deals together only if they hold the same cards. A row's *signature* tells which those are: it
is the sum of a random 64-bit weight for each value, so it ignores their order.
"""

import numpy as np

from bataille.cards.card import JOKER
from bataille.kernels.compiling import Array, kernel
from bataille.kernels.deals import LANES

NO_RANK = JOKER + 1
"""Stands for any value in a user's array that is not a rank."""
_WEIGHTS = np.random.SFC64(0).random_raw(NO_RANK + 1)


def sign(rows: Array, signatures: Array) -> None:
    _sign(np.ascontiguousarray(rows), _WEIGHTS, signatures)


def blocks_of(rows: Array, rank_of: Array) -> Array:
    """Make `Deals.blocks`. Every value must be a rank, and `rank_of` merges those that play alike."""
    blocks = np.empty((-(-len(rows) // LANES), rows.shape[1], LANES), np.uint16)
    _transpose(np.ascontiguousarray(rows), rank_of, blocks)
    return blocks


@kernel
def _sign(rows: Array, weights: Array, signatures: Array) -> None:
    for deal in range(len(rows)):
        total = np.uint64(0)
        for position in range(rows.shape[1]):
            # A negative value is huge once unsigned, so it too counts as `NO_RANK`.
            total += weights[min(np.uint64(rows[deal, position]), np.uint64(NO_RANK))]
        signatures[deal] = total


@kernel
def _transpose(rows: Array, rank_of: Array, blocks: Array) -> None:
    for block in range(len(blocks)):
        for lane in range(LANES):
            # Copies of the last deal pad the last block.
            deal = min(block * LANES + lane, len(rows) - 1)
            for position in range(rows.shape[1]):
                blocks[block, position, lane] = rank_of[np.uint64(rows[deal, position])]
