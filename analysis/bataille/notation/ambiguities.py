"""What could be read in two ways. Each is settled by the rules, or comes with a warning."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN, rank_name
from bataille.cards.deck import ITALIAN_DECK
from bataille.cards.state import Hand
from bataille.games.rules import Rules
from bataille.notation.tokens import (
    JOKER_SIGN,
    Tokens,
    cards_in,
    has_dashes,
    has_suit_letters,
    may_be_demands,
    ranks_run_together,
)
from bataille.words.language import message

A_FEW = 3
"""A deal within this many cards of a deck is taken for that deck, mistyped."""
_ITALIAN_PACKS = [Counter([*range(1, 8), *figures] * 4) for figures in ((8, 9, 10), (JACK, QUEEN, KING))]
_ITALIAN_COURTS = {1: JACK, ACE: JACK, 2: QUEEN, 3: KING}
_ONE_TO_THIRTEEN = Counter([*range(1, ACE)] * 4)
_ZERO_TO_TWELVE = Counter([*range(KING)] * 4)
_FEWEST_IDS = 32 - A_FEW
ABOUT_NUMBERING = (
    *("notation.one_is_lowest", "notation.one_demands_nothing"),
    *("notation.zero_to_twelve", "notation.card_ids"),
)
"""The warnings about how a whole pack is numbered, which hold for every deal of it."""
_LONGEST_WORD = 10
# Of the French suits, only carreau (K) and trèfle (T) spell a rank too.
_FRENCH_CARD = re.compile(f"(?i)(10|[1-9vdra])[kt]|{JOKER_SIGN}")
_FRENCH_SUIT = re.compile(f"(?i)(10|[1-9vdrajqkt])[kt]|{JOKER_SIGN}")
_COURT_LETTERS = {JACK: "notation.jack_letter", QUEEN: "notation.queen_letter", KING: "notation.king_letter"}


def jokers_written_jk(tokens: Tokens, rules: Rules) -> tuple[Tokens, list[str]]:
    """`JK` among cards that each stand alone is a joker, if the rules have jokers."""
    if " JK " not in f" {' '.join(map(' '.join, tokens))} ".upper() or has_dashes(tokens):
        return tokens, []
    as_jokers = [[JOKER_SIGN if token.upper() == "JK" else token for token in hand] for hand in tokens]
    read = [
        jokers if len(hand) > 1 and all(cards_in(token) <= 1 for token in jokers) else hand
        for hand, jokers in zip(tokens, as_jokers, strict=True)
    ]
    if read == tokens or JOKER in rules.deck_in_use.cards:
        return read, []
    return tokens, [message("notation.jk", jokers=sum(hand.count(JOKER_SIGN) for hand in read))]


def italian_pack(hands: list[Hand], rules: Rules) -> tuple[list[Hand], list[str]]:
    """Where the deck is that of Camicia, its real cards become the court cards that demand as much."""
    if not (rules.plain_alike and rules.usual_demands) or rules.deck_in_use.cards != ITALIAN_DECK.cards:
        return hands, []
    faces = [1 if card == ACE else int(card) for hand in hands for card in hand]
    if (off := min(_cards_off(faces, pack) for pack in _ITALIAN_PACKS)) > A_FEW:
        return hands, []
    if off and any(card in rules.demand_of for hand in hands for card in hand):
        return hands, [message("notation.nearly_italian_as_french", cards=off)]
    read = [tuple(_ITALIAN_COURTS.get(card, PLAIN) for card in hand) for hand in hands]
    return read, [message("notation.nearly_italian", cards=off)] if off else []


def start_with_their_sizes(tokens: Tokens) -> bool:
    return len(tokens) > 1 and all(
        len(hand) > 1
        and hand[0].isdecimal()
        and hand[0] in (str(len(hand) - 1), _cards_run_together(hand[1:]))
        for hand in tokens
    )


def warnings_about_numbering(hands: list[Hand], rules: Rules) -> Iterator[str]:
    """Programs number a pack in many ways, and only 2 to 14 puts the court cards where the rules look."""
    if rules.deck or not any(1 in hand for hand in hands):
        return
    ranks = [card for hand in hands for card in hand if card != JOKER]
    if (fix := _way_to_make_one_an_ace(rules)) and _cards_off(ranks, _ONE_TO_THIRTEEN) <= A_FEW:
        yield message(fix)
    elif rules.usual_demands and _cards_off(ranks, _ZERO_TO_TWELVE) <= A_FEW:
        yield message("notation.zero_to_twelve")
    elif rules.usual_demands and len(set(ranks)) >= max(_FEWEST_IDS, len(ranks) - A_FEW):
        yield message("notation.card_ids")


def warnings_about_digits(tokens: Tokens, rules: Rules) -> Iterator[str]:
    """Warn that `11 / 12` was read as four demands, and not as a jack and a queen."""
    if all(len(hand) == 1 and len(hand[0]) <= 2 for hand in tokens) and may_be_demands(tokens, rules):
        courts = [hand[0] for hand in tokens if JACK <= int(hand[0]) <= ACE]
        if courts and rules.usual_demands:
            yield message("notation.demands_or_courts", token=repr(courts[0]))


def warnings_about_runs(tokens: Tokens, hands: list[Hand], warned_of_jk: bool) -> Iterator[str]:
    """Warn of tokens that were read as several cards, but may be a name, a joker or one suited card."""
    # Most deals have one token for each card or for each hand, and are passed over at once.
    mixed = [words for words, hand in zip(tokens, hands, strict=True) if 1 < len(words) < len(hand)]
    if not mixed or has_suit_letters(every_token := [token for hand in tokens for token in hand]):
        return
    french = _FRENCH_SUIT if all(map(_FRENCH_SUIT.fullmatch, every_token)) else _FRENCH_CARD
    if suited := next((hand for hand in mixed if all(map(french.fullmatch, hand))), None):
        yield _how_read("notation.french_suit", next(filter(ranks_run_together, suited)))
        return
    dashes = has_dashes(tokens)
    odd = dict.fromkeys(token for hand in mixed for token in _out_of_place(hand, dashes))
    for token in [token for token in odd if not (warned_of_jk and token.upper() == "JK")][:A_FEW]:
        yield _how_read("notation.word_or_cards" if token.isalpha() else "notation.suit_or_cards", token)


def _out_of_place(hand: list[str], dashes: bool) -> Iterator[str]:
    """The runs that stand among mostly single cards, and those that are written like a name."""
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


def _way_to_make_one_an_ace(rules: Rules) -> str | None:
    if rules.has_leader:
        return "notation.one_demands_nothing" if ACE in rules.demand_of and 1 not in rules.demand_of else None
    ace_high = rules.strengths[1] < rules.strengths[KING] < rules.strengths[ACE]
    return "notation.one_is_lowest" if ace_high and not rules.numbered else None


def _cards_run_together(tokens: list[str]) -> str:
    return str(cards_in(tokens[0])) if len(tokens) == 1 and not tokens[0].isdecimal() else ""


def _cards_off(cards: Iterable[int], pack: Counter[int]) -> int:
    surplus = Counter(cards)
    surplus.subtract(pack)
    return sum(map(abs, surplus.values()))
