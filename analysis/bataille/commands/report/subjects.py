"""The deals that a report is about, with what is said of each."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bataille.cases.case import Case
from bataille.cases.files import FileDeal, json_object, read_file
from bataille.cases.lines import BadLine, Line, read_lines
from bataille.cases.request import Deal, Request
from bataille.errors import BatailleError
from bataille.formats.catalogue import Entry, entry_for
from bataille.formats.results import MAX_JSON_LINE, holds_results, read_result, results_in
from bataille.notation.names import one_line
from bataille.runs.run_file import is_run_file, stored_results
from bataille.saving import FileName
from bataille.words.language import Message, message

MOST_PIPED = 4 * MAX_JSON_LINE


class Subject(NamedTuple):
    """A deal that gets a page. Its `name`, `credit` and `note` come from users, and must be escaped."""

    case: Case
    name: str = ""
    credit: str = ""
    note: str = ""
    entry: Entry | None = None
    """Set for a deal from the catalogue, whose credit is in this entry rather than in `credit`."""
    line: int | None = None


def subject_of(deal: Deal | None, request: Request) -> Subject:
    case, entry = request.case(deal), entry_for(deal)
    return Subject(case, entry.name if entry else case.name or "", entry=entry)


@contextmanager
def rereadable(name: FileName | None) -> Iterator[Path | None]:
    """A path that can be read twice, first to detect its format. A pipe is copied to a temporary file."""
    piped = str(name) == "-"
    if name is None or not (piped or Path(name).is_fifo()):
        yield None if name is None else Path(name)
        return
    with open(sys.stdin.fileno() if piped else name, "rb", closefd=not piped) as pipe:
        content = pipe.read(MOST_PIPED + 1)
    source = message("files.standard_input") if piped else str(name)
    if len(content) > MOST_PIPED:
        raise BatailleError(message("page.long_pipe", path=source, size=MOST_PIPED // 2**20))
    with TemporaryDirectory() as folder:
        (copy := Path(folder, "piped")).write_bytes(content)
        try:
            yield copy
        except BatailleError as error:
            # Name the pipe, not the copy.
            if isinstance(said := error.message, Message) and str(said.values.get("path")) == str(copy):
                raise BatailleError(message(said.key, **said.values | {"path": source})) from None
            raise


def finds_in(path: Path, request: Request) -> Iterator[Subject | BadLine] | None:
    """What a run found, the longest games first: from its file, or from the JSON that it printed.

    None for any other file.
    """
    if is_run_file(path):
        stored = stored_results(path).items()
        return (Subject(request.case(read_result(written)), one_line(name)) for name, written in stored)
    if path.is_file():
        with suppress(BatailleError):
            first = next(read_lines(path, MAX_JSON_LINE, encoding=request.encoding), None)
            if isinstance(first, Line) and holds_results(json_object(first.text)):
                return _printed_finds(path, request)
    return None


def _printed_finds(path: Path, request: Request) -> Iterator[Subject | BadLine]:
    for line in read_lines(path, MAX_JSON_LINE, encoding=request.encoding):
        if isinstance(line, BadLine):
            yield line
            continue
        # A search lists its best game twice: as "best", and first among "leaders".
        best = None
        try:
            for place, written in results_in(json_object(line.text)):
                if best is None or written != best:
                    yield Subject(request.case(read_result(written)), place)
                best = written if place == "best" else None
        except BatailleError as error:
            yield BadLine(line.number, error.message)


def deals_in(path: Path, request: Request) -> Iterator[Subject | BadLine]:
    for item in read_file(path, request):
        if isinstance(item, FileDeal):
            credit, note = (one_line(item.fields.get(field)) for field in ("credit", "note"))
            yield Subject(item.case, item.case.name or "", credit, note, line=item.line)
        else:
            yield item
