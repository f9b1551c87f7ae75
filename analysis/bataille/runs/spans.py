"""The ranges of deal numbers that a run has played."""

from collections.abc import Iterator
from dataclasses import dataclass

from bataille.errors import BatailleError
from bataille.words.language import message

MAX_DEALS = 10**14


@dataclass(frozen=True)
class Spans:
    """Sorted (start, stop) pairs. Those that touch are joined."""

    spans: tuple[tuple[int, int], ...] = ()

    @classmethod
    def from_json(cls, stored: list[list[int]]) -> "Spans":
        return cls(tuple((start, stop) for start, stop in stored))

    @property
    def total(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    def check_within(self, budget: int) -> None:
        if self.spans and (reached := self.spans[-1][1]) > budget:
            raise BatailleError(message("runs.lowered", reached=reached))

    def plus(self, start: int, stop: int) -> "Spans":
        merged: list[tuple[int, int]] = []
        for span in sorted((*self.spans, (start, stop))):
            if merged and merged[-1][1] == span[0]:
                span = merged.pop()[0], span[1]
            merged.append(span)
        return Spans(tuple(merged))

    def missing(self, end: int, size: int, first: int = 0) -> Iterator[tuple[int, int]]:
        """The ranges between `first` and `end` that are still to play, in pieces of at most `size`."""
        position = first
        for start, stop in (*self.spans, (end, end)):
            yield from pieces(position, min(start, end), size)
            position = stop


def pieces(start: int, stop: int, size: int) -> Iterator[tuple[int, int]]:
    """Cut a range of numbers at every multiple of `size`."""
    while start < stop:
        cut = min(start - start % size + size, stop)
        yield start, cut
        start = cut
