"""War for two with at most 16 cards, all different, so that nothing ties and a hand fits in 64 bits.

A card is four bits: its strength. The top card is in the lowest bits, and `held` is 4 × seat 1's cards:

    first    0 0 0 7 2 5      held = 12          first    0 0 3 5 7 2      held = 16
    second   0 0 0 0 1 3                    ->   second   0 0 0 0 0 1

A vector holds 16 games. They are played in stages, each twice as long as the last. A game that comes back to
the position in which its stage began is endless (Brent's method). After a stage, the games that are still
going are moved together, so that the vectors stay full.
"""

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PACKED_HANDS
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.deals import ENDLESS, LANES, UNPLAYED, Deals, Outcomes
from bataille.kernels.vectors import lane_bits, load, minimum, resized, shuffle, store, where

_MOST_CARDS = 16
MOST_TURNS = 2**16
"""Longer games are left `UNPLAYED`."""
_WIDTH, _FIRST_STAGE = 16, 16
_TOP_RANK = LANES - 1
"""The table from ranks to codes is one vector, so all ranks from this one up share its last entry."""
_FIRST, _SECOND, _HELD, _GAME, _STOPPED, _HELD_THEN = range(6)


def can_play(rules: Rules) -> bool:
    cards = rules.dealing.cards
    distinct = len({min(card, _TOP_RANK) for card in cards}) == len(cards) <= _MOST_CARDS
    return PACKED_HANDS.applies(rules) and distinct


def play(rules: Rules, deals: Deals) -> Outcomes:
    """Decide the deals. An endless one gets its `period`, but not the turn at which its cycle starts."""
    worst_first = sorted(deals.dealing.cards, key=rules.strengths.__getitem__)
    codes = np.zeros(LANES, np.uint16)
    codes[np.minimum(worst_first, _TOP_RANK)] = range(len(worst_first))
    # One turn of the plain rules, won by each seat, shows whether it puts its own card under first.
    worse, better = worst_first[:2]
    turns = (
        game_for(rules).play_turn(State(hands)) for hands in (((better,), (worse,)), ((worse,), (better,)))
    )
    own_first = tuple(after is not None and after.cards[0] == better for _, after in turns)
    outcomes = Outcomes.unplayed(deals.count)
    games = np.empty((6, len(deals.blocks) * LANES), np.uint64)
    _play(deals.blocks, codes, deals.sizes, own_first, games, outcomes)
    return outcomes


@kernel
def _play(
    blocks: Array,
    codes: Array,
    sizes: tuple[int, ...],
    own_first: tuple[bool, ...],
    games: Array,
    out: Outcomes,
) -> None:
    _pack(blocks, codes, sizes, games)
    going, played, stage = len(out.outcome), 0, _FIRST_STAGE
    bits = 4 * (sizes[0] + sizes[1])
    while going and played < MOST_TURNS:
        for at in range(0, going, _WIDTH):
            _play_stage(games, at, stage, bits, own_first)
        kept = 0
        for at in range(going):
            # Write an outcome and copy the game even if it is not needed: an `if` would be mispredicted.
            game = games[_GAME, at]
            stopped, held = np.int64(games[_STOPPED, at]), np.int64(games[_HELD_THEN, at])
            verdict = ENDLESS + 2 * (held == bits) + 3 * (held == 0)
            out.outcome[game] = UNPLAYED + (verdict - UNPLAYED) * (stopped > 0)
            out.turns[game], out.cards[game] = played + stopped, 2 * (played + stopped)
            out.period[game] = stopped
            for row in (_FIRST, _SECOND, _HELD, _GAME):
                games[row, np.uint64(kept)] = games[row, at]
            kept += stopped == 0
        going, played, stage = kept, played + stage, 2 * stage


@inline
def _pack(blocks: Array, codes: Array, sizes: tuple[int, ...], games: Array) -> None:
    row, code_of = games.shape[1], load(codes, 0, LANES)
    for block in range(len(blocks)):
        for seat in range(2):
            hand = resized(code_of & 0, 64)
            for place in range(sizes[seat]):
                ranks = load(blocks, (block * blocks.shape[1] + seat * sizes[0] + place) * LANES, LANES)
                hand = hand | resized(shuffle(code_of, minimum(ranks, _TOP_RANK)), 64) << 4 * place
            store(games, (_FIRST + seat) * row + block * LANES, hand)
    for game in range(row):
        games[_HELD, game], games[_GAME, game] = 4 * sizes[0], game


@inline
def _play_stage(games: Array, at: int, turns: int, bits: int, own_first: tuple[bool, ...]) -> None:
    """Play a vector of games for some turns, noting when each ends or repeats, and seat 1's cards then."""
    row = games.shape[1]
    first = first_before = load(games, _FIRST * row + at, _WIDTH)
    second = second_before = load(games, _SECOND * row + at, _WIDTH)
    held = held_before = load(games, _HELD * row + at, _WIDTH)
    stopped = held_then = zero = held & 0
    going = zero == 0
    # These shifts place seat 1's card within the pair that is won, when seat 1 or seat 2 takes it.
    in_first, in_second = 4 * (not own_first[0]), 4 * own_first[1]
    for turn in range(1, turns + 1):
        one, other = first & 15, second & 15
        won = one > other
        shift = where(won, zero + in_first, in_second)
        under = where(won, held - 4, zero + (bits - 4) - held) & 63
        pair = (one << shift | other << (shift ^ 4)) << under
        first, second = first >> 4, second >> 4
        first, second = where(won, first | pair, first), where(won, second, second | pair)
        held = where(won, held + 4, held - 4)
        stopped, held_then = where(going, stopped + 1, stopped), where(going, held, held_then)
        repeats = (first ^ first_before | second ^ second_before | held ^ held_before) == 0
        going = going & (held - 4 < bits - 4) & ~repeats
        if turn & 7 == 0 and not lane_bits(going):
            break
    store(games, _FIRST * row + at, first)
    store(games, _SECOND * row + at, second)
    store(games, _HELD * row + at, held)
    store(games, _STOPPED * row + at, where(going, 0, stopped))
    store(games, _HELD_THEN * row + at, held_then)
