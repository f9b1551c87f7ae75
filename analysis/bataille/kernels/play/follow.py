"""The general kernel: any rules, turn by turn, to the referee's own verdict.

It plays on `tables[0]`. `tables[1]` holds the state that Brent's cycle test waits for, and the proofs use
the other two. Now and then it stops to look for a proof, and to tell whoever watches how far it is.
"""

from typing import NamedTuple

import numpy as np

from bataille.cards.chance import Stream
from bataille.kernels.compiling import Array, by_family, inline, inner, kernel
from bataille.kernels.deals import DRAW, ENDLESS, NEVER, NO_PERIOD, UNDECIDED, UNPLAYED, Outcomes
from bataille.kernels.draws import derive
from bataille.kernels.play.corse import corse_turn
from bataille.kernels.play.locks import LockSpace, find_lock
from bataille.kernels.play.mesh import meshes
from bataille.kernels.play.war import war_turn
from bataille.kernels.table import NOBODY, Record, copy_state, deal, held, holders, same_state
from bataille.kernels.vectors import lowest_bit
from bataille.referee.lookout import LONGEST_LAP

TABLES = 4
FIRST_LOOK = 256
TURNS_PLAYED, STOP = range(2)
"""The places of a `watch`."""
_PLAY = int(Stream.PLAY)


class Wanted(NamedTuple):
    budget: int
    period: bool
    """If false, a mesh is enough."""
    lead_ins: bool
    """If false, a mesh need not be traced back to its first turn."""
    watch: Array
    """Shared with another thread, which may read the turns played and set `STOP`."""


@kernel
def follow_all(
    settings: Array,
    blocks: Array,
    seeds: Array,
    wanted: Wanted,
    outcomes: Outcomes,
    tables: Array,
    space: LockSpace,
) -> None:
    """Play every deal that is still `UNPLAYED`."""
    rules, table = settings[0], tables[0]
    for index in range(len(outcomes.outcome)):
        if outcomes.outcome[index] != UNPLAYED:
            continue
        start_game(table, rules, blocks, seeds, index)
        outcome, played, period = _follow(rules, tables, blocks, index, wanted, outcomes, space)
        has_meshed = outcome < DRAW and _meshes(rules, table)
        if period:
            start_game(table, rules, blocks, seeds, index)
            repeat, cards, period_cards = _first_repeat(table, tables[1], rules, period)
            if repeat <= wanted.budget:
                outcome, outcomes.turns[index], outcomes.cards[index] = ENDLESS, repeat, cards
                outcomes.period[index] = outcomes.lap[index] = period
                outcomes.period_cards[index] = outcomes.lap_cards[index] = period_cards
        meshed, cards = played if has_meshed else NEVER, outcomes.cards[index]
        if has_meshed and (wanted.lead_ins or played > wanted.budget):
            start_game(table, rules, blocks, seeds, index)
            meshed, cards = _first_mesh(rules, table, wanted.budget)
        if meshed != NEVER and not wanted.period:
            outcome, outcomes.turns[index], outcomes.cards[index] = ENDLESS, meshed, cards
            outcomes.period[index] = outcomes.period_cards[index] = NO_PERIOD
        outcomes.outcome[index], outcomes.meshed[index] = outcome, meshed


@kernel
def count_all(
    settings: Array, blocks: Array, seeds: Array, limits: Array, turns: Array, hands: Array, tables: Array
) -> None:
    """Play each deal to its row of `limits`: in turns, in cards, and the most turns that it may take.

    `turns` stays 0 if the game or that budget ends first.
    """
    rules, table = settings[0], tables[0]
    for index in range(len(turns)):
        start_game(table, rules, blocks, seeds, index)
        played = cards = 0
        outcome = UNPLAYED
        while outcome == UNPLAYED and played < limits[index, 0] and cards < limits[index, 1]:
            outcome, laid = play_turn(rules, table)
            played, cards = played + 1, cards + laid
            outcome = UNDECIDED if played > limits[index, 2] else outcome
        if outcome == UNPLAYED and played:
            turns[index] = played
            for seat in range(rules.seats):
                hands[index, seat] = held(table, seat)


