"""Naming a cycle without playing its whole period, which can run to billions of turns.

One *lap* is enough: a stretch of play after which the takers and the hand sizes repeat.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import gcd, lcm
from typing import cast

from bataille.cards.deck import Dealing
from bataille.cards.state import State, state_hash
from bataille.games.game import turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PATTERN_PROOF
from bataille.games.war import WarContest
from bataille.referee.pattern import Lock, least_rotation, lock_at, shape_of


@lru_cache(maxsize=4096)
def cycle_key(start: State, lap: int, rules: Rules) -> str | None:
    """A name for the cycle through `start`: the hash of one canonical state, whichever state is given.

    `lap` is the turns in one lap, as in `Ruling.lap`. None if `start` is on no cycle with that lap.
    """
    game = game_for(rules)
    turns = islice(turns_from(game, start), lap)
    if not PATTERN_PROOF.applies(rules):
        # Without the pattern proof, a lap is the whole period, so every state can be hashed.
        hashes = [state_hash(after or start) for _, after in turns]
        return min(hashes) if hashes[lap - 1 :] == [state_hash(start)] else None
    war = cast(WarRules, rules)
    shapes = [hash(shape_of(cast(WarContest, contest), war)) for contest, _ in turns]
    # Choose the same state from any start: a turn of the lap by the turns' shapes, then a lap by its ranks.
    before = _least_start(shapes)
    picked = next(islice(turns_from(game, start), before - 1, None)).after if before else start
    lock = lock_at(picked, lap, war) if picked and len(shapes) == lap and not picked.over else None
    return state_hash(_least_lap(lock)) if lock else None


def turned_keys(start: State, lap: int, rules: Rules) -> Iterator[str]:
    """The keys of a cycle under each rotation of the seats."""
    hands, leader = start
    for by in range(len(hands)):
        turned = State(hands[by:] + hands[:by], (leader - by) % len(hands) * rules.has_leader)
        if key := cycle_key(turned, lap, rules):
            yield key


def _least_start(items: list[int]) -> int:
    """Where the lexicographically least rotation starts, in linear time."""
    size, one, other, alike = len(items), 0, 1, 0
    while other < size and alike < size:
        lead = items[(one + alike) % size] - items[(other + alike) % size]
        if lead > 0:
            one, other = other, max(other + 1, one + alike + 1)
        elif lead < 0:
            other += alike + 1
        alike = 0 if lead else alike + 1
    return one


def _least_lap(lock: Lock) -> State:
    """The least state that starts a lap, comparing orbit by orbit (the places that one card goes round)."""
    cards = list(lock.start.cards)
    # The orbits already handled are least after `laps` + k × `step` laps, so only k is left to choose.
    laps, step = 0, 1
    for orbit in lock.orbits:
        ranks = [cards[place] for place in orbit]
        size = least_rotation(ranks)
        choices = range(laps, laps + step * size // gcd(step, size), step)
        lowest, laps = min((ranks[by % size :] + ranks[: by % size], by) for by in choices)
        step = lcm(step, size)
        for place, rank in zip(orbit, lowest, strict=True):
            cards[place] = rank
    return Dealing((), lock.start.sizes).deal(cards)
