import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from bataille.api.check import check, check_file, vary_check
from bataille.api.notices import log_warnings
from bataille.cases.case import case_of
from bataille.cases.lines import BadLine, line_named
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import BAD_INPUT, ResultPrinter, progress_bar, respond, result_printer, tell_error
from bataille.errors import BatailleError
from bataille.explore.check.bulk import Answer
from bataille.formats.results import Result
from bataille.formats.variations import Variation
from bataille.reports.text.result import answer, rule_lines, short_answer
from bataille.runs.progress import Progress
from bataille.words.language import language, message

MAX_WARNINGS = 20


@command(
    check,
    first="file",
    file=Help("FILE", "A file of deals: text, CSV or JSON. - is standard input."),
    final="Also give the position after the last pickup.",
    plot=Help("FILE", "Draw --vary's table: .png, .svg or .pdf."),
    csv="Print a table for a spreadsheet, which --file reads back.",
)
def main(
    asked: Asked,
    file: Path | None,
    encoding: str | None,
    vary: list[str] | None,
    plot: Path | None,
    lang: str,
    json: bool,
    csv: bool,
    separator: str | None,
) -> None:
    """Say whether a deal ends and who wins it, or from which turn it repeats for ever.

    With no deal and no file, a shuffled deck is dealt.
    """
    printer, deal = result_printer(json, csv, separator), asked["deal"]
    if file and deal:
        raise BatailleError(message("check.deal_or_file", word=repr(deal[0])))
    if (vary and file) or (plot and not vary):
        raise BatailleError(message("check.vary_file" if vary else "check.plot_alone"))

    def show(result: Result) -> None:
        log_warnings(result.warnings)
        if printer:
            printer(None, result)
        else:
            if any("\n" in part.strip() for part in deal or ()):
                print(_cards_read(result, lang))
            print(answer(result, lang))

    asked["encoding"] = encoding
    if file:
        _refuse_own_output(file)
        del asked["deal"]
        _print_all(check_file(file, **asked), printer, lang)
    elif vary:
        asked.update(vary=vary, plot=plot, lang=lang)
        respond(vary_check, asked, lambda rows: _print_varied(rows, printer, asked["pace"] or 1, lang))
    else:
        respond(check, asked, show)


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
        sys.exit(BAD_INPUT)
