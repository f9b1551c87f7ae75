"""The exact first repeat of endless games whose period a tuned kernel has found.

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
from bataille.kernels.play.follow import play_turn, start_game
from bataille.kernels.settings import settings_for
from bataille.kernels.table import RING, Record, copy_state, new_tables, put_under, same_state


def trace_lead_ins(rules: Rules, deals: Deals, outcomes: Outcomes) -> None:
    """Mend the `turns` and `cards` that `play_batch` gave without `lead_ins`."""
    # A game that is said to be longer than any tuned kernel plays was proved, and is exact already.
    played_out = (outcomes.period > 0) & (outcomes.turns <= 8 * sum(deals.sizes) ** 2)
    if len(indexes := np.flatnonzero((outcomes.outcome == ENDLESS) & played_out)):
        settings = settings_for(rules, deals.dealing, deals.leader)
        _trace(settings, _first_under(rules), deals.blocks, indexes, outcomes, new_tables(2))


def _first_under(rules: Rules) -> Array:
    """For each taker of a row with no tie, the seat whose card goes under first. Empty for no short cut."""
    if not isinstance(rules, WarRules) or not QUICK_LEAD_INS.applies(rules):
        return np.empty(0, np.int64)
    rows = {0: 1, 1: 0}, {0: 0, 1: 1}
    tops = [fixed_order([rows[taker]], rules.pickup_for(taker, 1), taker, 2)[0] for taker in (0, 1)]
    return np.array([taker if top else 1 - taker for taker, top in enumerate(tops)])


@kernel
def _trace(
    settings: Array, first_under: Array, blocks: Array, indexes: Array, outcomes: Outcomes, tables: Array
) -> None:
    rules, ahead, behind = settings[0], tables[0], tables[1]
    for index in indexes:
        period = outcomes.period[index]
        start = max(outcomes.turns[index] * 3 // 4 - 2 * period, 0)
        while True:
            # An endless game has no chance in it, so any array will do for the seeds.
            start_game(ahead, rules, blocks, indexes, index)
            cards = _advance(rules, first_under, ahead, start)
            copy_state(ahead, behind, rules.seats)
            turns, cards = start + period, cards + _advance(rules, first_under, ahead, period)
            while not same_state(ahead, behind, rules.seats):
                _advance(rules, first_under, behind, 1)
                turns, cards = turns + 1, cards + _advance(rules, first_under, ahead, 1)
            if turns > start + period or start == 0:
                break
            # They met at once, so the cycle may have begun earlier.
            start //= 2
        outcomes.turns[index], outcomes.cards[index] = turns, cards


@inline
def _advance(rules: Record, first_under: Array, table: Record, turns: int) -> int:
    """Returns the cards laid. Cards are coded in the order of their strength, and no hand ever runs out."""
    cards = 0
    for _ in range(turns):
        one, other = table.hands[0, table.head[0] & (RING - 1)], table.hands[1, table.head[1] & (RING - 1)]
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
