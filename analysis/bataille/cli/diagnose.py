"""`bataille diagnose`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from bataille.api import diagnose as api
from bataille.cases.options import FileOptions
from bataille.cli import options as shared
from bataille.cli.reading import Names, reads_deals
from bataille.cli.running import run_and_print
from bataille.reports.text.diagnosis import diagnosis_lines
from bataille.words.language import message


@reads_deals
def diagnose(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="Deals, each with a claimed verdict, winner, turns or cards. - is standard input.",
        ),
    ],
    trace: Annotated[
        bool, Option("--trace", help="The file has the successive positions of one game.")
    ] = False,
    names: Names = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[FileOptions],
) -> None:
    """Find the house rules and the way of counting under which another program's answers are right.

    The options that you give stay fixed, and the others are tried.
    """
    asked = partial(api.diagnose, file, rules, trace=trace, names=names, **options)
    run_and_print(asked, partial(diagnosis_lines, lang=lang), json, message("diagnose.stopped"))
