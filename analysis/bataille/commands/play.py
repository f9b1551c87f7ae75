"""A game, told turn by turn."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Unpack

from bataille.cases.case import Case
from bataille.cases.options import DealOptions
from bataille.cases.request import Deal, Request
from bataille.commands.declaring import Asked, Help, command
from bataille.commands.terminal import tell
from bataille.errors import BatailleError
from bataille.formats.catalogue import Entry, entry_for
from bataille.formats.results import FORMAT, Result, Shown
from bataille.games.rules import Rules
from bataille.playing.deals import ruling_on
from bataille.referee.ruling import Verdict
from bataille.saving import keeping, refuse_overwriting, replacing, showing_anyway, writable_file
from bataille.telling.commentary.game import Commentary
from bataille.telling.commentary.replay import TurnRecord, turn_records, turns_told
from bataille.telling.pictures.figures import figure, picture_path, save
from bataille.telling.pictures.hands import HANDS_INCHES, draw_hands
from bataille.words.language import language, message
from bataille.words.notices import log_warnings, logger

LOOK_AHEAD = 10_000
"""Turns played before the user is told to wait: about a second's worth."""


@dataclass(frozen=True)
class Playthrough(Shown):
    """A game up to the agreed limit, its end, its first repeat or the proof that it never ends.

    Each method plays it again as it is read, so a long game takes no more memory than a short one.
    """

    result: Result
    """As `check` gives it, except that a very long game is left undecided past its agreed limit."""
    names: tuple[str, ...]
    """Empty if the players go by their seats."""
    _case: Case = field(repr=False, compare=False)
    _entry: Entry | None = field(default=None, repr=False, compare=False)

    def turns(self) -> Iterator[TurnRecord]:
        return turn_records(self._case, turns_told(self.result))

    def commentary(self, *, lang: str = "en", every_turn: bool = False) -> Iterator[str]:
        """The account, line by line. Long quiet stretches are summed up unless `every_turn` is set."""
        return Commentary(self._case, self.result, language(lang)).lines(every_turn)

    def plot(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        """Draw each hand's size over time, as .png, .svg or .pdf."""
        target, words = picture_path(path), language(lang)
        with keeping(self), figure(*HANDS_INCHES) as drawn:
            draw_hands(drawn, self._case, self.result, words)
            save(drawn, target)

    def page(self, path: str | os.PathLike[str], *, lang: str = "en") -> None:
        """Write the game as one HTML page that steps through it, card by card."""
        from bataille.telling.pages.stepper import game_page

        target = page_path(path)
        text = game_page(self._case, self.result, language(lang), self._entry)
        with keeping(self), replacing(target) as draft:
            draft.write_bytes(text.encode())

    def to_json(self) -> dict[str, Any]:
        """Holds every turn at once: read `turns()` for a very long game."""
        return self._heading() | {"turns": [turn.to_json() for turn in self.turns()]}

    def _heading(self) -> dict[str, Any]:
        return {"format": FORMAT, "result": self.result.to_json(), "names": list(self.names)}

    def _lines(self, lang: str) -> Iterator[str]:
        return self.commentary(lang=lang)


def page_path(path: str | os.PathLike[str]) -> Path:
    """Refuse, before any long work, a path that no page can be saved to."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise BatailleError(message("stepper.not_html", path=path))
    return writable_file(Path(path))


def play(
    deal: Deal | None = None,
    rules: str | Rules | None = None,
    *,
    names: str | Sequence[str] | None = None,
    seed: int | None = None,
    turns: int | None = None,
    minutes: float | None = None,
    pace: float | None = None,
    max_turns: int | None = None,
    **options: Unpack[DealOptions],
) -> Playthrough:
    """Play a deal, so that it can be told, listed or drawn.

    `names` has one for each seat, as a list or a text with commas. The rest is as for `check`.
    """
    limits = {"turns": turns, "minutes": minutes, "pace": pace, "max_turns": max_turns}
    case = Request(rules, options, limits, seed, names, takes_tables=True).case(deal)
    result = case.result(ruling_on(case)) if max_turns else _judged_promptly(case)
    return Playthrough(result, case.names, case, entry_for(deal))


def _judged_promptly(case: Case) -> Result:
    """Judge the game, stopping soon after any agreed limit. With no limit, warn before a long wait."""
    limits = case.limits
    # A turn lays a card or more, so the clock runs out within as many turns as cards.
    agreed = min(filter(None, (limits.turns, limits.cards)), default=0)
    budget = min(max(agreed, LOOK_AHEAD), limits.max_turns)
    sooner = case._replace(limits=replace(limits, max_turns=budget))
    result = sooner.result(ruling_on(sooner))
    if result.verdict is not Verdict.UNDECIDED:
        return replace(result, limits=limits)
    if limits.agreed or budget == limits.max_turns:
        return result
    if not result.proof:
        logger.info(message("play.long_game", turns=budget))
    return case.result(ruling_on(case))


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
    print(json.dumps(game._heading()).removesuffix("}") + ', "turns": [', end="")
    for record in game.turns():
        print("," if record.turn > 1 else "", json.dumps(record.to_json()), sep="\n", end="")
    print("\n]}")
