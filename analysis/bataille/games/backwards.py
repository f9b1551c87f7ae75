"""Two-player games played backwards.

The taker's hand ends with the cards just won, so a turn is undone by handing its last few cards back. The
code here only guesses how many, and to whom. Playing the turn forwards confirms each guess.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from bataille.cards.state import Hand, State
from bataille.games.choices import Pickup, Short
from bataille.games.corse import Corse
from bataille.games.game import Game
from bataille.games.rules import WarRules
from bataille.games.war import War, fixed_order

Laid = tuple[Hand, Hand]
"""The cards that each seat laid in a turn, in order."""


def _confirmed(game: Game, state: State, candidates: Iterable[State]) -> Iterator[State]:
    found = set()
    for before in candidates:
        if not before.over and before not in found and game.play_turn(before).after == state:
            found.add(before)
            yield before


def _handed_back(state: State, taker: int, laid: Laid, leader: int = 0) -> State:
    kept = list(state.hands)
    kept[taker] = kept[taker][: -sum(map(len, laid))]
    return State((laid[0] + kept[0], laid[1] + kept[1]), leader)


@lru_cache(maxsize=1024)
def places_in_pickup(counts: tuple[int, int], pickup: Pickup, taker: int) -> Laid:
    """For each seat, the indices in the won packet of the `counts[seat]` cards it laid. Not for `sorted`."""
    rows = [{seat: 2 * row + seat for seat in (0, 1) if row < counts[seat]} for row in range(max(counts))]
    order = fixed_order(rows, pickup, taker, seats=2)
    first, second = (tuple(order.index(2 * row + seat) for row in range(counts[seat])) for seat in (0, 1))
    return first, second


def takers_place(rules: WarRules, taker: int) -> int:
    """Whether the winning card goes under first (0) or second (1), after a turn without a war or an upset."""
    pickup = rules.pickup_for(taker, rows=1)
    return 0 if pickup is Pickup.SORTED else places_in_pickup((1, 1), pickup, taker)[taker][0]


class ReversibleWar(War):
    def predecessors(self, state: State) -> Iterator[State]:
        return _confirmed(self, state, self._candidates(state))

    def _candidates(self, state: State) -> Iterator[State]:
        for taker, hand in enumerate(state.hands):
            for counts in self._counts(state, taker):
                pickup = self.rules.pickup_for(taker, max(counts))
                table = hand[-sum(counts) :]
                if pickup is not Pickup.SORTED:
                    first, second = places_in_pickup(counts, pickup, taker)
                    # Only a tie takes a turn past its first row.
                    if len(table) == 2 or table[first[0]] == table[second[0]]:
                        laid = tuple(table[at] for at in first), tuple(table[at] for at in second)
                        yield _handed_back(state, taker, laid)
                elif list(table) == sorted(table, key=self.rules.strengths.__getitem__, reverse=True):
                    for laid in self._layouts(Counter(table), counts, ((), ())):
                        yield _handed_back(state, taker, laid)

    def _counts(self, state: State, taker: int) -> Iterator[tuple[int, int]]:
        """How many cards each seat may have laid in the turn. A round is cut short only if a hand empties."""
        held = len(state.hands[taker])
        whole_rounds = [2 * rows for rows in range(1, (held + 1) // 2, self.rules.down + 1)]
        for table in range(2, held + 1) if state.over else [*whole_rounds, held] * (held > 1):
            ran_out = [not hand for hand in state.hands]
            ran_out[taker] = table == held
            uneven = any(ran_out) and self.rules.short is Short.LAST_CARD
            for first in range(1, table) if uneven else [table // 2] * (1 - table % 2):
                counts = first, table - first
                full_rounds = [n == max(counts) and self._face_up(n - 1) for n in counts]
                cut_short = any(ran_out) and self.rules.short in (Short.LOSE, Short.MATCH)
                if cut_short or all(full or out for full, out in zip(full_rounds, ran_out, strict=True)):
                    yield counts

    def _face_up(self, row: int) -> bool:
        return row % (self.rules.down + 1) == 0

    def _layouts(self, left: Counter[int], counts: tuple[int, int], laid: Laid) -> Iterator[Laid]:
        """Every way to lay the cards `left` in which each round but the last is a tie."""
        first, second = laid
        if not left:
            yield laid
            return
        row = max(len(first), len(second)) - 1
        row_is_full = all(len(laid[seat]) == min(row + 1, counts[seat]) for seat in (0, 1))
        if row >= 0 and row_is_full and self._face_up(row) and first[-1] != second[-1]:
            return
        first_lays = len(first) < counts[0] and row_is_full
        for card in left:
            more = ((*first, card), second) if first_lays else (first, (*second, card))
            yield from self._layouts(left - Counter([card]), counts, more)


class ReversibleBeggar(Corse):
    def predecessors(self, state: State) -> Iterator[State]:
        return _confirmed(self, state, self._candidates(state))

    def _candidates(self, state: State) -> Iterator[State]:
        hand = state.hands[state.leader]
        for start in range(len(hand)):
            by_leader, by_other = _who_laid(hand[start:], self.rules.demand_of)
            yield _handed_back(state, state.leader, (by_leader, by_other), leader=0)
            yield _handed_back(state, state.leader, (by_other, by_leader), leader=1)


def _who_laid(pile: Hand, courts: Container[int]) -> Laid:
    """Split a pile into the cards laid by the player who led, and those laid by the other."""
    laid: tuple[list[int], list[int]] = [], []
    side, paying = 0, False
    for card in pile:
        laid[side].append(card)
        if card in courts or not paying:
            side, paying = 1 - side, card in courts
    return tuple(laid[0]), tuple(laid[1])
