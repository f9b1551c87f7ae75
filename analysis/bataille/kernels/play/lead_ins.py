"""Find the turn at which an endless game's cycle starts, once a tuned kernel has found its period.

    0 ............ start ...... lead-in ...... first repeat ... where the repeat was noticed
      one game               two games, a period apart

Two games that are a period apart first meet at the end of the lead-in. A tuned kernel notices a repeat soon
after it happens, so most of the lead-in can be played once, and only its end twice.
In two-player War, nearly every turn is one row with no tie, and those take a short cut.
"""

import numpy as np

from bataille.games.rules import Rules, WarRules
from bataille.games.shortcuts import QUICK_LEAD_INS
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.deals import ENDLESS, Deals, Outcomes
from bataille.kernels.play.follow import play_turn
from bataille.kernels.table import (
    KernelInput,
    Record,
    card_in_hand,
    copy_state,
    deal,
    kernel_input,
    new_tables,
    put_under,
    same_state,
)


def trace_lead_ins(rules: Rules, deals: Deals, outcomes: Outcomes) -> None:
    """Give endless deals the exact `turns` and `cards` that `play_batch` skips without `lead_ins`."""
    # Games too long for a tuned kernel came from the general one, whose figures are already exact.
    played_out = (outcomes.period > 0) & (outcomes.turns <= 8 * sum(deals.sizes) ** 2)
    if len(indexes := np.flatnonzero((outcomes.outcome == ENDLESS) & played_out)):
        _trace(kernel_input(rules, deals), _first_under(rules), indexes, outcomes, new_tables(2))


def _first_under(rules: Rules) -> Array:
    """For each winner of a turn without a war, whose card goes under first. Empty if no short cut applies."""
    if not isinstance(rules, WarRules) or not QUICK_LEAD_INS.applies(rules):
        return np.empty(0, np.int64)
    rows = {0: 1, 1: 0}, {0: 0, 1: 1}
    tops = [fixed_order([rows[taker]], rules.pickup_for(taker, 1), taker, 2)[0] for taker in (0, 1)]
    return np.array([taker if top else 1 - taker for taker, top in enumerate(tops)])


@kernel
def _trace(batch: KernelInput, first_under: Array, indexes: Array, outcomes: Outcomes, tables: Array) -> None:
    rules, ahead, behind = batch.settings[0], tables[0], tables[1]
    for index in indexes:
        period = outcomes.period[index]
        start = max(outcomes.turns[index] * 3 // 4 - 2 * period, 0)
        while True:
            deal(ahead, batch, index)
            cards = _advance(rules, first_under, ahead, start)
            copy_state(ahead, behind, rules.seats)
            turns, cards = start + period, cards + _advance(rules, first_under, ahead, period)
            while not same_state(ahead, behind, rules.seats):
                _advance(rules, first_under, behind, 1)
                turns, cards = turns + 1, cards + _advance(rules, first_under, ahead, 1)
            if turns > start + period or start == 0:
                break
            # The two games agreed at once, so the cycle may begin before `start`.
            start //= 2
        outcomes.turns[index], outcomes.cards[index] = turns, cards


@inline
def _advance(rules: Record, first_under: Array, table: Record, turns: int) -> int:
    """Play that many turns of an endless game, in which no hand runs out, and return the cards laid."""
    cards = 0
    for _ in range(turns):
        one, other = card_in_hand(table, 0, 0), card_in_hand(table, 1, 0)
        if len(first_under) == 0 or one == other:
            cards += play_turn(rules, table)[1]
            continue
        taker = int(other > one)
        table.head[0] += 1
        table.head[1] += 1
        first = other if first_under[taker] else one
        put_under(table, taker, first)
        put_under(table, taker, one ^ other ^ first)
        cards += 2
    return cards
