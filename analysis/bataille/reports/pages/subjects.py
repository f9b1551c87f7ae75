"""The deals that a report is about, with what is said of each."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bataille.deals.case import Case
from bataille.deals.files import FileDeal, json_object, read_file
from bataille.deals.lines import BadLine, Line, read_lines
from bataille.deals.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.catalogue import entry_named
from bataille.formats.results import MAX_JSON_LINE, holds_results, read_result, results_in
from bataille.runs.run_file import is_run_file, stored_results


class Subject(NamedTuple):
    """`name`, `credit` and `note` may be anybody's text. Only the catalogue gives the rest."""

    case: Case
    name: str = ""
    credit: str = ""
    note: str = ""
    source: str | None = None
    command: str | None = None


def subject_of(deal: Deal | None, request: Request) -> Subject:
    if isinstance(deal, str) and deal.lstrip().startswith("@"):
        entry = entry_named(deal)
        return Subject(request.case(deal), entry.name, entry.credit, "", entry.source, entry.command)
    return Subject(request.case(deal))


def finds_in(path: Path, request: Request) -> Iterator[Subject | BadLine] | None:
    """What a run found, the longest games first: from its file, or from the JSON that it printed.

    None for any other file, and for a pipe, which cannot be looked into and then read again.
    """
    if is_run_file(path):
        stored = stored_results(path).items()
        return (Subject(request.case(read_result(written)), _one_line(name)) for name, written in stored)
    if path.is_file():
        with suppress(BatailleError):
            first = next(read_lines(path, MAX_JSON_LINE), None)
            if isinstance(first, Line) and holds_results(json_object(first.text)):
                return _printed_finds(path, request)
    return None


def _printed_finds(path: Path, request: Request) -> Iterator[Subject | BadLine]:
    for line in read_lines(path, MAX_JSON_LINE):
        if isinstance(line, BadLine):
            yield line
            continue
        # A search's best game is also its first leader.
        best = None
        try:
            for place, written in results_in(json_object(line.text)):
                if best is None or written != best:
                    yield Subject(request.case(read_result(written)), place)
                best = written if place == "best" else None
        except BatailleError as error:
            yield BadLine(line.number, str(error))


def deals_in(path: Path, request: Request) -> Iterator[Subject | BadLine]:
    for item in read_file(path, request):
        if isinstance(item, FileDeal):
            name, credit, note = (_one_line(item.fields.get(field)) for field in ("name", "credit", "note"))
            yield Subject(item.case, name, credit, note)
        else:
            yield item


def _one_line(value: object) -> str:
    text = "" if value is None else str(value)
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()
