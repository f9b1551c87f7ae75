"""The general kernel: it plays one game at a time, turn by turn, to the plain referee's verdict.

It finds cycles by Brent's method, which saves a state now and then and waits for it to come back. At growing
intervals it also looks for a proof that the game is endless, and reports its progress.
"""

from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, by_family, by_field, inline, inner, kernel
from bataille.kernels.deals import (
    DRAW,
    ENDLESS,
    NEVER,
    NO_PERIOD,
    TWO_RESULTS,
    UNDECIDED,
    UNPLAYED,
    Counts,
    Outcomes,
)
from bataille.kernels.play.corse_turn import corse_turn
from bataille.kernels.play.proofs import PLAYED, SAVED, Workspace, find_lock, meshes
from bataille.kernels.play.variant_turn import variant_turn
from bataille.kernels.play.war_turn import war_turn
from bataille.kernels.table import NOBODY, KernelInput, Record, copy_state, deal, held, holders, same_state
from bataille.kernels.vectors import lowest_bit
from bataille.referee.lookout import LONGEST_LAP

FIRST_LOOK = 256
TURNS_PLAYED, STOP = range(2)
"""Indexes into `Wanted.watch`."""


def new_watch() -> Array:
    return np.zeros(2, np.int64)


class Wanted(NamedTuple):
    budget: int
    period: bool
    """If false, a game that the mesh proof shows to be endless needs no period."""
    lead_ins: bool
    """If false, the first turn at which the mesh proof applies need not be found."""
    watch: Array
    """Lets another thread read the `TURNS_PLAYED` of a long game, and `STOP` it."""


@kernel
def follow_all(batch: KernelInput, wanted: Wanted, outcomes: Outcomes, space: Workspace) -> None:
    """Give a verdict to every deal whose outcome is still `UNPLAYED`."""
    rules, table = batch.settings[0], space.tables[PLAYED]
    for index in range(len(outcomes.outcome)):
        if outcomes.outcome[index] != UNPLAYED:
            continue
        deal(table, batch, index)
        outcome, played, period = _follow(batch, index, wanted, outcomes, space)
        has_meshed = outcome < DRAW and _meshes(rules, table)
        if period:
            deal(table, batch, index)
            repeat, cards, period_cards = _first_repeat(table, space.tables[SAVED], rules, period, played)
            if repeat == NEVER or _strays(rules, table, space.tables[SAVED], period):
                outcome = TWO_RESULTS
            elif repeat <= wanted.budget:
                outcome, outcomes.turns[index], outcomes.cards[index] = ENDLESS, repeat, cards
                outcomes.period[index] = outcomes.lap[index] = period
                outcomes.period_cards[index] = outcomes.lap_cards[index] = period_cards
        meshed, cards = played if has_meshed else NEVER, outcomes.cards[index]
        if has_meshed and (wanted.lead_ins or played > wanted.budget):
            deal(table, batch, index)
            meshed, cards = _first_mesh(rules, table, wanted.budget)
        if meshed != NEVER and not wanted.period:
            outcome, outcomes.turns[index], outcomes.cards[index] = ENDLESS, meshed, cards
            outcomes.period[index] = outcomes.period_cards[index] = NO_PERIOD
        outcomes.outcome[index], outcomes.meshed[index] = outcome, meshed


