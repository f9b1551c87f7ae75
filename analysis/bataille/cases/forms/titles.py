"""Telling a title from cards. A line with a slip must never pass for one, since titles are skipped."""

import re

from bataille.notation.forms import JOINING_WORD
from bataille.notation.labels import DATE, MARK
from bataille.notation.tokens import cards_in_any_spelling, tokens_of

_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_CARD_LETTERS = set("tjvqdkrashc")


def mostly_cards(text: str) -> bool:
    """Whether most of the words are cards. A mistyped deal passes, and a title with a number does not."""
    words = [word for word in text.split() if word not in ("/", "|")]
    return 2 * sum(bool(cards_in_any_spelling(word)) for word in words) > len(words)


def is_title(text: str) -> bool:
    """Whether a text is words and hardly any card, after its label if it has one, or is a row of `=`."""
    if re.fullmatch(r"\s*[=*_~]{3,}\s*", text):
        return True
    said = MARK.split(text, maxsplit=1)[-1]
    if text.lstrip().startswith(("@", "{", "[")) or not tokens_of(said):
        return False
    undated = _YEAR.sub(" ", DATE.sub(" ", said)) if re.search("[^0-9 ]", text) else said
    words = tokens_of(JOINING_WORD.sub(" ", re.sub("[/|]", " ", undated)))
    cards = sum(bool(cards_in_any_spelling(word)) for word in words)
    if not cards and DATE.search(said):
        # Three hands of demands look like a date.
        return not re.fullmatch(r"[0-4/\s]+", text)
    # Between slashes or labels, even one card may be a hand.
    most = 0 if re.search("[/|:=]", undated) else len(words) // 2
    return cards <= most and any(map(_is_prose, words))


def _is_prose(word: str) -> bool:
    word = word.rstrip(".!?")
    if not word.isalpha() or cards_in_any_spelling(word):
        return False
    return len(set(word.lower()) - _CARD_LETTERS) > 1 or (len(word) > 2 and word[1:].islower())
