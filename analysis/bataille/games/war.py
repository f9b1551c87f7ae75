"""Bataille, or War."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bataille.cards.chance import Chance
from bataille.cards.state import Hand, State
from bataille.games.choices import Pickup, Short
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

    @property
    def rows(self) -> list[Row]:
        return [row for fought in self.rounds for row in fought.rows]

    @property
    def cards(self) -> int:
        return sum(map(len, self.rows))

    @property
    def wars(self) -> int:
        return len(self.rounds) - 1

    slapped, missed, burns = False, 0, ()


def fixed_order(rows: Sequence[Row], pickup: Pickup, taker: int, seats: int) -> list[int]:
    """The table in the order of a pickup. For `random`, that is the order before the shuffle."""

    def row_by_row(ordered: Iterable[Row], first_seat: int) -> list[int]:
        clockwise = [(first_seat + step) % seats for step in range(seats)]
        return [row[seat] for row in ordered for seat in clockwise if seat in row]

    match pickup:
        case Pickup.TABLE | Pickup.RANDOM:
            return row_by_row(rows, 0)
        case Pickup.BY_PLAYER:
            return [row[seat] for seat in range(seats) for row in rows if seat in row]
        case Pickup.WINNER_FIRST:
            return row_by_row(rows, taker)
        case Pickup.LOSER_FIRST:
            return row_by_row(rows, taker + 1)
        case Pickup.NATURAL:
            return row_by_row(reversed(rows), taker)
        case Pickup.SORTED:
            return sorted(row_by_row(rows, 0), reverse=True)


class War:
    def __init__(self, rules: WarRules, chance: Chance) -> None:
        self.rules = rules
        self._chance = chance

    def play_turn(self, state: State) -> Turn:
        contest = self.contest(state)
        return Turn(contest, self.pickup(contest))

    def contest(self, state: State) -> WarContest:
        hands = list(state.hands)
        first_row = _lay(hands, state.holders)
        rounds = [Round([first_row], first_row)]
        fighters = _highest(first_row)
        while len(fighters) > 1:
            fought, fighters = self._fight(hands, {seat: rounds[-1].face_up[seat] for seat in fighters})
            rounds.append(fought)
        if not fighters and self.rules.short is not Short.DRAW:
            # Nobody could fight on: the table goes to the lowest seat with cards, if there is one.
            fighters = [seat for seat, hand in enumerate(hands) if hand]
        return WarContest(rounds, fighters[0] if fighters else None, tuple(hands))

    def _fight(self, hands: list[Hand], tied: Row) -> tuple[Round, list[int]]:
        """Play one round of a war. Returns it, and the seats that are still in the war."""
        rows: list[Row] = []
        face_up = dict(tied)
        for _ in range(self.rules.down + 1):
            able = [seat for seat in face_up if hands[seat]]
            if self.rules.short is Short.DRAW and len(able) < len(face_up):
                return Round(rows, {}), []
            if self.rules.short is Short.LOSE:
                if len(able) <= 1:
                    return Round(rows, {}), able
                face_up = {seat: face_up[seat] for seat in able}
            if not able:
                break
            rows.append(_lay(hands, able))
            face_up |= rows[-1]
        return (Round(rows, face_up), _highest(face_up)) if rows else (Round([], {}), [])

    def pickup(self, contest: WarContest) -> State | None:
        if contest.taker is None:
            return None
        pickup = self.rules.pickup_for(contest.taker, len(contest.rows))
        table = fixed_order(contest.rows, pickup, contest.taker, len(contest.hands))
        if pickup is Pickup.RANDOM:
            table = self._chance.shuffled(table)
        return State(under(contest.hands, contest.taker, tuple(table)))


def _lay(hands: list[Hand], seats: list[int]) -> Row:
    row = {}
    for seat in seats:
        row[seat], hands[seat] = hands[seat][0], hands[seat][1:]
    return row


def _highest(face_up: Row) -> list[int]:
    best = max(face_up.values())
    return [seat for seat, card in face_up.items() if card == best]
