"""Two-player War, many rows at a time.

A step compares the next cards of both hands as vectors, plays every turn up to the first tie with table
shuffles, and then the war that follows, all without a branch. Several games take steps in turn, so that
none waits for its own stores. What the tables do not cover goes through the general `war_turn`.
"""

from functools import lru_cache

import numpy as np

from bataille.cards.state import Hand
from bataille.games.backwards import places_in_pickup
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, NO_PERIOD, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.mesh import meshes
from bataille.kernels.play.war import war_turn
from bataille.kernels.settings import settings_for
from bataille.kernels.table import NOBODY, RING, ROW, Record, deal, held, table_fields
from bataille.kernels.vectors import Vector, count_bits, joined, lane_bits, load, lowest_bit, shuffle, store

MOST_ROW_CARDS = 128
GAMES = 6
SPAN = 8
"""The rows that one shuffle picks up. Twice as many are no faster, as ties and short hands cut in."""
PAIRS = 2 * SPAN
"""The cards in those rows. It is also the rows that a step compares: quiet ones, and then a war."""
REWIND_AT = 256
"""Hands creep along their buffers, since a vector cannot wrap round a ring. Here they move back."""

_COUNTS = "index", "turns", "cards", "saved_turns", "saved_size", "signature"
_GAME = np.dtype(
    [(name, np.int64) for name in _COUNTS]
    + table_fields(np.uint8, 2, MOST_ROW_CARDS)
    + [("saved", np.uint8, (2, MOST_ROW_CARDS))],
    align=True,
)
_SHUFFLES = np.dtype(
    [
        ("quiet", np.uint8, (2, 2**SPAN, PAIRS)),  # By taker, then by the rows that they take, as bits.
        ("war", np.uint8, (SPAN + 1, 2, PAIRS)),  # By the number of rows, then by taker.
        ("war_rows", np.uint8, 2**SPAN),  # By the rows that tie, as bits. 0 if the tables do not cover it.
    ]
)
_UNSIGNED = -1


def can_play(deck: Hand) -> bool:
    return len(deck) <= MOST_ROW_CARDS


