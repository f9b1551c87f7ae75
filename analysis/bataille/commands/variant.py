"""Rules of one's own."""

from bataille.errors import BatailleError
from bataille.games.rules import PRESETS, Rules
from bataille.games.variant import TurnFunction, VariantRules
from bataille.notation.names import one_line
from bataille.words.language import message


def variant(name: str, turn: TurnFunction) -> Rules:
    """Rules that no short cut understands, so that the plain referee plays every turn.

    `turn(hands)` takes a tuple of ranks for each seat, top card first. It returns the next hands, or None
    for a draw, and the number of cards laid. It must depend on the hands alone: a repeat is taken as proof.
    """
    if not isinstance(name, str) or not one_line(name) or one_line(name).lower() in PRESETS:
        raise BatailleError(message("library.variant_name", given=repr(name)))
    if not callable(turn):
        raise BatailleError(message("library.variant_turn", given=repr(turn)))
    return VariantRules(name=one_line(name), turn=turn)
