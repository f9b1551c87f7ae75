"""`bataille merge`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from bataille.api import merge as api
from bataille.cli import options as shared
from bataille.cli.output import print_json
from bataille.cli.tables import Separator, row_printer
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census
from bataille.explore.endless.answer import EndlessDeals
from bataille.explore.search.answer import Search
from bataille.reports.census_sheet import census_sheet
from bataille.reports.text.census import census_lines
from bataille.reports.text.endless import endless_lines
from bataille.reports.text.search import search_lines
from bataille.saving import showing_anyway
from bataille.words.language import message

_LINES: dict[type, Any] = {Census: census_lines, Search: search_lines, EndlessDeals: endless_lines}


def merge(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...", help="What each printed with --json, or its --run file. - is standard input."
        ),
    ],
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw a census's lengths: .png, .svg or .pdf.")
    ] = None,
    json: shared.Json = False,
    csv: Annotated[bool, Option("--csv", help="Print a census as a row for a spreadsheet.")] = False,
    separator: Separator = None,
    lang: shared.Lang = "en",
    encoding: shared.Encoding = None,
) -> None:
    """Join every --shard of a run into its answer, or several searches into their joint leaders."""
    if json and csv:
        raise BatailleError(message("vary.json_or_csv"))
    print_row = row_printer(csv, separator)

    def show(answer: api.Mergeable) -> None:
        if csv:
            if not isinstance(answer, Census):
                raise BatailleError(message("shards.csv"))
            for cells in census_sheet(answer, pace=1):
                print_row(cells)
        elif json:
            print_json(answer.to_json())
        else:
            print(*_LINES[type(answer)](answer, lang=lang), sep="\n")

    with showing_anyway(show):
        whole = api.merge(shared.expand_wildcards(files), plot=plot, lang=lang, encoding=encoding)
    show(whole)
