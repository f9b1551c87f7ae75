"""Read cards from *tokens*, the words of a hand: `K`, `10♠`, `king`, or a *run* of cards such as `--J-Q`."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

from bataille.cards.card import ACE, JOKER, MAX_RANK, PLAIN, RANK_NAMES, Card
from bataille.cards.state import Hand
from bataille.errors import BatailleError
from bataille.games.rules import USUAL_DEMANDS, Rules
from bataille.words.language import message

Tokens = list[list[str]]
"""The words of each hand."""

JOKER_SIGN = "🃏"
_BY_DEMAND = {"0": PLAIN} | {str(demand): rank for rank, demand in USUAL_DEMANDS if rank != JOKER}

_RANKS = RANK_NAMES | {str(rank): rank for rank in range(2, ACE + 1)} | {"1": ACE, "-": PLAIN}
_SUIT_NAMES = {
    "♠": "♠ ♤ s spades pique",
    "♥": "♥ ♡ ❤ h hearts coeur cœur",
    "♦": "♦ ♢ d diamonds carreau",
    "♣": "♣ ♧ c clubs trèfle trefle",
}
_SUITS = {name: suit for suit, names in _SUIT_NAMES.items() for name in names.split()} | {"": ""}
_SYMBOL = "[♠♤♥♡❤♦♢♣♧]"
_WORD = "|".join(sorted((name for name in _RANKS if len(name) > 1 and name.isalpha()), key=len, reverse=True))
_RANK = f"{_WORD}|1[0-4]|[1-9tjvqdkra]"

_SUITED_CARD = re.compile(rf"({_RANK})({_SYMBOL}|[shdc])")
_WORD_CARD = re.compile(rf"({_WORD}|1[1-4])({_SYMBOL}?)")
_RUN_CARD = re.compile(rf"(10|[1-9tjvqdkra]|-(?!{_SYMBOL}))({_SYMBOL}?)")
_SUIT_FIRST = re.compile(rf"(?i)({_SYMBOL}\s?|[shdc])((?:{_WORD})\b|1[0-4]|[1-9tjvqdkra])")
_SUIT_IN_WORDS = re.compile(rf"(?i)\s(?:of|de)\s+({'|'.join(name for name in _SUITS if len(name) > 1)})\b")
_SPACE_BEFORE_SUIT = re.compile(rf"(?<=\w)\s+(?={_SYMBOL}(?!\w))")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_TOKEN = re.compile(r"""\+|[^\s+,;()\[\]{}"'`‘’“”«»]+""")
_JOKER_NAMES = re.compile(rf"joker|{JOKER_SIGN}", re.IGNORECASE)
_DIGITS = re.compile("[0-9]+")
_DEMAND_DIGITS = re.compile("[0-4]+")
_LAST_OF_A_LIST = re.compile(r"(?i), ?(?:and|et) |(?<=\w) (?:and|et)(?= \w+\W*$)")
_POINT_ZERO = re.compile(r"(?<=[0-9])\.0+(?![\w.])")
_EXPONENT = re.compile(r"(?<![\w.])[0-9]\.[0-9]+[eE]\+0[0-2](?![\w.])")
_FULL_STOP = re.compile(r"(?<=[^\s.,;+\[({\"'])\.\s*$")
_COURTS_AND_DOTS = re.compile(r"(?i)\s*\+?[jvqdkra.]*\s*")
_COURTS = frozenset("jvqdkra")
_PLAIN_SIGN = re.compile(r"[^\W1-9t]|[.~?·•]")
_ARTICLE = r"\b(?:an?|une?)[^\S\n]+"
_CARD_AFTER_ARTICLE = re.compile(rf"(?i)(?:\b(?:and|et)\s+)?{_ARTICLE}((?:{_WORD})\b{_SYMBOL}?|{JOKER_SIGN})")
_PART_OF_A_CARD = re.compile(rf"[-\w{JOKER_SIGN}]")
_BESIDE_CARDS = re.compile(r"(?i)[+.]|an|une?|and|et")
_STARTS_WITH_ARTICLE = re.compile(rf"(?i)\W*{_ARTICLE}")


