"""`bataille odds`."""

from typing import Annotated, Unpack

from typer import Option

from bataille.api import odds as api
from bataille.cli import options as shared
from bataille.cli.output import print_json, progress_bar
from bataille.cli.reading import reads_deals
from bataille.deals.options import DealOptions
from bataille.errors import BatailleError
from bataille.words.language import message


@reads_deals
def odds(
    deal: shared.DealArgument = None,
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
    """Give the odds on a fresh deal or, with DEAL, on a game in progress if won cards are shuffled."""
    from bataille.reports.text.odds import odds_answer, odds_in_latex

    if latex and (deal or json):
        raise BatailleError(message("odds.latex_alone"))
    with progress_bar() as show:
        found = api.odds(
            deal or None,
            rules,
            deals=0 if latex else deals,
            turns=turns,
            max_turns=max_turns,
            seed=seed,
            workers=workers,
            progress=show,
            **options,
        )
    if json:
        print_json(found.to_json())
    else:
        print((odds_in_latex if latex else odds_answer)(found, lang))
