"""`--csv` and `--separator`: a table on standard output, for a spreadsheet."""

import csv
import io
import sys
from collections.abc import Callable, Iterable
from typing import Annotated

from typer import Option

from bataille.errors import BatailleError
from bataille.words.language import message

Separator = Annotated[
    str | None,
    Option(
        metavar="SIGN", help="Between the cells of --csv: ',' (default), tab, or ';' with decimal commas."
    ),
]
_DELIMITERS = {None: ",", ",": ",", ";": ";", "\t": "\t", "tab": "\t", "\\t": "\t"}


def row_printer(table: bool, separator: str | None) -> Callable[[Iterable[object]], None]:
    """Call it before the work, with what `--csv` and `--separator` were given: it refuses bad values."""
    if separator is not None and not table:
        raise BatailleError(message("check.separator_alone"))
    if not (delimiter := _DELIMITERS.get(separator)):
        raise BatailleError(message("check.separator", given=repr(separator)))
    writer, started = csv.writer(sys.stdout, delimiter=delimiter), False

    def print_row(cells: Iterable[object]) -> None:
        nonlocal started
        if not started:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            # Without the byte-order mark, Excel garbles suits and accents.
            sys.stdout.write("\ufeff")
            started = True
        if delimiter == ";":
            cells = (str(cell).replace(".", ",") if isinstance(cell, float) else cell for cell in cells)
        writer.writerow(cells)

    return print_row
