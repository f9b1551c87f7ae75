"""`bataille check`."""

import csv
import io
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Unpack

from typer import Exit, Option

from bataille.api import check as api
from bataille.api.notices import log_warnings
from bataille.cli import options as shared
from bataille.cli.output import BAD_INPUT, progress_bar, tell_error
from bataille.deals.lines import BadLine, line_named
from bataille.errors import BatailleError
from bataille.explore.check.bulk import Answer
from bataille.formats.options import RuleOptions
from bataille.formats.results import Result, json_line
from bataille.formats.tables import COLUMNS, table_row
from bataille.reports.text.result import answer, rule_lines, short_answer
from bataille.runs.progress import Progress
from bataille.words.language import language, message

MAX_WARNINGS = 20
Printer = Callable[[int | None, Result], object]


def check(
    deal: shared.Deal = None,
    file: Annotated[
        Path | None,
        Option(metavar="FILE", help="A file of deals: text, CSV or JSON Lines. - is standard input."),
    ] = None,
    seed: shared.Seed = None,
    turns: shared.Turns = None,
    minutes: shared.Minutes = None,
    pace: shared.Pace = None,
    max_turns: shared.MaxTurns = None,
    no_period: shared.NoPeriod = False,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    table: Annotated[
        bool, Option("--csv", help="Print a table for a spreadsheet, which --file reads back.")
    ] = False,
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Say whether a deal ends and who wins it, or from which turn it repeats for ever.

    With no deal and no file, a shuffled deck is dealt.
    """
    language(lang)
    if json and table:
        raise BatailleError(message("check.json_or_csv"))
    if file and deal:
        raise BatailleError(message("check.deal_or_file", word=repr(deal[0])))
    asked: dict[str, Any] = {
        "seed": seed,
        "turns": turns,
        "minutes": minutes,
        "pace": pace,
        "max_turns": max_turns,
        "period": False if no_period else None,
    }
    printer = (
        (lambda line, result: sys.stdout.write(json_line(result) + "\n"))
        if json
        else _table()
        if table
        else None
    )
    if file:
        _print_all(api.check_file(file, rules, **asked, **options), printer, lang)
        return
    with progress_bar() as show:
        result = api.check(deal or None, rules, progress=show, **asked, **options)
    log_warnings(result.warnings)
    if printer:
        printer(None, result)
    else:
        print(answer(result, lang))


def _table() -> Printer:
    writer, started = csv.writer(sys.stdout), False

    def print_row(line: int | None, result: Result) -> None:
        nonlocal started
        if not started:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            # Without the byte-order mark, Excel garbles the suits.
            sys.stdout.write("\ufeff")
            started = writer.writerow(COLUMNS)
        writer.writerow(table_row(line, result))

    return print_row


def _print_all(answers: Iterable[Answer], printer: Printer | None, lang: str) -> None:
    bad = warned = 0
    rules = None
    # Answers on the terminal show the progress themselves.
    with progress_bar(wanted=not sys.stdout.isatty()) as show:
        for done, item in enumerate(answers):
            if done % 1024 == 0:
                show(Progress(done=None, deals=done, note=message("check.deals", deals=done)))
            if isinstance(item, BadLine):
                bad += 1
                tell_error(str(item))
                continue
            line, result = item
            if result.warnings and (warned := warned + 1) <= MAX_WARNINGS:
                log_warnings(result.warnings, line_named(line))
            if printer:
                printer(line, result)
                continue
            if result.rules is not rules and result.rules != rules:
                print(*rule_lines(rules := result.rules, lang), sep="\n")
            seed = f" (--seed {result.seed})" if result.rules.random else ""
            print(language(lang).say("check.short", line=str(line), answer=short_answer(result, lang) + seed))
    if warned > MAX_WARNINGS:
        log_warnings([message("check.more_warnings", deals=warned - MAX_WARNINGS)])
    if bad:
        raise Exit(BAD_INPUT)
