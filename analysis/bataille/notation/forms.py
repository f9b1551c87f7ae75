"""The ways to set hands apart in a text. Each reader returns None for a text that is not its own."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from bataille.notation.labels import MARK, PLAYER_LABEL, Labelled, labelled_parts, seats_of
from bataille.notation.tokens import BadToken, cards_in_any_spelling, has_suit_letters, tokens_of, visible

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
    return next(filter(None, (form(text) for form in FORMS)), None) or Split([text])


def is_simple(text: str) -> bool:
    """Whether slashes or `Player 1:` set the hands apart. Such a text may be wrapped anywhere."""
    return bool(_by_player(text) if MARK.search(text) else _SLASH.search(text))


def by_label(parts: Sequence[Labelled]) -> Split:
    labels = [part.label for part in parts]
    hands = [*(_without_last_word(part.text) for part in parts[:-1]), parts[-1].text]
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
    if not (parts := labelled_parts(text)):
        return None
    if len(parts) > 1 and tokens_of(parts[0].text):
        return by_label(parts)
    # One label, or one that only another follows, names the deal.
    deal = split_deal(MARK.split(text, maxsplit=1)[1]) if len(parts) < 3 else by_label(parts[1:])
    return deal._replace(name=parts[0].label)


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


FORMS: tuple[Callable[[str], Split | None], ...] = (
    *(_by_player, _by_any_label, _by_slash),
    *(_by_brackets, _by_quotes, _by_word, _by_dash),
)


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
