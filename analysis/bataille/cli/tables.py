"""`--csv` and `--separator`: a table on standard output, for a spreadsheet."""

import csv
import io
import sys
from collections.abc import Callable, Iterable
from typing import Annotated

from typer import Option

from bataille.errors import BatailleError
from bataille.formats.results import Result, json_line
from bataille.formats.tables import COLUMNS, table_row
from bataille.words.language import message

Separator = Annotated[
    str | None,
    Option(
        metavar="SIGN", help="Between the cells of --csv: ',' (default), tab, or ';' with decimal commas."
    ),
]
ResultPrinter = Callable[[int | None, Result], None]
"""It takes the number of a deal's line, if it has one, and its result."""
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


def result_printer(json: bool, table: bool, separator: str | None) -> ResultPrinter | None:
    """It prints each result as a line of JSON or a row of a table. None if a person is to read them."""
    if json and table:
        raise BatailleError(message("check.json_or_csv"))
    print_row, header = row_printer(table, separator), [COLUMNS]

    def print_result(line: int | None, result: Result) -> None:
        if json:
            sys.stdout.write(json_line(result) + "\n")
            return
        # The header waits for the first row, so that a refusal leaves standard output empty.
        if header:
            print_row(header.pop())
        print_row(table_row(line, result))

    return print_result if json or table else None