@kernel
def play_to(settings: Array, blocks: Array, seeds: Array, index: int, turns: int, tables: Array) -> None:
    """Leave on the first table the state after that many turns."""
    start_game(tables[0], settings[0], blocks, seeds, index)
    for _ in range(turns):
        play_turn(settings[0], tables[0])


@inner
def start_game(table: Record, rules: Record, blocks: Array, seeds: Array, index: int) -> None:
    deal(table, rules, blocks, index)
    if rules.random:
        table.generator[0] = derive(np.uint64(seeds[index]), _PLAY)


@inline
def _war_turn(rules: Record, table: Record) -> tuple[int, int]:
    return war_turn(table, rules)


@inline
def _corse_turn(rules: Record, table: Record) -> tuple[int, int]:
    return corse_turn(table, rules)


@inline
def _no_proof(*_: object) -> bool:
    return False


_family_turn = by_family(_war_turn, _corse_turn)
_meshes = by_family(meshes, _no_proof)
_find_lock = by_family(find_lock, _no_proof)


@inner
def play_turn(rules: Record, table: Record) -> tuple[int, int]:
    """Returns the outcome, which is `UNPLAYED` while the game goes on, and the cards laid."""
    taker, laid = _family_turn(rules, table)
    left = holders(table, rules.seats)
    if taker == NOBODY or not left:
        return DRAW, laid
    return UNPLAYED if left & (left - 1) else lowest_bit(left) + 1, laid


@inner
def _follow(
    rules: Record,
    tables: Array,
    blocks: Array,
    index: int,
    wanted: Wanted,
    outcomes: Outcomes,
    space: LockSpace,
) -> tuple[int, int, int]:
    """Returns the outcome and the turns played. If a state came back, it is `UNDECIDED` with the period.

    Brent's method saves a state each time the turns have doubled. The state at the budget is the last to be
    saved: if the first repeat is within the budget, that state comes back within as many turns again.
    """
    table, saved, budget = tables[0], tables[1], wanted.budget
    turns = cards = saved_at = period = 0
    next_save, next_look = min(16, budget), min(FIRST_LOOK, budget)
    outcome = UNPLAYED
    copy_state(table, saved, rules.seats)
    while turns < (budget if rules.random else 2 * budget):
        outcome, laid = play_turn(rules, table)
        turns += 1
        cards += laid * (turns <= budget)
        if outcome != UNPLAYED:
            break
        if not rules.random:
            space.shapes[turns & (len(space.shapes) - 1)] = table.shape
            if same_state(table, saved, rules.seats):
                period = turns - saved_at
                break
            if turns == next_save:
                copy_state(table, saved, rules.seats)
                saved_at, next_save = turns, min(2 * turns, budget)
        if turns == next_look:
            wanted.watch[TURNS_PLAYED] = turns
            if wanted.watch[STOP] or (not wanted.period and _meshes(rules, table) and turns <= budget):
                break
            if (
                turns <= budget
                and rules.can_lock
                and _find_lock(rules, tables, space, turns, blocks, index, outcomes)
            ):
                return ENDLESS, turns, 0
            next_look = turns + min(turns // 2 + 1, LONGEST_LAP)
            next_look = min(next_look, budget) if turns < budget else next_look
    outcomes.turns[index], outcomes.cards[index] = min(turns, budget), cards
    return outcome if outcome != UNPLAYED and turns <= budget else UNDECIDED, turns, period


@inner
def _first_repeat(ahead: Record, behind: Record, rules: Record, period: int) -> tuple[int, int, int]:
    """Play the deal twice, a period apart, until both meet. Returns turns, cards, and the period's cards."""
    copy_state(ahead, behind, rules.seats)
    turns = cards = lead_in_cards = 0
    while turns < period or not same_state(ahead, behind, rules.seats):
        cards += play_turn(rules, ahead)[1]
        if turns >= period:
            lead_in_cards += play_turn(rules, behind)[1]
        turns += 1
    return turns, cards, cards - lead_in_cards


@inner
def _first_mesh(rules: Record, table: Record, budget: int) -> tuple[int, int]:
    """The turns and cards up to the first mesh of a game that has one. `NEVER` if it is past the budget."""
    turns = cards = 0
    while not _meshes(rules, table):
        turns, cards = turns + 1, cards + play_turn(rules, table)[1]
    return turns if turns <= budget else NEVER, cards
