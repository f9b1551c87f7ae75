"""Games of War between two built-in players: the compiled twin of `theory.players.duel`.

    tables[0]       K 4 9 / 7 A 2       the real game
    tables[1]       K ? ? / 7 ? 2       seat 1's belief, if it chooses: ? is `sense.unseen`
    tables[2]                           seat 2's
    tables[3:6]                         the three as they were last saved, to notice a cycle

Between turns a belief has the real hands' sizes, and each of its cards is either unseen or the real one.
"""

import numpy as np

from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, UNPLAYED, Deals
from bataille.kernels.play.war_turn import RANDOM, RESHUFFLE, SORTED, pick_up, war_contest
from bataille.kernels.players.choices import FIXED, Senses, choose
from bataille.kernels.table import (
    NOBODY,
    KernelInput,
    Record,
    copy_state,
    deal,
    held,
    kernel_input,
    new_tables,
    put_under,
    same_state,
    take_top,
)
from bataille.referee.ruling import Limits

FIRST_SAVE = 128
"""Brent's cycle detection saves the state at this turn, and then whenever the turns double."""
_SAVED = 3


def play_duels(rules: WarRules, sense: Senses, has_chance: bool, deals: Deals, limits: Limits) -> Array:
    """Return each deal's outcome. If `limits.turns` stops a game, whoever holds more cards then wins."""
    outcomes, bounds = np.empty(deals.count, np.int8), (limits.turns or 0, limits.max_turns)
    _play(kernel_input(rules, deals), sense, has_chance, bounds, outcomes, new_tables(2 * _SAVED))
    return outcomes


@kernel
def _play(
    batch: KernelInput,
    sense: Senses,
    has_chance: bool,
    bounds: tuple[int, int],
    outcomes: Array,
    tables: Array,
) -> None:
    rules = batch.settings[0]
    for index in range(len(outcomes)):
        deal(tables[0], batch, index)
        for watcher in range(2):
            belief = tables[1 + watcher]
            for seat in range(2):
                belief.head[seat] = belief.tail[seat] = 0
                for _ in range(0 if sense.players[watcher] == FIXED else rules.sizes[seat]):
                    put_under(belief, seat, sense.unseen)
        outcomes[index] = _duel(tables, rules, sense, not has_chance, bounds[0], bounds[1])


@inline
def _duel(tables: Array, rules: Record, sense: Senses, may_repeat: bool, limit: int, budget: int) -> int:
    last = min(limit or budget, budget)
    counted, turn, saved_at = last == limit, 0, 0
    while turn < last:
        outcome, turn = _turn(tables, rules, sense), turn + 1
        if outcome != UNPLAYED:
            return outcome
        if may_repeat and saved_at and _is_saved(tables):
            if not limit:
                return ENDLESS
            last, counted, may_repeat = turn + (limit - turn) % (turn - saved_at), True, False
        if turn == max(2 * saved_at, FIRST_SAVE):
            for each in range(_SAVED):
                copy_state(tables[each], tables[_SAVED + each], 2)
            saved_at = turn
    lead = held(tables[0], 0) - held(tables[0], 1)
    return (1 if lead > 0 else 2 if lead else DRAW) if counted else UNDECIDED


@inline
def _is_saved(tables: Array) -> bool:
    alike = 0
    while alike < _SAVED and same_state(tables[alike], tables[_SAVED + alike], 2):
        alike += 1
    return alike == _SAVED


@inner
def _turn(tables: Array, rules: Record, sense: Senses) -> int:
    """Play a turn and update what both players know. Return the outcome, or `UNPLAYED` if play goes on."""
    table = tables[0]
    taker, laid, rows = war_contest(table, rules)
    if taker == NOBODY:
        return DRAW
    if not held(table, 1 - taker):
        return taker + 1
    if sense.players[1 - taker] != FIXED:
        _watch(tables[2 - taker], table, rules, taker, laid, rows, sense.unseen)
    if sense.players[taker] == FIXED:
        pick_up(table, rules, taker, laid, rows)
        return UNPLAYED
    belief = tables[1 + taker]
    belief.head[0], belief.head[1] = table.head[0], table.head[1]
    choose(table.pile, laid, belief, taker, rules.down, sense)
    for at in range(laid):
        put_under(table, taker, table.pile[at])
        put_under(belief, taker, table.pile[at])
    return UNPLAYED


@inline
def _watch(
    belief: Record, table: Record, rules: Record, taker: int, laid: int, rows: int, unseen: int
) -> None:
    """Update what the loser of a turn knows, by replaying the turn and its pickup with the cards it saw."""
    all_seen = True
    for row in range(rows):
        belief.row_starts[row + 1] = table.row_starts[row + 1]
        for at in range(table.row_starts[row], table.row_starts[row + 1]):
            seat = belief.laid_by[at] = table.laid_by[at]
            belief.pile[at] = take_top(belief, seat)
            # A card is face up if it ends a round, or is the last that its player lays in the turn.
            if belief.head[seat] == table.head[seat] or row % (rules.down + 1) == 0:
                belief.pile[at] = table.pile[at]
            all_seen &= belief.pile[at] != unseen
    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    if pickup in (RANDOM, RESHUFFLE) or (pickup == SORTED and not all_seen):
        for _ in range(laid):
            put_under(belief, taker, unseen)
    else:
        pick_up(belief, rules, taker, laid, rows)
