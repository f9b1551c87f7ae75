"""`bataille deals`."""

from functools import partial
from typing import Annotated, Unpack

from typer import Option

from bataille.api import deals as api
from bataille.cli import options as shared
from bataille.cli.output import tell
from bataille.cli.running import run_and_show
from bataille.cli.tables import Separator, result_printer
from bataille.explore.to_order.run import DealsFound
from bataille.formats.options import RuleOptions
from bataille.reports.text.result import deck_lines, short_answer
from bataille.words.language import language, message


def deals(
    where: Annotated[
        list[str] | None,
        Option(
            metavar="CONDITION",
            help="ends, endless, draw, short, winner=2, or a range of turns, cards, minutes, wars or "
            "deepest, such as turns=10..30 or deepest=2.. Give it again for each condition.",
        ),
    ] = None,
    count: Annotated[int, Option(metavar="N", help="How many deals to give. Default: 1.")] = 1,
    seed: Annotated[
        int | None, Option(metavar="N", help="The first seed to try. Default: one is drawn and reported.")
    ] = None,
    time: Annotated[float, Option(metavar="SECONDS", help="Stop after this long. Default: 60.")] = 60,
    pace: Annotated[
        float | None, Option(metavar="SECONDS", help="Time to lay a card, for minutes=. Default: 1.")
    ] = None,
    json: shared.Json = False,
    table: Annotated[
        bool, Option("--csv", help="Print a table for a spreadsheet, which check and diagnose read back.")
    ] = False,
    separator: Separator = None,
    lang: shared.Lang = "en",
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Give deals to order, with their answers: for an exercise, or a game that must end before bedtime."""
    printer, words = result_printer(json, table, separator), language(lang)

    def show(answer: DealsFound) -> None:
        if not printer:
            print(*deck_lines(answer.rules, lang), sep="\n")
        for place, result in enumerate(answer, 1):
            if printer:
                printer(place, result)
            else:
                told = f"{short_answer(result, lang)} (--seed {result.seed})"
                print(words.say("check.short", line=str(place), answer=told))
                print(" ", words.cards(result.deal))
        if len(answer) < count:
            key = "where.out_of_time" if answer.seconds >= time else "where.so_far"
            next_seed = str(answer.seed + answer.tried)
            tell(message(key, found=len(answer), count=count, tried=answer.tried, next=next_seed))

    asked = partial(
        api.deals, rules, where=where or (), count=count, seed=seed, pace=pace, time=time, **options
    )
    run_and_show(asked, show, message("where.stopped"))
