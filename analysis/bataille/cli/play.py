import json
from pathlib import Path

from bataille.api.notices import log_warnings
from bataille.api.play import Playthrough, json_heading, page_path, play
from bataille.cli.declaring import Asked, Help, command
from bataille.cli.terminal import tell
from bataille.reports.pictures.figures import picture_path
from bataille.saving import refuse_overwriting, showing_anyway
from bataille.words.language import language


@command(
    play,
    first="seed names every_turn out",
    every_turn="Tell quiet stretches too, instead of summing them up.",
    plot=Help("FILE", "Draw each hand's size over time: .png, .svg or .pdf."),
    out=Help("FILE", "Write the game as an .html page to step through."),
)
def main(asked: Asked, every_turn: bool, lang: str, plot: Path | None, out: Path | None, json: bool) -> None:
    """Tell a game turn by turn, up to its end, its first repeated position or the agreed limit.

    With no deal, a shuffled deck is dealt.
    """
    refuse_overwriting([plot and picture_path(plot), out and page_path(out)])
    game = play(**asked)
    log_warnings(game.result.warnings)

    def show(game: Playthrough) -> None:
        if json:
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
        tell(language(lang).say("stepper.written", path=out))


def _stream_json(game: Playthrough) -> None:
    """Print `game.to_json()` one turn to a line, without holding all the turns."""
    print(json.dumps(json_heading(game)).removesuffix("}") + ', "turns": [', end="")
    for record in game.turns():
        print("," if record.turn > 1 else "", json.dumps(record.to_json()), sep="\n", end="")
    print("\n]}")
