"""This kernel plays War for three or more until two players are left. `war.lanes` plays the rest.

    seats 1, 2 and 3   K 4 7 / - / 9 2 J 5        after the opening, which is played here, a game at a time
    the duel           K 4 7 / 9 2 J 5            `seats` remembers that these are 1 and 3

Most of such a game is played by the last two, and when all seats pick up alike, they play it as seats 1 and
2 would. Until then a war leaves the others' cards where they are, so the games cannot keep step in lanes.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from bataille.cards.deck import Dealing
from bataille.cards.state import MAX_PLAYERS
from bataille.games.rules import WarRules
from bataille.games.shortcuts import TUNED_WAR_FOR_MORE
from bataille.games.war import fixed_order
from bataille.kernels.compiling import Array, Arrays, inline, kernel
from bataille.kernels.deals import DRAW, LANES, UNPLAYED, Deals, Outcomes
from bataille.kernels.play.lanes import signed, unsigned
from bataille.kernels.play.war import lanes as war_lanes
from bataille.kernels.play.war.steps import MOST_CARDS
from bataille.kernels.play.war.turn import SORTED, war_turn
from bataille.kernels.table import NOBODY, RING, Batch, Record, batch_of, deal, held, holders, new_tables
from bataille.kernels.vectors import count_bits, lowest_bit

_PLAYER_BITS = 4
_OPENING = np.dtype([("turns", np.int32), ("cards", np.int32), ("seats", np.int8, 2)], align=True)


def can_play(rules: WarRules, dealing: Dealing) -> bool:
    return TUNED_WAR_FOR_MORE.applies(rules) and len(dealing.sizes) > 2 and len(dealing.cards) <= MOST_CARDS


def play(rules: WarRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> None:
    """Decide the deals. An endless one gets its period, but its `turns` and `cards` run past its repeat."""
    duels = replace(deals, blocks=deals.blocks.copy())
    first_hands, openings = np.zeros(deals.count, np.uint8), np.zeros(deals.count, _OPENING)
    # If three players are still in after this many turns, the game is likely to be endless, and is left to
    # the general kernel.
    most_turns = min(budget, sum(deals.sizes) ** 2)
    results = duels.blocks, first_hands, openings
    _play(batch_of(rules, deals), _pickup_orders(rules), most_turns, results, new_tables(1))
    war_lanes.play(rules, duels, budget, outcomes, period, first_hands)
    outcomes.turns[:] += openings["turns"]
    outcomes.cards[:] += openings["cards"]
    won = np.flatnonzero(outcomes.outcome > DRAW)
    outcomes.outcome[won] = openings["seats"][won, outcomes.outcome[won] - 1] + 1
    outcomes.outcome[(openings["seats"][:, 0] == NOBODY) | (outcomes.turns > budget)] = UNPLAYED


@lru_cache(maxsize=64)
def _pickup_orders(rules: WarRules) -> Array:
    """Say in which order the players' cards go under after a turn without a war.

    The table is indexed by the number of players left, and then by which of them takes the cards.
    """
    orders = np.zeros((MAX_PLAYERS + 1, MAX_PLAYERS, MAX_PLAYERS), np.uint8)
    for players in range(1, MAX_PLAYERS + 1):
        row = {player: player for player in range(players)}
        for taker in row:
            orders[players, taker, :players] = fixed_order([row], rules.pickup_for(0, rows=1), taker, players)
    return orders


@kernel
def _play(batch: Batch, orders: Array, budget: int, results: Arrays, tables: Array) -> None:
    """Play each game until two players are left, and write down their hands as a deal for two.

    A game that is already won becomes a deal with one empty hand. A game that is drawn, or that still has
    three players at the budget, gets `NOBODY` for its seats.
    """
    rules, table, (duels, first_hands, openings) = batch.settings[0], tables[0], results
    for index in range(len(openings)):
        deal(table, batch, index)
        turns = cards = 0
        seats = holders(table, rules.seats)
        while count_bits(seats) > 2 and turns < budget:
            players, most = count_bits(seats), budget - turns
            if players == 3:  # Three players get their own copy of the code, in which the loops are unrolled.
                played = _turns_without_war(table, rules, orders[3], seats, signed(3), most)
            else:
                played = _turns_without_war(table, rules, orders[players], seats, players, most)
            turns, cards = turns + played, cards + played * players
            if holders(table, rules.seats) == seats:
                taker, laid = war_turn(rules, table)
                turns, cards = turns + 1, cards + laid
                if taker == NOBODY:
                    seats = 0
                    break
            seats = holders(table, rules.seats)
        opening, duel = openings[index], duels[index // LANES, :, index % LANES]
        opening.turns, opening.cards = turns, cards
        opening.seats[0] = opening.seats[1] = NOBODY
        if 0 < count_bits(seats) <= 2:
            first_hands[index], dealt = held(table, lowest_bit(seats)), 0
            for player in range(count_bits(seats)):
                seat, seats = lowest_bit(seats), seats & (seats - 1)
                opening.seats[player] = seat
                for place in range(table.head[seat], table.tail[seat]):
                    duel[unsigned(dealt)] = rules.rank_of[table.hands[seat, place & (RING - 1)]]
                    dealt += 1


@inline
def _turns_without_war(
    table: Record, rules: Record, orders: Array, seats: int, players: int, most: int
) -> int:
    """Play until a player is out, or a turn needs the general code. Return the turns played."""
    if rules.pickup[0] == SORTED:
        return 0
    seat_of, row = table.face_up, table.pile
    for player in range(players):
        seat_of[player], seats = lowest_bit(seats), seats & (seats - 1)
    # Every player lays one card a turn, so the tops of the hands are moved only once, at the end.
    turn = 0
    while turn < most:
        best, second, all_hold = -1, -1, True
        for player in range(players):
            seat = unsigned(seat_of[player])
            row[player] = card = table.hands[seat, (table.head[seat] + turn) & (RING - 1)]
            card = signed(card) << _PLAYER_BITS | player
            best, second = max(best, card), max(second, min(best, card))
            all_hold &= held(table, seat) > turn
        if not all_hold or best >> _PLAYER_BITS in (second >> _PLAYER_BITS, rules.upset_high):
            break
        taker = unsigned(best & 2**_PLAYER_BITS - 1)
        seat = unsigned(seat_of[taker])
        tail = table.tail[seat]
        for player in range(players):
            table.hands[seat, (tail + player) & (RING - 1)] = row[orders[taker, player]]
        table.tail[seat], turn = tail + players, turn + 1
    for player in range(players):
        table.head[seat_of[player]] += turn
    return turn
