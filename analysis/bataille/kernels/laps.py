"""Search for a *lap* of two-player War, a run of turns that repeats for ever, from the best card down.

Write what each seat lays as a sequence that repeats with the lap. In a *mirrored* lap the sequences change
seats each time round. A *slot* is a place in a sequence, numbered 2 * row + seat.

    row              0  1  2  3  4  5
    seat 1 holds     2  3  .  .  .  3      A card that seat 1 takes at row 0, holding 2 cards,
    seat 1 lays      a  .  a  .  .  .      is laid again 2 rows later, or 3 if it goes under second.
    seat 2 lays      .  .  .  .  .  .

So only the hand sizes are unknown, and they make a walk with steps of one card. The search follows the best
card from slot to slot until it is back. Its slots, with those of any card that it ties with, are a *class*.
Then it starts again with the best card that is left. A card that meets an empty slot wins, since all better
cards are placed. So at a new row the search chooses only the hand size, and any wars around that row.

A branch's *weight* is the share of all walks that agree with it, doubled for each row whose winner was
forced. Branches that weigh too little are dropped. If none is, every lap in which nobody runs short is found.
"""

from math import gcd
from typing import NamedTuple

import numpy as np

from bataille.kernels.compiling import Array, inline, kernel
from bataille.kernels.table import Record

PAUSED, FOUND, FINISHED = range(3)
BY_RANK = -1
"""A card's place in a sorted pickup, which depends on the other cards won with it."""
_NEW_CLASS = -1
"""The `slot` of a step that chooses where the next class starts."""
_HAND_BITS = 16
"""A choice of turn and hand size is one number, with the hand size in these low bits."""


def _integers(names: str) -> list[tuple[str, type]]:
    return [(name, np.int64) for name in names.split()]


ROW = np.dtype(_integers("hand taker offset turn_rows"))
"""Seat 1's hand size, who takes the row, its place in its turn, and that turn's rows (0 until chosen).

Within a war the hand size moves by one card a row, as if the taker took each row at once.
"""
SLOT = np.dtype(_integers("card_class time place"))
"""The card's class (from 1, or 0 if the slot is empty), the row of the endless game at which the card came
here, and its place in the pickup.
"""
CLASS = np.dtype(_integers("start period"))
"""A class's `start` is its first slot, plus the number of slots if a better class is ever above it, so that
the unbeaten classes sort first. The class has its ranks back in the same slots every `period` rows."""
STEP = np.dtype(
    [
        ("weight", np.float64),
        *_integers("slot time card_class period travel above open_ties placed chose_turn"),
    ]
)
"""What is known as a card comes to a slot. The cards of its class have so far waited `travel` rows in hands,
`above` is the last class that they were below, and `open_ties` of them tie with an empty slot.
"""
TURN = np.dtype([("weight", np.float64), *_integers("rows offset other_takes")])
"""One way to put a new row in a turn: the turn's rows, this row's place, and whether its card is lost."""


class LapRules(NamedTuple):
    """What a search needs of the rules, the deck and the lap's length."""

    cards: int
    copies: int
    """The most cards of any one rank."""
    war_rows: int
    """Rows that each war adds to a turn."""
    first_seats: int
    """Seats in which to try the best card: one is enough if the rules treat them alike."""
    turns: Array
    """Every `TURN`, shortest first."""
    places: Array
    """`places[taker, rows of the turn, slot in the turn]` is a card's place in the pickup, or `BY_RANK`."""
    may_start: Array
    """`may_start[seat, parity of its hand size]` says whether an unbeaten class may start in such a slot."""
    slot_at: Array
    """`slot_at[2 * row + seat]` is the slot of the lap that stands for a place, even one in a later lap."""
    walks: Array
    """`walks[steps, distance]` is the chance that a random walk ends that far above its start."""


class PartialLap(NamedTuple):
    """A lap as far as it is built. The caller sets the first weight, and the first and last hand sizes."""

    rows: Array
    """An extra row at the end holds the hand size that closes the lap."""
    slots: Array
    classes: Array
    steps: Array
    choices: Array
    """The choice made at each step. The rest can be rebuilt from these, so a pause keeps nothing else."""


