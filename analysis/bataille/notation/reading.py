"""Reading a deal as people write it."""

import re
import unicodedata
from collections.abc import Sequence

from bataille.cards.card import ACE, JACK, JOKER, KING, MAX_RANK, PLAIN, QUEEN, RANK_NAMES, Card
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS, Hand, State
from bataille.errors import BatailleError
from bataille.games.rules import USUAL_DEMANDS, Rules
from bataille.words.language import message

MAX_LINE = 64 * 1024
LABEL = re.compile(r"\b(?:player|joueur|joueuse)\s*([0-9]{1,4})\s*:", re.IGNORECASE)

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

_SUITED_CARD = re.compile(rf"({_WORD}|1[0-4]|[1-9tjvqdkra])({_SYMBOL}|[shdc])")
_WORD_CARD = re.compile(rf"({_WORD}|1[1-4])({_SYMBOL}?)")
_RUN_CARD = re.compile(rf"(10|[1-9tjvqdkra]|-(?!{_SYMBOL}))({_SYMBOL}?)")
_SUIT_IN_WORDS = re.compile(
    rf"\s(?:of|de)\s+({'|'.join(name for name in _SUITS if len(name) > 1)})\b", re.IGNORECASE
)
_SPACE_BEFORE_SUIT = re.compile(rf"(?<=\w)\s+(?={_SYMBOL}(?!\w))")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")
_TOKEN = re.compile(r"""\+|[^\s+,;()\[\]{}"'`‘’“”«»]+""")
_NUMBERING = re.compile(r"\s*([(\[]?[0-9]+[)\]])\s*[^\s/|]")
_JOKER = "🃏"
_JOKER_NAMES = re.compile(rf"joker|{_JOKER}", re.IGNORECASE)
_DIGITS = re.compile("[0-9]+")
_DEMAND_DIGITS = re.compile("[0-4]+")
_BY_DEMAND = {"0": PLAIN} | {str(demand): rank for rank, demand in USUAL_DEMANDS if rank != JOKER}
_PUBLISHED = re.compile(r"[-JQKA]+(?:/[-JQKA]+)+")
_PUBLISHED_RANKS = bytes.maketrans(b"-JQKA", bytes([PLAIN, JACK, QUEEN, KING, ACE]))


class BadToken(BatailleError):
    def __init__(self, token: str, key: str, **values: object) -> None:
        super().__init__(message(f"notation.{key}", token=_quoted(token), **values))
        self.token = token


