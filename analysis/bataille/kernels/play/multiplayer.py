"""War for three or more, played until two are left. `war_lanes` plays the rest.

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
from bataille.kernels.play import war_lanes
from bataille.kernels.play.lanes import unsigned
from bataille.kernels.play.war_lanes import MOST_CARDS
from bataille.kernels.play.war_turn import SORTED, war_turn
from bataille.kernels.settings import fields
from bataille.kernels.table import (
    NOBODY,
    RING,
    KernelInput,
    Record,
    card_in_hand,
    deal,
    held,
    kernel_input,
    new_tables,
    put_under,
    take_top,
)

_PLAYER_BITS, _A_PLAYER = 4, 0b1111
_OPENING = np.dtype(
    fields(np.int32, "turns cards") + fields(np.int8, "seats", MAX_PLAYERS) + fields(np.bool_, "finished"),
    align=True,
)


def can_play(rules: WarRules, dealing: Dealing) -> bool:
    return TUNED_WAR_FOR_MORE.applies(rules) and len(dealing.sizes) > 2 and len(dealing.cards) <= MOST_CARDS


def play(rules: WarRules, deals: Deals, budget: int, outcomes: Outcomes, period: bool = True) -> None:
    """Decide the deals. An endless one gets its period, but `turns` and `cards` run past its first repeat."""
    duels = replace(deals, blocks=deals.blocks.copy())
    first_hands, openings = np.zeros(deals.count, np.uint8), np.zeros(deals.count, _OPENING)
    # A game with three players left after `most_turns` is probably endless: the general kernel plays it.
    most_turns = min(budget, sum(deals.sizes) ** 2)
    results = duels.blocks, first_hands, openings
    _play(kernel_input(rules, deals), _pickup_places(rules), most_turns, results, new_tables(1))
    war_lanes.play(rules, duels, budget, outcomes, period, first_hands)
    outcomes.turns[:] += openings["turns"]
    outcomes.cards[:] += openings["cards"]
    won = np.flatnonzero(outcomes.outcome > DRAW)
    outcomes.outcome[won] = openings["seats"][won, outcomes.outcome[won] - 1] + 1
    outcomes.outcome[~openings["finished"] | (outcomes.turns > budget)] = UNPLAYED


@lru_cache(maxsize=64)
def _pickup_places(rules: WarRules) -> Array:
    """By [players left, taker]: where each player's card goes in a pickup without a war, in 4 bits each."""
    places = np.zeros((MAX_PLAYERS + 1, MAX_PLAYERS), np.int64)
    for players in range(1, MAX_PLAYERS + 1):
        row = {player: player for player in range(players)}
        for taker in row:
            order = fixed_order([row], rules.pickup_for(0, rows=1), taker, players)
            places[players, taker] = sum(at << _PLAYER_BITS * player for at, player in enumerate(order))
    return places


@kernel
def _play(batch: KernelInput, places: Array, budget: int, results: Arrays, tables: Array) -> None:
    """Play each game until two players are left, and write down their hands as a deal for two.

    A game that is already won becomes a deal with one empty hand. A game that is drawn, or that still has
    three players at the budget, is not `finished`.
    """
    rules, table, (duels, first_hands, openings) = batch.settings[0], tables[0], results
    for index in range(len(openings)):
        deal(table, batch, index)
        opening, players, turns, cards = openings[index], rules.seats, 0, 0
        for seat in range(players):
            opening.seats[seat] = seat
        players = _close_gaps(table, opening.seats, players)
        while players > 2 and turns < budget:
            # Three players get their own copy of the code, in which the loops are unrolled.
            if players == 3:
                played, all_in = _turns_without_war(table, rules, places[3], 3, budget - turns)
            else:
                played, all_in = _turns_without_war(table, rules, places[players], players, budget - turns)
            turns, cards = turns + played, cards + played * players
            if all_in:
                taker, laid = war_turn(rules, table)
                turns, cards, players = turns + 1, cards + laid, 0 if taker == NOBODY else players
            players = _close_gaps(table, opening.seats, players)
        opening.turns, opening.cards, opening.finished = turns, cards, 0 < players <= 2
        if opening.finished:
            first_hands[index], duel = held(table, 0), duels[index // LANES, :, index % LANES]
            for seat in range(players):
                for place in range(held(table, seat)):
                    at = unsigned(seat * first_hands[index] + place)
                    duel[at] = rules.rank_of[unsigned(card_in_hand(table, seat, place))]


@inline
def _close_gaps(table: Record, seats: Array, players: int) -> int:
    """Move the players who still hold cards to the first seats, in order, and count them."""
    left = 0
    for player in range(players):
        if held(table, player):
            if left < player:
                seats[left], table.head[left], table.tail[left] = seats[player], 0, 0
                while held(table, player):
                    put_under(table, left, take_top(table, player))
            left += 1
    return left


@inline
def _turns_without_war(
    table: Record, rules: Record, places: Array, players: int, most: int
) -> tuple[int, bool]:
    """Play until a hand is empty or a turn needs `war_turn`. Return the turns, and whether one does."""
    # Every player lays one card a turn, so the tops of the hands are moved only once, at the end.
    turn, taker = 0, NOBODY if rules.pickup[0] == SORTED else _taker(table, rules, players, 0)
    while taker != NOBODY and turn < most:
        # The next turn is judged before this one's cards are written, so that the processor overlaps the two.
        following = _taker(table, rules, players, turn + 1)
        seat = unsigned(taker)
        tail, order = table.tail[seat], places[seat]
        for player in range(players):
            place = tail + (order >> _PLAYER_BITS * player & _A_PLAYER)
            table.hands[seat, place & (RING - 1)] = card_in_hand(table, player, turn)
        table.tail[seat], turn = tail + players, turn + 1
        taker = _taker(table, rules, players, turn) if following == NOBODY else following
    all_in = True
    for player in range(players):
        table.head[player] += turn
        all_in &= held(table, player) > 0
    return turn, all_in and turn < most


@inline
def _taker(table: Record, rules: Record, players: int, place: int) -> int:
    """Who has the best card at that place in the hands: `NOBODY` for a tie, a possible upset or no card."""
    best, second, all_in = -1, -1, True
    for player in range(players):
        card = card_in_hand(table, player, place) << _PLAYER_BITS | player
        best, second = max(best, card), max(second, min(best, card))
        all_in &= held(table, player) > place
    is_clear = best >> _PLAYER_BITS not in (second >> _PLAYER_BITS, rules.upset_high)
    return best & _A_PLAYER if all_in and is_clear else NOBODY
