"""A card is its rank, an integer. The rules say what each rank is worth."""

from functools import cache
from typing import Self

PLAIN = 0
"""Every plain card, in the games where their ranks never matter."""
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
MAX_RANK = 999
JOKER = MAX_RANK + 1
LETTERS = {JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER: "Joker"}

_NAMES = {
    2: "two deux",
    3: "three trois",
    4: "four quatre",
    5: "five cinq",
    6: "six",
    7: "seven sept",
    8: "eight huit",
    9: "nine neuf",
    10: "t ten dix",
    JACK: "j v jack knave valet",
    QUEEN: "q d queen dame reine",
    KING: "k r king roi",
    ACE: "a ace as",
}
RANK_NAMES = {name: rank for rank, names in _NAMES.items() for name in names.split()}
"""Letters and words, in English and French."""


class Card(int):
    """A rank that remembers the face and suit printed on the card.

    It equals its bare rank, so the rules carry faces and suits along but never see them.
    """

    face: int
    suit: str

    def __new__(cls, rank: int, suit: str = "", face: int | None = None) -> Self:
        card = super().__new__(cls, rank)
        card.suit = suit
        card.face = rank if face is None else face
        return card


_shared_card = cache(Card)


def face_of(card: int) -> int:
    """The rank printed on a card, even where the rules see it as plain."""
    return card.face if isinstance(card, Card) else card


def suit_of(card: int) -> str:
    """A card's suit symbol, or "" if none was given."""
    return card.suit if isinstance(card, Card) else ""


def as_plain(card: int) -> int:
    """A card that demands nothing, as a game without slaps sees it: of rank `PLAIN`, with its face kept."""
    return _shared_card(PLAIN, suit_of(card), int(card))


def rank_name(rank: int) -> str:
    return LETTERS.get(rank, f"{rank:d}")
