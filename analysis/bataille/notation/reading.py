"""Reading a deal as people write it. What could be read in two ways is settled by the rules, or warned of."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN, rank_name
from bataille.cards.deck import ITALIAN_DECK
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS, Hand, State
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.games.variant import TableRules
from bataille.notation.forms import Split, split_deal
from bataille.notation.layout import Dealt, Top, deal_out, without_sizes
from bataille.notation.names import PLAYER_LABEL, names_found, one_line
from bataille.notation.tokens import (
    JOKER_SIGN,
    BadToken,
    Tokens,
    cards_in,
    has_dashes,
    has_suit_letters,
    may_be_demands,
    plain_signs,
    ranks_run_together,
    read_faces,
    refuse_stray_token,
    respelled,
    tokens_of,
    with_dashes,
    without_full_stops,
)
from bataille.words.language import message

MAX_LINE = 64 * 1024
A_FEW = 3
"""A deal within this many cards of a deck is taken for that deck, mistyped."""
ABOUT_NUMBERING = (
    *("notation.one_is_lowest", "notation.one_demands_nothing"),
    *("notation.zero_to_twelve", "notation.card_ids"),
)
"""The warnings about how a whole pack is numbered, which hold for every deal of it."""

_PUBLISHED = re.compile(r"[-JQKA]+(?:/[-JQKA]+)+")
_PUBLISHED_RANKS = bytes.maketrans(b"-JQKA", bytes([PLAIN, JACK, QUEEN, KING, ACE]))
_IN_BRACKETS = re.compile(r"\s*[\[({]")
_ITALIAN_PACKS = [Counter([*range(1, 8), *figures] * 4) for figures in ((8, 9, 10), (JACK, QUEEN, KING))]
_ITALIAN_COURTS = {1: JACK, ACE: JACK, 2: QUEEN, 3: KING}
_ONE_TO_THIRTEEN = Counter([*range(1, ACE)] * 4)
_ZERO_TO_TWELVE = Counter([*range(KING)] * 4)
_FEWEST_IDS = 32 - A_FEW
_LONGEST_WORD = 10
# Of the French suits, only carreau (K) and trèfle (T) spell a rank too.
_FRENCH_CARD = re.compile(f"(?i)(10|[1-9vdra])[kt]|{JOKER_SIGN}")
_FRENCH_SUIT = re.compile(f"(?i)(10|[1-9vdrajqkt])[kt]|{JOKER_SIGN}")
_COURT_LETTERS = {JACK: "notation.jack_letter", QUEEN: "notation.queen_letter", KING: "notation.king_letter"}


class Written(NamedTuple):
    deal: State
    warnings: tuple[str, ...] = ()
    name: str | None = None
    names: tuple[str, ...] = ()
    aside: Hand = ()
    """The cards that were left over when one deck was dealt."""


class _Cards(NamedTuple):
    hands: list[Hand]
    tokens: Tokens
    marked: list[int]
    """The seats that have a `+`."""
    warnings: list[str]


def read_deal(written: str | Sequence[str], rules: Rules) -> State:
    """Read one text, or one for each hand."""
    return read_written(written if isinstance(written, str) else join_hands(written), rules).deal


def read_written(
    given: str | Split,
    rules: Rules,
    dealt: Dealt | None = None,
    counted: bool = False,
    top: Top | None = None,
) -> Written:
    _check_length(given if isinstance(given, str) else "".join(given.hands))
    in_dashes = rules.plain_alike and rules.usual_demands and not (dealt or counted or top is Top.LAST)
    if in_dashes and isinstance(given, str) and _PUBLISHED.fullmatch(given):
        # Files hold millions of deals in this spelling, so it skips the tokens.
        ranks = given.encode().translate(_PUBLISHED_RANKS)
        return Written(_within_limits(State(tuple(map(tuple, ranks.split(b"/"))))))
    split = split_deal(given) if isinstance(given, str) else given
    if counted:
        split = split._replace(hands=without_sizes(split.hands, rules.players), spaced=True, delimited=True)
    if len(split.hands) < 2 and not dealt and not split.hands[0].strip(". "):
        raise BatailleError(message("notation.one_hand"))
    cards = _read_cards(_as_one_deck(split, rules) if dealt else split, rules)
    hands = [hand[::-1] for hand in cards.hands] if top is Top.LAST else cards.hands
    hands, aside = deal_out(hands[0], dealt, rules) if dealt else (hands, ())
    deal = _within_limits(State(tuple(map(rules.seen, hands))))
    _check_courts(cards, rules)
    deal = deal._replace(leader=_leader(deal, cards.marked, rules))
    name, names = one_line(split.name) or None, names_found(list(split.names), len(hands))
    return Written(deal, tuple(cards.warnings), name, names, rules.seen(aside))


def read_deck_cards(text: str, rules: Rules) -> Hand:
    """The cards of one deck or of a part of it, in any form and spelling."""
    _check_length(text)
    return rules.seen(_read_cards(_as_one_deck(split_deal(text), rules), rules).hands[0])


def read_cards(text: str, rules: Rules) -> Hand:
    """The cards of a `--deck` that is written out."""
    tokens = [tokens_of(text)]
    cards = _Cards(read_faces(tokens, rules, spaced=False), tokens, [], [])
    _check_courts(cards, rules)
    return rules.seen(cards.hands[0])


def join_hands(parts: Sequence[str]) -> str:
    """Each part is a hand, unless the parts hold separators, as when a shell has split one deal."""
    text = " ".join(parts)
    return text if "/" in text or "|" in text or PLAYER_LABEL.search(text) else "/".join(parts)


def _as_one_deck(split: Split, rules: Rules) -> Split:
    """Refuse several hands, and join a run of demands that was broken over lines."""
    if len(split.hands) > 1:
        raise BatailleError(message("notation.dealt_already", hands=len(split.hands)))
    tokens = tokens_of(split.hands[0])
    if may_be_demands([tokens], rules) and any(len(token) > 2 for token in tokens):
        return split._replace(hands=["".join(tokens)])
    return split._replace(spaced=len(tokens) > 1)


def _read_cards(split: Split, rules: Rules) -> _Cards:
    """Try the usual spelling first, so that `DA DK` holds two queens (dames) and is not two diamonds."""
    try:
        return _read_as_spelled(split, rules)
    except BadToken as error:
        refusal = error
    hands = respelled(without_full_stops(list(split.hands)))
    if list(map(tokens_of, hands)) != list(map(tokens_of, split.hands)):
        try:
            return _read_as_spelled(split._replace(hands=hands), rules)
        except BadToken as error:
            refusal = error
    signs = plain_signs(split.hands) if rules.plain_alike else ""
    if len(signs) == 1:
        return _read_as_spelled(split._replace(hands=with_dashes(split.hands, signs)), rules)
    if len(signs) == 2:
        hint = message("notation.two_signs", first=repr(signs[0]), second=repr(signs[1]))
        raise refusal.with_hint(hint)
    refuse_stray_token(hands, refusal.token)
    raise refusal


def _read_as_spelled(split: Split, rules: Rules) -> _Cards:
    tokens = [hand.replace(",", " ").split() if split.ranks else tokens_of(hand) for hand in split.hands]
    marked = [seat for seat, hand in enumerate(tokens) if hand[:1] == ["+"]]
    tokens, warnings = _jokers_written_jk([_without_marks(*hand) for hand in enumerate(tokens)], rules)
    warned_of_jk = bool(warnings)
    if start_with_their_sizes(tokens) and not (split.delimited or all(map(_IN_BRACKETS.match, split.hands))):
        warnings.append(message("notation.sizes_first"))
    try:
        hands = read_faces(tokens, rules, split.spaced, split.ranks)
    except BadToken as error:
        word = error.token
        starts_a_hand = any(hand[1:] and hand[0] == word for hand in tokens)
        if error.key == "no_card" and word.isalpha() and len(word) > 2 and starts_a_hand:
            warnings = [message("notation.name_needs_colon", label=repr(f"{word:.40}:"))]
        # An ambiguity that was noticed on the way is the likely cause.
        raise error.with_hint(warnings[0]) if warnings else error from None
    hands, about_the_pack = _italian_pack(hands, rules)
    warnings += [*about_the_pack, *_doubts_about_numbering(hands, rules)]
    if not split.ranks:
        warnings += [*_doubts_about_digits(tokens, rules), *_doubts_about_runs(tokens, hands, warned_of_jk)]
    return _Cards(hands, tokens, marked, warnings)


def _without_marks(seat: int, tokens: list[str]) -> list[str]:
    cards = tokens[1:] if tokens[:1] == ["+"] else tokens
    if not cards:
        raise BatailleError(message("notation.blank_hand", seat=seat + 1))
    return [] if cards == ["."] else cards


def _check_length(text: str) -> None:
    if len(text) > MAX_LINE:
        raise BatailleError(message("notation.too_long", size=MAX_LINE // 1024, cards=MAX_CARDS))


def _check_courts(cards: _Cards, rules: Rules) -> None:
    no_court = rules.demand_of and all(map(rules.demand_of.keys().isdisjoint, cards.hands))
    if no_court and any(cards.hands) and not has_dashes(cards.tokens):
        raise BatailleError(message("notation.no_court" if rules.usual_demands else "notation.no_demander"))


def _within_limits(deal: State) -> State:
    seats, cards = len(deal.hands), sum(map(len, deal.hands))
    if seats < 2:
        raise BatailleError(message("notation.one_hand"))
    if seats > MAX_PLAYERS:
        raise BatailleError(message("notation.many_hands", hands=seats, most=MAX_PLAYERS))
    if not 0 < cards <= MAX_CARDS:
        raise BatailleError(message("notation.size", cards=cards, most=MAX_CARDS))
    return deal


def _leader(deal: State, marked: list[int], rules: Rules) -> int:
    if marked and not rules.has_leader:
        raise BatailleError(message("notation.no_leader"))
    if len(marked) > 1:
        raise BatailleError(message("notation.many_leaders"))
    if marked and not deal.hands[marked[0]] and not isinstance(rules, TableRules):
        raise BatailleError(message("notation.empty_leader", seat=marked[0] + 1))
    return (marked or deal.holders)[0] if rules.has_leader else 0


def _jokers_written_jk(tokens: Tokens, rules: Rules) -> tuple[Tokens, list[str]]:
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


def _italian_pack(hands: list[Hand], rules: Rules) -> tuple[list[Hand], list[str]]:
    """With Camicia's deck, read Italian cards: 1, 2 and 3 become J, Q and K, which demand as many."""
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
    def has_size(size: str, *cards: str) -> bool:
        is_run = len(cards) == 1 and not cards[0].isdecimal()
        return size.isdecimal() and (size == str(len(cards)) or (is_run and size == str(cards_in(cards[0]))))

    return len(tokens) > 1 and all(len(hand) > 1 and has_size(*hand) for hand in tokens)


