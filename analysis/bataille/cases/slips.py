"""Check a typed deal against a deck for *slips*: mistyped cards. One changes the outcome half of the time."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache, reduce

from bataille.cards.card import JOKER, PLAIN, Card, face_of, rank_name
from bataille.cards.deck import DOUBLE_DECK, FULL_DECK, ITALIAN_DECK, JOKERED_DECK, SHORT_DECK, deck_of
from bataille.cards.state import Hand, State
from bataille.errors import BatailleError
from bataille.formats.options import make_rules
from bataille.games.rules import Rules
from bataille.notation.reading import A_FEW
from bataille.notation.spelling import is_numeric, write_card, write_deal
from bataille.words.language import message

_STANDARD_DECKS = FULL_DECK, SHORT_DECK, DOUBLE_DECK
_NUMBERED_DECKS = deck_of("13x4", range(1, 14), 4), deck_of("8x4", range(1, 9), 4)
_SUITS = 4


def fit_deal(deal: State, rules: Rules, aside: Hand = ()) -> tuple[Rules, tuple[str, ...]]:
    """The rules with the deal's number of players, and any warnings. Refuses a deal that breaks them."""
    cards = deal.cards + aside
    rules, warnings = _fit(tuple(sorted(cards)), deal.sizes, rules, rules.deck and rules.deck.name)
    if Card in map(type, cards):
        _check_suits(cards, rules)
    return rules, warnings


@lru_cache(maxsize=256)
def _fit(
    cards: Hand, sizes: tuple[int, ...], rules: Rules, _deck: str | None
) -> tuple[Rules, tuple[str, ...]]:
    """Cached, since the deals of a long file mostly hold the same cards. Equal decks may differ in name."""
    if rules.players not in (None, len(sizes)):
        raise BatailleError(message("notation.other_players", hands=len(sizes), players=rules.players))
    if rules.hands and rules.hands != sizes:
        found, said = (",".join(map(str, each)) for each in (sizes, rules.hands))
        raise BatailleError(message("notation.other_sizes", sizes=found, said=said))
    rules = make_rules(rules, {"players": len(sizes)})
    rules.check(cards + rules.deck_in_use.cards)
    if rules.deck:
        if slips := _slips(cards, rules):
            told = _in_words(cards, slips, rules)
            raise BatailleError(message("notation.other_deck", deck=rules.deck.name, slips=told))
        return rules, ()
    nearest = _slips_from_nearest_deck(cards, rules)
    if 0 < _how_many(nearest) <= A_FEW:
        return rules, (_in_words(cards, nearest, rules),)
    if nearest and rules.jokers not in (0, jokers := cards.count(JOKER)):
        return rules, (message("notation.jokers", found=jokers, said=rules.jokers),)
    lacking = [(name, rank_name(rank)) for rank, name in rules.ranks_named.items() if rank not in cards]
    return rules, tuple(message("notation.lacking", name=name, rank=rank) for name, rank in lacking)


def has_whole_deck(deal: State, rules: Rules) -> bool:
    """Whether the deal holds the rules' deck, but for the cards that dealing sets aside."""
    return not _slips(deal.cards, rules)


def is_one_deck(cards: Hand, rules: Rules) -> bool:
    """Whether these are all the cards of the rules' own deck or, if they state none, of a standard one."""
    return tuple(sorted(cards)) in _whole_decks(rules, rules.jokers or cards.count(JOKER))


@lru_cache(maxsize=64)
def _whole_decks(rules: Rules, jokers: int) -> set[Hand]:
    if rules.deck:
        return {rules.dealing.cards}
    decks = *_STANDARD_DECKS, *_NUMBERED_DECKS[: 1 if rules.has_leader else 2], rules.usual_deck
    italian = [ITALIAN_DECK] if rules.plain_alike else []
    return {replace(rules, deck=deck, jokers=jokers).dealing.cards for deck in (*decks, *italian)}


