"""War for two with a pickup that shuffles, played one game at a time and several turns at once.

Both players lay a card in every row, so their top cards are at the same position of two buffers:

    position         top
    seat 1     . . .  K 4 7 9 | 2 J 5 .      Under `reshuffle`, the cards past the bar are won ones, which
    seat 2     . . .  5 8 7 2 A 3 | . .      are shuffled when `top` reaches them.

A *stretch* is the rows before the next tie, shuffle or end of a hand, and at most eight: here K 5 and 4 8.
One comparison of vectors says who takes each row, and a table says how to gather each taker's cards.
Games with chance have no cycles, so none is looked for.
"""

from functools import lru_cache

import numpy as np

from bataille.cards.deck import Dealing
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.games.shortcuts import TUNED_WAR
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.deals import LANES, UNPLAYED, Deals, Outcomes
from bataille.kernels.draws import GAMMA, is_fair, mix
from bataille.kernels.play.lanes import signed, unsigned
from bataille.kernels.play.war_lanes import MOST_CARDS, lay_round, pickup_orders, second_wins, sort_cards
from bataille.kernels.play.war_turn import RANDOM, RESHUFFLE, SORTED
from bataille.kernels.settings import fields
from bataille.kernels.table import KernelInput, Record, generator_for, kernel_input
from bataille.kernels.vectors import (
    Vector,
    count_bits,
    joined,
    lane_bits,
    load,
    lowest_bit,
    resized,
    shuffle,
    store,
)

_STRETCH, _BOTH = 8, 16
"""The most rows in a stretch, and the cards that they take from both hands together."""
_ALL_ROWS = 2**_STRETCH - 1
"""Sets of a stretch's rows are bit masks."""
_LAST_TOP = 1024
"""Once `top` is past this, the hands are moved back to the start of their buffers."""
_NEVER = 2**62
_DRAWS = 256
"""Size of the ring buffer of random numbers. It is stored twice in a row, so a vector can cross its end."""
_NEXT_DRAWS = GAMMA * np.arange(1, _STRETCH + 1, dtype=np.uint64)
_GAME = np.dtype(
    # Each hand stops at the position `end`. Its cards from `won_from` on have yet to be shuffled.
    fields(np.int64, "end won_from", 2)
    # How many random numbers have been computed, and how many used. The rest wait in `draws`.
    + fields(np.int64, "drawn used")
    + fields(np.uint64, "seed")
    + fields(np.uint32, "draws", 2 * _DRAWS)
    + fields(np.uint8, "hands", 2, _LAST_TOP + 3 * MOST_CARDS)
)
_PLAN = np.dtype(
    [
        # By seat: `_ALL_ROWS` if it shuffles, or sorts, the two cards won in a turn without a war, else 0.
        *fields(np.int64, "shuffles sorts", 2),
        # Set if the rules have an upset, or shuffle or sort those two cards.
        *fields(np.int64, "unusual"),
        # By taker and set of rows: where those rows' cards are in the vector of both hands, in pickup order.
        *fields(np.uint8, "gather", 2, _ALL_ROWS + 1, _BOTH),
        # By set of rows: the permutation of that vector which swaps the two cards in each of those rows.
        *fields(np.uint8, "swap", _ALL_ROWS + 1, _BOTH),
        *fields(np.uint8, "orders", 2, MOST_CARDS, 2 * MOST_CARDS),
        # `orders` for wars of up to eight rows, as places in that vector.
        *fields(np.uint8, "short_orders", 2, _STRETCH + 1, _BOTH),
    ]
)


def can_play(rules: WarRules, dealing: Dealing) -> bool:
    return TUNED_WAR.applies(rules) and rules.random and len(dealing.cards) <= MOST_CARDS


def play(rules: WarRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool) -> None:
    _play(kernel_input(rules, deals), _plan(rules, sum(deals.sizes)), budget, outcomes, np.zeros(1, _GAME))


@lru_cache(maxsize=64)
def _plan(rules: WarRules, cards: int) -> Array:
    plans = np.zeros(1, _PLAN)
    plan, rows = plans[0], np.arange(_STRETCH)
    chosen = np.arange(_ALL_ROWS + 1)[:, None] >> rows & 1
    plan["orders"] = pickup_orders(rules, cards)
    short = plan["orders"][:, : _STRETCH + 1, :_BOTH]
    plan["short_orders"] = (short >> 1) + (short & 1) * _STRETCH
    plan["swap"] = np.hstack([rows + chosen * _STRETCH, rows + (1 - chosen) * _STRETCH])
    for taker in 0, 1:
        pickup = rules.pickup_for(taker, rows=1)
        plan["shuffles"][taker] = _ALL_ROWS if pickup is Pickup.RANDOM else 0
        plan["sorts"][taker] = _ALL_ROWS if pickup is Pickup.SORTED else 0
        places = np.argsort(-chosen, kind="stable")[..., None] + plan["orders"][taker, 1, :2] * _STRETCH
        plan["gather"][taker] = places.reshape(len(chosen), -1)
    plan["unusual"] = bool(rules.upset or plan["shuffles"].any() or plan["sorts"].any())
    return plans


