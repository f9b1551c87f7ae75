"""What a commentator keeps track of: the turning points of a game, and the totals of any stretch of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.reports.commentary.replay import PlayedTurn, seat_ahead


class FirstWin(NamedTuple):
    """The first card that went under a hand, which is the first to come round."""

    seat: int
    card: int
    turn: int


class Noted(NamedTuple):
    """A turn, and what it changed."""

    step: PlayedTurn[Any]
    new_leader: int | None
    """Who went ahead, if somebody else or nobody was the last to be."""
    overtaking: bool
    """Whether the new leader took over from another."""
    come_round: list[FirstWin]
    """The first won cards that were played again in this turn, unless a shuffle came first."""
    emptied: list[int]
    """The seats that it left without cards."""
    comeback: bool
    """Whether the taker slapped with an empty hand."""


def noted_turns(deal: State, steps: Iterable[PlayedTurn[Any]]) -> Iterator[Noted]:
    leader = seat_ahead(deal.sizes)
    dealt_left = list(deal.sizes)
    first_wins: dict[int, FirstWin] = {}
    for step in steps:
        contest, come_round, emptied = step.contest, [], []
        for seat, (before, left) in enumerate(zip(step.before.hands, contest.hands, strict=True)):
            drawn = len(before) - len(left)
            if 0 <= dealt_left[seat] < drawn and seat not in step.shuffles:
                come_round.append(first_wins[seat])
            dealt_left[seat] -= drawn
            if before and step.after and not step.sizes[seat]:
                emptied.append(seat)
        taker = contest.taker
        if step.after and taker is not None and taker not in first_wins:
            first_wins[taker] = FirstWin(
                taker, step.after.hands[taker][len(contest.hands[taker])], step.number
            )
        ahead = seat_ahead(step.sizes) if step.after else None
        changed = ahead not in (None, leader)
        comeback = taker is not None and contest.slapped and not contest.hands[taker]
        yield Noted(
            step, ahead if changed else None, changed and leader is not None, come_round, emptied, comeback
        )
        leader = ahead if changed else leader


@dataclass
class Scorecard:
    turns: int = 0
    cards: int = 0
    taken: Counter[int] = field(default_factory=Counter)
    wars: int = 0
    """Turns with a war: a double war is one."""
    double_wars: int = 0
    overtakings: int = 0
    biggest: tuple[int, int] = (0, 0)
    """The most cards that a turn moved, and the first turn to do so."""
    slaps: Counter[int] = field(default_factory=Counter)
    missed: int = 0
    wrong_slaps: int = 0
    burned: int = 0
    comebacks: int = 0

    def add(self, noted: Noted) -> None:
        contest, moved = noted.step.contest, noted.step.cards_moved
        self.turns += 1
        self.cards += contest.cards
        if contest.taker is not None:
            self.taken[contest.taker] += 1
            self.slaps[contest.taker] += contest.slapped
        self.wars += contest.wars > 0
        self.double_wars += contest.wars > 1
        self.overtakings += noted.overtaking
        self.comebacks += noted.comeback
        self.missed += contest.missed
        self.wrong_slaps += len(contest.burns)
        self.burned += moved - contest.cards
        if noted.step.after and moved > self.biggest[0]:
            self.biggest = moved, noted.step.number
