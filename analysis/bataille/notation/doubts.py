"""What could be read in two ways. Each is settled by the rules, or comes with a warning."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bataille.cards.card import ACE, JACK, JOKER, KING, PLAIN, QUEEN
from bataille.cards.deck import ITALIAN_DECK
from bataille.cards.state import Hand
from bataille.games.rules import Rules
from bataille.notation.tokens import JOKER_SIGN, Tokens, cards_in, has_dashes, may_be_demands
from bataille.words.language import message

A_FEW = 3
"""So many cards too many or too few are taken for slips, and not for another deck."""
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
    return read, [message("notation.nearly_italian", cards=off)] * bool(off)


def start_with_their_sizes(tokens: Tokens) -> bool:
    return len(tokens) > 1 and all(
        len(hand) > 1
        and hand[0].isdecimal()
        and hand[0] in (str(len(hand) - 1), _cards_run_together(hand[1:]))
        for hand in tokens
    )


def doubts_about_numbering(hands: list[Hand], rules: Rules) -> Iterator[str]:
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


def doubts_about_digits(tokens: Tokens, rules: Rules) -> Iterator[str]:
    if all(len(hand) == 1 and len(hand[0]) <= 2 for hand in tokens) and may_be_demands(tokens, rules):
        courts = [hand[0] for hand in tokens if JACK <= int(hand[0]) <= ACE]
        if courts and rules.usual_demands:
            yield message("notation.demands_or_courts", token=repr(courts[0]))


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