@kernel
def _play(batch: KernelInput, plans: Array, budget: int, outcomes: Outcomes, games: Array) -> None:
    rules, plan, game = batch.settings[0], plans[0], games[0]
    for index in range(len(outcomes.outcome)):
        _deal(game, batch, index)
        # `top` counts rows, and most rows are one turn of two cards. `more_` holds the corrections for wars.
        top, outcome, more_turns, more_cards = 0, UNPLAYED, 0, 0
        while outcome == UNPLAYED:
            top, tied = _play_stretches(game, rules, plan, top)
            if tied:
                outcome, rows, laid = _play_war(game, rules, plan, top)
                top, more_turns, more_cards = top + rows, more_turns + 1 - rows, more_cards + laid - 2 * rows
            elif top == min(game.end[0], game.end[1]):
                outcome = 1 if game.end[0] > top else 2
            if top + more_turns > budget:
                break
            if top > _LAST_TOP:
                top, more_turns, more_cards = _rewind(game, top), more_turns + top, more_cards + 2 * top
        else:
            outcomes.outcome[index] = outcome
            outcomes.turns[index], outcomes.cards[index] = top + more_turns, 2 * top + more_cards


@inline
def _deal(game: Record, batch: KernelInput, index: int) -> None:
    rules, ranks = batch.settings[0], batch.blocks[index // LANES, :, index % LANES]
    for seat in range(2):
        size = game.end[seat] = rules.sizes[seat]
        game.won_from[seat] = size if rules.pickup[seat] == RESHUFFLE else _NEVER
        for place in range(size):
            game.hands[seat, place] = rules.code_of[ranks[unsigned(seat * rules.sizes[0] + place)]]
    game.seed, game.drawn, game.used = generator_for(batch, index), 0, 0


@inline
def _rewind(game: Record, top: int) -> int:
    for seat in range(2):
        store(game.hands[seat], 0, load(game.hands[seat], top, MOST_CARDS))
        game.end[seat] -= top
        game.won_from[seat] -= top
    return 0


@inline
def _draw_ahead(game: Record) -> None:
    """Compute a few random numbers early, while the processor would otherwise be waiting for cards."""
    drawn = game.drawn
    draws = resized(mix(load(_NEXT_DRAWS, 0, _STRETCH) + (game.seed + GAMMA * unsigned(drawn))) >> 32, 32)
    store(game.draws, drawn & _DRAWS - 1, draws)
    store(game.draws, drawn & _DRAWS - 1 | _DRAWS, draws)
    game.drawn = drawn + (_STRETCH if drawn - game.used < _DRAWS - 2 * _STRETCH else 0)


@inline
def _shuffle(game: Record, hand: Array, start: int, count: int) -> None:
    """Shuffle `count` cards of a hand, from the position `start` on, exactly as `Chance.shuffled` would."""
    first, bound = unsigned(start), unsigned(count)
    while signed(bound) > 1:
        while game.drawn < game.used + signed(bound):
            _draw_ahead(game)
        # Each card but the last needs a random number. If any is rejected, the outer loop runs again.
        at, needed = game.used & _DRAWS - 1, signed(bound) - 1
        for draw in range(at, at + needed):
            product = game.draws[unsigned(draw)] * bound
            if is_fair(product, bound):
                bound, other = bound - unsigned(1), first + (product >> unsigned(32))
                hand[first + bound], hand[other] = hand[other], hand[first + bound]
        game.used += needed


@inline
def _shuffle_won_cards(game: Record, stop: int) -> None:
    """Shuffle each seat's won cards if they start before the position `stop`, the sooner seat's first."""
    while min(game.won_from[0], game.won_from[1]) < stop:
        seat = unsigned(game.won_from[1] < game.won_from[0])
        start, end = game.won_from[seat], game.end[seat]
        if start == end:
            # This seat has run out of cards in a war, so only the other can still need a shuffle.
            seat = unsigned(1) - seat
            start, end = game.won_from[seat], game.end[seat]
            if start >= min(stop, end):
                return
        _shuffle(game, game.hands[seat], start, end - start)
        game.won_from[seat] = end


@inline
def _play_stretches(game: Record, rules: Record, plan: Record, top: int) -> tuple[int, bool]:
    """Play until a tie, the game's end or the buffers' end. Return `top`, and whether the cards there tie."""
    while True:
        _shuffle_won_cards(game, top + 1)
        ends, stop = (game.end[0], game.end[1]), min(game.won_from[0], game.won_from[1])
        while top < stop:
            _draw_ahead(game)
            mine, yours = load(game.hands[0], top, _STRETCH), load(game.hands[1], top, _STRETCH)
            most = min(ends[0], ends[1], stop, top + _STRETCH) - top
            rows = lowest_bit(lane_bits(mine == yours) | 1 << most)
            played, second_takes, cards = (1 << rows) - 1, lane_bits(mine < yours), joined(mine, yours)
            if plan.unusual:
                cards, second_takes = _reordered(game, rules, plan, mine, yours, played)
            first_end = _append(game.hands[0], ends[0], cards, plan.gather[0], played & ~second_takes)
            ends = first_end, _append(game.hands[1], ends[1], cards, plan.gather[1], played & second_takes)
            top += rows
            if rows < most or top >= min(ends[0], ends[1], _LAST_TOP + 1):
                game.end[0], game.end[1] = ends
                return top, rows < most
        game.end[0], game.end[1] = ends


@inline
def _append(hand: Array, end: int, cards: Vector, gather: Array, rows: int) -> int:
    """Put the cards of a set of rows under a hand, and return its new end."""
    store(hand, end, shuffle(cards, load(gather, rows * _BOTH, _BOTH)))
    return int(end + 2 * count_bits(rows))


@inline
def _reordered(
    game: Record, rules: Record, plan: Record, mine: Vector, yours: Vector, played: int
) -> tuple[Vector, int]:
    """Shuffle or sort each of the next rows as its taker does. Return their cards, and seat 2's wins."""
    second_takes = lane_bits(second_wins(rules, mine, yours))
    taken = played & ~second_takes, played & second_takes
    shuffled = taken[0] & plan.shuffles[0] | taken[1] & plan.shuffles[1]
    # Shuffling two cards takes one random number, whose highest bit says whether they stay as they are.
    swapped = lane_bits(load(game.draws, game.used & _DRAWS - 1, _STRETCH) < 2**31)
    game.used += count_bits(shuffled)
    swapped = swapped if plan.shuffles[0] & plan.shuffles[1] else _spread_over(shuffled, swapped)
    swapped |= (taken[0] & plan.sorts[0] | taken[1] & plan.sorts[1]) & lane_bits(mine < yours)
    return shuffle(joined(mine, yours), load(plan.swap, swapped * _BOTH, _BOTH)), second_takes


@inline
def _spread_over(rows: int, bits: int) -> int:
    """Move the lowest of the `bits` to the first of the `rows`, the next bit to the second, and so on."""
    spread = 0
    while rows:
        spread, rows, bits = spread | (bits & 1) << lowest_bit(rows), rows & (rows - 1), bits >> 1
    return spread


@inline
def _play_war(game: Record, rules: Record, plan: Record, top: int) -> tuple[int, int, int]:
    """Play a turn that starts with a tie. Return the outcome or `UNPLAYED`, the rows, and the cards laid."""
    held = game.end[0] - top, game.end[1] - top
    mine = yours = 1
    while True:
        mine, yours, outcome = lay_round(rules, held, mine, yours, rules.down + 1)
        _shuffle_won_cards(game, top + max(mine, yours))
        first, second = game.hands[0, unsigned(top + mine - 1)], game.hands[1, unsigned(top + yours - 1)]
        if first != second or outcome != UNPLAYED:
            break
    taker, rows = unsigned(second_wins(rules, first, second)), max(mine, yours)
    if outcome == UNPLAYED and (mine == held[0] if taker else yours == held[1]):
        outcome = signed(taker) + 1
    if outcome == UNPLAYED:
        # A taker who ran short holds only the pile, whose top must line up with that of the other hand.
        hand, start = game.hands[taker], max(game.end[taker], top + rows)
        game.won_from[taker], end = max(game.won_from[taker], top + rows), start
        order = plan.orders[taker, unsigned(rows)]
        if mine == yours <= _STRETCH:
            cards = joined(load(game.hands[0], top, _STRETCH), load(game.hands[1], top, _STRETCH))
            store(hand, start, shuffle(cards, load(plan.short_orders[taker, unsigned(rows)], 0, _BOTH)))
            end += 2 * rows
        else:
            for at in range(2 * rows):
                row, seat = signed(order[at]) >> 1, order[at] & 1
                hand[unsigned(end)] = game.hands[unsigned(seat), unsigned(top + row)]
                end += row < (yours if seat else mine)
        if rules.pickup_after_war[taker] == SORTED:
            sort_cards(hand[start:], end - start)
        elif rules.pickup_after_war[taker] == RANDOM:
            _shuffle(game, hand, start, end - start)
        game.end[taker] = end
    return outcome, rows, mine + yours
