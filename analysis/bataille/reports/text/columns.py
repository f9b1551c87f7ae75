"""A small table, as aligned lines of text."""

from collections.abc import Iterator, Sequence


def columns(rows: Sequence[Sequence[str]], align: str = "<>") -> Iterator[str]:
    """Lay out the rows. `align` has < (left) or > (right) for each column, and its last one repeats."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = align.ljust(len(widths), align[-1])
    for row in rows:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, sides, widths, strict=False))
        yield ("  " + "  ".join(cells)).rstrip()
