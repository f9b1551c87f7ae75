"""One turn of the Corse family under any rules: the compiled twin of `games.corse`."""

import numpy as np

from bataille.cards.card import ACE, JOKER, KING, QUEEN
from bataille.games.choices import Slap, Slapper
from bataille.games.corse import BLIND_HEAD_START
from bataille.kernels.compiling import Array, inline, inner
from bataille.kernels.draws import bell, happens
from bataille.kernels.settings import bit_of, number_of
from bataille.kernels.table import NOBODY, Record, held, put_under, take_top

DOUBLE, SANDWICH, BIG_MAC = map(bit_of, (Slap.DOUBLE, Slap.SANDWICH, Slap.BIG_MAC))
TOP_BOTTOM, RUN, MARRIAGE, TENS = map(bit_of, (Slap.TOP_BOTTOM, Slap.RUN, Slap.MARRIAGE, Slap.TENS))
NEXT, LAYER, REFLEX = map(number_of, (Slapper.NEXT, Slapper.LAYER, Slapper.REFLEX))


@inner
def corse_turn(rules: Record, table: Record) -> tuple[int, int]:
    """Play a turn, and return the seat that takes the pile and the number of cards laid."""
    seat = claimant = table.leader
    owed = laid = burned = 0
    taker = NOBODY
    while taker == NOBODY:
        card = table.pile[laid] = take_top(table, seat)
        laid += 1
        if rules.slaps:
            pattern = slappable(rules, table.pile, laid)
            if rules.slapper == REFLEX:
                taker, burned = _by_reflex(table, rules, seat, laid, pattern, burned)
            elif pattern and rules.slapper == NEXT:
                taker = _after(seat, rules)
            elif pattern:
                taker = seat if rules.slapper == LAYER else 0
            if taker != NOBODY:
                break
        demanded = int(np.int64(rules.demand_of[np.uint64(card)]))
        if demanded or not owed:
            claimant, owed = seat, demanded
            seat = _next_player(table, rules, seat, seat)
        else:
            owed -= 1
            if not owed:
                seat = NOBODY
            elif not held(table, seat):
                seat = _next_player(table, rules, seat, claimant) if rules.debt_passes else NOBODY
        if seat == NOBODY:
            taker = claimant
    for at in range(burned - 1, -1, -1):
        put_under(table, taker, table.burned[at])
    for at in range(laid):
        put_under(table, taker, table.pile[at])
    table.leader = taker
    return taker, laid


@inline
def _after(seat: int, rules: Record) -> int:
    return 0 if seat + 1 == rules.seats else seat + 1


@inline
def _next_player(table: Record, rules: Record, seat: int, skip: int) -> int:
    for _ in range(rules.seats - 1):
        seat = _after(seat, rules)
        if held(table, seat) and seat != skip:
            return seat
    return NOBODY


@inline
def slappable(rules: Record, pile: Array, laid: int) -> bool:
    """Whether `pile[:laid]`, listed from the bottom up, ends in a pattern to slap."""
    return bool(_patterns(pile, laid) & rules.slaps | rules.slapped[np.uint64(pile[laid - 1])])


@inline
def _under_top(pile: Array, laid: int, depth: int) -> int:
    """The card `depth` below the top of the pile or, if there is none, a value that is in no pattern."""
    return int(pile[max(laid - 1 - depth, 0)] - 10_000 * (depth >= laid))


@inline
def _patterns(pile: Array, laid: int) -> int:
    top, second = _under_top(pile, laid, 0), _under_top(pile, laid, 1)
    third, fourth = _under_top(pile, laid, 2), _under_top(pile, laid, 3)
    rise = top - second
    run = (abs(rise) == 1) & (second - third == rise) & (third - fourth == rise) & (max(top, fourth) != JOKER)
    # Multiplying by each test avoids branches, which the processor could not predict.
    return int(
        DOUBLE * (top == second)
        | SANDWICH * (top == third)
        | BIG_MAC * (top == fourth)
        | TOP_BOTTOM * ((laid > 1) & (top == pile[0]))
        | RUN * run
        | MARRIAGE * ((min(top, second) == QUEEN) & (max(top, second) == KING))
        | TENS * ((1 if top == ACE else top) + (1 if second == ACE else second) == 10)
    )


@inline
def _by_reflex(
    table: Record, rules: Record, seat: int, laid: int, pattern: bool, burned: int
) -> tuple[int, int]:
    """Let every player react to a card. Return who slaps first, or `NOBODY`, and the cards burned so far."""
    quickest, best_time = NOBODY, 0.0
    on_court = laid > 1 and rules.demand_of[table.pile[laid - 2]] != 0
    for _ in range(rules.seats):
        seat = _after(seat, rules)
        blind = (rules.after_court[seat] != 0 and on_court) or 0 < rules.from_pile[seat] <= laid
        if not pattern:
            if blind or happens(table.generator, rules.wrong[seat]):
                for _ in range(min(rules.burn, held(table, seat))):
                    table.burned[burned] = take_top(table, seat)
                    burned += 1
        elif blind or not happens(table.generator, rules.miss[seat]):
            time = rules.reaction[seat] + rules.spread[seat] * bell(table.generator)
            time -= BLIND_HEAD_START if blind else 0.0
            if quickest == NOBODY or time < best_time:
                quickest, best_time = seat, time
    return quickest, burned
