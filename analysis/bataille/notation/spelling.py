"""The one spelling that output uses. It reads back to the same state."""

from bataille.cards.card import ACE, JOKER, LETTERS, PLAIN, Card, rank_name, suit_of
from bataille.cards.state import Hand, State
from bataille.games.rules import Rules
from bataille.games.variant import TableRules

_AMONG_DASHES = LETTERS | {PLAIN: "-", JOKER: "*"}
_WITHOUT_SUITS = {rank: rank_name(rank) for rank in (*range(2, ACE + 1), JOKER)}


def is_numeric(cards: Hand) -> bool:
    """Whether some rank is not on an ordinary card, so that all are written as integers."""
    return any(not 2 <= rank <= ACE and rank != JOKER for rank in set(cards))


def write_card(card: int, numeric: bool = False) -> str:
    return f"{card:d}" if numeric and card != JOKER else rank_name(card) + suit_of(card)


def write_deal(state: State, rules: Rules) -> str:
    cards = state.cards
    if rules.plain_alike and rules.usual_demands and (JOKER not in cards or PLAIN in cards):
        between, hands = "/", ["".join(map(_AMONG_DASHES.__getitem__, hand)) for hand in state.hands]
    elif rules.plain_alike:
        # Court cards that are numbers, or a joker with no dash beside it, need spaces to be read back.
        between, numeric = " / ", is_numeric(tuple(filter(None, cards)))
        spelled = {card: write_card(int(card), numeric) for card in cards} | {PLAIN: "-"}
        hands = [" ".join(map(spelled.__getitem__, hand)) for hand in state.hands]
    else:
        between, numeric = " / ", is_numeric(cards)
        is_usual = not numeric and Card not in map(type, cards)
        spell = _WITHOUT_SUITS.__getitem__ if is_usual else lambda card: write_card(card, numeric)
        hands = [" ".join(map(spell, hand)) for hand in state.hands]
    hands = [hand or "." for hand in hands]
    # A variant's leader may hold no cards, and unmarked hands are led by the first that has some.
    if state.leader or (isinstance(rules, TableRules) and not state.hands[0] and not state.over):
        hands[state.leader] = "+" + hands[state.leader]
    return between.join(hands)
