"""Joining the parts of a run."""

import os
from collections.abc import Iterable
from pathlib import Path

from bataille.cases.lines import BadLine as BadLine
from bataille.cases.lines import line_named as line_named
from bataille.commands.census.answer import Census, census_sheet, draw_census
from bataille.commands.declaring import ENCODING_OF_FILES, Argument, Asked, Help, command
from bataille.commands.endless.answer import EndlessDeals
from bataille.commands.search.answer import Search
from bataille.commands.terminal import expand_wildcards, json_or_text, row_printer
from bataille.errors import BatailleError
from bataille.formats.results import text_of
from bataille.runs.answer_files import read_answers as read_answers
from bataille.runs.answer_files import refuse_unused_encoding
from bataille.runs.run_file import is_run_file as is_run_file
from bataille.saving import FileName, keeping, refuse_overwriting, showing_anyway
from bataille.telling.pictures.figures import picture_path
from bataille.words.language import language, message

Mergeable = Census | Search | EndlessDeals


def merge(
    parts: FileName | Iterable[FileName | Mergeable],
    *,
    plot: FileName | None = None,
    lang: str = "en",
    encoding: str | None = None,
) -> Mergeable:
    """Join all the shards of a run into its answer, or several searches into one list of longest games.

    Each part is an answer, a file of answers in JSON ("-" is standard input) or a run file. `plot` draws a
    census.
    """
    given = [parts] if isinstance(parts, str | os.PathLike) else list(parts)
    if not given:
        raise BatailleError(message("shards.no_files"))
    picture, words = None if plot is None else picture_path(plot), language(lang)
    files = [Path(part) for part in given if isinstance(part, str | os.PathLike)]
    refuse_overwriting([picture], files)
    refuse_unused_encoding(encoding, files)
    from bataille.commands.merge.joining import answers_in, merged

    whole = merged([each for place, part in enumerate(given) for each in answers_in(part, place, encoding)])
    if picture:
        if not isinstance(whole, Census):
            raise BatailleError(message("shards.no_plot"))
        with keeping(whole):
            draw_census(whole, picture, words)
    return whole


@command(
    merge,
    parts=Argument(
        "FILE...", "What each printed with --json, or its --run file. - is standard input.", many=True
    ),
    plot=Help("FILE", "Draw a census's lengths: .png, .svg or .pdf."),
    csv="Print a census as a row for a spreadsheet.",
    encoding=ENCODING_OF_FILES,
)
def main(asked: Asked, json: bool, csv: bool, separator: str | None, lang: str) -> None:
    """Join every --shard of a run into its answer, or several searches into their joint leaders."""
    if json and csv:
        raise BatailleError(message("vary.json_or_csv"))
    print_row = row_printer(csv, separator)

    def show(answer: Mergeable) -> None:
        if not csv:
            json_or_text(json, text_of, lang)(answer)
        elif isinstance(answer, Census):
            for cells in census_sheet(answer, pace=1):
                print_row(cells)
        else:
            raise BatailleError(message("shards.csv"))

    with showing_anyway(show):
        whole = merge(expand_wildcards(asked.pop("parts")), **asked)
    show(whole)
