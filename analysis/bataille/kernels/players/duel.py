"""`theory.players.duel`, compiled, for the built-in players.

    tables[0]       K 4 9 / 7 A 2       the real game
    tables[1]       K ? ? / 7 ? 2       seat 1's mind, if it chooses: ? is `sense.unseen`
    tables[2]                           seat 2's
    tables[3:6]                         the three as they were last saved, to notice a cycle

Between turns a mind has the real hands' sizes, and each of its cards is either unseen or the real one.
"""

import numpy as np

from bataille.games.rules import WarRules
from bataille.kernels.compiling import Array, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, UNPLAYED, Deals
from bataille.kernels.play.follow import start_game
from bataille.kernels.play.war import RANDOM, RESHUFFLE, SORTED, pick_up, war_contest
from bataille.kernels.players.choices import FIXED, Senses, choose
from bataille.kernels.settings import settings_for
from bataille.kernels.table import (
    NOBODY,
    Record,
    copy_state,
    held,
    new_tables,
    put_under,
    same_state,
    take_top,
)
from bataille.referee.ruling import Limits

FIRST_SAVE = 128
"""The turn at which a game is first saved, for Brent's method. Each later save is twice as far."""
_SAVED = 3


def play_duels(rules: WarRules, sense: Senses, has_chance: bool, deals: Deals, limits: Limits) -> Array:
    """Each deal's outcome, with the count at `limits.turns` taken for the result."""
    outcomes, settings = np.empty(deals.count, np.int8), settings_for(rules, deals.dealing)
    assert deals.seeds is not None
    bounds = limits.turns or 0, limits.max_turns
    _play(settings, sense, has_chance, deals.blocks, deals.seeds, bounds, outcomes, new_tables(2 * _SAVED))
    return outcomes


@kernel
def _play(
    settings: Array,
    sense: Senses,
    has_chance: bool,
    blocks: Array,
    seeds: Array,
    bounds: tuple[int, int],
    outcomes: Array,
    tables: Array,
) -> None:
    rules = settings[0]
    for index in range(len(outcomes)):
        start_game(tables[0], rules, blocks, seeds, index)
        for watcher in range(2):
            mind = tables[1 + watcher]
            for seat in range(2):
                mind.head[seat] = mind.tail[seat] = 0
                for _ in range(rules.sizes[seat] * (sense.players[watcher] != FIXED)):
                    put_under(mind, seat, sense.unseen)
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
    """Returns the outcome, which is `UNPLAYED` while the game goes on."""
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
    mind = tables[1 + taker]
    mind.head[0], mind.head[1] = table.head[0], table.head[1]
    choose(table.pile, laid, mind, taker, rules.down, sense)
    for at in range(laid):
        put_under(table, taker, table.pile[at])
        put_under(mind, taker, table.pile[at])
    return UNPLAYED


@inline
def _watch(mind: Record, table: Record, rules: Record, taker: int, laid: int, rows: int, unseen: int) -> None:
    """Lay the turn out again in the mind of the seat that lost it, and follow the taker's pickup there."""
    all_seen = True
    for row in range(rows):
        mind.row_starts[row + 1] = table.row_starts[row + 1]
        for at in range(table.row_starts[row], table.row_starts[row + 1]):
            seat = mind.laid_by[at] = table.laid_by[at]
            mind.pile[at] = take_top(mind, seat)
            # A round ends on a face-up row. So does a seat's part in a round that is cut short.
            if mind.head[seat] == table.head[seat] or row % (rules.down + 1) == 0:
                mind.pile[at] = table.pile[at]
            all_seen &= mind.pile[at] != unseen
    pickup = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker]
    if pickup in (RANDOM, RESHUFFLE) or (pickup == SORTED and not all_seen):
        for _ in range(laid):
            put_under(mind, taker, unseen)
    else:
        pick_up(mind, rules, taker, laid, rows)
