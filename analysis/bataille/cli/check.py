"""`bataille check`."""

import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Unpack

from typer import Exit, Option

from bataille.api import check as api
from bataille.api.notices import log_warnings
from bataille.cases.case import case_of
from bataille.cases.lines import BadLine, line_named
from bataille.cases.options import FileOptions
from bataille.cli import options as shared
from bataille.cli.output import BAD_INPUT, progress_bar, tell_error
from bataille.cli.reading import Names, reads_deals
from bataille.cli.running import VaryOption
from bataille.cli.tables import ResultPrinter, Separator, result_printer
from bataille.errors import BatailleError
from bataille.explore.check.bulk import Answer
from bataille.formats.results import Result
from bataille.formats.variations import Variation
from bataille.reports.text.result import answer, rule_lines, short_answer
from bataille.runs.progress import Progress
from bataille.saving import showing_anyway
from bataille.words.language import language, message

MAX_WARNINGS = 20


@reads_deals
def check(
    deal: shared.DealArgument = None,
    file: Annotated[
        Path | None,
        Option(metavar="FILE", help="A file of deals: text, CSV or JSON. - is standard input."),
    ] = None,
    seed: shared.Seed = None,
    turns: shared.Turns = None,
    minutes: shared.Minutes = None,
    pace: shared.Pace = None,
    max_turns: shared.MaxTurns = None,
    no_period: shared.NoPeriod = False,
    final: Annotated[bool, Option("--final", help="Also give the position after the last pickup.")] = False,
    names: Names = None,
    vary: VaryOption = None,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw --vary's table: .png, .svg or .pdf.")
    ] = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    table: Annotated[
        bool, Option("--csv", help="Print a table for a spreadsheet, which --file reads back.")
    ] = False,
    separator: Separator = None,
    rules: shared.Preset = None,
    **options: Unpack[FileOptions],
) -> None:
    """Say whether a deal ends and who wins it, or from which turn it repeats for ever.

    With no deal and no file, a shuffled deck is dealt.
    """
    printer = result_printer(json, table, separator)
    if file and deal:
        raise BatailleError(message("check.deal_or_file", word=repr(deal[0])))
    if (vary and file) or (plot and not vary):
        raise BatailleError(message("check.vary_file" if vary else "check.plot_alone"))
    asked: dict[str, Any] = {"seed": seed, "turns": turns, "minutes": minutes, "pace": pace, **options}
    asked |= {"max_turns": max_turns, "period": False if no_period else None, "final": final, "names": names}
    if file:
        _refuse_own_output(file)
        _print_all(api.check_file(file, rules, **asked), printer, lang)
    elif vary:
        show = partial(_print_varied, printer=printer, pace=pace or 1, lang=lang)
        with showing_anyway(show), progress_bar() as bar:
            rows = api.vary_check(deal or None, rules, vary=vary, plot=plot, lang=lang, progress=bar, **asked)
        show(rows)
    else:
        with progress_bar() as bar:
            result = api.check(deal or None, rules, progress=bar, **asked)
        log_warnings(result.warnings)
        if printer:
            printer(None, result)
        else:
            if any("\n" in part.strip() for part in deal or ()):
                print(_cards_read(result, lang))
            print(answer(result, lang))


def _refuse_own_output(file: Path) -> None:
    """After `--file f >> f`, each answer would be read as another deal, for ever."""
    # A file that cannot be read is refused later, and a captured stream has no file behind it.
    with suppress(OSError):
        source = os.fstat(sys.stdin.fileno()) if str(file) == "-" else file.stat()
        outputs = (os.fstat(stream.fileno()) for stream in (sys.stdout, sys.stderr))
        if stat.S_ISREG(source.st_mode) and any(os.path.samestat(source, output) for output in outputs):
            raise BatailleError(message("files.own_output"))


def _cards_read(result: Result, lang: str) -> str:
    """Each player's number of cards, which shows at a glance whether a file was read as it was meant."""
    words, sizes = language(lang), case_of(result).deal.sizes
    names = result.names or [words.say("files.player", seat=seat + 1) for seat in range(len(sizes))]
    hands = (
        words.say("files.cards_for", cards=size, name=name) for name, size in zip(names, sizes, strict=True)
    )
    return words.say("files.cards_read", hands=words.listed(hands))


def _print_varied(
    rows: Sequence[tuple[Variation, Result]], printer: ResultPrinter | None, pace: float, lang: str
) -> None:
    from bataille.reports.text.variations import deal_table

    log_warnings(dict.fromkeys(warning for _, result in rows for warning in result.warnings))
    if printer:
        for _, result in rows:
            printer(None, result)
    else:
        print(*deal_table(rows, pace, lang), sep="\n")


def _print_all(answers: Iterable[Answer], printer: ResultPrinter | None, lang: str) -> None:
    bad = warned = answered = 0
    rules, words = None, language(lang)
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
            answered += 1
            if result.warnings and (warned := warned + 1) <= MAX_WARNINGS:
                log_warnings(result.warnings, line_named(line))
            if printer:
                printer(line, result)
                continue
            if result.rules is not rules and result.rules != rules:
                print(*rule_lines(rules := result.rules, lang), sep="\n")
            seed = f" (--seed {result.seed})" if result.rules.random else ""
            place = words.say("check.named", line=str(line), name=result.name) if result.name else str(line)
            print(words.say("check.short", line=place, answer=short_answer(result, lang) + seed))
    if answered == 1 and not printer:
        print(_cards_read(result, lang))
    if warned > MAX_WARNINGS:
        log_warnings([message("check.more_warnings", deals=warned - MAX_WARNINGS)])
    if bad:
        raise Exit(BAD_INPUT)
