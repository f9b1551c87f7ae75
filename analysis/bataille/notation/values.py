"""Hands that a program or a JSON file gives as lists: of integers, of cards' names, or a text for each."""

import reprlib
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from bataille.cards.card import JOKER
from bataille.cards.state import MAX_CARDS
from bataille.errors import BatailleError
from bataille.notation.forms import Split, by_label
from bataille.notation.labels import Labelled
from bataille.notation.tokens import JOKER_SIGN
from bataille.words.language import message


def as_list(value: Any) -> list[Any] | None:
    """A sequence or an array as a list. A text, or anything else, gives None."""
    if isinstance(value, str | bytes) or not (
        isinstance(value, Sequence) or bool(getattr(value, "shape", None))
    ):
        return None
    if len(value) > MAX_CARDS:
        raise BatailleError(message("notation.size", cards=len(value), most=MAX_CARDS))
    return list(value.tolist() if hasattr(value, "tolist") else value)


def split_value(deal: object) -> Split:
    """A list of hands, a mapping from labels to hands, or a list of cards, which is one hand."""
    hands = list(deal.values()) if isinstance(deal, Mapping) else as_list(deal)
    if not hands:
        raise BatailleError(message("notation.not_a_deal"))
    if any(isinstance(card, Real) for card in hands) and not isinstance(deal, Mapping):
        hands = [hands]
    texts = [hand if isinstance(hand, str) else _spelled(hand) for hand in hands]
    split = (
        by_label(list(map(Labelled, map(str, deal), texts))) if isinstance(deal, Mapping) else Split(texts)
    )
    ranks = all(
        not isinstance(hand, str) and not any(isinstance(card, str) for card in hand) for hand in hands
    )
    return split._replace(delimited=True, ranks=ranks)


def _spelled(hand: object) -> str:
    if (cards := as_list(hand)) is None:
        raise BatailleError(message("notation.not_a_deal"))
    return " , ".join(map(_card, cards)) or "."


def _card(card: Any) -> str:
    if isinstance(card, str) and card.strip():
        return card
    if type(card) is bool or not isinstance(card, Real) or card not in range(JOKER + 1):
        raise BatailleError(message("notation.not_a_rank", given=reprlib.repr(card)))
    return JOKER_SIGN if card == JOKER else f"{float(card):.0f}"
