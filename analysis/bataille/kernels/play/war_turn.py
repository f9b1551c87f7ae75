"""One turn of War under any rules: the compiled twin of `games.war`.

Sets of seats are bit masks. The cards on the table are in `pile`, in the order laid:

    pile        7 7 2 | 4 9 | ...       laid_by says whose each card is
    row_starts  0       3     5
"""

import numpy as np

from bataille.cards.state import MAX_PLAYERS
from bataille.games.choices import Pickup, Short, Ties
from bataille.kernels.compiling import inline, inner
from bataille.kernels.draws import GAMMA, below
from bataille.kernels.settings import number_of
from bataille.kernels.table import NOBODY, RING, Record, held, holders, put_under, take_top
from bataille.kernels.vectors import lowest_bit

BY_PLAYER, WINNER_FIRST = number_of(Pickup.BY_PLAYER), number_of(Pickup.WINNER_FIRST)
LOSER_FIRST, NATURAL = number_of(Pickup.LOSER_FIRST), number_of(Pickup.NATURAL)
SORTED, RANDOM = number_of(Pickup.SORTED), number_of(Pickup.RANDOM)
WINNER_PILE, LOSER_PILE = number_of(Pickup.WINNER_PILE), number_of(Pickup.LOSER_PILE)
RESHUFFLE = number_of(Pickup.RESHUFFLE)
LAST_CARD, SHORT_DRAWS, SHORT_MATCHES = map(number_of, (Short.LAST_CARD, Short.DRAW, Short.MATCH))
TIES_FIGHT, TIES_GO_BACK = number_of(Ties.WAR), number_of(Ties.BACK)
TIED = NOBODY - 1
"""The taker after a tie that starts no war: nobody wins the cards, but play goes on."""


@inner
def war_turn(rules: Record, table: Record) -> tuple[int, int]:
    """Play a turn, and return who takes the cards and how many were laid.

    The taker is a seat, or `TIED` after a tie that starts no war, or `NOBODY` if the game ends in a draw.
    """
    taker, laid, rows = war_contest(table, rules)
    if taker != NOBODY:
        pick_up(table, rules, taker, laid, rows)
    return taker, laid


@inline
def war_contest(table: Record, rules: Record) -> tuple[int, int, int]:
    """Lay cards into `pile` until the turn is decided. Return its taker, its cards and its rows."""
    table.shape = table.rounds = table.cards_sorted = 0
    fighters = holders(table, rules.seats)
    table.row_starts[0] = 0
    laid, rows = _lay_row(table, rules, fighters, 0, 0), 1
    fighters = _best_seats(table, rules, fighters)
    while fighters & (fighters - 1):
        if rules.ties != TIES_FIGHT:
            return TIED, laid, rows
        for row in range(_rows_due(table, rules, fighters)):
            able = fighters & holders(table, rules.seats)
            if rules.short == SHORT_DRAWS and able != fighters:
                return NOBODY, laid, rows
            if rules.short != LAST_CARD or (row == 0 and not able):
                fighters = able
            if not able or not fighters & (fighters - 1):
                break
            laid, rows = _lay_row(table, rules, able, laid, rows), rows + 1
        fighters = _best_seats(table, rules, fighters)
    fighters = fighters or holders(table, rules.seats)
    return lowest_bit(fighters) if fighters else NOBODY, laid, rows


@inline
def _add_to_shape(table: Record, seen: int) -> None:
    table.shape = (table.shape ^ table.shape >> np.uint64(29) ^ np.uint64(seen)) * GAMMA + GAMMA


@inline
def _rows_due(table: Record, rules: Record, fighters: int) -> int:
    rows = int(rules.down + 1)
    while fighters and rules.short == SHORT_MATCHES:
        seat, fighters = lowest_bit(fighters), fighters & (fighters - 1)
        rows = min(rows, held(table, seat) or rows)
    return rows


@inner
def _reshuffle(table: Record, seat: int) -> None:
    """Shuffle a seat's won cards into a new hand, once it has played all the others."""
    hand, top = table.hands[seat], table.head[seat]
    for place in range(table.won_pile[seat] - 1, 0, -1):
        one, other = (top + place) & (RING - 1), (top + below(table.generator, place + 1)) & (RING - 1)
        hand[one], hand[other] = hand[other], hand[one]
    table.won_pile[seat] = 0


@inline
def _lay_row(table: Record, rules: Record, seats: int, laid: int, row: int) -> int:
    _add_to_shape(table, seats)
    while seats:
        seat, seats = lowest_bit(seats), seats & (seats - 1)
        if rules.reshuffles and table.won_pile[seat] == held(table, seat):
            _reshuffle(table, seat)
        table.pile[np.uint64(laid)] = table.face_up[seat] = take_top(table, seat)
        table.laid_by[np.uint64(laid)] = seat
        laid += 1
    table.row_starts[row + 1] = laid
    return laid


@inline
def _best_seats(table: Record, rules: Record, seats: int) -> int:
    best, highest, upsetting = -1, 0, 0
    if table.mark_bits:
        table.fighters[table.rounds] = seats
        for seat in range(rules.seats):
            table.shown[table.rounds, seat] = table.face_up[seat]
        table.rounds += 1
    while seats:
        seat, seats = lowest_bit(seats), seats & (seats - 1)
        card = table.face_up[seat] >> table.mark_bits
        highest = highest * (card <= best) | (card >= best) << seat
        upsetting |= (card == rules.upset_low) << seat
        best = max(best, card)
    winners = upsetting if upsetting and best == rules.upset_high else highest
    _add_to_shape(table, winners << MAX_PLAYERS)
    return winners


@inline
def pick_up(table: Record, rules: Record, taker: int, laid: int, rows: int) -> None:
    if taker == TIED:
        for at in range(laid if rules.ties == TIES_GO_BACK else 0):
            seat = table.laid_by[at]
            put_under(table, seat, table.pile[at])
            table.won_pile[seat] += rules.pickup[seat] == RESHUFFLE
        return
    pickup, pile = rules.pickup[taker] if rows == 1 else rules.pickup_after_war[taker], table.pile
    if pickup in (BY_PLAYER, WINNER_PILE, LOSER_PILE):
        first_seat = 0 if pickup == BY_PLAYER else taker + (pickup == LOSER_PILE)
        for step in range(first_seat, first_seat + rules.seats):
            seat = step - rules.seats * (step >= rules.seats)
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
        if table.mark_bits:
            table.cards_sorted = laid
            for at in range(laid):
                table.laid_at[pile[at] & (1 << table.mark_bits) - 1] = at
        for last in range(1, laid):
            for at in range(last, 0, -1):
                earlier, later = pile[at - 1], pile[at]
                rises = later >> table.mark_bits > earlier >> table.mark_bits
                pile[at - 1], pile[at] = (later, earlier) if rises else (earlier, later)
                _add_to_shape(table, rises)
    elif pickup == RANDOM:
        for at in range(laid - 1, 0, -1):
            other = below(table.generator, at + 1)
            pile[at], pile[other] = pile[other], pile[at]
    elif pickup == RESHUFFLE:
        table.won_pile[taker] += laid
    for at in range(laid):
        put_under(table, taker, pile[at])
