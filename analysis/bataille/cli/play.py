"""`bataille play`."""

import json
from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from bataille.api import play as api
from bataille.api.notices import log_warnings
from bataille.cases.options import DealOptions
from bataille.cli import options as shared
from bataille.cli.output import tell
from bataille.cli.reading import Names, reads_deals
from bataille.reports.pictures.figures import picture_path
from bataille.saving import refuse_overwriting, showing_anyway
from bataille.words.language import language


@reads_deals
def play(
    deal: shared.DealArgument = None,
    seed: shared.Seed = None,
    names: Names = None,
    lang: shared.Lang = "en",
    every_turn: Annotated[
        bool, Option("--every-turn", help="Tell quiet stretches too, instead of summing them up.")
    ] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw each hand's size over time: .png, .svg or .pdf.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write the game as an .html page to step through.")
    ] = None,
    as_json: shared.Json = False,
    turns: shared.Turns = None,
    minutes: shared.Minutes = None,
    pace: shared.Pace = None,
    max_turns: shared.MaxTurns = None,
    rules: shared.Preset = None,
    **options: Unpack[DealOptions],
) -> None:
    """Tell a game turn by turn, up to its end, its first repeated position or the agreed limit.

    With no deal, a shuffled deck is dealt.
    """
    words = language(lang)
    refuse_overwriting([plot and picture_path(plot), out and api.page_path(out)])
    game = api.play(
        deal or None,
        rules,
        names=names,
        seed=seed,
        turns=turns,
        minutes=minutes,
        pace=pace,
        max_turns=max_turns,
        **options,
    )
    log_warnings(game.result.warnings)

    def show(game: api.Playthrough) -> None:
        if as_json:
            _stream_json(game)
        else:
            for line in game.commentary(lang=lang, every_turn=every_turn):
                print(line)

    # The files come first, so that they are there even if the reader closes the pipe.
    with showing_anyway(show):
        if plot:
            game.plot(plot, lang=lang)
        if out:
            game.page(out, lang=lang)
    show(game)
    if out:
        tell(words.say("stepper.written", path=out))


def _stream_json(game: api.Playthrough) -> None:
    """`game.to_json()`, a turn to a line, without holding all the turns."""
    print(json.dumps(api.json_heading(game)).removesuffix("}") + ', "turns": [', end="")
    for record in game.turns():
        print("," if record.turn > 1 else "", json.dumps(record.to_json()), sep="\n", end="")
    print("\n]}")