class BadToken(BatailleError):
    def __init__(self, token: str, key: str, **values: object) -> None:
        shown = repr(token if len(token) <= 60 else token[:57] + "...")
        super().__init__(message(f"notation.{key}", token=shown, **values))
        self.token, self.key = token, key

    def with_hint(self, hint: str) -> Self:
        self.args = (message("notation.with_hint", cause=self.message, hint=hint),)
        return self


def visible(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def tokens_of(text: str) -> list[str]:
    """The words of a text, with each suit joined to its rank, each joker set apart, and no articles."""
    text = _JOKER_NAMES.sub(f" {JOKER_SIGN} ", visible(text))
    # A `*` is a joker only in a text with dashes. Elsewhere it is more likely a bullet or a footnote.
    text = text.replace("*", f" {JOKER_SIGN} ") if "-" in text else text
    text = _SUIT_IN_WORDS.sub(lambda said: _SUITS.get(said[1].lower(), said[0]), text)
    text = text if text.isascii() else _SPACE_BEFORE_SUIT.sub("", text)
    # "A" is an article in `a king, a queen`, where every card has one. In `A king queen` it is an ace.
    if _STARTS_WITH_ARTICLE.match(text) and not _PART_OF_A_CARD.search(_CARD_AFTER_ARTICLE.sub("", text)):
        text = _CARD_AFTER_ARTICLE.sub(r"\1", text)
    return _TOKEN.findall(text)


def without_exponents(text: str) -> str:
    """Rewrite `1.300000000000000000e+01`, as NumPy saves it, to `13`."""
    return _EXPONENT.sub(lambda found: f"{float(found[0])!r}".removesuffix(".0"), text)


def without_full_stops(hands: list[str]) -> list[str]:
    """Drop a full stop after a hand's last card. In `KQ./J.` the stops stay: they may be plain cards."""
    if all(map(_COURTS_AND_DOTS.fullmatch, hands)):
        return hands
    return [_FULL_STOP.sub("", hand) for hand in hands]


def respelled(hands: list[str]) -> list[str]:
    """Rewrite hands in the usual spelling: with no "and" in a list, 3 for 3.0, and each suit last."""
    hands = [without_exponents(" ".join(visible(hand).split())) for hand in hands]
    hands = [_LAST_OF_A_LIST.sub(" ", _POINT_ZERO.sub("", hand)) for hand in hands]
    if any("-" in hand for hand in hands):  # In `J*/Q-`, the dash that makes `*` a joker is in another hand.
        hands = [hand.replace("*", JOKER_SIGN) for hand in hands]
    others = tokens_of(_SUIT_FIRST.sub(" ", " , ".join(hands)))
    if {token.upper() for token in others} <= {JOKER_SIGN, "JK", "+", "."}:
        return [_SUIT_FIRST.sub(lambda card: f" {card[2]}{card[1]} ", hand) for hand in hands]
    return hands


def plain_signs(hands: Sequence[str]) -> str:
    """The characters that may stand for plain cards among court cards: "x" for `xxJxQ`. "" if none may."""
    tokens = [token for hand in hands for token in tokens_of(hand) if token != "+"]
    text = "".join(token for token in tokens if token not in (".", JOKER_SIGN)).lower()
    signs = "".join(sign for sign in dict.fromkeys(text) if sign not in _COURTS)
    # A dot may also be an empty hand, or a full stop.
    dots_unclear = "." in signs and ("." in tokens or not any("." in token[:-1] for token in tokens))
    if _COURTS.isdisjoint(text) or dots_unclear or not all(map(_PLAIN_SIGN.fullmatch, signs)):
        return ""
    return signs


def with_dashes(hands: Sequence[str], sign: str) -> list[str]:
    return [" ".join(tokens_of(hand)).lower().replace(sign, "-").upper() for hand in hands]


def cards_in(text: str) -> int:
    """Roughly how many cards a text holds, before the rules are known: 0 if it is not cards."""
    count = 0
    for token in tokens_of(text):
        try:
            if re.fullmatch(f"0|[1-9][0-9]{{0,2}}|{JOKER_SIGN}", token):
                count += 1
            else:
                count += len(token if token.isdigit() else _spelled(_SUITED_CARD, token) or _unsuited(token))
        except BadToken:
            return 0
    return count


def cards_in_any_spelling(text: str) -> int:
    if count := cards_in(text) or cards_in(respelled([text])[0]):
        return count
    # Try a sign for plain cards, as in `xxJxQ`. It must occur three times, or `road` would be cards.
    signs = plain_signs([text, "J"])
    is_run = len(signs) == 1 and text.lower().count(signs) > 2
    return cards_in(with_dashes([text], signs)[0]) if is_run else 0


def refuse_stray_token(hands: list[str], blamed: str) -> None:
    """Find the mistyped token if the `blamed` one is a card: in `♠8 ♣B`, raise for `♣B` and not `♠8`."""
    if cards_in_any_spelling(blamed) or _BESIDE_CARDS.fullmatch(blamed) or blamed in _SUITS:
        for token in tokens_of(re.sub(rf"(?<!\w)({_SYMBOL}) ", r"\1", " , ".join(hands))):
            if not (cards_in_any_spelling(token) or _BESIDE_CARDS.fullmatch(token)):
                _unsuited(token)


def has_suit_letters(tokens: list[str]) -> bool:
    """Whether these are all cards with a suit after the rank, and some of the suits are letters."""
    cards = [_spelled(_SUITED_CARD, token) for token in tokens if token != JOKER_SIGN]
    return all(cards) and any(suit.isalpha() for run in cards for _, suit in run)


def ranks_run_together(token: str) -> list[int]:
    """The ranks of a run such as `KQ4`, with no letter read as a suit. Empty for any other token."""
    run = [] if _WORD_CARD.fullmatch(token.lower()) else _spelled(_RUN_CARD, token)
    return [_RANKS[rank] for rank, _ in run] if len(run) > 1 else []


def read_faces(tokens: Tokens, rules: Rules, spaced: bool = True, ranks: bool = False) -> list[Hand]:
    """The cards as they are printed. The rules say how bare digits and dashes read.

    `spaced` is whether the text had any space, and `ranks` whether each number is known to be one card.
    """
    every_token = [token for hand in tokens for token in hand]
    # With custom --demands, numbers may be court cards, so `- 7 -` is read as numbers too.
    either_way = (JOKER_SIGN,) if rules.usual_demands else (JOKER_SIGN, "-")
    if all(token in either_way or _DIGITS.fullmatch(token) for token in set(every_token)):
        hands = _read_numbers(tokens, every_token, rules, spaced, ranks)
    else:
        hands = _read_letters(tokens, [token for token in every_token if token != JOKER_SIGN])
    if has_dashes(tokens):
        if not rules.plain_alike:
            raise BatailleError(message("notation.dash_needs_beggar"))
        _refuse_digits_among_dashes(every_token, rules)
    return hands


def has_dashes(tokens: Tokens) -> bool:
    return "-" in "".join(map("".join, tokens))


def may_be_demands(tokens: Tokens, rules: Rules) -> bool:
    return rules.plain_alike and bool(_DEMAND_DIGITS.fullmatch("".join(map("".join, tokens))))


def _refuse_digits_among_dashes(tokens: list[str], rules: Rules) -> None:
    """Refuse unclear digits: the 2 of `--2-` may be a rank or a demand, and `K-4-7` may be just K 4 7."""
    unclear = "[02-9]" if any(map(str.isalpha, "".join(tokens))) else "[0-9]"
    for token in tokens:
        # A rank that --demands names is a court card like J or Q.
        others = re.sub("10|[2-9]", lambda rank: "" if int(rank[0]) in rules.demand_of else rank[0], token)
        if "-" in token and re.search(unclear, others):
            raise BadToken(token, "dashes_and_digits")
        if token.isdecimal() and (number := int(token[:9])) > ACE and number not in rules.demand_of:
            raise BadToken(token, "number_among_dashes")


def _read_numbers(tokens: Tokens, words: list[str], rules: Rules, spaced: bool, ranks: bool) -> list[Hand]:
    runs = not ranks and all(len(hand) <= 1 for hand in tokens)
    longer = [token for token in words if len(token) > 1]
    if may_be_demands(tokens, rules):
        listed = "0" in words and not longer
        if (runs or listed) and rules.usual_demands:
            return [tuple(_BY_DEMAND[digit] for digit in "".join(hand)) for hand in tokens]
        unclear = words if listed else longer if runs else []
        if any(token != "0" and int(token[:4]) not in rules.demand_of for token in unclear):
            raise BatailleError(message("notation.demand_digits"))
        if run := next((token for token in longer if token.startswith("0")), None):
            raise BadToken(run, "spaced_demands")
    if runs and longer and not spaced:
        raise BadToken(longer[0], "run" if rules.plain_alike else "run_or_demands")
    for token in longer:
        if len(token) > len(str(MAX_RANK)):
            raise BadToken(token, "high_rank", most=MAX_RANK)
    rank_of = {token: int({JOKER_SIGN: JOKER, "-": PLAIN}.get(token, token)) for token in set(words)}
    return [tuple(map(rank_of.__getitem__, hand)) for hand in tokens]


def _read_letters(tokens: Tokens, every_token: list[str]) -> list[Hand]:
    spelled = {token: _spelled(_SUITED_CARD, token) for token in dict.fromkeys(every_token)}
    if not all(spelled.values()):
        # Read no letter as a suit. Try tokens such as `Z` before those such as `Ks`, so an error names `Z`.
        unsuited_first = sorted(spelled, key=lambda token: bool(spelled[token]))
        spelled = {token: _unsuited(token) for token in unsuited_first}
        run_together = any(len(cards) > 1 and not token.isdigit() for token, cards in spelled.items())
        for token in filter(str.isdigit, spelled):
            if len(spelled[token]) > 1 and not run_together:
                raise BadToken(token, "beside_letters")
            if run_together and token in ("11", "12", "13", "14"):
                raise BadToken(token, "one_or_two")
    cards = {token: [_card(*card) for card in found] for token, found in spelled.items()}
    cards[JOKER_SIGN] = [JOKER]
    return [tuple(card for token in hand for card in cards[token]) for hand in tokens]


@lru_cache(maxsize=256)
def _spelled(card: re.Pattern[str], token: str) -> list[tuple[str, str]]:
    """Cut a token into (rank, suit) pairs by the pattern `card`. Empty unless they cover the whole token."""
    found = card.findall(token.lower())
    return found if sum(len(rank) + len(suit) for rank, suit in found) == len(token) else []


@lru_cache(maxsize=256)
def _unsuited(token: str) -> list[tuple[str, str]]:
    """The (rank, suit) names of a token when no letter is a suit. A refusal names the likely slip."""
    if word := _WORD_CARD.fullmatch(token.lower()):
        return [(word[1], word[2])]
    if run := _spelled(_RUN_CARD, token):
        return run
    if long_dash := re.search("[‐-―−]", token):
        raise BadToken(token, "long_dash", dash=long_dash[0])
    for name in token.lower(), token.lower() + "s", token.lower().removesuffix("s"):
        if len(name) > 2 and name in _SUITS:
            of = "of" if name.endswith("s") else "de"
            raise BadToken(token, "suit_alone", words=f"7 {of} {name}", symbol=f"7{_SUITS[name]}")
    slips = {"formula": "#[A-Z].*", "label": ".*:", "suit_first": f"(?i)({_SYMBOL}({_RANK}))+"}
    cause = "suit_letter" if _spelled(_SUITED_CARD, token) else "no_card"
    raise BadToken(token, next((slip for slip in slips if re.fullmatch(slips[slip], token)), cause))


def _card(rank: str, suit: str) -> int:
    return Card(_RANKS[rank], _SUITS[suit]) if suit else _RANKS[rank]
