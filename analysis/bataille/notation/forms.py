"""Telling a deal's hands apart, in a text or in a program's lists."""

import json
import re
import reprlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, NamedTuple

from bataille.cards.card import JOKER
from bataille.cards.state import MAX_CARDS
from bataille.errors import BatailleError
from bataille.notation.names import MARK, PLAYER_LABEL, labelled_parts, seats_of
from bataille.notation.tokens import (
    JOKER_SIGN,
    BadToken,
    cards_in_any_spelling,
    has_suit_letters,
    tokens_of,
    visible,
)
from bataille.words.language import message

JOINING_WORD = re.compile(r"(?<![^\s\])}\"'])(and|et|contre|versus|vs\.?)(?![^\s\[({\"'])", re.IGNORECASE)
_VERSUS = re.compile(r"(?i)\s(?:contre|versus|vs\.?)\s")
_SLASH = re.compile("[/|]")
_NUMBERING = re.compile(r"\s*([(\[]?[0-9]+[)\]])\s*[^\s/|]")
_CONSTRUCTOR = re.compile(r"\b(?:np\.array|array|deque|list|tuple)\((\[[^\[\]]*\])\)")
_BRACKETED = re.compile(r"(\+?[\[({][^\[\](){}]*[\])}])")
_QUOTED = re.compile(r"""["'‘“]([^"'‘’“”]*)["'’”]""")
_DEMANDS_AND_A_DASH = re.compile(r"""[\s"']*([0-4]+)\s*-\s*([0-4]+)[\s"';]*""")


class Split(NamedTuple):
    """A deal whose hands have been told apart, but not yet read."""

    hands: Sequence[str]
    name: str = ""
    names: Sequence[str] = ()
    spaced: bool = True
    """False if the text has no space at all, so that `135` may be three cards."""
    delimited: bool = False
    """Whether each hand was a list of its own, which has no need to start with its size."""
    ranks: bool = False
    """Whether the cards were a program's integers."""


def split_deal(text: str) -> Split:
    """Tell the hands apart by the first form that fits the text. If none does, it is one hand."""
    text = visible(text)
    forms = _by_player, _by_any_label, _by_slash, _by_brackets, _by_quotes, _by_word, _by_dash
    return next(filter(None, (form(text) for form in forms)), None) or Split([text])


def is_simple(text: str) -> bool:
    """Whether slashes or `Player 1:` set the hands apart. Such a text may be wrapped anywhere."""
    return bool(_by_player(text) if MARK.search(text) else _SLASH.search(text))


def by_label(labels: Sequence[str], texts: Sequence[str]) -> Split:
    hands = [*map(_without_last_word, texts[:-1]), texts[-1]]
    if seats := seats_of(labels):
        return Split([hand for _, hand in sorted(zip(seats, hands, strict=True))])
    return Split(hands, names=labels)


def _by_player(text: str) -> Split | None:
    before, *parts = PLAYER_LABEL.split(text) if ":" in text else [text]
    seats, hands = [int(seat) for seat in parts[::2]], parts[1::2]
    if len(seats) < 2 or sorted(seats) != list(range(1, len(seats) + 1)):
        return None
    if tokens_of(before) or any(map(MARK.search, hands)):
        return None
    return Split([hand.strip().rstrip("/|") for _, hand in sorted(zip(seats, hands, strict=True))])


def _by_any_label(text: str) -> Split | None:
    labels, texts = labelled_parts(text)
    if not labels:
        return None
    if len(labels) > 1 and tokens_of(texts[0]):
        return by_label(labels, texts)
    # One label, or one that only another follows, names the deal.
    deal = by_label(labels[1:], texts[1:]) if labels[2:] else split_deal(MARK.split(text, maxsplit=1)[1])
    return deal._replace(name=labels[0])


def _by_slash(text: str) -> Split | None:
    if not _SLASH.search(text):
        return None
    _refuse_numbering(text)
    return Split(_SLASH.split(text), spaced=len(text.split(maxsplit=1)) > 1)


def _by_brackets(text: str) -> Split | None:
    before, *parts = _BRACKETED.split(_CONSTRUCTOR.sub(r"\1", _unescaped(text)))
    if len(parts) < 4:
        return None
    hands, between, after = parts[::2], "".join(parts[1:-1:2]), parts[-1]
    opened, closed = re.sub(r"\s", "", before), re.sub(r"[\s,;]", "", after)
    if len(opened) != len(closed) or opened.strip("[({") or closed.strip("])}"):
        return None
    if not re.fullmatch(r"[\s,;]*", JOINING_WORD.sub("", between)):
        return None
    return Split([hand if tokens_of(hand) else "." for hand in hands], delimited=True)


def _by_quotes(text: str) -> Split | None:
    """`['--J-', '-Q--']` is two hands, while `['K', '4']` is one."""
    parts = _QUOTED.split(_unescaped(text))
    hands = parts[1::2]
    if len(hands) < 2 or tokens_of(JOINING_WORD.sub("", " ".join(parts[::2]))):
        return None
    if all(cards_in_any_spelling(hand) <= 1 or hand.upper() == "JK" for hand in hands):
        return None
    return Split(hands, delimited=True)


def _by_word(text: str) -> Split | None:
    valets = has_suit_letters([token for token in tokens_of(JOINING_WORD.sub(" ", text)) if token != "+"])
    hands, start = [], 0
    for word in JOINING_WORD.finditer(text):
        before = text[start : word.start()]
        # In "king, 4, and 7" or "king, 4 and 7", the word only ends a list.
        after = _VERSUS.split(text[word.end() :][:60])[0]
        ends_a_list = word[1].lower() in ("and", "et") and "," in before and len(tokens_of(after)) == 1
        if not (ends_a_list or before.rstrip().endswith(",") or (valets and word[1].lower() == "vs")):
            hands.append(before)
            start = word.end()
    if not hands:
        return None
    _refuse_numbering(text)
    return Split([*hands, text[start:]])


def _by_dash(text: str) -> Split | None:
    found = _DEMANDS_AND_A_DASH.fullmatch(text)
    if not found or "0" not in text or max(map(len, found.groups())) < 2:
        return None
    return Split(found.groups(), spaced=False)


def _without_last_word(hand: str) -> str:
    """In `Me: K 4 vs You: 9 J`, the word belongs to neither hand."""
    before, _, last = hand.rpartition(" ")
    is_valet = last.lower() == "vs" and has_suit_letters(tokens_of(before))
    return before if JOINING_WORD.fullmatch(last) and before and not is_valet else hand


def _refuse_numbering(text: str) -> None:
    if numbering := _NUMBERING.match(text):
        raise BadToken(numbering[1], "numbering")


def _unescaped(text: str) -> str:
    """Undo the escapes in which JSON writes the suits."""
    if "\\u" in text:
        with suppress(ValueError, RecursionError):
            return json.dumps(json.loads(text), ensure_ascii=False)
    return text


def as_list(value: Any) -> list[Any] | None:
    """A sequence or an array as a list. A text, or anything else, gives None."""
    if isinstance(value, str | bytes) or not (isinstance(value, Sequence) or getattr(value, "shape", None)):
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
    split = by_label(list(map(str, deal)), texts) if isinstance(deal, Mapping) else Split(texts)
    words = any(isinstance(hand, str) or any(isinstance(card, str) for card in hand) for hand in hands)
    return split._replace(delimited=True, ranks=not words)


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
