"""Reading a deal as people write it: `forms` tells the hands apart, and `tokens` reads their cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bataille.cards.card import ACE, JACK, KING, PLAIN, QUEEN
from bataille.cards.state import MAX_CARDS, MAX_PLAYERS, Hand, State
from bataille.errors import BatailleError
from bataille.games.rules import Rules
from bataille.notation.ambiguities import (
    italian_pack,
    jokers_written_jk,
    start_with_their_sizes,
    warnings_about_digits,
    warnings_about_numbering,
    warnings_about_runs,
)
from bataille.notation.counted import without_sizes
from bataille.notation.forms import Split, split_deal
from bataille.notation.labels import PLAYER_LABEL
from bataille.notation.layout import AS_OUTPUT, Layout, Top, deal_out
from bataille.notation.names import names_found, one_line
from bataille.notation.tokens import (
    BadToken,
    Tokens,
    has_dashes,
    may_be_demands,
    plain_signs,
    read_faces,
    respelled,
    tokens_of,
    with_dashes,
    without_full_stops,
)
from bataille.words.language import message

MAX_LINE = 64 * 1024

_PUBLISHED = re.compile(r"[-JQKA]+(?:/[-JQKA]+)+")
_PUBLISHED_RANKS = bytes.maketrans(b"-JQKA", bytes([PLAIN, JACK, QUEEN, KING, ACE]))
_IN_BRACKETS = re.compile(r"\s*[\[({]")


class Written(NamedTuple):
    """A deal, with what else its text told."""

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


def read_written(given: str | Split, rules: Rules, layout: Layout = AS_OUTPUT) -> Written:
    dealt, counted, top = layout
    if isinstance(given, str):
        _check_length(given)
        if rules.plain_alike and rules.usual_demands and layout == AS_OUTPUT and _PUBLISHED.fullmatch(given):
            # Files hold millions of deals in this spelling, so it skips the tokens.
            ranks = given.encode().translate(_PUBLISHED_RANKS)
            return Written(_within_limits(State(tuple(map(tuple, ranks.split(b"/"))))))
        split = split_deal(given)
    else:
        split = given
        _check_length("".join(split.hands))
    if counted:
        split = split._replace(hands=without_sizes(split.hands, rules.players), spaced=True, delimited=True)
    if dealt and len(split.hands) > 1:
        raise BatailleError(message("notation.dealt_already", hands=len(split.hands)))
    if len(split.hands) < 2 and not dealt and not split.hands[0].strip(". "):
        raise BatailleError(message("notation.one_hand"))
    cards = _read_cards(_as_one_deck(split, rules) if dealt else split, rules)
    hands = [hand[::-1] for hand in cards.hands] if top is Top.LAST else cards.hands
    hands, aside = deal_out(hands[0], dealt, rules) if dealt else (hands, ())
    deal = _within_limits(State(tuple(map(rules.seen, hands))))
    _check_courts(cards, rules)
    return Written(
        deal._replace(leader=_leader(deal, cards.marked, rules)),
        tuple(cards.warnings),
        one_line(split.name) or None,
        names_found(list(split.names), len(hands)),
        rules.seen(aside),
    )


def read_deck_cards(text: str, rules: Rules) -> Hand:
    """The cards of one deck or of a part of it, in any form and spelling."""
    _check_length(text)
    if len((split := split_deal(text)).hands) > 1:
        raise BatailleError(message("notation.dealt_already", hands=len(split.hands)))
    return rules.seen(_read_cards(_as_one_deck(split, rules), rules).hands[0])


def read_cards(text: str, rules: Rules) -> Hand:
    """Read what `--deck` writes out."""
    tokens = [tokens_of(text)]
    cards = _Cards(read_faces(tokens, rules, spaced=False), tokens, [], [])
    _check_courts(cards, rules)
    return rules.seen(cards.hands[0])


def join_hands(parts: Sequence[str]) -> str:
    """Each part is a hand, unless the parts hold separators, as when a shell has split one deal."""
    text = " ".join(parts)
    return text if "/" in text or "|" in text or PLAYER_LABEL.search(text) else "/".join(parts)


def _as_one_deck(split: Split, rules: Rules) -> Split:
    """Join a run of demands that was broken over lines."""
    tokens = tokens_of(split.hands[0])
    if may_be_demands([tokens], rules) and any(len(token) > 2 for token in tokens):
        return split._replace(hands=["".join(tokens)])
    return split._replace(spaced=len(tokens) > 1)


def _read_cards(split: Split, rules: Rules) -> _Cards:
    """Other spellings are tried only where the usual ones fail, so `DA DK` stays queens."""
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
        refusal.args = (message("notation.with_hint", cause=refusal.message, hint=hint),)
    raise refusal


def _read_as_spelled(split: Split, rules: Rules) -> _Cards:
    tokens = list(map(tokens_of, split.hands))
    marked = [seat for seat, hand in enumerate(tokens) if hand[:1] == ["+"]]
    tokens, warnings = jokers_written_jk([_without_marks(*hand) for hand in enumerate(tokens)], rules)
    warned_of_jk = bool(warnings)
    if start_with_their_sizes(tokens) and not (split.delimited or all(map(_IN_BRACKETS.match, split.hands))):
        warnings.append(message("notation.sizes_first"))
    try:
        hands = read_faces(tokens, rules, split.spaced, split.ranks)
    except BadToken as error:
        # An ambiguity that was noticed on the way is the likely cause.
        if hints := _hint_at_a_name(error, tokens) or warnings:
            error.args = (message("notation.with_hint", cause=error.message, hint=hints[0]),)
        raise
    hands, about_the_pack = italian_pack(hands, rules)
    warnings += [*about_the_pack, *warnings_about_numbering(hands, rules)]
    if not split.ranks:
        warnings += [*warnings_about_digits(tokens, rules), *warnings_about_runs(tokens, hands, warned_of_jk)]
    return _Cards(hands, tokens, marked, warnings)


def _hint_at_a_name(error: BadToken, tokens: Tokens) -> list[str]:
    word = error.token
    unknown = getattr(error.message, "key", "") == "notation.no_card" and word.isalpha() and len(word) > 2
    before_cards = any(hand[1:] and hand[0] == word for hand in tokens)
    return (
        [message("notation.name_needs_colon", label=repr(f"{word:.40}:"))] if unknown and before_cards else []
    )


def _without_marks(seat: int, tokens: list[str]) -> list[str]:
    cards = tokens[1:] if tokens[:1] == ["+"] else tokens
    if not cards:
        raise BatailleError(message("notation.blank_hand", seat=seat + 1))
    return [] if cards == ["."] else cards


def _check_length(text: str) -> None:
    if len(text) > MAX_LINE:
        raise BatailleError(message("notation.too_long", size=MAX_LINE // 1024, cards=MAX_CARDS))


def _check_courts(cards: _Cards, rules: Rules) -> None:
    courts = any(card in rules.demand_of for hand in cards.hands for card in hand)
    if rules.demand_of and any(cards.hands) and not courts and not has_dashes(cards.tokens):
        raise BatailleError(message("notation.no_court" if rules.usual_demands else "notation.no_demander"))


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
