"""Random numbers for kernels. Each function draws the same numbers as its namesake in `cards.chance`.

A generator is an array that holds its one word of state.
"""

import numpy as np

from bataille.cards import chance
from bataille.kernels.compiling import Array, inline

_U = np.uint64
GAMMA = _U(chance.INCREMENT)
FIRST_MULTIPLIER, SECOND_MULTIPLIER = map(_U, chance.MULTIPLIERS)
_BELL_SCALE = chance.BELL_SCALE


@inline
def mix(word: np.uint64) -> np.uint64:
    word = (word ^ word >> _U(30)) * FIRST_MULTIPLIER
    word = (word ^ word >> _U(27)) * SECOND_MULTIPLIER
    return word ^ word >> _U(31)


@inline
def derive(seed: np.uint64, step: int) -> np.uint64:
    return mix(mix(_U(seed) + GAMMA) + _U(step))


@inline
def word(generator: Array) -> np.uint64:
    generator[0] += GAMMA
    return mix(generator[0])


@inline
def is_fair(product: np.uint64, bound: np.uint64) -> bool:
    """Lemire's test of `product`, 32 random bits times `bound`. If kept, its high half is a uniform draw."""
    remainder = product & _U(2**32 - 1)
    return bool(remainder >= bound or remainder >= _U(2**32) % bound)


@inline
def below(generator: Array, bound: int) -> int:
    while True:
        product = (word(generator) >> _U(32)) * _U(bound)
        if is_fair(product, _U(bound)):
            return int(np.int64(product >> _U(32)))


@inline
def happens(generator: Array, rate: float) -> bool:
    return bool((word(generator) >> _U(11)) * 2.0**-53 < rate)


@inline
def bell(generator: Array) -> float:
    bits = int(np.int64(word(generator)))
    total = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48 & 0xFFFF)
    return (total - 2 * 0xFFFF) * _BELL_SCALE
