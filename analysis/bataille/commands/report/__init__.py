"""Pages that explain deals, or set them as an exercise."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from numbers import Integral
from pathlib import Path
from typing import Any, Unpack

from bataille.cases.lines import BadLine
from bataille.cases.options import FileOptions
from bataille.cases.request import ONE_DEAL, Deal, Request
from bataille.commands.declaring import Argument, Asked, Help, command
from bataille.commands.report.subjects import Subject, deals_in, finds_in, rereadable, subject_of
from bataille.commands.terminal import BAD_INPUT, json_or_text, progress_bar, tell_error
from bataille.errors import BatailleError
from bataille.formats.catalogue import entries
from bataille.formats.results import FORMAT, Result, Shown
from bataille.games.rules import Rules
from bataille.playing.deals import ruling_on
from bataille.runs.progress import Progress
from bataille.saving import (
    keeping,
    make_folder,
    refuse_overwriting,
    showing_anyway,
    writable_file,
    write_folder,
)
from bataille.telling.result import short_answer
from bataille.words.language import Language, language, message
from bataille.words.notices import log_warnings, logger

MAX_PAGES = 200
INDEXES = {"markdown": "index.md", "html": "index.html"}
RECORD = "bataille-report.sha256"


@dataclass(frozen=True)
class Report(Shown):
    files: tuple[Path, ...]
    """The pages and their pictures, the index first."""
    results: tuple[Result, ...]
    """One for each page."""
    errors: tuple[BadLine, ...]
    """The lines of the file that got no page."""
    left_out: int
    """How many of a run's finds there was no room for."""
    key: Path | None = None
    """Among the files of a worksheet, the one with the answers."""

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "files": list(map(str, self.files)),
            "results": [result.to_json() for result in self.results],
            "errors": list(map(str, self.errors)),
            "left_out": self.left_out,
        }

    def _lines(self, lang: str) -> Iterator[str]:
        if self.files:
            yield language(lang).say("page.written", pages=len(self.results), index=self.files[0])
            if self.key:
                yield language(lang).say("worksheet.key_written", key=self.key)
        else:
            # Writing failed, but the verdicts need not be lost.
            yield from (short_answer(result, lang) for result in self.results)


def report(
    deals: Deal | Iterable[Deal] | None = None,
    rules: str | Rules | None = None,
    *,
    out: str | os.PathLike[str],
    file: str | os.PathLike[str] | None = None,
    format: str = "markdown",
    worksheet: bool = False,
    lang: str = "en",
    names: str | Sequence[str] | None = None,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[FileOptions],
) -> Report:
    """Write a page about each deal, and an index, into the folder `out`.

    The deals are those of `deals` and of `file`, which is a deal file, a run file or the JSON of a run.
    With neither, it is the deal of `seed` if one is given, or else the whole catalogue.
    `format` is "markdown" or "html". With `worksheet`, the pages ask for the outcome, and a key gives it.
    """
    words = language(lang)
    if format not in INDEXES:
        raise BatailleError(message("page.format", given=repr(format)))
    if Path(out).suffix.lower() in (".pdf", ".html") and not Path(out).is_dir():
        logger.warning(message("page.out_is_a_folder", out=str(out)))
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns}
    with rereadable(file) as readable:
        request = Request(rules, options, limits, seed, names, takes_tables=True)
        requested, left_out = _requested(deals, readable, request)
    errors = tuple(item for item in requested if isinstance(item, BadLine))
    if not (subjects := [item for item in requested if isinstance(item, Subject)]):
        raise BatailleError(str(errors[0]) if errors else message("page.no_deal"))
    if worksheet and (chance := next((each.case.rules for each in subjects if each.case.rules.random), None)):
        raise BatailleError(message("worksheet.chance", option=chance.chance_option))
    source = "/dev/stdin" if str(file) == "-" else file
    refuse_overwriting([Path(out, INDEXES[format])], [source])
    folder = make_folder(Path(out))
    writable_file(folder / INDEXES[format])
    if left_out:
        logger.info(words.say("page.left_out", finds=left_out))
    named, as_html = _one_by_one(subjects, words, progress), format == "html"
    if worksheet:
        from bataille.commands.report.worksheet import worksheet_files

        results = tuple(subject.case.result(ruling_on(subject.case)) for subject, _ in named)
        files = dict(worksheet_files([*zip(subjects, results, strict=True)], words, as_html, left_out))
    else:
        from bataille.commands.report.page import can_plot, page_for
        from bataille.commands.report.site import html_files, markdown_files

        if not can_plot():
            logger.warning(message("page.no_plots"))
        pages = [page_for(subject, words, name) for subject, name in named]
        results = tuple(page.result for page in pages)
        files = dict((html_files if as_html else markdown_files)(pages, words, left_out))
    paths = tuple(folder / name for name in files)
    refuse_overwriting(paths, [source])
    unwritten = Report((), results, errors, left_out)
    with keeping(unwritten):
        write_folder(folder, files, RECORD)
    return replace(unwritten, files=paths, key=paths[-1] if worksheet else None)


