"""The general kernel: any rules, turn by turn, to the referee's own verdict."""

import numpy as np

from bataille.cards.chance import Stream
from bataille.kernels.compiling import Array, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED, UNPLAYED, Outcomes
from bataille.kernels.draws import GAMMA, derive, mix
from bataille.kernels.play.corse import corse_turn
from bataille.kernels.play.war import war_turn
from bataille.kernels.table import NOBODY, RING, Record, copy_state, deal, held, holders, same_state
from bataille.kernels.vectors import lowest_bit

_PLAY = int(Stream.PLAY)


@kernel
def follow_all(
    settings: Array, blocks: Array, seeds: Array, budget: int, outcomes: Outcomes, tables: Array
) -> None:
    """Play every deal that is still `UNPLAYED`."""
    rules, table, saved = settings[0], tables[0], tables[1]
    for index in range(len(outcomes.outcome)):
        if outcomes.outcome[index] != UNPLAYED:
            continue
        _start(table, rules, blocks, seeds, index)
        outcome, turns, cards, period = _follow(table, saved, rules, budget)
        if outcome == ENDLESS:
            _start(table, rules, blocks, seeds, index)
            repeat, repeat_cards, period_cards = _first_repeat(table, saved, rules, period)
            if repeat <= budget:
                turns, cards = repeat, repeat_cards
                outcomes.period[index], outcomes.period_cards[index] = period, period_cards
            else:
                outcome = UNDECIDED
        outcomes.outcome[index], outcomes.turns[index], outcomes.cards[index] = outcome, turns, cards


@kernel
def count_all(
    settings: Array, blocks: Array, seeds: Array, limits: Array, turns: Array, hands: Array, tables: Array
) -> None:
    """Play each deal to its row of `limits`, in turns and cards. `turns` stays 0 if the game ends first."""
    rules, table = settings[0], tables[0]
    for index in range(len(turns)):
        _start(table, rules, blocks, seeds, index)
        played = cards = 0
        outcome = UNPLAYED
        while outcome == UNPLAYED and played < limits[index, 0] and cards < limits[index, 1]:
            outcome, laid = _turn(table, rules)
            played, cards = played + 1, cards + laid
        if outcome == UNPLAYED and played:
            turns[index] = played
            for seat in range(rules.seats):
                hands[index, seat] = held(table, seat)


@kernel
def play_to(settings: Array, blocks: Array, seeds: Array, index: int, turns: int, tables: Array) -> None:
    """Leave on the first table the state after that many turns."""
    _start(tables[0], settings[0], blocks, seeds, index)
    for _ in range(turns):
        _turn(tables[0], settings[0])


@kernel
def cycle_key(settings: Array, period: int, tables: Array) -> int:
    """The least hash of a state on the cycle that the first table is on."""
    rules, table = settings[0], tables[0]
    least = np.uint64(2**63 - 1)
    for _ in range(period):
        _turn(table, rules)
        digest = np.uint64(table.leader)
        for seat in range(rules.seats):
            digest = derive(digest, held(table, seat))
            for place in range(table.head[seat], table.tail[seat]):
                digest = digest * GAMMA + np.uint64(table.hands[seat, place & (RING - 1)])
        least = min(least, mix(digest) >> np.uint64(1))
    return int(np.int64(least))


@inner
def _start(table: Record, rules: Record, blocks: Array, seeds: Array, index: int) -> None:
    deal(table, rules, blocks, index)
    if rules.random:
        table.generator[0] = derive(np.uint64(seeds[index]), _PLAY)


@inner
def _turn(table: Record, rules: Record) -> tuple[int, int]:
    """Returns the outcome, which is `UNPLAYED` while the game goes on, and the cards laid."""
    taker, laid = war_turn(table, rules) if rules.war else corse_turn(table, rules)
    if taker == NOBODY:
        return DRAW, laid
    left = holders(table, rules.seats)
    return UNPLAYED if left & (left - 1) else lowest_bit(left) + 1, laid


@inner
def _follow(table: Record, saved: Record, rules: Record, budget: int) -> tuple[int, int, int, int]:
    """Brent's method. Returns the outcome, the turns and cards within the budget, and any period.

    The state at the budget is the last to be saved: if the first repeat is within the budget, that state
    is on the cycle and comes back within as many turns again.
    """
    turns = cards = saved_at = 0
    next_save = min(16, budget)
    copy_state(table, saved, rules.seats)
    while turns < (budget if rules.random else 2 * budget):
        outcome, laid = _turn(table, rules)
        turns += 1
        cards += laid * (turns <= budget)
        if outcome != UNPLAYED:
            return outcome if turns <= budget else UNDECIDED, min(turns, budget), cards, 0
        if not rules.random:
            if same_state(table, saved, rules.seats):
                return ENDLESS, min(turns, budget), cards, turns - saved_at
            if turns == next_save:
                copy_state(table, saved, rules.seats)
                saved_at, next_save = turns, min(2 * turns, budget)
    return UNDECIDED, budget, cards, 0


@inner
def _first_repeat(ahead: Record, behind: Record, rules: Record, period: int) -> tuple[int, int, int]:
    """Play the deal twice, a period apart, until both meet. Returns turns, cards, and the period's cards."""
    copy_state(ahead, behind, rules.seats)
    turns = cards = lead_in_cards = 0
    while turns < period or not same_state(ahead, behind, rules.seats):
        cards += _turn(ahead, rules)[1]
        if turns >= period:
            lead_in_cards += _turn(behind, rules)[1]
        turns += 1
    return turns, cards, cards - lead_in_cards