@kernel
def search_laps(rules: LapRules, lap: PartialLap, least_weight: float, budget: int) -> tuple[int, int, bool]:
    """Go on, depth first, until every slot is full, or `budget` steps are spent, or no branch is left.

    Return which of those it was, the steps spent, and whether a branch was dropped for its weight.
    """
    steps, choices, slots = lap.steps, lap.choices, lap.slots
    for slot in range(len(slots)):
        slots[slot].card_class = lap.rows[slot >> 1].turn_rows = 0
    steps[0].slot = _NEW_CLASS
    depth, spent, dropped = 0, 0, False
    while spent < budget:
        step = steps[depth]
        if step.slot == _NEW_CLASS:
            went_on = _start_class(rules, lap, depth)
        elif lap.rows[step.slot >> 1].turn_rows:
            step.chose_turn = False
            went_on = choices[depth] == 0 and _lay(rules, lap, depth, step.weight)
        else:
            step.chose_turn = True
            went_on, too_light = _choose_turn(rules, lap, depth, least_weight)
            dropped |= too_light
        if went_on:
            depth, spent = depth + 1, spent + 1
            if steps[depth].placed == len(slots):
                choices[depth - 1] += 1
                return FOUND, spent, dropped
        elif depth == 0:
            choices[0] = 0
            return FINISHED, spent, dropped
        else:
            choices[depth] = 0
            depth -= 1
            choices[depth] += 1
            step = steps[depth]
            if step.slot != _NEW_CLASS:
                slots[step.slot].card_class = 0
                if step.chose_turn:
                    _forget_turn(lap.rows, step.slot >> 1)
    return PAUSED, spent, dropped


@inline
def _start_class(rules: LapRules, lap: PartialLap, depth: int) -> bool:
    """Choose the next class's first slot. The unbeaten classes, with none above them, all come first."""
    step, following, slots = lap.steps[depth], lap.steps[depth + 1], len(lap.slots)
    if depth == 0:
        # A lap may begin at any turn, so it begins with one that holds the best card.
        first, stop = 0, 2 * rules.turns[-1].rows
    else:
        first, stop = min(lap.classes[step.card_class].start + 1, slots), 2 * slots
    for start in range(max(first, lap.choices[depth]), stop):
        slot = start if start < slots else start - slots
        row, seat = slot >> 1, slot & 1
        if lap.slots[slot].card_class or (depth == 0 and seat >= rules.first_seats):
            continue
        if start >= slots:
            possible = lap.rows[row].turn_rows > 0
        else:
            possible = rules.may_start[seat, (_held(rules, lap.rows[0], seat) + row) & 1]
        if possible:
            lap.choices[depth] = start
            lap.classes[step.card_class + 1].start = start if depth else -1
            following.slot, following.time, following.card_class = slot, row, step.card_class + 1
            following.weight, following.placed = step.weight, step.placed
            following.period = following.travel = following.above = following.open_ties = 0
            return True
    return False


@inline
def _choose_turn(rules: LapRules, lap: PartialLap, depth: int, least_weight: float) -> tuple[bool, bool]:
    """Lay a card in a new row, under the next turn and hand size that the known rows around it allow.

    Return whether there was one, and whether any was passed over for its weight.
    """
    step, rows, walks = lap.steps[depth], lap.rows, rules.walks
    row, seat = step.slot >> 1, step.slot & 1
    gap_start, gap_stop = row, row + 1
    while gap_start > 0 and not rows[gap_start - 1].turn_rows:
        gap_start -= 1
    while gap_stop < len(rows) - 1 and not rows[gap_stop].turn_rows:
        gap_stop += 1
    hand_before = rows[gap_start - 1].hand + 1 - 2 * rows[gap_start - 1].taker if gap_start else rows[0].hand
    hand_after = rows[gap_stop].hand
    scale = step.weight / walks[gap_stop - gap_start, abs(hand_after - hand_before)]

    choice, too_light = lap.choices[depth], False
    next_hand = choice & (2**_HAND_BITS - 1)
    for number in range(choice >> _HAND_BITS, len(rules.turns)):
        turn, least_hand, next_hand = rules.turns[number], next_hand, 0
        if turn.rows > gap_stop - gap_start:
            break
        if 2 * scale * turn.weight < least_weight and turn.rows > 1:
            return False, True
        first_row, taker = row - turn.offset, seat ^ turn.other_takes
        before, after = first_row - gap_start, gap_stop - first_row - turn.rows
        if before < 0 or after < 0 or (step.placed == 0 and first_row > 0):
            continue
        # The walk must reach the turn from both sides, and the loser must keep a card.
        target = hand_after - turn.rows * (1 - 2 * taker)
        low = max(hand_before - before, target - after, turn.rows + taker, least_hand)
        high = min(hand_before + before, target + after, rules.cards - turn.rows - 1 + taker)
        for hand in range(low + ((low + hand_before + before) & 1), high + 1, 2):
            weight = (
                scale
                * turn.weight
                * walks[before, abs(hand - hand_before)]
                * walks[after, abs(target - hand)]
            )
            if weight < least_weight:
                too_light = True
                continue
            for offset in range(turn.rows):
                known = rows[first_row + offset]
                known.hand, known.taker = hand + offset * (1 - 2 * taker), taker
                known.offset, known.turn_rows = offset, turn.rows
            if _lay(rules, lap, depth, weight):
                lap.choices[depth] = number << _HAND_BITS | hand
                return True, too_light
            _forget_turn(rows, row)
    return False, too_light


