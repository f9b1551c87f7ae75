"""Solve a sparse linear system by long division: each pass gives one more digit of every unknown."""

import numpy as np
from numpy.typing import NDArray

from bataille.kernels.compiling import kernel

DIGIT_BITS = 32
Integers = NDArray[np.int64]
Indices = NDArray[np.uint32]


@kernel
def next_digits(
    diagonal: Integers,
    starts: Indices,
    columns: Indices,
    weights: Integers,
    remainder: Integers,
    estimate: NDArray[np.float64],
    digits: Integers,
) -> None:
    """Fill `digits` with whole numbers that nearly solve the system for `remainder`, and take them off it.

    Row i reads diagonal[i]·x[i] − Σ weights[k]·x[columns[k]], for k from starts[i] to starts[i + 1].
    Gauss and Seidel's sweeps converge on it, as on any absorbing chain. Floats only pick the digits:
    the remainder is exact, so the next pass makes up for their error.
    """
    size = len(diagonal)
    for row in range(size):
        estimate[row] = 0.0
    change = 1.0
    while change >= 0.5:
        change = 0.0
        for row in range(size):
            total = float(remainder[row])
            for entry in range(starts[row], starts[row + 1]):
                total += weights[entry] * estimate[columns[entry]]
            total /= diagonal[row]
            change = max(change, abs(total - estimate[row]))
            estimate[row] = total
    for row in range(size):
        digits[row] = round(estimate[row])
    for row in range(size):
        remainder[row] -= diagonal[row] * digits[row]
        for entry in range(starts[row], starts[row + 1]):
            remainder[row] += weights[entry] * digits[columns[entry]]
