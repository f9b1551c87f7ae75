"""The record of a turn, in one form for both families. Seats count from 1."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from bataille.deals.case import Case
from bataille.games.corse import CorseContest, Taking
from bataille.games.war import WarContest
from bataille.notation.spelling import write_deal
from bataille.reports.commentary.replay import card_namer, replay


@dataclass(frozen=True, slots=True)
class Move:
    """Something that one player did."""

    seat: int
    action: Literal["up", "down", "pay", "slap", "burn"]
    """A card laid face up, face down or against a demand; the winning slap; or a wrong slap."""
    cards: tuple[str, ...]
    """The card laid, or those that a wrong slap cost."""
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
    """None in a draw."""
    cards: int
    """How many were laid."""
    wars: int
    """How many times the highest cards tied: 2 in a double war."""
    hands: tuple[int, ...]
    """Their sizes after the turn."""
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
    for number, _, contest, after, sizes in replay(case, turns):
        if isinstance(contest, WarContest):
            moves = _war_moves(contest, name)
        else:
            assert isinstance(contest, CorseContest)
            moves = _corse_moves(contest, name)
        taker = None if contest.taker is None else contest.taker + 1
        state = None if after is None else write_deal(after, case.rules)
        yield TurnRecord(number, tuple(moves), taker, contest.cards, contest.wars, sizes, state)


def _war_moves(contest: WarContest, name: Callable[[int], str]) -> Iterator[Move]:
    for rows, face_up in contest.rounds:
        for row, following in zip(rows, [*rows[1:], {}], strict=False):
            for seat, card in row.items():
                shown = seat in face_up and seat not in following
                yield Move(seat + 1, "up" if shown else "down", (name(card),))


def _corse_moves(contest: CorseContest, name: Callable[[int], str]) -> Iterator[Move]:
    for lay in contest.lays:
        yield Move(
            lay.seat + 1, "pay" if lay.payment else "up", (name(lay.card),), tuple(map(str, lay.patterns))
        )
        for burn in lay.burns:
            yield Move(burn.seat + 1, "burn", tuple(map(name, burn.cards)))
    if contest.taking is Taking.SLAP:
        yield Move(contest.taker + 1, "slap", ())
