"""What commands need of the terminal. Answers go to standard output, and all else to standard error."""

import codecs
import csv
import io
import json
import os
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from glob import glob
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from bataille.errors import BatailleError
from bataille.formats.results import Result, json_line
from bataille.formats.tables import COLUMNS, table_row
from bataille.runs.progress import Interrupted, Progress
from bataille.saving import showing_anyway
from bataille.words.language import LANGUAGES, language, message

if TYPE_CHECKING:
    import rich.progress

A = TypeVar("A")
ResultPrinter = Callable[[int | None, Result], None]
"""Takes the number of a deal's line, if it has one, and its result."""

FALSE_CLAIM, BAD_INPUT, CRASH, INTERRUPTED = 1, 2, 70, 130
_IN_ASCII = {"♠": "s", "♥": "h", "♦": "d", "♣": "c", "×": "x", "±": "+/-", "–": "-", "−": "-", "’": "'"}
_IN_ASCII |= {"«": '"', "»": '"', "œ": "oe", "≈": "~"}
_DELIMITERS = {None: ",", ",": ",", ";": ";", "\t": "\t", "tab": "\t", "\\t": "\t"}
_words = language("en")


def respond(
    function: Callable[..., A], asked: Mapping[str, object], show: Callable[[A], None], stopped: str = ""
) -> None:
    """Call a public function under a progress bar, and show its answer even if a file cannot be written.

    After Ctrl-C, show the answer so far, if the function has one, and say `stopped`.
    """
    try:
        with showing_anyway(show), progress_bar() as bar:
            answer = function(**asked, progress=bar)
    except Interrupted as interrupted:
        show(interrupted.so_far)
        tell(stopped)
        sys.exit(INTERRUPTED)
    show(answer)


def json_or_text(as_json: bool, text: Callable[..., Iterable[str]], lang: str) -> Callable[[Any], None]:
    """The usual way to show an answer. `text(answer, lang=lang)` gives a string, or its lines."""

    def show(answer: Any) -> None:
        told = json.dumps(answer.to_json()) if as_json else text(answer, lang=lang)
        print(told if isinstance(told, str) else "\n".join(told))

    return show


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def row_printer(as_csv: bool, separator: str | None) -> Callable[[Iterable[object]], None]:
    """A function that prints one CSV row. Make it before any long work, as a bad `--separator` is refused."""
    if separator is not None and not as_csv:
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


def result_printer(as_json: bool, as_csv: bool, separator: str | None) -> ResultPrinter | None:
    """Prints each result as a line of JSON or CSV. None if neither is asked for."""
    if as_json and as_csv:
        raise BatailleError(message("check.json_or_csv"))
    print_row, header = row_printer(as_csv, separator), [COLUMNS]

    def print_result(line: int | None, result: Result) -> None:
        if as_json:
            sys.stdout.write(json_line(result) + "\n")
            return
        # The header waits for the first row, so that a refusal leaves standard output empty.
        if header:
            print_row(header.pop())
        print_row(table_row(line, result))

    return print_result if as_json or as_csv else None


def how_to_resume(run: object) -> str:
    return message("runs.stopped_saved", path=run) if run else message("runs.stopped")


def expand_wildcards(files: list[str]) -> list[str]:
    """Expand wildcards in file names, which Windows shells do not. Not for deals, where * is a joker."""
    if sys.platform != "win32":
        return files
    # Escape "[", which is an ordinary character in a Windows file name but special to `glob`.
    return [found for name in files for found in sorted(glob(name.replace("[", "[[]"))) or [name]]  # noqa: PTH207


def spell_out_for_narrow_consoles() -> None:
    """Where the console lacks a suit or an accent, print a letter: `Ks` still reads back as a card."""

    def spell(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        symbol = error.object[error.start]
        unaccented = unicodedata.normalize("NFKD", symbol).encode("ascii", "ignore").decode()
        return _IN_ASCII.get(symbol) or unaccented or "?", error.start + 1

    codecs.register_error("bataille", spell)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="bataille")


def language_asked(args: list[str]) -> str:
    """Find the language before the command line is parsed, so that even early errors are translated."""
    words = [part for arg in args for part in arg.split("=", 1)]
    asked = [
        os.environ.get("BATAILLE_LANG", ""),
        *(value for flag, value in pairwise(words) if flag == "--lang"),
    ]
    return next((code for each in asked[::-1] if (code := each.strip().lower()) in LANGUAGES), "en")


def choose_language(lang: str) -> str:
    """Set the language of notices and errors, and return its code."""
    global _words
    _words = language(lang)
    return _words.code


def tell(text: str) -> None:
    print(_words.worded(text), file=sys.stderr)


def tell_error(cause: str) -> None:
    tell(message("command.error", cause=cause))


def leave(status: int) -> NoReturn:
    """Exit without waiting for abandoned threads: a compiled loop cannot be interrupted."""
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(status)


def leave_after(error: Exception) -> NoReturn:
    """Report an unexpected error and exit. Python would exit with 1, which here means `FALSE_CLAIM`."""
    module = (error.name or "").partition(".")[0] if isinstance(error, ModuleNotFoundError) else ""
    lacks_library = module not in ("", "bataille")
    try:
        if lacks_library:
            tell_error(message("command.no_library", library="pillow" if module == "PIL" else module))
        else:
            traceback.print_exception(error)
            tell_error(message("command.crash"))
    finally:
        leave(BAD_INPUT if lacks_library else CRASH)


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Callable[[Progress], None]]:
    """A bar on standard error, shown only at a terminal and gone once the work is done."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda progress: None
        return
    with ExitStack() as stack:
        # The bar is made on first use, since rich takes longer to load than a short `check` to answer.
        @cache
        def bar() -> "rich.progress.Progress":
            return stack.enter_context(_bar())

        def show(now: Progress) -> None:
            total, note = None if now.done is None else 1, _words.worded(now.note)
            bar().update(bar().task_ids[0], completed=now.done, total=total, description=note)

        yield show


def _bar() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bar

    note = TextColumn("{task.description}", markup=False)
    columns = BarColumn(16), TaskProgressColumn(), TimeRemainingColumn(), note
    bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=None)
    return bar
