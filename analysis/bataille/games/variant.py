"""Rules of one's own: a user's function plays each turn."""

import operator
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bataille.cards.card import JOKER
from bataille.cards.chance import Chance
from bataille.cards.state import MAX_CARDS, Hand, State
from bataille.errors import BatailleError
from bataille.games.game import Turn
from bataille.games.rules import Rules
from bataille.words.language import message

TurnFunction = Callable[[tuple[Hand, ...]], tuple[Sequence[Sequence[int]] | None, int]]
"""From the hands to the next hands, or None for a draw, and the number of cards laid."""


@dataclass(frozen=True, kw_only=True)
class VariantRules(Rules):
    family, has_leader, deals_every_card, measure = "variant", False, False, "turns"

    turn: TurnFunction | None = field(default=None, hash=False, repr=False)
    """None for rules that were read back from JSON, which holds only their name."""

    @property
    def preset(self) -> Rules:
        return VariantRules(name=self.name, turn=self.turn)

    @property
    def chance_option(self) -> None:
        return None

    @property
    def as_typed(self) -> str:
        return f"variant({self.name!r})"

    @property
    def keeps_its_cards(self) -> bool:
        return False

    @property
    def ranks_named(self) -> dict[int, str]:
        return {}

    def key_card(self, cards: Hand) -> None:
        return None


def refuse_variant(rules: object) -> None:
    """For the commands that need to know more of a game than its turns."""
    if isinstance(rules, VariantRules):
        raise BatailleError(message("library.variant_refused", name=repr(rules.name)))


def refuse_saving_a_variant(rules: object, run_file: object) -> None:
    if run_file is not None and isinstance(rules, VariantRules):
        raise BatailleError(message("options.variant_run"))


class VariantContest(NamedTuple):
    taker: int | None
    """The seat that gained the most cards, or None if none gained any."""
    hands: tuple[Hand, ...]
    cards: int
    wars: int = 0
    slapped: bool = False
    missed: int = 0
    burns: Sequence[Hand] = ()


class Variant:
    def __init__(self, rules: VariantRules, chance: Chance) -> None:
        if rules.turn is None:
            raise BatailleError(message("library.variant_from_json", name=repr(rules.name)))
        self._name, self._turn = rules.name, rules.turn

    def play_turn(self, state: State) -> Turn:
        try:
            hands, cards = _checked(self._turn(state.hands), len(state.hands))
        except Exception as error:
            error.add_note(message("library.variant_at", name=repr(self._name), hands=_spelled(state)))
            raise
        if hands is None or not any(hands):
            return Turn(VariantContest(None, hands or state.hands, cards), None)
        gains = list(map(operator.sub, map(len, hands), map(len, state.hands)))
        taker = gains.index(most) if (most := max(gains)) > 0 else None
        return Turn(VariantContest(taker, hands, cards), State(hands))


def _checked(answer: Any, seats: int) -> tuple[tuple[Hand, ...] | None, int]:
    """Check what the user's function returned, and make the hands hashable. Cards may leave or join."""
    try:
        given, laid = answer
        hands, cards = None if given is None else tuple(map(_checked_hand, given)), operator.index(laid)
        if cards >= 0 and (hands is None or (len(hands) == seats and sum(map(len, hands)) <= MAX_CARDS)):
            return hands, cards
    except (TypeError, ValueError):
        pass
    raise BatailleError(message("library.bad_turn", seats=seats, most=MAX_CARDS, given=reprlib.repr(answer)))


def _checked_hand(given: Any) -> Hand:
    hand = tuple(given)
    try:
        return tuple(bytes(hand))  # By far the quickest check, where every rank fits a byte.
    except ValueError:
        if min(hand) < 0 or max(hand) > JOKER:
            raise
        return tuple(map(operator.index, hand))


def _spelled(state: State) -> str:
    return " / ".join(" ".join(f"{card:d}" for card in hand) or "." for hand in state.hands)
