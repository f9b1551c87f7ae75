"""Describe the cycle that an endless deal reaches, given its period: where it starts, and which it is."""

from itertools import islice

import numpy as np

from bataille.cards.state import State
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import MIRRORED_SEATS, QUICK_LEAD_INS
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array, Arrays, inline, kernel
from bataille.kernels.deals import ENDLESS, Deals, Outcomes
from bataille.kernels.play.follow import play_turn
from bataille.kernels.play.variant_turn import has_kernel
from bataille.kernels.table import (
    KernelInput,
    Record,
    card_in_hand,
    copy_state,
    deal,
    held,
    kernel_input,
    new_tables,
    put_under,
    same_state,
)
from bataille.referee.trail import Moment, moments

STORED_CARD = np.dtype("<u2")
_ABOVE_ALL = 2**16 - 1


def trace_lead_ins(rules: Rules, deals: Deals, outcomes: Outcomes) -> None:
    """Give endless deals the exact `turns` and `cards` that `play_batch` skips without `lead_ins`.

        0 ............ start ...... lead-in ...... first repeat ... where the repeat was noticed
          one game               two games, a period apart

    Two games that are a period apart first meet at the end of the lead-in. A tuned kernel notices a repeat
    soon after it happens, so most of the lead-in can be played once, and only its end twice.
    """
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
    """Play that many turns of an endless game, in which no hand runs out, and return the cards laid.

    In two-player War nearly every turn is one row with no tie, and those take a short cut.
    """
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


def cycle_names(rules: Rules, deals: Deals, indexes: Array, outcomes: Outcomes) -> list[bytes]:
    """Name the cycle of each of those endless deals by its least position, compared as a row of numbers:

        leader | size of hand 1, its cards | size of hand 2, its cards | ...

    Unlike a hash, this never confuses two cycles. If all seats play alike, rotating them keeps the name.
    """
    rotations = rules.seats if MIRRORED_SEATS.applies(rules) else 1
    if not has_kernel(rules):
        return [_plain_name(rules, deals, index, outcomes, rotations) for index in indexes.tolist()]
    # If the rules discard cards, a position does not fill its row, and the rest of the row stays 0.
    names = np.zeros((len(indexes), 1 + len(deals.sizes) + sum(deals.sizes)), np.uint16)
    games = indexes, outcomes.period[indexes]
    _name_all(kernel_input(rules, deals), games, rotations, rules.has_leader, names, new_tables(2))
    return as_bytes(names)


def as_bytes(rows: Array) -> list[bytes]:
    """Turn each row into bytes that are the same on every machine."""
    return list(np.ascontiguousarray(rows, STORED_CARD).view(f"V{2 * rows.shape[1]}").ravel().tolist())


def _plain_name(rules: Rules, deals: Deals, index: int, outcomes: Outcomes, rotations: int) -> bytes:
    repeat, period = int(outcomes.turns[index]), int(outcomes.period[index])
    cycle = islice(moments(game_for(rules), Moment(0, 0, deals.state(index))), repeat - period, repeat)
    least = min(_row(moment.state, first, rules) for moment in cycle for first in range(rotations))
    return as_bytes(np.array([least]))[0]


def _row(state: State, first: int, rules: Rules) -> list[int]:
    """Write a position as a row of numbers, with the seats counted from the seat `first`."""
    row = [(state.leader - first) % rules.seats if rules.has_leader else 0]
    for hand in state.hands[first:] + state.hands[:first]:
        row += len(hand), *hand
    return row


@kernel
def _name_all(
    batch: KernelInput, games: Arrays, rotations: int, has_leader: bool, names: Array, tables: Array
) -> None:
    rules, table, before, (indexes, periods) = batch.settings[0], tables[0], tables[1], games
    for at in range(len(indexes)):
        deal(table, batch, indexes[at])
        # Play whole periods until one comes back to where it began: the game is then on its cycle.
        while True:
            copy_state(table, before, rules.seats)
            for _ in range(periods[at]):
                play_turn(rules, table)
            if same_state(table, before, rules.seats):
                break
        name = names[at]
        name[0] = _ABOVE_ALL
        for _ in range(periods[at]):
            play_turn(rules, table)
            for first in range(rotations):
                leader = (table.leader - first) % rules.seats if has_leader else 0
                _keep_least(name, table, rules.seats, first, leader)


@inline
def _keep_least(name: Array, table: Record, seats: int, first: int, leader: int) -> None:
    """Write a position into `name`, with the seats counted from `first`, if it is less than what is there."""
    if leader > name[0]:
        return
    less, at = leader < name[0], 1
    name[0] = leader
    for shown in range(first, first + seats):
        seat = shown if shown < seats else shown - seats
        for place in range(-1, held(table, seat)):
            value = held(table, seat) if place < 0 else card_in_hand(table, seat, place)
            if value > name[at] and not less:
                return
            less |= value < name[at]
            name[at] = value
            at += 1
