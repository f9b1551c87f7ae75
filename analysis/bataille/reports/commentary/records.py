"""The record of a turn, in one form for both families. Seats count from 1."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from bataille.cases.case import Case
from bataille.games.corse import CorseContest
from bataille.games.rules import Rules
from bataille.games.war import WarContest
from bataille.notation.spelling import write_deal
from bataille.reports.commentary.replay import PlayedTurn, card_namer, replay


@dataclass(frozen=True, slots=True)
class Move:
    seat: int
    action: Literal["up", "down", "pay", "slap", "burn", "shuffle"]
    """A card laid face up, face down or against a demand; the winning slap; a wrong slap; or a reshuffle."""
    cards: tuple[str, ...]
    """The card laid, those that a wrong slap cost, or the hand that a reshuffle gave."""
    patterns: tuple[str, ...] = ()
    """What the pile showed once this card was on it."""

    def to_json(self) -> dict[str, Any]:
        shown = {"patterns": list(self.patterns)} if self.patterns else {}
        return {"seat": self.seat, "action": self.action, "cards": list(self.cards)} | shown


@dataclass(frozen=True, slots=True)
class TurnRecord:
    turn: int
    moves: tuple[Move, ...]
    taker: int | None
    """The seat that took the table, or None if nobody did."""
    cards: int
    """Cards laid."""
    wars: int
    """How many times the highest cards tied: 2 in a double war."""
    hands: tuple[int, ...]
    """Hand sizes after the turn."""
    state: str | None
    """The position after the turn, which `check` reads. None in a draw."""

    def to_json(self) -> dict[str, Any]:
        return {
            "turn": self.turn,
            "moves": [move.to_json() for move in self.moves],
            "taker": self.taker,
            "cards": self.cards,
            "wars": self.wars,
            "hands": list(self.hands),
            "state": self.state,
        }


def turn_records(case: Case, turns: int) -> Iterator[TurnRecord]:
    name = card_namer(case)
    for turn in replay(case, turns):
        contest, moves = turn.contest, tuple(moves_of(turn, case.rules, name))
        taker = None if contest.taker is None else contest.taker + 1
        state = None if turn.after is None else write_deal(turn.after, case.rules)
        yield TurnRecord(turn.number, moves, taker, contest.cards, contest.wars, turn.sizes, state)


def moves_of(turn: PlayedTurn[Any], rules: Rules, name: Callable[[int], str]) -> Iterator[Move]:
    return _MOVES[rules.family](turn, name)


def _war_moves(turn: PlayedTurn[WarContest], name: Callable[[int], str]) -> Iterator[Move]:
    contest, laid = turn.contest, Counter[int]()
    for rows, face_up in contest.rounds:
        for row, following in zip(rows, [*rows[1:], {}], strict=False):
            for seat, card in row.items():
                if turn.shuffles.get(seat) == laid[seat]:
                    drawn = [row[seat] for row in contest.rows if seat in row][laid[seat] :]
                    yield Move(seat + 1, "shuffle", tuple(map(name, (*drawn, *contest.hands[seat]))))
                laid[seat] += 1
                shown = seat in face_up and seat not in following
                yield Move(seat + 1, "up" if shown else "down", (name(card),))


def _corse_moves(turn: PlayedTurn[CorseContest], name: Callable[[int], str]) -> Iterator[Move]:
    for lay in turn.contest.lays:
        yield Move(
            lay.seat + 1, "pay" if lay.payment else "up", (name(lay.card),), tuple(map(str, lay.patterns))
        )
        for burn in lay.burns:
            yield Move(burn.seat + 1, "burn", tuple(map(name, burn.cards)))
    if turn.contest.slapped:
        yield Move(turn.contest.taker + 1, "slap", ())


_MOVES: dict[str, Callable[[Any, Callable[[int], str]], Iterator[Move]]] = {
    "war": _war_moves,
    "corse": _corse_moves,
}
