"""Labels before hands or before a whole deal: anything that ends in `:` or `=`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bataille.cards.state import MAX_PLAYERS
from bataille.errors import BatailleError
from bataille.notation.tokens import BadToken, cards_in_any_spelling, tokens_of
from bataille.words.language import message

PLAYER_LABEL = re.compile(r"\b(?:player|joueur|joueuse)\s*([0-9]{1,4})\s*:", re.IGNORECASE)
MARK = re.compile("[:=]+")
DATE = re.compile(r"\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{2,4}\b")
RESULT_WORDS = (
    *("winner", "turns", "cards", "result", "verdict"),
    *("gagnant", "gagnante", "vainqueur", "tours", "plis", "cartes", "résultat", "resultat"),
)
"""The labels and headings that tell how a game went, and name no player."""
RESULT_LABEL = re.compile(rf"(?i)\b({'|'.join(RESULT_WORDS)})[\s*_]*[:=]")
_DECLARATION = re.compile(
    r"^(?:(?:const|let|var|val|int|char|string)(?:\[\]|\s?\*)?\s+)+|\[\]$", re.IGNORECASE
)
_AROUND = " \t\r\n{}(\"'`‘’“”«»*_•-"


class Labelled(NamedTuple):
    label: str
    text: str
    """What stands between it and the next label."""


def labelled_parts(text: str) -> list[Labelled]:
    """A label of several words starts a line or follows `/`, unless it repeats words of the first label."""
    first, *parts = MARK.split(text, maxsplit=2 * MAX_PLAYERS)
    if not parts:
        return []
    labels, texts = [_whole_label(first, is_first=True)], []
    for part in parts[:-1]:
        before, label = _cut(part.rstrip(), labels[-1])
        texts.append(before)
        labels.append(label)
    return [
        Labelled(_DECLARATION.sub("", label.strip(_AROUND)), said.strip().rstrip("/|"))
        for label, said in zip(labels, [*texts, parts[-1]], strict=True)
    ]


def seats_of(labels: Sequence[str]) -> list[int] | None:
    """Each label's seat from 0, if they are numbered. Labels that differ by more than that are names."""
    numbers = [[int(number) for number in re.findall("[0-9]{1,9}", label)] for label in labels]
    if not all(numbers):
        return None
    # In `int deck1[26]`, the number that counts is the one that changes.
    found = max(zip(*numbers, strict=False), key=lambda column: len(set(column)))
    lowest = int(0 not in found)
    if sorted(found) == list(range(lowest, lowest + len(found))):
        return [number - lowest for number in found]
    if len({re.sub(r"[0-9\s]", "", label).casefold() for label in labels}) == 1:
        raise BatailleError(message("notation.seats", seats=list(found)))
    return None


def _cut(part: str, previous: str) -> tuple[str, str]:
    """The cards of one hand, and the label of the next."""
    if start := max(map(part.rfind, "\n/|")) + 1:
        return part[:start], _whole_label(part[start:], is_first=False)
    words = list(re.finditer(r"[^\s,;]+", part))
    if not words or (len(words) <= 2 and not _may_start_a_hand(words[0][0])):
        return "", part
    taken = 1
    for word in reversed(previous.casefold().split()[:-1]):
        if taken == len(words) or words[-taken - 1][0].casefold().strip(_AROUND) != word.strip(_AROUND):
            break
        taken += 1
    start = words[-taken].start()
    return part[:start], part[start:]


def _may_start_a_hand(word: str) -> bool:
    """Whether a word may start a hand: a mistyped card may, and a word such as "Player" may not."""
    return not re.fullmatch(r"[^\W\d]{3,}", word) or bool(cards_in_any_spelling(word))


def _whole_label(label: str, is_first: bool) -> str:
    """Refuse a label that starts with cards, which could belong to a hand. "King Kong" is a name."""
    before = tokens_of(re.sub("[/|]", " ", DATE.sub("", label)))[:-1]
    cards = [
        word for word in before if cards_in_any_spelling(word) and not (word.istitle() and word[2:].isalpha())
    ]
    alone = is_first and len(before) == 1 and not re.search("[/|]", label)
    if 2 * len(cards) > len(before) and not alone and cards != ["-"]:
        raise BadToken(label.strip(), "cards_or_label")
    if cards and PLAYER_LABEL.search(label + ":"):
        raise BadToken(cards[0], "before_label")
    return label
