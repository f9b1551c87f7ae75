"""Exact odds on a fresh deal."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations_with_replacement, product
from math import comb, perm, prod
from typing import Any, NamedTuple

from sympy import Expr, Rational, Symbol, factor, interpolate

from bataille.cards.card import ACE, JOKER
from bataille.cards.deck import count_orders, deck_of
from bataille.cards.state import Hand
from bataille.commands.odds.answer import ExactOdds, Probability
from bataille.games.choices import AnySlap, RankSlap, Short, Slap
from bataille.games.corse import shows
from bataille.games.rules import CorseRules, Rules, WarRules
from bataille.games.shortcuts import EXACT_ODDS, EXACT_ODDS_FOR_TWO

RANK_COUNT, COPY_COUNT = Symbol("r"), Symbol("c")
MOST_FORMULA_CARDS = 6
"""A formula about more cards than this runs over several lines."""
MOST_FACE_UP = 52
"""Chains of wars are counted up to this many face-up cards. Longer chains take too long to count."""
MOST_PASS_TERMS = 1_000
_PATTERN_CARDS: dict[AnySlap, int] = {Slap.SANDWICH: 3, Slap.BIG_MAC: 4, Slap.RUN: 4}


class Tie(NamedTuple):
    """A face-up row in which `tied` of the players share the highest rank."""

    players: int
    tied: int


TiedRows = tuple[Tie, ...]
"""Several tied rows, made of different cards. Their probability does not depend on where they lie."""


def exact_odds(rules: Rules) -> ExactOdds | None:
    """None under rules that the formulas do not understand."""
    if not (EXACT_ODDS.applies(rules) or EXACT_ODDS_FOR_TWO.applies(rules)):
        return None
    return _FAMILY_ODDS[rules.family](rules, rules.dealing.cards)


def _slap_odds(rules: CorseRules, deck: Hand) -> ExactOdds:
    return ExactOdds(patterns={str(pattern): _pattern_odds(pattern, deck) for pattern in rules.slaps})


def _war_odds(rules: WarRules, deck: Hand) -> ExactOdds:
    strengths = tuple(rules.strengths[card] for card in deck)
    sizes = [size for size in rules.dealing.sizes if size]
    players = len(sizes)
    rows, complete = _war_rows(rules, sizes)
    by_depth = [list(_wars(players, depth)) for depth in range(len(rows) + 1)]
    chances = tie_chances(strengths, (ties for wars in by_depth for ties in wars))
    wars = tuple(
        _exact(sum(map(chances.__getitem__, wars)), deck, partial(_any_of, wars), players * depth)
        for depth, wars in enumerate(by_depth)
        if depth
    )
    moved = _cards_moved(players, chances, rows, complete)
    mean = sum(cards * chance for cards, chance in moved.items()) if complete else None
    return ExactOdds(wars, _quiet_pass(strengths, players, min(sizes)), moved, mean)


_FAMILY_ODDS: dict[str, Callable[[Any, Hand], ExactOdds]] = {"war": _war_odds, "corse": _slap_odds}


def _war_rows(rules: WarRules, sizes: list[int]) -> tuple[list[int], bool]:
    """The rows laid by each successive war that the first turn could have, and whether that list is complete.

    Equal hands run short together, so the list can go to the end. Otherwise it stops before anyone is short.
    """
    equal, full = len(set(sizes)) == 1, rules.down + 1
    rounds, left_over = divmod(min(sizes) - 1, full)
    rows = [full] * rounds + [left_over]
    if equal and left_over and rules.short in (Short.LAST_CARD, Short.MATCH):
        rows.append(0)  # The last cards are turned up, and may tie once more.
    deepest = MOST_FACE_UP // len(sizes)
    return rows[:deepest], equal and len(rows) <= deepest


def _wars(players: int, depth: int) -> Iterator[TiedRows]:
    """Every way for a turn to tie `depth` times running. Only those who tied fight on."""
    for tied in combinations_with_replacement(range(players, 1, -1), depth):
        yield tuple(map(Tie, (players, *tied), tied))


def _any_of(wars: list[TiedRows], deck: Hand) -> Rational:
    return sum(tie_chances(deck, wars).values())


def _cards_moved(
    players: int, chances: dict[TiedRows, Rational], rows: list[int], complete: bool
) -> dict[int, Rational]:
    def laid(ties: TiedRows) -> int:
        return players + sum(tie.tied * count for tie, count in zip(ties, rows, strict=False))

    moved: dict[int, Rational] = defaultdict(int)
    for ties, chance in chances.items():
        moved[laid(ties)] += chance
        if ties:
            moved[laid(ties[:-1])] -= chance
    # If deeper wars were left out, the chances are exact only below the fewest cards that those could lay.
    unsure = [laid(ties) for ties, chance in chances.items() if len(ties) == len(rows) and chance]
    known = min(unsure) if unsure and not complete else max(moved) + 1
    return {cards: chance for cards, chance in sorted(moved.items()) if chance and cards < known}


def _quiet_pass(deck: Hand, players: int, rows: int) -> Rational | None:
    """The chance that no row of the first pass ties for the highest card, by inclusion and exclusion."""
    kinds = [Tie(players, tied) for tied in range(2, min(players, max(Counter(deck).values())) + 1)]
    if comb(rows + len(kinds), rows) > MOST_PASS_TERMS:
        return None
    terms = (ties for count in range(rows + 1) for ties in combinations_with_replacement(kinds, count))
    return sum(
        (-1) ** len(ties) * comb(rows, len(ties)) * count_orders(tie.tied for tie in ties) * chance
        for ties, chance in tie_chances(deck, terms).items()
    )


def _pattern_odds(pattern: AnySlap, deck: Hand) -> Probability:
    chance_in = partial(_pattern_chance, pattern)
    if isinstance(pattern, RankSlap) or pattern is Slap.TENS:
        # These depend on which ranks the deck has, and not only on how many, so they have no formula.
        return Probability(chance_in(deck), None)
    return _exact(chance_in(deck), deck, chance_in, _PATTERN_CARDS.get(pattern, 2))


def _pattern_chance(pattern: AnySlap, deck: Hand) -> Rational:
    """The chance that a card makes the pattern, once the pile is deep enough for it."""
    copies = Counter(deck)
    if isinstance(pattern, RankSlap):
        return Rational(copies[pattern.rank], len(deck))
    if len(deck) < _PATTERN_CARDS.get(pattern, 2):
        return Rational(0)
    if pattern is Slap.RUN:
        runs = (range(rank, rank + 4) for rank in copies)
        rising = sum(prod(copies[rank] for rank in run) for run in runs if shows(run, pattern))
        return Rational(2 * rising, perm(len(deck), 4))
    if pattern in (Slap.MARRIAGE, Slap.TENS):
        pairs = (pair for pair in product(copies, repeat=2) if shows(pair, pattern))
        ways = sum(copies[under] * (copies[top] - (top == under)) for under, top in pairs)
        return Rational(ways, perm(len(deck), 2))
    return _any_of([(Tie(2, 2),)], deck)


def _exact(chance: Rational, deck: Hand, chance_in: Callable[[Hand], Rational], cards: int) -> Probability:
    """Attach a formula to `chance`, if the deck is r consecutive ranks of c copies and `cards` are few."""
    copies = Counter(deck)
    is_grid = JOKER not in deck and len({copies[rank] for rank in range(deck[0], deck[-1] + 1)}) == 1
    return Probability(
        chance, _formula(chance_in, cards) if chance and is_grid and cards <= MOST_FORMULA_CARDS else None
    )


def _formula(chance_in: Callable[[Hand], Rational], cards: int) -> Expr:
    """The formula for the chance of an event that involves `cards` cards, in a deck of r ranks of c copies.

    The number of favourable draws is a polynomial in r and in c, of degree `cards` at most. So it can be
    interpolated from `chance_in` on a few small decks.
    """

    def ways(ranks: int, copies: int) -> Rational:
        deck = deck_of("", range(ACE + 1 - ranks, ACE + 1), copies).cards
        return chance_in(deck) * perm(len(deck), cards)

    points = range(3, cards + 4)
    by_ranks = [(r, interpolate([(c, ways(r, c)) for c in points], COPY_COUNT)) for r in points]
    return factor(
        interpolate(by_ranks, RANK_COUNT) / prod(RANK_COUNT * COPY_COUNT - drawn for drawn in range(cards))
    )


class _Split(NamedTuple):
    """One way to divide tied rows between the rank that `tie_chances` is adding and the `lower` ranks."""

    lower: TiedRows
    lower_cards: int
    choices: int
    tied_cards: int
    beaten_cards: int


def tie_chances(deck: Hand, wanted: Iterable[TiedRows]) -> dict[TiedRows, Rational]:
    """The chance of each wanted set of ties. Counts the ways to fill its rows, rank by rank from the lowest.

    The beaten cards of a row that ties at some rank are any of the lower cards not used yet, and
    their number does not depend on which ones were used.
    """
    copies = Counter(sorted(deck)).values()
    keys = {ties: tuple(sorted(ties)) for ties in wanted}
    splits: dict[TiedRows, list[_Split]] = {}
    waiting = set(keys.values())
    while waiting:
        ties = waiting.pop()
        splits[ties] = list(_splits(ties, max(copies)))
        waiting |= {split.lower for split in splits[ties] if split.lower not in splits}

    ways: dict[TiedRows, int] = {(): 1}
    below = 0
    for of_rank in copies:
        ways = {
            ties: sum(
                ways[lower] * choices * perm(of_rank, tied) * perm(below - used, beaten)
                for lower, used, choices, tied, beaten in options
                if ways.get(lower)
            )
            for ties, options in splits.items()
        }
        below += of_rank
    return {
        ties: Rational(ways[key] * prod(comb(*tie) for tie in ties), perm(len(deck), _cards_in(ties)))
        for ties, key in keys.items()
    }


def _cards_in(ties: TiedRows) -> int:
    return sum(tie.players for tie in ties)


def _splits(ties: TiedRows, most_copies: int) -> Iterator[_Split]:
    kinds = Counter(ties)
    for taken in product(*(range(min(rows, most_copies // tie.tied) + 1) for tie, rows in kinds.items())):
        here = Counter(dict(zip(kinds, taken, strict=True)))
        tied = sum(tie.tied * rows for tie, rows in here.items())
        if tied <= most_copies:
            lower = tuple((kinds - here).elements())
            used = _cards_in(lower)
            choices = prod(map(comb, kinds.values(), taken))
            yield _Split(lower, used, choices, tied, _cards_in(ties) - used - tied)
