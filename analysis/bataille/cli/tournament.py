"""This is the command `bataille tournament`."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from bataille.api import tournament as api
from bataille.cli import options as shared
from bataille.cli.output import print_json, progress_bar
from bataille.formats.options import RuleOptions
from bataille.reports.text.tournament import tournament_answer
from bataille.saving import showing_anyway
from bataille.theory.tournament.answer import Tournament
from bataille.theory.tournament.strategies import FREEDOMS


def tournament(
    strategies: Annotated[
        str | None,
        Option(
            metavar="LIST",
            help="Values of --pickup, and memory or aces, who remember cards. Or values of --habit. Default: "
            + "; or ".join(", ".join(freedom.usual) for freedom in FREEDOMS.values())
            + ".",
        ),
    ] = None,
    deals: Annotated[
        int | None,
        Option(metavar="N", help="Deals in each cell. Default: 1,000,000 for pickups alone, else 100,000."),
    ] = None,
    turns: shared.Turns = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the payoffs: .png, .svg or .pdf.")] = None,
    seed: shared.Seed = None,
    workers: shared.Workers = None,
    max_turns: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Play at most this many turns. Default: 1,000,000, or fewer where no proof applies.",
        ),
    ] = None,
    lang: shared.Lang = "en",
    json: shared.Json = False,
    rules: shared.Preset = None,
    **options: Unpack[RuleOptions],
) -> None:
    """Play strategy against strategy: pickup orders in War, slapping habits with --rules corse."""

    def tell(played: Tournament) -> None:
        if json:
            print_json(played.to_json())
        else:
            print(tournament_answer(played, lang))

    with showing_anyway(tell), progress_bar() as show:
        played = api.tournament(
            rules,
            strategies=strategies,
            deals=deals,
            turns=turns,
            max_turns=max_turns,
            seed=seed,
            workers=workers,
            plot=plot,
            lang=lang,
            progress=show,
            **options,
        )
    tell(played)
