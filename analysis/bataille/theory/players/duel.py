"""A game of War in which one seat or both choose their pickups."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import Hand, State
from bataille.errors import BatailleError
from bataille.games.choices import Pickup
from bataille.games.game import under
from bataille.games.rules import WarRules
from bataille.games.war import War, WarContest, fixed_order
from bataille.kernels.deals import DRAW, ENDLESS, UNDECIDED
from bataille.kernels.players import FIRST_SAVE
from bataille.referee.ruling import Count, Limits
from bataille.theory.players.memory import CHANCE_PICKUPS
from bataille.theory.players.view import Remembered, Strategy, TakerView, name_of
from bataille.words.language import message

Memory = tuple[Remembered, ...]
"""Both hands as one player knows them."""


class Duel(NamedTuple):
    rules: WarRules
    """A seat that chooses has the pickup `random` here, as a placeholder."""
    strategies: tuple[Strategy | None, Strategy | None]
    """None for a seat that picks up as the rules say."""

    @property
    def has_chance(self) -> bool:
        fixed = (seat for seat in (0, 1) if not self.strategies[seat])
        return any(self.rules.pickup_for(seat, rows) in CHANCE_PICKUPS for seat in fixed for rows in (1, 2))

    def outcome(self, deal: State, seed: int | None, limits: Limits) -> int:
        """The seat that wins or leads at the limit, or `DRAW`, `ENDLESS` or `UNDECIDED`.

        A game is endless once the cards and the players' memories all repeat.
        """
        last = min(limits.turns or limits.max_turns, limits.max_turns)
        counted, may_repeat = last == limits.turns, not self.has_chance
        saved, saved_at = None, 0
        for turn, now in enumerate(self.turns(deal, seed), 1):
            state, _ = now
            if state.over:
                return state.holders[0] + 1
            if may_repeat and now == saved:
                if not limits.turns:
                    return ENDLESS
                last, counted, may_repeat = turn + (limits.turns - turn) % (turn - saved_at), True, False
            if turn == last:
                return Count(turn, state.sizes).winner or DRAW if counted else UNDECIDED
            if turn == max(2 * saved_at, FIRST_SAVE):
                saved, saved_at = now, turn
        return DRAW

    def turns(self, deal: State, seed: int | None) -> Iterator[tuple[State, dict[int, Memory]]]:
        """Yield the state after each turn but a draw, with the memory of each seat that chooses."""
        war = War(self.rules, Chance(derive(seed or 0, Stream.PLAY)))
        state, blank = deal, tuple((None,) * size for size in deal.sizes)
        memories: dict[int, Memory] = {seat: blank for seat in (0, 1) if self.strategies[seat]}
        while not state.over:
            contest = war.contest(state)
            if (taker := contest.taker) is None:
                return
            watched = {seat: _watched(memory, contest) for seat, memory in memories.items()}
            if strategy := self.strategies[taker]:
                order = self._chosen(strategy, contest, taker, watched[taker][0])
                state = State(under(contest.hands, taker, order))
            else:
                state = war.pickup(contest) or state
            taken = state.hands[taker][-contest.cards :]
            memories = {
                seat: under(hands, taker, taken if seat == taker else self._followed(rows, taker))
                for seat, (hands, rows) in watched.items()
            }
            yield state, memories

    def _chosen(self, strategy: Strategy, contest: WarContest, taker: int, memory: Memory) -> Hand:
        table = tuple(card for row in contest.rows for card in row.values())
        if not contest.hands[1 - taker]:
            return table  # The game is over, so the order does not matter.
        laid_by = tuple(seat + 1 for row in contest.rows for seat in row)
        given = strategy(TakerView(table, laid_by, taker + 1, memory[taker], memory[1 - taker], self.rules))
        order = list(given) if isinstance(given, Iterable) else []
        if len(order) != len(table) or any(order.count(card) != table.count(card) for card in table):
            raise BatailleError(
                message("tournament.bad_order", name=name_of(strategy), given=repr(given), table=table)
            )
        return tuple(map(int, order))

    def _followed(self, rows: list[dict[int, Any]], taker: int) -> Any:
        """The won cards in the order that the taker's opponent can deduce, with None for the unknown."""
        pickup = self.rules.pickup_for(taker, len(rows))
        seen = [card for row in rows for card in row.values()]
        if pickup in CHANCE_PICKUPS or (pickup is Pickup.SORTED and None in seen):
            return (None,) * len(seen)
        return tuple(fixed_order(rows, pickup, taker, 2, self.rules.strengths.__getitem__))


def _watched(memory: Memory, contest: WarContest) -> tuple[Any, list[dict[int, Any]]]:
    """Play a turn on a remembered position, revealing only face-up cards. Returns the hands and the rows."""
    hands, rows = list(memory), []
    for fought in contest.rounds:
        last_row = {}
        for row in fought.rows:
            rows.append({seat: hands[seat][0] for seat in row})
            for seat in row:
                hands[seat], last_row[seat] = hands[seat][1:], rows[-1]
        for seat in last_row.keys() & fought.face_up:
            last_row[seat][seat] = fought.face_up[seat]
    return tuple(hands), rows
