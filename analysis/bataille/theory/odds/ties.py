"""The exact chance that given face-up rows of a shuffled deck all end in a tie."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from math import comb, perm, prod
from typing import NamedTuple

from sympy import Rational

from bataille.cards.state import Hand


class Tie(NamedTuple):
    """A face-up row in which `tied` of the players share the highest rank."""

    players: int
    tied: int


Ties = tuple[Tie, ...]
"""Rows with no card in common. Which places they have in the deck changes nothing."""


class _Split(NamedTuple):
    """Some rows, of which a few tie at the rank in hand and the others at a lower one."""

    lower: Ties
    lower_cards: int
    choices: int
    tied_cards: int
    beaten_cards: int


def tie_chances(deck: Hand, wanted: Iterable[Ties]) -> dict[Ties, Rational]:
    """Counts the ways to fill the rows, adding one rank at a time from the lowest.

    The beaten cards of a row that ties at some rank are any of the lower cards not used yet, and
    their number does not depend on which ones were used.
    """
    copies = Counter(sorted(deck)).values()
    keys = {ties: tuple(sorted(ties)) for ties in wanted}
    splits: dict[Ties, list[_Split]] = {}
    waiting = set(keys.values())
    while waiting:
        ties = waiting.pop()
        splits[ties] = list(_splits(ties, max(copies)))
        waiting |= {split.lower for split in splits[ties] if split.lower not in splits}

    ways: dict[Ties, int] = {(): 1}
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


def _cards_in(ties: Ties) -> int:
    return sum(tie.players for tie in ties)


def _splits(ties: Ties, most_copies: int) -> Iterator[_Split]:
    kinds = Counter(ties)
    for taken in product(*(range(min(rows, most_copies // tie.tied) + 1) for tie, rows in kinds.items())):
        here = Counter(dict(zip(kinds, taken, strict=True)))
        tied = sum(tie.tied * rows for tie, rows in here.items())
        if tied <= most_copies:
            lower = tuple((kinds - here).elements())
            used = _cards_in(lower)
            choices = prod(map(comb, kinds.values(), taken))
            yield _Split(lower, used, choices, tied, _cards_in(ties) - used - tied)