def play(rules: WarRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> None:
    """For an endless deal this gives the period, but not the lead-in: `turns` and `cards` run past it."""
    _play(
        settings_for(rules, deals.dealing),
        _shuffles(rules),
        deals.blocks,
        budget,
        period,
        outcomes,
        np.zeros(GAMES, _GAME),
    )


@lru_cache(maxsize=64)
def _shuffles(rules: WarRules) -> Array:
    """The plain rules' pickups, as places in a vector of seat 1's rows followed by seat 2's."""
    tables = np.zeros(1, _SHUFFLES)
    for taker in (0, 1):
        for rows in range(1, SPAN + 1):
            pickup = rules.pickup_for(taker, rows)
            # Without a war, `sorted` is the taker's card first.
            places = places_in_pickup(
                (rows, rows), Pickup.NATURAL if pickup is Pickup.SORTED else pickup, taker
            )
            for seat in (0, 1):
                tables["war"][0, rows, taker, list(places[seat])] = seat * SPAN + np.arange(rows)
        for taken in range(2**SPAN):
            pairs = [tables["war"][0, 1, taker, :2] + row for row in range(SPAN) if taken >> row & 1]
            tables["quiet"][0, taker, taken, : 2 * len(pairs)] = np.ravel(pairs)
    if all(rules.pickup_for(taker, rows=2) is not Pickup.SORTED for taker in (0, 1)):
        for ties in range(1, 2**SPAN, 2):
            decided = [row for row in range(0, SPAN, rules.down + 1) if not ties >> row & 1]
            tables["war_rows"][0, ties] = decided[0] + 1 if decided else 0
    return tables


@kernel
def _play(
    settings: Array,
    shuffles: Array,
    blocks: Array,
    budget: int,
    period: bool,
    outcomes: Outcomes,
    games: Array,
) -> None:
    rules, tables, count = settings[0], shuffles[0], len(outcomes.outcome)
    dealt = busy = min(GAMES, count)
    for index in range(busy):
        _start(games[index], rules, blocks, index)
    while busy:
        for slot in range(busy):
            game = games[slot]
            signature = _step(game, tables, SPAN + 1)
            if signature != _UNSIGNED and signature != game.signature and game.head[0] < REWIND_AT:
                continue
            if not _attend(game, rules, tables, signature, budget, period, outcomes):
                continue
            if dealt < count:
                _start(game, rules, blocks, dealt)
                dealt += 1
            else:
                busy -= 1
                games[slot] = games[busy]
                break


@inline
def _step(game: Record, tables: Record, most_turns: int) -> int:
    """Returns a signature of what was played, or `_UNSIGNED` if nothing could be."""
    hands, first, second = game.hands, game.head[0], game.head[1]
    first_tail, second_tail = game.tail[0], game.tail[1]
    mine, yours = load(hands, first, PAIRS), load(hands, ROW + second, PAIRS)
    ties, losses = lane_bits(mine == yours), lane_bits(mine <= yours)
    rows = min(first_tail - first, second_tail - second)
    quiet = min(lowest_bit(ties | 1 << min(SPAN, most_turns)), rows)
    war = int(np.int64(tables.war_rows[ties >> quiet & 255]))
    war &= (war - 1 + quiet - rows) >> 63  # 0 unless both hands hold its rows.
    if most_turns <= SPAN and quiet == most_turns:
        war = 0

    played = joined(load(hands, first, SPAN), load(hands, ROW + second, SPAN))
    fought = joined(load(hands, first + quiet, SPAN), load(hands, ROW + second + quiet, SPAN))
    signature = np.int64(hands[0, np.uint64(first)]) + ((first_tail - first) << 8)
    lost = losses & (1 << quiet) - 1
    won = lost ^ (1 << quiet) - 1
    game.tail[0] = _take(hands, first_tail, played, tables, 0, won)
    game.tail[1] = _take(hands, second_tail, played, tables, 1, lost)

    # With no war, this stores past the end of a hand and takes nothing.
    taker = losses << 1 >> (quiet + war) & 1
    places = load(tables.war, (2 * war + taker) * PAIRS, PAIRS)
    store(hands, taker * ROW + game.tail[taker], shuffle(fought, places))
    game.tail[taker] += 2 * war
    game.head[0], game.head[1] = first + quiet + war, second + quiet + war
    game.turns += quiet + (war != 0)
    return int(signature + (won << 16)) if quiet + war else _UNSIGNED


@inline
def _take(hands: Array, tail: int, rows: Vector, tables: Record, taker: int, taken: int) -> int:
    store(
        hands, taker * ROW + tail, shuffle(rows, load(tables.quiet, (taker * 2**SPAN + taken) * PAIRS, PAIRS))
    )
    return int(tail + 2 * count_bits(taken))


@inner
def _start(game: Record, rules: Record, blocks: Array, index: int) -> None:
    deal(game, rules, blocks, index)
    game.index, game.turns, game.cards = index, 0, 0
    game.saved_turns, game.saved_size, game.signature = 0, -1, _UNSIGNED


@inner
def _attend(
    game: Record, rules: Record, tables: Record, signature: int, budget: int, period: bool, outcomes: Outcomes
) -> bool:
    """Everything that is rare. Returns whether this kernel is done with the game.

    Cycles are found by Brent's method: a state is saved with the signature of the step that led to it,
    and compared only when that signature comes again.
    """
    outcome = UNPLAYED
    if signature == _UNSIGNED and held(game, 0) and held(game, 1):
        game.turns += 1
        if war_turn(game, rules)[0] == NOBODY:
            outcome = DRAW
    if game.turns > budget:
        return True
    if outcome != DRAW and not (held(game, 0) and held(game, 1)):
        outcome = 1 if held(game, 0) else 2
    elif outcome != DRAW and not period and meshes(rules, game):
        outcome, outcomes.period[game.index] = ENDLESS, NO_PERIOD
    elif outcome != DRAW and _is_saved_state(game):
        outcome = ENDLESS
        outcomes.period[game.index] = _least_period(game, rules, tables)
    if outcome != UNPLAYED:
        outcomes.outcome[game.index], outcomes.turns[game.index] = outcome, game.turns
        outcomes.cards[game.index] = game.cards + game.head[0] + game.head[1]
        return True
    if max(game.head[0], game.head[1]) >= REWIND_AT:
        _rewind(game)
        if 4 * game.turns > 5 * game.saved_turns:
            for seat in range(2):
                store(game.saved, seat * MOST_ROW_CARDS, load(game.hands, seat * ROW, MOST_ROW_CARDS))
            game.saved_turns, game.saved_size, game.signature = game.turns, held(game, 0), signature
    return False


@inline
def _rewind(game: Record) -> None:
    for seat in range(2):
        store(game.hands, seat * ROW, load(game.hands, seat * ROW + game.head[seat], MOST_ROW_CARDS))
        game.cards += game.head[seat]
        game.head[seat], game.tail[seat] = 0, held(game, seat)


@inline
def _is_saved_state(game: Record) -> bool:
    if held(game, 0) != game.saved_size:
        return False
    for seat in range(2):
        for place in range(held(game, seat)):
            if game.hands[seat, (game.head[seat] + place) & (RING - 1)] != game.saved[seat, place]:
                return False
    return True


@inner
def _least_period(game: Record, rules: Record, tables: Record) -> int:
    """Steps may jump over the first return of a state, so try each way to divide the turns that it took."""
    period = unfactored = game.turns - game.saved_turns
    factor = 2
    while unfactored > 1:
        if unfactored % factor:
            factor = factor + 1 if factor * factor < unfactored else unfactored
            continue
        unfactored //= factor
        for seat in range(2):
            store(game.hands, seat * ROW, load(game.saved, seat * MOST_ROW_CARDS, MOST_ROW_CARDS))
        cards = rules.sizes[0] + rules.sizes[1]
        game.head[0], game.tail[0], game.head[1], game.tail[1] = (
            0,
            game.saved_size,
            0,
            cards - game.saved_size,
        )
        goal = game.turns + period // factor
        while game.turns < goal:
            if _step(game, tables, min(goal - game.turns, SPAN + 1)) == _UNSIGNED:
                war_turn(game, rules)
                game.turns += 1
            if max(game.head[0], game.head[1]) >= REWIND_AT:
                _rewind(game)
        if _is_saved_state(game):
            period //= factor
    return int(period)