@kernel
def count_all(batch: KernelInput, limit: Array, outcomes: Outcomes, counts: Counts, tables: Array) -> None:
    """Count the hands of each game that is still going at the limit.

    `limit` has its turns, its cards, the referee's budget, and whether the outcomes have their lead-ins.
    """
    rules, table, has_lead_ins = batch.settings[0], tables[0], limit[3]
    for index in range(len(counts.turns)):
        turns, cards, budget, skipped = limit[0], limit[1], limit[2], 0
        if outcomes.outcome[index] != ENDLESS:
            if outcomes.turns[index] < turns and outcomes.cards[index] < cards:
                continue
        elif has_lead_ins and outcomes.period[index] != NO_PERIOD:
            # Hand sizes repeat with every lap, so whole laps are skipped, as in the referee.
            lap, lap_cards = outcomes.lap[index], outcomes.lap_cards[index]
            lead_in = outcomes.turns[index] - max(outcomes.period[index], 0)
            lead_in_cards = outcomes.cards[index] - outcomes.period_cards[index]
            laps = max(min((turns - 1 - lead_in) // lap, (cards - 1 - lead_in_cards) // lap_cards), 0)
            skipped = laps * lap
            turns, cards, budget = turns - skipped, cards - laps * lap_cards, turns
        elif turns > budget and cards > budget * batch.blocks.shape[1]:
            continue
        deal(table, batch, index)
        played, outcome = 0, UNPLAYED
        while outcome == UNPLAYED and played < min(turns, budget) and cards > 0:
            outcome, laid = play_turn(rules, table)
            played, cards = played + 1, cards - laid
        if outcome == UNPLAYED and (played == turns or cards <= 0):
            counts.turns[index], most = skipped + played, 0
            for seat in range(rules.seats):
                size = counts.hands[index, seat] = held(table, seat)
                if size >= most:
                    counts.agreed[index], most = seat + 1 if size > most else DRAW, size


@kernel
def play_to(batch: KernelInput, index: int, turns: int, tables: Array) -> None:
    """Leave in `tables[0]` the state of one deal after that many turns."""
    deal(tables[0], batch, index)
    for _ in range(turns):
        play_turn(batch.settings[0], tables[0])


@inline
def _no_proof(*_: object) -> bool:
    return False


_family_turn = by_field("is_table", variant_turn, by_family(war_turn, corse_turn))
_meshes = by_family(meshes, _no_proof)
_find_lock = by_family(find_lock, _no_proof)


@inner
def play_turn(rules: Record, table: Record) -> tuple[int, int]:
    """Play a turn. Return the outcome, which is `UNPLAYED` if the game goes on, and the cards laid."""
    taker, laid = _family_turn(rules, table)
    left = holders(table, rules.seats)
    if taker == NOBODY or not left:
        return DRAW, laid
    return UNPLAYED if left & (left - 1) else lowest_bit(left) + 1, laid


@inner
def _follow(
    batch: KernelInput, index: int, wanted: Wanted, outcomes: Outcomes, space: Workspace
) -> tuple[int, int, int]:
    """Play a game out, and return its outcome, the turns played, and its period if a state came back.

    A game that cycles stays `UNDECIDED` here: the caller checks that its first repeat is within the budget.

    Brent's method saves a state each time the turns have doubled. The state at the budget is the last to be
    saved: if the first repeat is within the budget, that state comes back within as many turns again.
    """
    rules, table, saved, budget = batch.settings[0], space.tables[PLAYED], space.tables[SAVED], wanted.budget
    turns = cards = saved_at = period = 0
    next_save, next_look = min(16, budget), min(FIRST_LOOK, budget)
    outcome = UNPLAYED
    copy_state(table, saved, rules.seats)
    while turns < (budget if rules.random else 2 * budget):
        outcome, laid = play_turn(rules, table)
        turns += 1
        cards += laid if turns <= budget else 0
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
            if turns <= budget and rules.can_lock and _find_lock(rules, space, turns, batch, index, outcomes):
                return ENDLESS, turns, 0
            next_look = turns + min(turns // 2 + 1, LONGEST_LAP)
            next_look = min(next_look, budget) if turns < budget else next_look
    outcomes.turns[index], outcomes.cards[index] = min(turns, budget), cards
    return outcome if outcome != UNPLAYED and turns <= budget else UNDECIDED, turns, period


@inner
def _first_repeat(
    ahead: Record, behind: Record, rules: Record, period: int, latest: int
) -> tuple[int, int, int]:
    """Find the first repeated state by playing the deal twice, a period apart, until both games agree.

    Return the turns and the cards up to that repeat, and the cards laid in one period. The turns are `NEVER`
    if the game does not repeat by turn `latest`, as it did before.
    """
    copy_state(ahead, behind, rules.seats)
    turns = cards = lead_in_cards = 0
    while turns < period or not same_state(ahead, behind, rules.seats):
        outcome, laid = play_turn(rules, ahead)
        if outcome != UNPLAYED or turns == latest:
            return NEVER, 0, 0
        cards += laid
        if turns >= period:
            lead_in_cards += play_turn(rules, behind)[1]
        turns += 1
    return turns, cards, cards - lead_in_cards


@inner
def _fails_a_second_period(rules: Record, ahead: Record, behind: Record, period: int) -> bool:
    """A user's function may shuffle, and then a repeat proves nothing."""
    for _ in range(period):
        if play_turn(rules, ahead)[0] != UNPLAYED:
            return True
    return not same_state(ahead, behind, rules.seats)


_strays = by_field("is_table", _fails_a_second_period, _no_proof)


@inner
def _first_mesh(rules: Record, table: Record, budget: int) -> tuple[int, int]:
    """Play until the mesh proof applies, as it must. Return the turns (`NEVER` if over budget) and cards."""
    turns = cards = 0
    while not _meshes(rules, table):
        turns, cards = turns + 1, cards + play_turn(rules, table)[1]
    return turns if turns <= budget else NEVER, cards
