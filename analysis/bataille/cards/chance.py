"""The one source of chance: SplitMix64 (Steele, Lea and Flood, 2014).

It is spelled out because a seed must give the same game in every release, on every platform, and
in the kernels.
"""

import secrets
from enum import IntEnum
from typing import TypeVar

from bataille.amounts import whole_number

MAX_SEED = 2**63 - 1
INCREMENT = 0x9E3779B97F4A7C15
MULTIPLIERS = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_WORD = 2**64 - 1

T = TypeVar("T")


class Stream(IntEnum):
    """What a seed is used for. Each use has its own stream of random numbers."""

    DEAL = 1
    PLAY = 2
    SAMPLE = 3
    GAME_SEEDS = 4
    SEARCH = 5
    HELD_CARDS = 6


def _mix(word: int) -> int:
    word = (word ^ word >> 30) * MULTIPLIERS[0] & _WORD
    word = (word ^ word >> 27) * MULTIPLIERS[1] & _WORD
    return word ^ word >> 31


def derive(seed: int, *path: int) -> int:
    """The generator state for one use of a seed, such as (seed, Stream.SAMPLE, block)."""
    for step in path:
        seed = _mix((_mix((seed + INCREMENT) & _WORD) + step) & _WORD)
    return seed


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else whole_number("--seed", seed, 0, MAX_SEED)


class Chance:
    def __init__(self, state: int) -> None:
        self._state = state

    def word(self) -> int:
        self._state = (self._state + INCREMENT) & _WORD
        return _mix(self._state)

    def below(self, bound: int) -> int:
        """An exactly uniform integer from 0 to bound - 1, by Lemire's multiply and reject."""
        while True:
            product = (self.word() >> 32) * bound
            if (remainder := product & 0xFFFFFFFF) >= bound or remainder >= 2**32 % bound:
                return product >> 32

    def far_below(self, bound: int) -> int:
        """Like `below`, for a bound of any size."""
        bits = bound.bit_length()
        while True:
            drawn = 0
            for _ in range(0, bits, 64):
                drawn = drawn << 64 | self.word()
            if (drawn := drawn & (1 << bits) - 1) < bound:
                return drawn

    def happens(self, rate: float) -> bool:
        return (self.word() >> 11) * 2.0**-53 < rate

    def bell(self) -> float:
        """Roughly normal: mean 0, deviation 1. It sums four uniforms, since libm differs by platform."""
        word = self.word()
        total = sum(word >> shift & 0xFFFF for shift in (0, 16, 32, 48))
        return (total - 2 * 0xFFFF) * BELL_SCALE

    def shuffled(self, items: list[T] | tuple[T, ...]) -> list[T]:
        """Fisher and Yates's shuffle, from the last place down."""
        pack = list(items)
        for place in range(len(pack) - 1, 0, -1):
            other = self.below(place + 1)
            pack[place], pack[other] = pack[other], pack[place]
        return pack


BELL_SCALE = 1.7320508075688772 / 2**16