@inline
def _forget_turn(rows: Array, row: int) -> None:
    first_row = row - rows[row].offset
    for each in range(first_row, first_row + rows[row].turn_rows):
        rows[each].turn_rows = 0


@inline
def _held(rules: LapRules, row: Record, seat: int) -> int:
    return int(rules.cards - row.hand if seat else row.hand)


@inline
def _lay(rules: LapRules, lap: PartialLap, depth: int, weight: float) -> bool:
    """Put a step's card in its slot, whose turn is known, and write the next step. False if it cannot be."""
    step, following, slots = lap.steps[depth], lap.steps[depth + 1], lap.slots
    slot, own, period, open_ties = step.slot, step.card_class, step.period, step.open_ties
    row, seat, rival = lap.rows[slot >> 1], slot & 1, slots[slot ^ 1]
    above = 0
    if row.offset == row.turn_rows - 1:
        # A card cannot beat one of its own class: lap after lap, it would end up above itself.
        if rival.card_class == own or (not rival.card_class and row.taker != seat):
            return False
        above = rival.card_class
    elif row.offset % rules.war_rows == 0:
        open_ties += -1 if rival.card_class else 1
        period = gcd(period, step.time - rival.time) if rival.card_class else period

    place = rules.places[row.taker, row.turn_rows, 2 * row.offset + seat]
    if place == BY_RANK:
        place, first_slot = 0, slot - 2 * row.offset - seat
        for other in range(first_slot, first_slot + 2 * row.turn_rows):
            if slots[other].card_class == own:
                # Two cards of one class keep their sorted order in every lap only if they are equal.
                period = gcd(period, step.time - (slot >> 1) - slots[other].time + (other >> 1))
            else:
                above = max(above, slots[other].card_class)
            place += slots[other].card_class > 0
    if not _is_first_description(rules, lap, step, above):
        return False

    wait = _held(rules, row, row.taker) - 2 * row.offset + place
    slots[slot].card_class, slots[slot].time, slots[slot].place = own, step.time, place
    next_slot, time = rules.slot_at[2 * ((slot >> 1) + wait) + row.taker], step.time + wait
    above, travel = max(above, step.above), step.travel + wait
    if slots[next_slot].card_class:
        period = gcd(period, time - slots[next_slot].time)
        next_slot = _open_tie(rules, lap, own) if open_ties else _NEW_CLASS
        time = slots[next_slot ^ 1].time
    # A class needs `travel / period` cards of one rank, and the deck may not have so many.
    if (period and travel > rules.copies * period) or (
        next_slot == _NEW_CLASS and not _is_in_order(lap.classes, own, above)
    ):
        slots[slot].card_class = 0
        return False
    following.slot, following.time, following.card_class = next_slot, time, own
    following.period, following.travel, following.above = period, travel, above
    following.open_ties, following.placed, following.weight = open_ties, step.placed + 1, weight
    lap.classes[own].period = period
    return True


@inline
def _is_first_description(rules: LapRules, lap: PartialLap, step: Record, above: int) -> bool:
    """Whether the card may lie here, given that each lap is built from only one of its possible starts.

    A class that is ever below another starts at the first slot where it is. Any other class starts at the
    first slot that `may_start` allows, and the lap at the one of all such slots with the smallest hand.
    """
    start, slots, seat = lap.classes[step.card_class].start, len(lap.slots), step.slot & 1
    if start >= slots:
        return bool(step.slot >= start - slots if above else step.slot != start - slots)
    if above:
        return False
    held, best = _held(rules, lap.rows[step.slot >> 1], seat), lap.steps[1].slot
    if not rules.may_start[seat, held & 1]:
        return True
    return bool(step.slot >= start and held >= _held(rules, lap.rows[best >> 1], best & 1))


@inline
def _open_tie(rules: LapRules, lap: PartialLap, own: int) -> int:
    """Find an empty slot that faces this class in a tied row. Its card is of this class too."""
    for slot in range(len(lap.slots)):
        row = lap.rows[slot >> 1]
        faces_class = lap.slots[slot ^ 1].card_class == own and not lap.slots[slot].card_class
        if faces_class and row.offset < row.turn_rows - 1 and row.offset % rules.war_rows == 0:
            return slot
    return _NEW_CLASS


@inline
def _is_in_order(classes: Array, own: int, above: int) -> bool:
    """To find each lap once, accept classes that never meet only in the order of their starting slots."""
    earlier = own - 1
    while earlier > above and classes[earlier].start < classes[own].start:
        earlier -= 1
    return earlier == above
