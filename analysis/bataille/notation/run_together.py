"""Tokens that are read as several cards, but may be a name, a joker or one card with its suit."""

import re
from collections.abc import Iterator
from functools import reduce

from bataille.cards.card import JACK, KING, QUEEN, rank_name
from bataille.cards.state import Hand
from bataille.notation.doubts import A_FEW
from bataille.notation.tokens import JOKER_SIGN, Tokens, has_dashes, has_suit_letters, ranks_run_together
from bataille.words.language import message

_LONGEST_WORD = 10
# Of the French suits, only carreau (K) and trèfle (T) spell a rank too.
_FRENCH_CARD = re.compile(f"(?i)(10|[1-9vdra])[kt]|{JOKER_SIGN}")
_FRENCH_SUIT = re.compile(f"(?i)(10|[1-9vdrajqkt])[kt]|{JOKER_SIGN}")
_COURT_LETTERS = {JACK: "notation.jack_letter", QUEEN: "notation.queen_letter", KING: "notation.king_letter"}


def doubts_about_runs(tokens: Tokens, hands: list[Hand], jk_is_told: bool) -> Iterator[str]:
    """`hands` is what the tokens were read as. Most deals have a token a card or a hand, and cost nothing."""
    mixed = [words for words, hand in zip(tokens, hands, strict=True) if 1 < len(words) < len(hand)]
    if not mixed or has_suit_letters(every_token := [token for hand in tokens for token in hand]):
        return
    french = _FRENCH_SUIT if all(map(_FRENCH_SUIT.fullmatch, every_token)) else _FRENCH_CARD
    if suited := next((hand for hand in mixed if all(map(french.fullmatch, hand))), None):
        yield _how_read("notation.french_suit", next(filter(ranks_run_together, suited)))
        return
    dashes = has_dashes(tokens)
    odd = dict.fromkeys(token for hand in mixed for token in _out_of_place(hand, dashes))
    for token in [token for token in odd if not (jk_is_told and token.upper() == "JK")][:A_FEW]:
        yield _how_read("notation.word_or_cards" if token.isalpha() else "notation.suit_or_cards", token)


def _out_of_place(hand: list[str], dashes: bool) -> Iterator[str]:
    """Runs among cards that mostly stand alone, and anywhere those that are written like a name."""
    runs = list(filter(ranks_run_together, hand))
    alone = len(hand) - len(runs)
    for token in runs:
        # Dashes and suit symbols are in no word, and capitals beside dashes are the published spelling.
        if not token.isalnum() or len(token) > _LONGEST_WORD or (dashes and token.isupper()):
            continue
        is_name = token.isalpha() and token.istitle() and len(token) > 2
        if is_name or len(runs) < alone or (len(runs) == 1 and token.isalpha()):
            yield token


def _how_read(key: str, token: str) -> str:
    cards = [
        message(_COURT_LETTERS[rank]) if rank in _COURT_LETTERS else rank_name(rank)
        for rank in ranks_run_together(token)
    ]
    listed = reduce(lambda others, card: message("notation.card_after", others=others, card=card), cards)
    return message(key, token=repr(token), count=len(cards), cards=listed)