def _one_by_one(
    subjects: Sequence[Subject], words: Language, progress: Callable[[Progress], None] | None
) -> Iterator[tuple[Subject, str]]:
    """Yield each subject and its name. Log its warnings first, and report progress once it is handled."""
    for number, subject in enumerate(subjects, 1):
        name = subject.name or words.say("page.unnamed", number=number)
        log_warnings(subject.case.warnings, name)
        yield subject, name
        if progress:
            note = message("page.progress", done=number, pages=len(subjects))
            progress(Progress(done=number / len(subjects), deals=number, note=note))


def _requested(
    deals: Deal | Iterable[Deal] | None, file: Path | None, request: Request
) -> tuple[list[Subject | BadLine], int]:
    """The deals to write about, and how many of a run's finds exceed `MAX_PAGES` and are left out."""
    if deals is None and file is None:
        if request.seed is not None:
            return [subject_of(None, request)], 0
        deals = [f"@{entry.name}" for entry in entries()]
    typed = request if file is None else replace(request, encoding=None, column=None)
    given = (subject_of(deal, typed) for deal in (() if deals is None else _each_deal(deals)))
    finds = None if file is None else finds_in(file, request)
    listed = deals_in(file, request) if file is not None and finds is None else ()
    read = list(islice(chain(given, listed), MAX_PAGES + 1))
    if len(read) > MAX_PAGES:
        raise BatailleError(message("page.too_many", most=MAX_PAGES))
    read += islice(finds or (), MAX_PAGES - len(read))
    return read, sum(1 for _ in finds or ())


def _each_deal(deals: Deal | Iterable[Deal]) -> list[Any]:
    """A list of texts is several deals, but a list of hands of integers is one."""
    if isinstance(deals, ONE_DEAL) or not isinstance(deals, Iterable):
        return [deals]
    items: list[Any] = list(islice(deals, MAX_PAGES + 1))
    inside = (part for item in items if isinstance(item, Iterable) for part in item)
    return [items] if isinstance(next(inside, None), Integral) else items


@command(
    report,
    deals=Argument(
        "DEAL", "Deals, each in its own quotes, or @names. Default: the whole catalogue.", many=True
    ),
    out=Help("DIR", "The folder to write into. It is made if need be."),
    file=Help("FILE", "A file of deals, a run file, or the JSON of a run. - is standard input."),
    format=Help("markdown|html", "Markdown with pictures (the default), or one self-contained HTML file."),
    worksheet="Pages for a class, with room to answer and no outcome. The answers go in key.md or key.html.",
)
def main(asked: Asked, lang: str, json: bool) -> None:
    """Write pages about deals, with pictures and, for an endless deal, the reason why it never ends."""
    if _are_hands(asked["deals"] or [], asked):
        asked["deals"] = [asked["deals"]]
    show = json_or_text(json, Report._lines, lang)
    with showing_anyway(show), progress_bar() as bar:
        written = report(**asked, progress=bar)
    show(written)
    for error in written.errors:
        tell_error(str(error))
    if written.errors:
        sys.exit(BAD_INPUT)


def _are_hands(words: list[str], asked: Asked) -> bool:
    """Whether the arguments are the hands of one deal, rather than a whole deal each."""
    options = {name: value for name, value in asked.items() if name in FileOptions.__annotations__}
    options.update(encoding=None, column=None if asked["file"] else asked["column"])
    request = Request(asked["rules"], options)
    if any(re.search("[/|@]", word) and word not in "/|" for word in words):
        return False
    try:
        for word in words:
            request.case(word)
    except BatailleError:
        return True
    return False