def _doubts_about_numbering(hands: list[Hand], rules: Rules) -> Iterator[str]:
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


def _doubts_about_digits(tokens: Tokens, rules: Rules) -> Iterator[str]:
    """`11 / 12` is read as four demands, but may be a jack and a queen."""
    if all(len(hand) == 1 and len(hand[0]) <= 2 for hand in tokens) and may_be_demands(tokens, rules):
        courts = [hand[0] for hand in tokens if JACK <= int(hand[0]) <= ACE]
        if courts and rules.usual_demands:
            yield message("notation.demands_or_courts", token=repr(courts[0]))


def _doubts_about_runs(tokens: Tokens, hands: list[Hand], warned_of_jk: bool) -> Iterator[str]:
    """A token that is read as several cards may be a name, a joker or one suited card."""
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
    ranks = ranks_run_together(token)
    cards = [message(_COURT_LETTERS[rank]) if rank in _COURT_LETTERS else rank_name(rank) for rank in ranks]
    listed = reduce(lambda others, card: message("notation.card_after", others=others, card=card), cards)
    return message(key, token=repr(token), count=len(cards), cards=listed)


def _way_to_make_one_an_ace(rules: Rules) -> str | None:
    if rules.has_leader:
        return "notation.one_demands_nothing" if ACE in rules.demand_of and 1 not in rules.demand_of else None
    ace_high = rules.strengths[1] < rules.strengths[KING] < rules.strengths[ACE]
    return "notation.one_is_lowest" if ace_high and not rules.numbered else None


def _cards_off(cards: Iterable[int], pack: Counter[int]) -> int:
    surplus = Counter(cards)
    surplus.subtract(pack)
    return sum(map(abs, surplus.values()))
