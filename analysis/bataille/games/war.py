"""Bataille, or War."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.choices import Pickup, Short, Ties
from bataille.games.game import Turn, under
from bataille.games.rules import WarRules

Row = dict[int, int]
"""At most one card from each seat, in seat order."""


class Round(NamedTuple):
    """The first row of a turn, or the rows of one war."""

    rows: list[Row]
    face_up: Row
    """The card that each player fights with. Empty if running short cut the war off."""


@dataclass(slots=True)
class WarContest:
    rounds: list[Round]
    taker: int | None
    hands: tuple[Hand, ...]
    rows: list[Row]
    winners: list[list[int]]
    """For each round, the seats that it left in the fight."""
    reshuffled: list[int]
    """The seats that shuffled their pile of won cards during the turn."""
    cards: int

    slapped, missed, burns = False, 0, ()

    @property
    def wars(self) -> int:
        return len(self.rounds) - 1


def best_seats(face_up: Row, rules: WarRules) -> list[int]:
    """Who shows the best card. If several do, they go to war."""
    best = max(face_up.values(), key=rules.strengths.__getitem__)
    if rules.upset and best == rules.upset.high and rules.upset.low in face_up.values():
        best = rules.upset.low
    return [seat for seat, card in face_up.items() if card == best]


def ran_short(contest: WarContest, rules: WarRules) -> bool:
    """Whether a fighter began a round of war with too few cards for it. Only then does `short` matter."""
    held = list(map(len, contest.hands))
    # Going back through the rounds gives each seat its cards again.
    for fought, fighters in zip(contest.rounds[:0:-1], contest.winners[-2::-1], strict=True):
        for seat in fighters:
            held[seat] += sum(seat in row for row in fought.rows)
            if held[seat] <= rules.down:
                return True
    return False


def fixed_order(
    rows: Sequence[Row], pickup: Pickup, taker: int, seats: int, strength: Callable[[int], int] = int
) -> list[int]:
    """The table in the order of a pickup. For those with chance, that is the order before any shuffle."""
    match pickup:
        case Pickup.TABLE | Pickup.RANDOM | Pickup.RESHUFFLE:
            return [card for row in rows for card in row.values()]
        case Pickup.WINNER_FIRST:
            return _row_by_row(rows, _clockwise(taker, seats))
        case Pickup.LOSER_FIRST:
            return _row_by_row(rows, _clockwise(taker + 1, seats))
        case Pickup.NATURAL:
            return _row_by_row(rows[::-1], _clockwise(taker, seats))
        case Pickup.BY_PLAYER:
            return _seat_by_seat(rows, _clockwise(0, seats))
        case Pickup.WINNER_PILE:
            return _seat_by_seat(rows, _clockwise(taker, seats))
        case Pickup.LOSER_PILE:
            return _seat_by_seat(rows, _clockwise(taker + 1, seats))
        case Pickup.SORTED:
            return sorted(fixed_order(rows, Pickup.TABLE, taker, seats), key=strength, reverse=True)
    raise NotImplementedError(f"fixed_order has no case for the pickup {pickup}")


def _clockwise(first: int, seats: int) -> list[int]:
    return [*range(first, seats), *range(first)]


def _row_by_row(rows: Sequence[Row], seats: list[int]) -> list[int]:
    return [row[seat] for row in rows for seat in seats if seat in row]


def _seat_by_seat(rows: Sequence[Row], seats: list[int]) -> list[int]:
    return [row[seat] for seat in seats for row in rows if seat in row]


def _lone_row(rules: WarRules, *tops: int | None) -> tuple[Round, int, Hand] | None:
    """The round that these top cards make, its taker, and the table as it goes under. None after a tie."""
    row = {seat: card for seat, card in enumerate(tops) if card is not None}
    # A card with a suit or a mark equals its bare rank, so it would be remembered in place of another.
    if {*map(type, row.values())} != {int} or len(winners := best_seats(row, rules)) > 1:
        return None
    pickup, strength = rules.pickup_for(winners[0], rows=1), rules.strengths.__getitem__
    return Round([row], row), winners[0], tuple(fixed_order([row], pickup, winners[0], len(tops), strength))


@lru_cache(maxsize=8)
def _lone_rows(rules: WarRules) -> Callable[..., tuple[Round, int, Hand] | None]:
    """Most turns have no tie, and the same top cards meet again and again, so they are worked out once."""
    return lru_cache(maxsize=4096, typed=True)(partial(_lone_row, rules))


class War:
    """Under rules with chance, an instance plays a single game, from its deal on."""

    def __init__(self, rules: WarRules, chance: Chance) -> None:
        self.rules = rules
        self._chance = chance
        self._won_piles: dict[int, int] = {}
        """Under `reshuffle`: how many of the last cards of a seat's hand are its pile of won cards."""
        self._reshuffled: list[int] = []
        self._lone_row = _lone_rows(rules)

    def play_turn(self, state: State) -> Turn:
        """`contest` and then `pickup`, with a shorter way for a turn of one row."""
        lone = not self._won_piles and self._lone_row(*[hand[0] if hand else None for hand in state.hands])
        if not lone:
            contest = self.contest(state)
            return Turn(contest, self.pickup(contest))
        (only, taker, table), hands = lone, [hand[1:] for hand in state.hands]
        contest = WarContest([only], taker, tuple(hands), only.rows, [[taker]], [], len(table))
        hands[taker] += table
        return Turn(contest, self.pickup(contest) if self.rules.random else State(tuple(hands)))

    def contest(self, state: State) -> WarContest:
        hands, self._reshuffled = list(state.hands), []
        first_row = self._lay(hands, state.holders)
        rounds, rows = [Round([first_row], first_row)], [first_row]
        winners = [fighters := best_seats(first_row, self.rules)]
        if len(fighters) > 1 and self.rules.ties is not Ties.WAR:
            return WarContest(rounds, None, tuple(hands), rows, winners, self._reshuffled, len(first_row))
        while len(fighters) > 1:
            fought, fighters = self._fight(hands, {seat: rounds[-1].face_up[seat] for seat in fighters})
            rounds.append(fought)
            winners.append(fighters)
            rows += fought.rows
        if not fighters and self.rules.short is not Short.DRAW:
            # Nobody could fight on: the table goes to the lowest seat with cards, if there is one.
            fighters = [seat for seat, hand in enumerate(hands) if hand]
        taker = fighters[0] if fighters else None
        return WarContest(rounds, taker, tuple(hands), rows, winners, self._reshuffled, sum(map(len, rows)))

    def _fight(self, hands: list[Hand], tied: Row) -> tuple[Round, list[int]]:
        """Play one round of a war. Returns it, and the seats that are still in the war."""
        rows: list[Row] = []
        face_up, short, due = dict(tied), self.rules.short, self.rules.down + 1
        if short is Short.MATCH:
            due = min([due, *(len(hands[seat]) for seat in tied if hands[seat])])
        for _ in range(due):
            able = [seat for seat in face_up if hands[seat]]
            if short is Short.DRAW and len(able) < len(face_up):
                return Round(rows, {}), []
            if short in (Short.LOSE, Short.MATCH):
                if len(able) <= 1:
                    return Round(rows, {}), able
                face_up = {seat: face_up[seat] for seat in able}
            if not able:
                break
            rows.append(self._lay(hands, able))
            face_up |= rows[-1]
        return (Round(rows, face_up), best_seats(face_up, self.rules)) if rows else (Round([], {}), [])

    def _lay(self, hands: list[Hand], seats: list[int]) -> Row:
        row = {}
        for seat in seats:
            hand = hands[seat]
            if self._won_piles and self._won_piles.get(seat) == len(hand):
                hand = tuple(self._chance.shuffled(hand))
                del self._won_piles[seat]
                self._reshuffled.append(seat)
            row[seat], hands[seat] = hand[0], hand[1:]
        return row

    def pickup(self, contest: WarContest) -> State | None:
        if (taker := contest.taker) is None:
            return self._untaken(contest)
        pickup = self.rules.pickup_for(taker, len(contest.rows))
        table = fixed_order(contest.rows, pickup, taker, len(contest.hands), self.rules.strengths.__getitem__)
        if pickup is Pickup.RANDOM:
            table = self._chance.shuffled(table)
        elif pickup is Pickup.RESHUFFLE:
            self._won_piles[taker] = self._won_piles.get(taker, 0) + len(table)
        return State(under(contest.hands, taker, tuple(table)))

    def _untaken(self, contest: WarContest) -> State | None:
        """The position after a turn that nobody takes, or None if the game is drawn."""
        hands = contest.hands
        match self.rules.ties:
            case Ties.WAR:
                return None
            case Ties.DISCARD:
                return State(hands) if any(hands) else None
            case Ties.BACK:
                for seat, card in contest.rows[0].items():
                    hands = under(hands, seat, (card,))
                    if self.rules.pickup_for(seat, rows=1) is Pickup.RESHUFFLE:
                        self._won_piles[seat] = self._won_piles.get(seat, 0) + 1
                return State(hands)
