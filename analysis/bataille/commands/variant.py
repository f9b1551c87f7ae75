"""Rules of one's own."""

from bataille.errors import BatailleError
from bataille.games.rules import PRESETS, Rules
from bataille.games.snapshot import digest_of, snapshot
from bataille.games.variant import PlayFunction, TableRules, TurnFunction, VariantRules
from bataille.notation.names import one_line
from bataille.words.language import message


def variant(name: str, turn: TurnFunction | None = None, *, play: PlayFunction | None = None) -> Rules:
    """Rules from a function that plays one turn. It must depend on the position alone: a repeat is a proof.

    `play(table)` plays on a `Table`, and is compiled for many games. Its helpers and constants are taken as
    they are now. For a game that the table cannot express, `turn(hands)` takes a tuple of ranks for each
    seat, top card first, and returns the next hands, or None for a draw, and the number of cards laid.
    """
    if not isinstance(name, str) or not one_line(name) or one_line(name).lower() in PRESETS:
        raise BatailleError(message("library.variant_name", given=repr(name)))
    if callable(turn) and play is None:
        return VariantRules(name=one_line(name), function=turn)
    if callable(play) and turn is None:
        kept = snapshot(play)
        return TableRules(name=one_line(name), function=kept, digest=digest_of(kept))
    raise BatailleError(message("library.variant_function", turn=repr(turn), play=repr(play)))
