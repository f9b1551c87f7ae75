"""Does this deal end? For one deal, a file of them, or one deal under several rules."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import Unpack

from bataille.cards.chance import chosen_seed
from bataille.cases.case import case_of
from bataille.cases.lines import BadLine, Read, line_named
from bataille.cases.lines import FileDeal as FileDeal
from bataille.cases.options import DealOptions, FileOptions
from bataille.cases.request import Deal, DealFile, Request, source_of
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.terminal import (
    BAD_INPUT,
    ResultPrinter,
    progress_bar,
    respond,
    result_printer,
    tell_error,
)
from bataille.errors import BatailleError
from bataille.formats.results import Result, Shown
from bataille.formats.variations import Variation, Vary, naming_the_row, variations
from bataille.games.rules import Rules
from bataille.playing.deals import Answer, answers, ruling_on
from bataille.referee.ruling import pace_of
from bataille.runs.progress import Progress, Throttle
from bataille.telling.result import answer, rule_lines, short_answer
from bataille.words.language import language, message
from bataille.words.notices import first_warnings, log_warnings, logger


class VariedResults(Shown, tuple[tuple[Variation, Result], ...]):
    pace: float = 1
    """Seconds to lay a card, for the times in the table."""

    def _lines(self, lang: str) -> Iterator[str]:
        from bataille.telling.variations import deal_table

        return deal_table(self, self.pace, lang)


def check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> Result:
    """Follow a deal to its end, or to a proof that it has none.

    With no deal, one is dealt from `seed`. `rules` is a preset, "bataille" unless the deal brings
    its own. `turns`, or `minutes` with `pace`, add the count at that limit. With `period=False`, a
    proof that gives no period will do. `final` adds the last position, and `names` names the players.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    case = Request(rules, options, limits, seed, names, bool(final), takes_variants=True).case(deal)
    return case.result(ruling_on(case, progress))


def vary_check(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    vary: Vary,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    lang: str = "en",
    progress: Callable[[Progress], None] | None = None,
    **options: Unpack[DealOptions],
) -> VariedResults:
    """One deal under each value of the options in `vary`, such as "pickup" or {"down": [0, 1]}.

    All the rows share one seed. `plot` draws them, with times at `pace` seconds a card. The other options
    are those of `check`.
    """
    from bataille.saving import keeping
    from bataille.telling.pictures.figures import picture_path
    from bataille.telling.variations import draw_deal_table

    seed = chosen_seed(getattr(deal, "seed", None) if seed is None else seed)
    seconds_a_card = pace_of(pace)
    limits = {"turns": turns, "minutes": minutes, "max_turns": max_turns, "period": period}
    limits["pace"] = None if minutes is None else pace
    picture, words = None if plot is None else picture_path(plot), language(lang)
    cases = []
    for row in variations(vary, rules, options):
        with naming_the_row(row):
            request = Request(row.rules, row.options, limits, seed, names, bool(final), takes_variants=True)
            cases.append((row, request.case(deal)))
    rows = VariedResults((row, case.result(ruling_on(case, progress))) for row, case in cases)
    rows.pace = seconds_a_card
    if picture:
        with keeping(rows):
            draw_deal_table(rows, seconds_a_card, picture, words)
    return rows


def check_file(
    file: DealFile,
    rules: str | Rules | None = None,
    *,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    period: bool | None = None,
    final: bool = False,
    names: str | Sequence[str] | None = None,
    **options: Unpack[FileOptions],
) -> Iterator[tuple[int, Result] | BadLine]:
    """Stream the answers to a file of deals: a line's number and its result, or a `BadLine`.

    The file is a name, "-" for standard input, or its lines. The options are those of `check`.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns, "period": period}
    request = Request(rules, options, limits, seed, names, bool(final), takes_variants=True)
    return _compared_with_claims(source_of(file, request).deals(request))


def _compared_with_claims(items: Read) -> Iterator[Answer]:
    """Answer each deal, then log a notice if the file claims another outcome for it."""
    from bataille.cases.claims import correction

    to_answer, to_compare = tee(items)
    first = differing = 0
    for answered, item in zip(answers(to_answer), to_compare, strict=True):
        yield answered
        if isinstance(item, BadLine) or isinstance(answered, BadLine):
            continue
        line, result = answered
        try:
            if notice := correction(item, result):
                first, differing, has_limit = first or line, differing + 1, result.limits.agreed
        except BatailleError as error:
            notice = message("check.unread_claim", cause=error.message)
        if notice:
            place = message("check.named", line=str(line), name=result.name) if result.name else str(line)
            logger.info(message("check.on_line", line=place, notice=notice))
    if differing:
        told = message("check.differing", deals=differing, line=str(first))
        # Suggest `diagnose`, unless there is an agreed limit, which that command does not support.
        logger.info(told if has_limit else message("check.try_diagnose", told=told))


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
        respond(vary_check, asked, lambda rows: _print_varied(rows, printer, lang))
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


def _print_varied(rows: VariedResults, printer: ResultPrinter | None, lang: str) -> None:
    log_warnings(dict.fromkeys(warning for _, result in rows for warning in result.warnings))
    if printer:
        for _, result in rows:
            printer(None, result)
    else:
        print(*rows._lines(lang), sep="\n")


def _print_all(answers: Iterable[Answer], printer: ResultPrinter | None, lang: str) -> None:
    bad = answered = 0
    rules, words, throttle = None, language(lang), Throttle()
    # Answers on the terminal show the progress themselves.
    with first_warnings() as warn, progress_bar(wanted=not sys.stdout.isatty()) as show:
        for done, item in enumerate(answers):
            if throttle.is_due():
                show(Progress(done=None, deals=done, note=message("check.deals", deals=done)))
            if isinstance(item, BadLine):
                bad += 1
                tell_error(str(item))
                continue
            line, result = item
            answered += 1
            if result.warnings:
                warn(result.warnings, line_named(line))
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
    if bad:
        sys.exit(BAD_INPUT)
