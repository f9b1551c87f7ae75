"""What a commentator keeps track of: the turning points of a game, and the totals of any stretch of it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bataille.cards.state import State
from bataille.reports.commentary.replay import PlayedTurn, seat_ahead


class FirstWin(NamedTuple):
    """The first card that a seat won, and so the first to be played again."""

    seat: int
    card: int
    turn: int


class Noted(NamedTuple):
    step: PlayedTurn[Any]
    went_ahead: int | None
    """The seat that has just taken the lead in cards, if any."""
    overtaking: bool
    """Whether it took the lead from another seat."""
    come_round: list[FirstWin]
    """The seats' first won cards that are played again in this turn, unless a shuffle came first."""
    emptied: list[int]
    """The seats that the turn left without cards."""
    comeback: bool
    """Whether the taker slapped with an empty hand."""


def noted_turns(deal: State, steps: Iterable[PlayedTurn[Any]]) -> Iterator[Noted]:
    last_ahead = seat_ahead(deal.sizes)
    # How many cards lie above each seat's first won card. Negative while that card is not in the hand.
    before_first_win = [-1] * len(deal.hands)
    first_wins: dict[int, FirstWin] = {}
    for step in steps:
        contest, come_round, emptied = step.contest, [], []
        for seat, (before, left) in enumerate(zip(step.before.hands, contest.hands, strict=True)):
            drawn = len(before) - len(left)
            if seat in step.shuffles:
                before_first_win[seat] = -1
            if 0 <= before_first_win[seat] < drawn:
                come_round.append(first_wins[seat])
            before_first_win[seat] -= drawn
            if before and step.after and not step.sizes[seat]:
                emptied.append(seat)
        taker = contest.taker
        if step.after and taker is not None and taker not in first_wins:
            above = before_first_win[taker] = len(contest.hands[taker])
            first_wins[taker] = FirstWin(taker, step.after.hands[taker][above], step.number)
        ahead = seat_ahead(step.sizes) if step.after else None
        changed = ahead not in (None, last_ahead)
        comeback = taker is not None and contest.slapped and not contest.hands[taker]
        overtaking = changed and last_ahead is not None
        yield Noted(step, ahead if changed else None, overtaking, come_round, emptied, comeback)
        if changed:
            last_ahead = ahead


@dataclass
class Scorecard:
    turns: int = 0
    cards: int = 0
    taken: Counter[int] = field(default_factory=Counter)
    wars: int = 0
    """Turns with a war, so a double war counts once."""
    double_wars: int = 0
    ties: int = 0
    """Turns that were ties without a war."""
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
        elif not contest.wars:
            self.ties += 1
        self.wars += contest.wars > 0
        self.double_wars += contest.wars > 1
        self.overtakings += noted.overtaking
        self.comebacks += noted.comeback
        self.missed += contest.missed
        self.wrong_slaps += len(contest.burns)
        self.burned += moved - contest.cards
        if contest.taker is not None and moved > self.biggest[0]:
            self.biggest = moved, noted.step.number