def read_deal(written: str | Sequence[str], rules: Rules) -> State:
    """Read one text, or one for each hand. The rules' family says how bare digits and dashes read."""
    text = written if isinstance(written, str) else join_hands(written)
    if len(text) > MAX_LINE:
        raise BatailleError(message("notation.too_long", size=MAX_LINE // 1024, cards=MAX_CARDS))
    if rules.plain_alike and rules.usual_demands and _PUBLISHED.fullmatch(text):
        # Files hold millions of deals in this spelling, so it skips the tokens.
        return _within_limits(State(tuple(map(tuple, text.encode().translate(_PUBLISHED_RANKS).split(b"/")))))

    text = _tidied(text)
    if numbering := _NUMBERING.match(text):
        raise BadToken(numbering[1], "numbering")
    tokens = [_TOKEN.findall(hand) for hand in _split_hands(text)]
    marked = [seat for seat, hand in enumerate(tokens) if hand[:1] == ["+"]]
    tokens = [_without_marks(seat, hand) for seat, hand in enumerate(tokens)]
    spaced = bool(re.search(r"\s", text.strip()))
    deal = _within_limits(State(_read_hands(tokens, rules, spaced)))
    return deal._replace(leader=_leader(deal, marked, rules))


def read_cards(text: str, rules: Rules) -> Hand:
    """Read one run of cards, such as a deck written out."""
    return _read_hands([_TOKEN.findall(_tidied(text))], rules, spaced=False)[0]


def join_hands(parts: Sequence[str]) -> str:
    """Parts are hands, unless they bring their own separators: a deal that a shell split at its spaces."""
    text = " ".join(parts)
    return text if "/" in text or "|" in text or LABEL.search(text) else "/".join(parts)


def cards_in(cell: str) -> int:
    """Roughly how many cards a table's cell holds, before the rules are known: 0 if it is not cards."""
    count = 0
    for token in _TOKEN.findall(_tidied(cell)):
        try:
            is_rank = re.fullmatch(f"0|[1-9][0-9]{{0,2}}|{_JOKER}", token)
            count += (
                1
                if is_rank
                else len(token if token.isdigit() else _spelled(_SUITED_CARD, token) or _unsuited(token))
            )
        except BadToken:
            return 0
    return count


def _tidied(text: str) -> str:
    """Drop what cannot be seen, join each suit to its rank, and set each joker apart."""
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    text = _JOKER_NAMES.sub(f" {_JOKER} ", text)
    # Elsewhere a star is more likely to be a bullet or a footnote.
    text = text.replace("*", f" {_JOKER} ") if "-" in text else text
    text = _SUIT_IN_WORDS.sub(lambda said: _SUITS.get(said[1].lower(), said[0]), text)
    return _SPACE_BEFORE_SUIT.sub("", text)


def _split_hands(text: str) -> list[str]:
    before, *labelled = LABEL.split(text)
    if not labelled:
        return re.split("[/|]", text)
    if _TOKEN.search(before):
        raise BadToken(before.strip(), "before_label")
    seats = [int(seat) for seat in labelled[::2]]
    if sorted(seats) != list(range(1, len(seats) + 1)):
        raise BatailleError(message("notation.seats", seats=seats))
    return [hand.strip().rstrip("/|") for _, hand in sorted(zip(seats, labelled[1::2], strict=True))]


def _without_marks(seat: int, tokens: list[str]) -> list[str]:
    cards = tokens[1:] if tokens[:1] == ["+"] else tokens
    if not cards:
        raise BatailleError(message("notation.blank_hand", seat=seat + 1))
    return [] if cards == ["."] else cards


def _within_limits(deal: State) -> State:
    seats, cards = len(deal.hands), sum(deal.sizes)
    if seats < 2:
        raise BatailleError(message("notation.one_hand"))
    if seats > MAX_PLAYERS:
        raise BatailleError(message("notation.many_hands", hands=seats, most=MAX_PLAYERS))
    if not 0 < cards <= MAX_CARDS:
        raise BatailleError(message("notation.size", cards=cards, most=MAX_CARDS))
    return deal


def _leader(deal: State, marked: list[int], rules: Rules) -> int:
    if not rules.has_leader:
        if marked:
            raise BatailleError(message("notation.no_leader"))
        return 0
    if len(marked) > 1:
        raise BatailleError(message("notation.many_leaders"))
    if marked and not deal.hands[marked[0]]:
        raise BatailleError(message("notation.empty_leader", seat=marked[0] + 1))
    return (marked or deal.holders)[0]


def _read_hands(tokens: list[list[str]], rules: Rules, spaced: bool) -> tuple[Hand, ...]:
    every_token = [token for hand in tokens for token in hand]
    if _in_numbers(every_token, rules):
        hands = _read_numbers(tokens, rules, spaced)
    else:
        hands = _read_letters(tokens, [token for token in every_token if token != _JOKER])
    dashes = any("-" in token for token in every_token)
    if dashes and not rules.plain_alike:
        raise BatailleError(message("notation.dash_needs_beggar"))
    if dashes:
        _refuse_digits_among_dashes(every_token, rules)
    courts = any(card in rules.demand_of for hand in hands for card in hand)
    if rules.demand_of and every_token and not dashes and not courts:
        raise BatailleError(message("notation.no_court" if rules.usual_demands else "notation.no_demander"))
    return tuple(map(rules.seen, hands))


def _in_numbers(tokens: list[str], rules: Rules) -> bool:
    """Jokers fit either way of writing. So do lone dashes, where the court cards may be any numbers."""
    either_way = (_JOKER,) if rules.usual_demands else (_JOKER, "-")
    return all(token in either_way or _DIGITS.fullmatch(token) for token in tokens)


def _refuse_digits_among_dashes(tokens: list[str], rules: Rules) -> None:
    """`--2-` may mean a demand and `K-4-7` three cards. Only beside letters is `1` surely an ace."""
    unclear = "[02-9]" if any(map(str.isalpha, "".join(tokens))) else "[0-9]"
    for token in tokens:
        # A rank that --demands names is a court card like J or Q.
        others = re.sub("10|[2-9]", lambda rank: "" if int(rank[0]) in rules.demand_of else rank[0], token)
        if "-" in token and re.search(unclear, others):
            raise BadToken(token, "dashes_and_digits")


def _read_numbers(tokens: list[list[str]], rules: Rules, spaced: bool) -> list[Hand]:
    runs = ["".join(hand) for hand in tokens]
    may_be_demands = rules.plain_alike and _DEMAND_DIGITS.fullmatch("".join(runs))
    if all(len(hand) <= 1 for hand in tokens):
        if may_be_demands and rules.usual_demands:
            return [tuple(_BY_DEMAND[digit] for digit in run) for run in runs]
        if may_be_demands and any(len(run) > 1 and int(run[:4]) not in rules.demand_of for run in runs):
            raise BatailleError(message("notation.demand_digits"))
        if not spaced and (run := next((run for run in runs if len(run) > 1), None)):
            raise BadToken(run, "run" if rules.plain_alike else "run_or_demands")
    for token in (token for hand in tokens for token in hand):
        if may_be_demands and token.startswith("0") and token != "0":
            raise BadToken(token, "spaced_demands")
        if len(token) > len(str(MAX_RANK)):
            raise BadToken(token, "high_rank", most=MAX_RANK)
    return [tuple(int({_JOKER: JOKER, "-": PLAIN}.get(token, token)) for token in hand) for hand in tokens]


def _read_letters(tokens: list[list[str]], every_token: list[str]) -> list[Hand]:
    spelled = {token: _spelled(_SUITED_CARD, token) for token in every_token}
    if not all(spelled.values()):
        # A token that is no card in either reading is the one to blame, so those are read first.
        spelled = {
            token: _unsuited(token) for token in sorted(spelled, key=lambda token: bool(spelled[token]))
        }
        run_together = any(len(cards) > 1 and not token.isdigit() for token, cards in spelled.items())
        for token in filter(str.isdigit, spelled):
            if len(spelled[token]) > 1 and not run_together:
                raise BadToken(token, "beside_letters")
            if run_together and token in ("11", "12", "13", "14"):
                raise BadToken(token, "one_or_two")
    cards = {token: [_card(*card) for card in found] for token, found in spelled.items()}
    cards[_JOKER] = [JOKER]
    return [tuple(card for token in hand for card in cards[token]) for hand in tokens]


def _spelled(card: re.Pattern[str], token: str) -> list[tuple[str, str]]:
    """The (rank, suit) names that make up a whole token, or none."""
    found = card.findall(token.lower())
    return found if sum(len(rank) + len(suit) for rank, suit in found) == len(token) else []


def _unsuited(token: str) -> list[tuple[str, str]]:
    """A token of a deal in which no letter is a suit."""
    if word := _WORD_CARD.fullmatch(token.lower()):
        return [(word[1], word[2])]
    if run := _spelled(_RUN_CARD, token):
        return run
    if long_dash := re.search("[‐-―−]", token):
        raise BadToken(token, "long_dash", dash=long_dash[0])
    slips = {"formula": "#[A-Z].*", "label": ".*:", "suit_first": f"{_SYMBOL}.*"}
    cause = "suit_letter" if _spelled(_SUITED_CARD, token) else "no_card"
    raise BadToken(token, next((slip for slip in slips if re.fullmatch(slips[slip], token)), cause))


def _card(rank: str, suit: str) -> int:
    return Card(_RANKS[rank], _SUITS[suit]) if suit else _RANKS[rank]


def _quoted(token: str) -> str:
    return repr(token if len(token) <= 60 else token[:57] + "...")
