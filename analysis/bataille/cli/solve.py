"""This is the command `bataille solve`."""

from typing import Annotated, Unpack

from typer import Option

from bataille.api import solve as api
from bataille.cases.options import DealOptions
from bataille.cli import options as shared
from bataille.cli.output import print_json, progress_bar
from bataille.cli.reading import reads_deals
from bataille.runs.progress import Progress
from bataille.words.language import message


@reads_deals
def solve(
    deal: shared.DealArgument = None,
    seed: Annotated[int | None, Option(metavar="N", help="Solve the deal that this seed gives.")] = None,
    deals: Annotated[
        int | None,
        Option(metavar="N", help="With chosen,ORDER: search this many shuffles for a winning line."),
    ] = None,
    time: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The most that the search of one deal may take. Default: 1."),
    ] = None,
    workers: shared.Workers = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[DealOptions],
) -> None:
    """Solve a small game of War exactly: one DEAL, or every deal of a --deck such as 4x2.

    --pickup random: the mean length and each outcome's chance, if won cards are shuffled.

    --pickup chosen: who wins, and how, if hands are open and the taker chooses their order.

    --pickup chosen,ORDER or ORDER,chosen: the same against a fixed order. A large deal is searched for a win.
    """
    from bataille.reports.text.solve import solution_answer

    with progress_bar() as show:
        show(Progress(done=None, note=message("solve.solving")))
        solution = api.solve(
            deal or None, rules, seed=seed, deals=deals, time=time, workers=workers, progress=show, **options
        )
    if json:
        print_json(solution.to_json())
    else:
        print(solution_answer(solution, lang))