def are_one_deck(one: State, other: State, rules: Rules) -> bool:
    """Whether two deals make a deck between them, and do not just hold a deck each, or the same cards."""
    halves = one.cards, other.cards
    if rules.deck or sorted(halves[0]) == sorted(halves[1]) or not is_one_deck(sum(halves, ()), rules):
        return False
    return not any(is_one_deck(half, rules) for half in halves)


def cards_off_a_deck(deal: State, rules: Rules) -> int:
    """How far a deal is from the stated deck or a standard one, but for the cards that dealing sets aside."""
    return _how_many((_slips if rules.deck else _slips_from_nearest_deck)(tuple(sorted(deal.cards)), rules))


def is_standard_deck(deal: State, rules: Rules) -> bool:
    """Whether a deal holds a deck that people play with, or ranks 1 to R, each as often."""
    return "x" in deck_name(deal, rules) or not _slips_from_nearest_deck(deal.cards, rules)


def deck_name(deal: State, rules: Rules) -> str:
    """What `--deck` calls exactly the deal's cards."""
    cards, top = tuple(sorted(deal.cards)), max(card % JOKER for card in deal.cards)
    grid = deck_of(f"{top}x{cards.count(top)}", range(1, top + 1), cards.count(top))
    for deck in (*_STANDARD_DECKS, JOKERED_DECK, grid):
        if replace(rules, deck=deck).dealing.cards == cards:
            return deck.name
    # The jokers of --jokers are no part of the name.
    return write_deal(State((tuple(map(int, cards[: len(cards) - rules.jokers])),)), rules)


@lru_cache(maxsize=256)
def _slips_from_nearest_deck(cards: Hand, rules: Rules) -> dict[int, int]:
    decks = [*_STANDARD_DECKS, *([ITALIAN_DECK] if rules.plain_alike else _NUMBERED_DECKS)]
    jokers = rules.jokers or cards.count(JOKER)
    return min((_slips(cards, replace(rules, deck=deck, jokers=jokers)) for deck in decks), key=_how_many)


def _slips(cards: Hand, rules: Rules) -> dict[int, int]:
    """For each rank that is off, how many too many the deal has: negative if they are missing."""
    dealing = rules.dealing
    surplus = Counter(map(int, cards))
    surplus.subtract(map(int, dealing.cards))
    if max(surplus.values()) <= 0 and -surplus.total() in (0, dealing.aside):
        return {}
    return {rank: extra for rank, extra in sorted(surplus.items()) if extra}


def _how_many(slips: dict[int, int]) -> int:
    return sum(map(abs, slips.values()))


def _in_words(cards: Hand, slips: dict[int, int], rules: Rules) -> str:
    numeric = not rules.plain_alike and is_numeric(cards)
    told = []
    for rank, extra in slips.items():
        name = write_card(rank, numeric)
        one = message("notation.an_rank" if name in ("A", "8", "11", "18") else "notation.a_rank", rank=name)
        if rules.plain_alike and rank == PLAIN:
            name, one = message("notation.plain_card"), message("notation.a_plain_card")
        key, card = ("notation.", one) if abs(extra) == 1 else ("notation.many_", name)
        told.append(message(key + ("extra" if extra > 0 else "missing"), card=card, copies=abs(extra)))
    if len(told) > 2 * A_FEW:
        told[2 * A_FEW :] = [message("notation.more_slips", ranks=len(told) - 2 * A_FEW)]
    listed = reduce(lambda others, slip: message("notation.slip_after", others=others, slip=slip), told)
    return message("notation.slips", cards=len(cards), slips=listed)


def _check_suits(cards: Hand, rules: Rules) -> None:
    deck = rules.deck_in_use.cards
    suited = Counter((face_of(card), card.suit) for card in cards if isinstance(card, Card) and card.suit)
    for (face, suit), times in suited.items():
        allowed = max(-(-deck.count(face) // _SUITS), 1)
        if times > allowed:
            card = write_card(face) + suit
            raise BatailleError(message("notation.card_twice", card=card, times=times, allowed=allowed))
