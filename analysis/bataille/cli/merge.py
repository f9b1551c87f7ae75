from collections.abc import Callable, Iterable

from bataille.api.merge import Mergeable, merge
from bataille.cli.declaring import ENCODING_OF_FILES, Argument, Asked, Help, command
from bataille.cli.terminal import expand_wildcards, json_or_text, row_printer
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

_LINES: dict[type, Callable[..., Iterable[str]]]
_LINES = {Census: census_lines, Search: search_lines, EndlessDeals: endless_lines}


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
            json_or_text(json, _LINES[type(answer)], lang)(answer)
        elif isinstance(answer, Census):
            for cells in census_sheet(answer, pace=1):
                print_row(cells)
        else:
            raise BatailleError(message("shards.csv"))

    with showing_anyway(show):
        whole = merge(expand_wildcards(asked.pop("parts")), **asked)
    show(whole)
