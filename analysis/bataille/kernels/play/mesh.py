"""The mesh test of `referee.mesh`, compiled. That module has the proof."""

from bataille.kernels.compiling import inner
from bataille.kernels.settings import NO_MESH, RANKS
from bataille.kernels.table import RING, Record, held, holders
from bataille.kernels.vectors import count_bits, lowest_bit


@inner
def meshes(rules: Record, table: Record) -> bool:
    seats = holders(table, rules.seats)
    if not rules.can_mesh or count_bits(seats) != 2:
        return False
    lower, higher = lowest_bit(seats), lowest_bit(seats & (seats - 1))
    starts = rules.starts_as_lower[lower], rules.starts_as_higher[higher]
    # Places alternate up to the end of a hand, and its pickup carries on from there.
    tops = (starts[0] + held(table, lower)) & 1, (starts[1] + held(table, higher)) & 1
    if NO_MESH in starts or tops[0] == tops[1]:
        return False
    best_weak, worst_strong, lesser_best = -1, RANKS, RANKS
    for seat, strong in (lower, tops[0]), (higher, tops[1]):
        best = -1
        for place in range(table.head[seat], table.tail[seat]):
            card = table.hands[seat, place & (RING - 1)]
            best_weak, worst_strong = (
                (best_weak, min(worst_strong, card)) if strong else (max(best_weak, card), worst_strong)
            )
            best, strong = max(best, card), 1 - strong
        lesser_best = min(lesser_best, best)
    return (best_weak <= worst_strong or rules.loose_mesh != 0) and best_weak < lesser_best
