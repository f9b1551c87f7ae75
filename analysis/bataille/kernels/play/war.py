"""One turn of War, under any rules. Sets of seats are bits."""

from bataille.games.choices import Pickup, Short
from bataille.kernels.compiling import inline, inner
from bataille.kernels.draws import below
from bataille.kernels.settings import number_of
from bataille.kernels.table import (
    NOBODY,
    Record,
    holders,
    put_under,
    take_top,
)
from bataille.kernels.vectors import lowest_bit

BY_PLAYER, WINNER_FIRST = number_of(Pickup.BY_PLAYER), number_of(Pickup.WINNER_FIRST)
LOSER_FIRST, NATURAL = number_of(Pickup.LOSER_FIRST), number_of(Pickup.NATURAL)
SORTED, RANDOM = number_of(Pickup.SORTED), number_of(Pickup.RANDOM)
LAST_CARD, SHORT_LOSES, SHORT_DRAWS = map(number_of, (Short.LAST_CARD, Short.LOSE, Short.DRAW))


@inner
def war_turn(table: Record, rules: Record) -> tuple[int, int]:
    """Returns the taker, or `NOBODY` in a draw, and the cards laid."""
    fighters = holders(table, rules.seats)
    table.row_starts[0] = 0
    laid, rows = _lay_row(table, fighters, 0, 0), 1
    fighters = _highest(table, fighters)
    while fighters & (fighters - 1):
        for row in range(rules.down + 1):
            able = fighters & holders(table, rules.seats)
            if rules.short == SHORT_DRAWS and able != fighters:
                return NOBODY, laid
            if rules.short == SHORT_LOSES or (rules.short == LAST_CARD and row == 0 and not able):
                fighters = able
            if not able or not fighters & (fighters - 1):
                break
            laid, rows = _lay_row(table, able, laid, rows), rows + 1
        fighters = _highest(table, fighters)
    fighters = fighters or holders(table, rules.seats)
    if not fighters:
        return NOBODY, laid
    _pick_up(table, rules, lowest_bit(fighters), laid, rows)
    return lowest_bit(fighters), laid


@inline
def _lay_row(table: Record, seats: int, laid: int, row: int) -> int:
    while seats:
        seat, seats = lowest_bit(seats), seats & (seats - 1)
        table.pile[laid] = table.face_up[seat] = take_top(table, seat)
        table.laid_by[laid] = seat
        laid += 1
    table.row_starts[row + 1] = laid
    return laid


@inline
def _highest(table: Record, seats: int) -> int:
    best, highest = -1, 0
    while seats:
        seat, seats = lowest_bit(seats), seats & (seats - 1)
        card = table.face_up[seat]
        highest = highest * (card <= best) | (card >= best) << seat
        best = max(best, card)
    return highest


@inline
def _pick_up(table: Record, rules: Record, taker: int, laid: int, rows: int) -> None:
    pickup, pile = rules.pickup[taker], table.pile
    if pickup == BY_PLAYER:
        for seat in range(rules.seats):
            for at in range(laid):
                if table.laid_by[at] == seat:
                    put_under(table, taker, pile[at])
        return
    if pickup in (WINNER_FIRST, LOSER_FIRST, NATURAL):
        first_seat = taker + (pickup == LOSER_FIRST)
        for step in range(rows):
            row = rows - 1 - step if pickup == NATURAL else step
            start, stop = table.row_starts[row], table.row_starts[row + 1]
            first = start
            for at in range(start, stop):
                first += table.laid_by[at] < first_seat
            for at in range(first, first + stop - start):
                put_under(table, taker, pile[at - (stop - start) * (at >= stop)])
        return
    if pickup == SORTED:
        for last in range(1, laid):
            for at in range(last, 0, -1):
                pile[at - 1], pile[at] = max(pile[at - 1], pile[at]), min(pile[at - 1], pile[at])
    elif pickup == RANDOM:
        for at in range(laid - 1, 0, -1):
            other = below(table.generator, at + 1)
            pile[at], pile[other] = pile[other], pile[at]
    for at in range(laid):
        put_under(table, taker, pile[at])
