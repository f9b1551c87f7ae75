"""`bataille odds`."""

from functools import partial
from typing import Annotated, Unpack

from typer import Option

from bataille.api import odds as api
from bataille.cases.options import DealOptions
from bataille.cli import options as shared
from bataille.cli.reading import Names, reads_deals
from bataille.cli.running import run_and_print
from bataille.errors import BatailleError
from bataille.words.language import message


@reads_deals
def odds(
    deal: shared.DealArgument = None,
    holds: Annotated[
        str | None,
        Option(
            metavar="CARDS", help="Cards known to be somewhere in each of the --hands, such as 'A A A / A'."
        ),
    ] = None,
    names: Names = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help="Also say how many games are over within this time.")
    ] = None,
    pace: Annotated[float | None, Option(metavar="SECONDS", help="Time to lay a card. Default: 1.")] = None,
    deals: Annotated[
        int, Option(metavar="N", help="Games to sample, or 0 for the exact odds alone. Default: 100,000.")
    ] = api.USUAL_GAMES,
    turns: Annotated[
        int | None, Option(metavar="N", help="Judge this one limit. Default: several, from 10 to 400 turns.")
    ] = None,
    latex: Annotated[
        bool, Option("--latex", help="Print only the exact odds and their formulas, as LaTeX.")
    ] = False,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    max_turns: shared.MaxTurns = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[DealOptions],
) -> None:
    """Say who is likely to win and how soon, from a fresh deal or in the middle of a game.

    Give --hands and --holds if you can count the cards, or the DEAL if you know their order.
    """
    from bataille.reports.text.odds import odds_answer, odds_in_latex

    if latex and (deal or holds or json):
        raise BatailleError(message("odds.latex_alone"))
    work = partial(
        api.odds,
        deal or None,
        rules,
        holds=holds,
        names=names,
        minutes=minutes,
        pace=pace,
        deals=0 if latex else deals,
        turns=turns,
        max_turns=max_turns,
        seed=seed,
        workers=workers,
        **options,
    )
    told = odds_in_latex if latex else odds_answer
    run_and_print(work, lambda found: [told(found, lang)], json, message("odds.interrupted"))
