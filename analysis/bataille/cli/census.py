from collections.abc import Sequence

from bataille.api.census import census, vary_census
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import how_to_resume, print_json, respond, row_printer
from bataille.errors import BatailleError
from bataille.explore.census.answer import Census, CensusRow
from bataille.referee.ruling import pace_of
from bataille.reports.census_sheet import census_sheet
from bataille.reports.text.census import census_lines
from bataille.reports.text.variations import census_table
from bataille.words.language import message


@command(
    census,
    first="deals all_deals vary",
    deals=Help("N", "Play this many random deals."),
    all_deals="Play every distinct deal of a small --deck.",
    minutes=Help("M", "Also count the games that are over within this time."),
    pace=Help("SECONDS", "Time to lay a card, for lengths in minutes. Default: 1."),
    plot=Help("FILE", "Draw the games' lengths, or --vary's table: .png, .svg or .pdf."),
    csv="Print a row for a spreadsheet, or one for each of --vary's.",
)
def main(
    asked: Asked, vary: list[str] | None, json: bool, csv: bool, separator: str | None, lang: str
) -> None:
    """Count wins, endless deals and game lengths, over a sample or over a whole deck.

    It takes either --deals N or --all.
    """
    run, shard = asked.pop("run"), asked.pop("shard")
    pace, timed = asked["pace"], asked["minutes"] is not None
    if json and csv:
        raise BatailleError(message("vary.json_or_csv"))
    if vary and (run or shard):
        raise BatailleError(message("vary.one_run", option="run" if run else "shard"))
    if pace is not None and not timed and (json or (csv and not vary)) and not (vary and asked["plot"]):
        raise BatailleError(message("census.pace_unused"))
    seconds_a_card = pace_of(pace)
    print_row = row_printer(csv, separator)

    def show(answer: Census | Sequence[CensusRow]) -> None:
        if csv:
            for cells in census_sheet(answer, seconds_a_card):
                print_row(cells)
        elif json:
            for each in [answer] if isinstance(answer, Census) else answer:
                print_json(each.to_json())
        elif isinstance(answer, Census):
            print(*census_lines(answer, lang, pace), sep="\n")
        else:
            print(*census_table(answer, seconds_a_card, lang), sep="\n")

    if vary:
        # The text shows no period, so it need not wait for any.
        asked.update(vary=vary, period=(json or csv) and asked["period"], pace=seconds_a_card)
        respond(vary_census, asked, show, message("vary.stopped"))
    else:
        # Without --minutes, only the text uses the pace.
        asked.update(run=run, shard=shard, pace=pace if timed else None)
        respond(census, asked, show, how_to_resume(run))
