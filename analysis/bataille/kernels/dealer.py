"""Make many deals at once: a random sample, every order of a deck, or the rows of a user's array."""

from functools import lru_cache

import numpy as np

from bataille.cards import chance
from bataille.cards.card import JOKER
from bataille.cards.chance import Stream
from bataille.cards.deck import Dealing
from bataille.kernels.compiling import Array, Arrays, inline, kernel
from bataille.kernels.deals import LANES, Deals
from bataille.kernels.draws import GAMMA, below, derive, mix
from bataille.kernels.vectors import high_product, lane_bits, load, resized, store, where

WORDS_A_ROW = LANES // 4
"""Picking a card takes 16 random bits, so each 64-bit random word serves four deals."""
STATE_ROWS = 4
_STATE_WORDS = STATE_ROWS * WORDS_A_ROW
_SEEDING = GAMMA * np.arange(1, _STATE_WORDS + 1, dtype=np.uint64)
_DEAL = int(Stream.DEAL)

NO_RANK = JOKER + 1
"""Stands for any value in a user's array that is not a rank."""
_WEIGHTS = np.random.SFC64(0).random_raw(NO_RANK + 1)


def sample(dealing: Dealing, seed: int, start: int, stop: int, random: bool = False) -> Deals:
    """Make deals `start` to `stop` - 1 of a seed's sample, each with a seed if the rules are `random`.

    Deals are uniform and independent, and a deal is the same whichever range it is asked for in.
    """
    first, skipped = divmod(start, LANES)
    count, cards = stop - start, len(dealing.cards)
    blocks = np.empty((-(-(skipped + count) // LANES), cards, LANES), np.uint16)
    words = np.empty((STATE_ROWS + cards + 1) * WORDS_A_ROW, np.uint64)
    draws, left = words[_STATE_WORDS:].view(np.uint16), np.empty((cards, LANES), np.uint16)
    stream = np.uint64(chance.derive(seed, Stream.SAMPLE))
    _sample(blocks, _ranks_and_running_totals(dealing), stream, first, (words, draws, left))
    seeds = game_seeds(seed, start, stop) if random else None
    deals = Deals(blocks, count, dealing, seeds)
    return Deals.of(deals.orders(np.arange(count) + skipped), dealing, seeds) if skipped else deals


def of_seeds(dealing: Dealing, first: int, count: int) -> Deals:
    """The deals that `Dealing.shuffled` gives for so many seeds in a row, each with its seed."""
    blocks = np.empty((-(-count // LANES), len(dealing.cards), LANES), np.uint16)
    _shuffle(blocks, np.array(dealing.cards, np.uint16), np.uint64(first), np.empty(1, np.uint64))
    return Deals(blocks, count, dealing, first + np.arange(count))


def listed(dealing: Dealing, start: int, stop: int) -> Deals:
    """Make deals `start` to `stop` - 1 in the sorted list of the deck's distinct orders."""
    blocks = np.empty((-(-(stop - start) // LANES), len(dealing.cards), LANES), np.uint16)
    _list(blocks, np.array(dealing.order_at(start), np.uint16))
    return Deals(blocks, stop - start, dealing)


def game_seeds(seed: int, start: int, stop: int) -> Array:
    """Give each game of a sample its own seed, small enough for any JSON reader to hold exactly."""
    seeds = np.empty(stop - start, np.int64)
    _game_seeds(seeds, np.uint64(chance.derive(seed, Stream.GAME_SEEDS)), start)
    return seeds


@lru_cache(maxsize=16)
def _ranks_and_running_totals(dealing: Dealing) -> tuple[Array, Array]:
    ranks, copies = np.unique(np.array(dealing.cards, np.uint16), return_counts=True)
    return ranks, np.cumsum(copies)


@kernel
def _sample(blocks: Array, deck: Arrays, stream: np.uint64, first: int, scratch: Arrays) -> None:
    """Shuffle many decks at once, by drawing each position's card from those not yet dealt.

    `left[k]` counts the undealt cards of the k + 1 lowest ranks. `words` holds the generators'
    states and then a row of draws for each position, which `draws` sees in 16-bit pieces.
    """
    cards, (ranks, up_to), (words, draws, left) = blocks.shape[1], deck, scratch
    for block in range(len(blocks)):
        seed = derive(stream, first + block)
        store(words, 0, mix(load(_SEEDING, 0, _STATE_WORDS) + seed))
        _draw_rows(words, 0, cards)
        for kind in range(len(ranks)):
            store(left, kind * LANES, (load(left, 0, LANES) & 0) + up_to[kind])
        for position in range(cards):
            # Lemire's method scales a random number to the count of undealt cards. The few numbers that would
            # favour some cards are drawn again.
            undealt = cards - position
            drawn = load(draws, position * LANES, LANES)
            while lane_bits(drawn * undealt < undealt):
                unfair = drawn * undealt < 2**16 % undealt
                if not lane_bits(unfair):
                    break
                _draw_rows(words, cards, cards + 1)
                drawn = where(unfair, load(draws, cards * LANES, LANES), drawn)
            place = high_product(drawn, undealt)
            card = (place & 0) + ranks[0]
            for kind in range(len(ranks) - 1):
                among = load(left, kind * LANES, LANES)
                higher = place >= among
                store(left, kind * LANES, among - resized(~higher, 16))
                card = where(higher, ranks[kind + 1], card)
            store(blocks, (block * cards + position) * LANES, card)


@inline
def _draw_rows(words: Array, first_row: int, stop_row: int) -> None:
    """Fill rows with random words from Doty-Humphrey's SFC64, which suits vectors as it never multiplies."""
    a, b = load(words, 0, WORDS_A_ROW), load(words, WORDS_A_ROW, WORDS_A_ROW)
    c, counter = load(words, 2 * WORDS_A_ROW, WORDS_A_ROW), load(words, 3 * WORDS_A_ROW, WORDS_A_ROW)
    for row in range(STATE_ROWS + first_row, STATE_ROWS + stop_row):
        drawn = a + b + counter
        a, b, c, counter = b ^ b >> 11, c + (c << 3), (c << 24 | c >> 40) + drawn, counter + 1
        store(words, row * WORDS_A_ROW, drawn)
    for row, state in enumerate((a, b, c, counter)):
        store(words, row * WORDS_A_ROW, state)


@kernel
def _shuffle(blocks: Array, deck: Array, first: np.uint64, generator: Array) -> None:
    for index in range(len(blocks) * LANES):
        cards = blocks[index // LANES, :, index % LANES]
        generator[0] = derive(first + np.uint64(index), _DEAL)
        for place in range(len(deck)):
            cards[place] = deck[place]
        for place in range(len(deck) - 1, 0, -1):
            other = below(generator, place + 1)
            cards[place], cards[other] = cards[other], cards[place]


@kernel
def _list(blocks: Array, order: Array) -> None:
    for block in range(len(blocks)):
        for lane in range(LANES):
            for position in range(len(order)):
                blocks[block, position, lane] = order[position]
            _next_order(order)


@inline
def _next_order(order: Array) -> None:
    """Step to the next permutation in lexicographic order. The last one stays as it is."""
    pivot = len(order) - 2
    while pivot >= 0 and order[pivot] >= order[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return
    successor = len(order) - 1
    while order[successor] <= order[pivot]:
        successor -= 1
    order[pivot], order[successor] = order[successor], order[pivot]
    for step in range((len(order) - 1 - pivot) // 2):
        low, high = pivot + 1 + step, len(order) - 1 - step
        order[low], order[high] = order[high], order[low]


@kernel
def _game_seeds(seeds: Array, stream: np.uint64, start: int) -> None:
    for at in range(len(seeds)):
        seeds[at] = derive(stream, start + at) >> np.uint64(11)


def sign(rows: Array, signatures: Array) -> None:
    """Hash each row regardless of order, since kernels play deals together only if they hold the same cards.

    A signature is the sum of a random 64-bit weight for each value.
    """
    _sign(np.ascontiguousarray(rows), _WEIGHTS, signatures)


def blocks_of(rows: Array, rank_of: Array) -> Array:
    """Make `Deals.blocks`. Every value must be a rank, and `rank_of` merges those that play alike.

    rows[deal, position]  ->  blocks[deal // LANES, position, deal % LANES]
    """
    blocks = np.empty((-(-len(rows) // LANES), rows.shape[1], LANES), np.uint16)
    _transpose(np.ascontiguousarray(rows), rank_of, blocks)
    return blocks


@kernel
def _sign(rows: Array, weights: Array, signatures: Array) -> None:
    for deal in range(len(rows)):
        total = np.uint64(0)
        for position in range(rows.shape[1]):
            # A negative value is huge once unsigned, so it too counts as `NO_RANK`.
            total += weights[min(np.uint64(rows[deal, position]), np.uint64(NO_RANK))]
        signatures[deal] = total


@kernel
def _transpose(rows: Array, rank_of: Array, blocks: Array) -> None:
    for block in range(len(blocks)):
        for lane in range(LANES):
            # Copies of the last deal pad the last block.
            deal = min(block * LANES + lane, len(rows) - 1)
            for position in range(rows.shape[1]):
                blocks[block, position, lane] = rank_of[np.uint64(rows[deal, position])]
