"""Rules of one's own: a user's function plays each turn, on a `Table` or from the hands to the next hands."""

import operator
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bataille.cards.card import JOKER
from bataille.cards.chance import Chance
from bataille.cards.state import MAX_CARDS, Hand, State
from bataille.errors import BatailleError, disagreement
from bataille.games.game import Turn
from bataille.games.rules import Rules
from bataille.games.table import MisplayError, Table, VariantContest, turn_on
from bataille.words.language import message

TurnFunction = Callable[[tuple[Hand, ...]], tuple[Sequence[Sequence[int]] | None, int]]
"""From the hands to the next hands, or None for a draw, and the number of cards laid."""
PlayFunction = Callable[[Table], object]
Played = tuple[int, int]
"""So many turns and cards."""

_PLAYED_TWICE = 16
"""Of a game's turns that lay as many cards, the first so many are played twice, and then one in so many."""


@dataclass(frozen=True, kw_only=True)
class VariantRules(Rules):
    family, has_leader, deals_every_card, measure = "variant", False, False, "turns"

    function: Callable[[Any], Any] | None = field(default=None, hash=False, repr=False)
    """None for rules that were read back from JSON, which never holds code."""

    @property
    def preset(self) -> Rules:
        return replace(self, players=None, deck=None, hands=None, jokers=0)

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


@dataclass(frozen=True, kw_only=True)
class TableRules(VariantRules):
    """A variant whose function plays on a `Table`."""

    family, has_leader = "table", True

    function: PlayFunction | None = field(default=None, compare=False, repr=False)
    digest: str
    """It stands for the function: in comparisons, in JSON, and among the compiled ones."""


def refuse_variant(rules: object) -> None:
    """For the commands that need to know more of a game than its turns."""
    if isinstance(rules, VariantRules):
        raise BatailleError(message(f"library.{rules.family}_refused", name=repr(rules.name)))


def refuse_saving_a_variant(rules: object, run_file: object) -> None:
    if run_file is not None and type(rules) is VariantRules:
        raise BatailleError(message("options.variant_run"))


def two_results(rules: Rules, state: State) -> Exception:
    """The error for play from this position that went two ways. Under the built-in rules it is our bug."""
    if not isinstance(rules, VariantRules):
        return disagreement((state, rules))
    return BatailleError(message("library.two_results", name=repr(rules.name), hands=_spelled(state, rules)))


class Variant:
    def __init__(self, rules: VariantRules, chance: Chance) -> None:
        if rules.function is None:
            raise BatailleError(message("library.variant_from_json", name=repr(rules.name)))
        self._rules, self._function = rules, rules.function
        self._turns_by_cards: dict[int, int] = {}

    def play_turn(self, state: State) -> Turn:
        turn = self._play(state)
        if self._plays_twice(turn.contest.cards) and self._play(state) != turn:
            raise two_results(self._rules, state)
        return turn

    def quick_play(self, deal: State, most_turns: int) -> tuple[State, Played, Played | None] | None:
        """Play a `turn` function to a win or a repeat, with no record of the turns, for speed.

        Return the last state, the play up to it, and the play up to its first visit if it is a repeat. Return
        None after a draw, an error or a rank over 255, all of which `play_turn` deals with.
        """
        hands, cards, function = deal.hands, 0, self._function
        seen: dict[tuple[bytes, ...], Played] = {}
        for turns in range(most_turns):
            try:
                key, played = tuple(map(bytes, hands)), (turns, cards)
                if len(key) != len(deal.hands) or sum(map(len, key)) > MAX_CARDS or not any(key):
                    return None
                if (first := seen.setdefault(key, played)) is not played or (
                    b"" in key and State(hands).over
                ):
                    last = State(hands).without_suits() if first[0] else deal
                    return last, played, None if first is played else first
                given, laid = function(before := hands)
                hands = tuple(map(tuple, given))
            except Exception:
                return None
            if type(laid) is not int or laid < 0:
                return None
            if self._plays_twice(laid) and _checked(function(before), len(before)) != (hands, laid):
                raise two_results(self._rules, State(before))
            cards += laid
        return None

    def _plays_twice(self, cards: int) -> bool:
        """A function may shuffle only in rare turns, such as wars, so each length has its own count."""
        alike = self._turns_by_cards[cards] = self._turns_by_cards.get(cards, 0) + 1
        return alike < _PLAYED_TWICE or not alike % _PLAYED_TWICE

    def _play(self, state: State) -> Turn:
        try:
            if isinstance(self._rules, TableRules):
                self._function(table := Table(state))
                return turn_on(table)
            return _turn_to(*_checked(self._function(state.hands), len(state.hands)), state)
        except Exception as error:
            where = message(
                "library.variant_at", name=repr(self._rules.name), hands=_spelled(state, self._rules)
            )
            if isinstance(error, MisplayError):
                told = BatailleError(message("library.misplay", cause=error.message, where=where))
                raise told.with_traceback(error.__traceback__) from None
            error.add_note(where)
            raise


def _turn_to(hands: tuple[Hand, ...] | None, cards: int, state: State) -> Turn:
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


def _spelled(state: State, rules: Rules) -> str:
    """In numbers, as the function sees the cards."""
    hands = [" ".join(f"{card:d}" for card in hand) or "." for hand in state.hands]
    if state.leader or (rules.has_leader and not state.hands[0]):
        hands[state.leader] = "+" + hands[state.leader]
    return " / ".join(hands)
