"""What a command gives back: answers on standard output, all else on standard error, and its status."""

import codecs
import io
import json
import os
import sys
import traceback
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import pairwise
from typing import Any, NoReturn

from bataille.runs.progress import Progress
from bataille.words.language import LANGUAGES, language, message

FALSE_CLAIM, BAD_INPUT, CRASH, INTERRUPTED = 1, 2, 70, 130
_IN_ASCII = {"♠": "s", "♥": "h", "♦": "d", "♣": "c", "×": "x", "±": "+/-", "–": "-", "−": "-", "’": "'"}
_IN_ASCII |= {"«": '"', "»": '"', "œ": "oe", "≈": "~"}
_words = language("en")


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


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def language_asked(args: list[str]) -> str:
    """The language is looked up before the parsing, so that mistakes of usage are told in it too."""
    words = [part for arg in args for part in arg.split("=", 1)]
    asked = [
        os.environ.get("BATAILLE_LANG", ""),
        *(value for flag, value in pairwise(words) if flag == "--lang"),
    ]
    return next((code for each in asked[::-1] if (code := each.strip().lower()) in LANGUAGES), "en")


def choose_language(lang: str) -> str:
    """Notices and errors come from anywhere, so the command's language is kept for them here."""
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
    """End on an error that nothing expected. Python's own status for that, 1, would mean a false claim."""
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
        def bar() -> Any:
            return stack.enter_context(_bar())

        def show(now: Progress) -> None:
            total, note = None if now.done is None else 1, _words.worded(now.note)
            bar().update(bar().task_ids[0], completed=now.done, total=total, description=note)

        yield show


def _bar() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeRemainingColumn
    from rich.progress import Progress as Bar

    note = TextColumn("{task.description}", markup=False)
    columns = BarColumn(16), TaskProgressColumn(), TimeRemainingColumn(), note
    bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=None)
    return bar
