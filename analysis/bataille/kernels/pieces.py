"""Find the pieces from which cycles of Beggar-my-neighbour are built (Casella and others, 2024).

A run of cards that ends with its only jack makes a *pass* if, led against a hand of `J-`, it is used up
just as its owner takes a pile, and leaves the other hand at `J-` again. The piles won are then another such
run, one card out of step. A *piece* makes pass after pass, whatever is queued behind it.

    the run         - - J    ->    J          ->    - J -      the run is used up, and this is what it won
    the other hand  J -            - - J -          J -        back as it was

Only demands matter here, so a card is written as the number of cards that it demands, and a *jack* is any
card that demands one. Invariant: a run's row holds the whole deck, with the unused cards behind its jack.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from bataille.cards.card import PLAIN
from bataille.cards.state import Hand
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.draws import below

JACK_DEMAND = 1
_MAX_STEPS = 20_000
"""The most changes that a random walk tries in search of its first piece."""
STEPS_AMONG_PIECES = 2000
"""Further changes to try after a first piece, since pieces lie close to each other."""
PASSES = 8
"""A run that makes this many passes is taken for a piece. The referee later proves the whole cycle."""
VARIANTS = 32
"""The most pieces that one walk reports."""


def find_pieces(deck: Hand, known: Sequence[Hand], walks: int, seed: int) -> list[tuple[int, Hand]]:
    """Find pieces in a deck with one jack, by a random walk from each known piece and `walks` from nothing.

    Each piece is paired with its *shape*, a hash of the sizes of the piles that it plays. A court card that
    changes no pile does not change the shape.
    """
    cards = len(deck)
    # A walk may bring in the cards that a piece leaves out, so they are kept behind its jack.
    starts = np.array([(*piece, *(Counter(deck) - Counter(piece)).elements()) for piece in known], np.uint8)
    courts = np.array([card for card in deck if card > JACK_DEMAND], np.uint8)
    runs, other = np.zeros((4, 2 * cards + 4), np.uint8), np.zeros((cards + 2) ** 2, np.uint8)
    found = np.zeros(((len(known) + walks) * VARIANTS, cards + 1), np.int64)
    total = _walk_all(
        starts.reshape(-1, cards), courts, walks, np.array([seed], np.uint64), runs, other, found
    )
    return [(row[0], tuple(row[1 : row.index(JACK_DEMAND, 1) + 1])) for row in found[:total].tolist()]


@kernel
def _walk_all(
    starts: Array, courts: Array, walks: int, generator: Array, runs: Array, other: Array, found: Array
) -> int:
    total, cards, run = 0, starts.shape[1], runs[0]
    for walk in range(len(starts) + walks):
        if walk < len(starts):
            steps = 1
            for place in range(cards):
                run[place] = starts[walk, place]
        else:
            # Pieces rich in court cards are the hardest to find, so they get the longest walks.
            steps = min(1 + _draw_run(run[:cards], courts, generator) ** 4 // 2, _MAX_STEPS)
        total += _walk(cards, steps, generator, runs, other, found[total : total + VARIANTS])
    return total


@inline
def _draw_run(run: Array, courts: Array, generator: Array) -> int:
    """Draw a random run, with each number of court cards equally likely, and return that number."""
    used = below(generator, len(courts) + 1)
    size = used + 1 + below(generator, len(run) - len(courts) - 1)
    run[:] = PLAIN
    run[size] = JACK_DEMAND
    _shuffle(courts, generator)
    for court in range(len(courts)):
        run[court if court < used else size + 1 + court - used] = courts[court]
    _shuffle(run[:size], generator)
    return used


@inline
def _before_jack(run: Array) -> int:
    size = 0
    while run[size] != JACK_DEMAND:
        size += 1
    return size


@inner
def _walk(cards: int, steps: int, generator: Array, runs: Array, other: Array, found: Array) -> int:
    """Change a run at random, write the pieces that it meets into `found`, and return how many they are.

    Runs that make one pass are far richer in pieces, so once the walk meets one it keeps to them. Once it
    meets a piece it keeps to pieces, and may also add cards to the run or take them out.
    """
    run, trial = runs[0], runs[1]
    size = _before_jack(run)
    needed = total = step = 0
    while step < steps and total < len(found):
        step += 1
        for place in range(cards):
            trial[place] = run[place]
        start, stop = below(generator, size), below(generator, cards if total else size)
        if below(generator, 2):
            start, stop = stop, start
        if step > 1 and not _rearrange(trial, start, stop, below(generator, 2) == 0):
            continue
        length = _before_jack(trial) if total else size
        passes, shape = _follow(length, runs, other)
        if passes < needed:
            continue
        for place in range(cards):
            run[place] = trial[place]
        size, needed = length, passes if passes == PASSES else min(passes, 1)
        if passes == PASSES:
            steps += 0 if total else STEPS_AMONG_PIECES
            found[total, 0] = shape
            for place in range(size + 1):
                found[total, 1 + place] = runs[2 + (PASSES - 1) % 2, place]
            total += 1
    return total


@inline
def _shuffle(cards: Array, generator: Array) -> None:
    for place in range(len(cards) - 1, 0, -1):
        other = below(generator, place + 1)
        cards[place], cards[other] = cards[other], cards[place]


@inline
def _rearrange(run: Array, start: int, stop: int, swap: bool) -> bool:
    """Swap two cards, or slide the first to the place of the second. Return whether that changed the run."""
    step, changed = stop - start if swap else 1 if start < stop else -1, False
    while start != stop:
        changed |= run[start] != run[start + step]
        run[start], run[start + step] = run[start + step], run[start]
        start += step
    return changed


@inline
def _follow(size: int, runs: Array, other: Array) -> tuple[int, int]:
    """Count the passes that `runs[1]` makes, and give its shape. Rows 2 and 3 in turn hold the cards won."""
    source, shape = 1, 0
    for passes in range(PASSES):
        piles = _make_pass(runs[source], size + 1, runs[2 + passes % 2], other)
        if not piles:
            return passes, 0
        source = 2 + passes % 2
        # The first passes are left out of the shape, since the run may still be settling then.
        shape = max(shape, piles) if 2 * passes >= PASSES else 0
    return PASSES, shape


@inline
def _make_pass(run: Array, size: int, won: Array, other: Array) -> int:
    """Play a run against `J-`. Return a hash of the piles' sizes, or 0 if the run makes no pass."""
    other[0], other[1], won[0] = JACK_DEMAND, PLAIN, PLAIN
    laid, head, tail, kept, piles = 0, 0, 2, 1, 1
    own_turn = True
    while laid < size:
        pile = owed = 0
        while True:
            if (laid == size) if own_turn else (head == tail):
                return 0
            card = run[np.uint64(laid)] if own_turn else other[np.uint64(head)]
            laid, head = laid + own_turn, head + (not own_turn)
            # The pile is written behind both hands, and only the taker's grows to hold it.
            won[np.uint64(kept + pile)] = other[np.uint64(tail + pile)] = card
            pile += 1
            if card != PLAIN or not owed:
                own_turn, owed = not own_turn, int(np.int64(card))
            elif (owed := owed - 1) == 0:
                break
        own_turn = not own_turn
        kept, tail = kept + pile * own_turn, tail + pile * (not own_turn)
        piles = (piles * 1009 + pile) % 2**40 + 1
        if head == tail:
            return 0
    return (
        piles
        if own_turn and tail - head == 2 and other[head] == JACK_DEMAND and other[head + 1] == PLAIN
        else 0
    )
