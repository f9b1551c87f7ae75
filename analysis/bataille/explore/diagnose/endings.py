"""How each claimed game ends under each suspect's rules.

Hundreds of rule sets make thousands of games. Rules that give the same game share it. If that is not quick
enough, a kernel rules out the claims that it can, and the plain rules play only the others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.claims import Claim
from bataille.explore.diagnose.questions import Question
from bataille.explore.diagnose.suspects import Counting, Suspect
from bataille.explore.slow_path import why_slow
from bataille.games.choices import Pickup, Short, Ties
from bataille.games.corse import CorseContest, Taking
from bataille.games.game import turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PICKUPS_OF_ONE_ROW, SHARED_UNTIL_SHORT
from bataille.games.war import WarContest, fixed_order, ran_short
from bataille.notation.layout import Top
from bataille.referee.mesh import mesh_rank
from bataille.referee.ruling import DRAW, UNDECIDED

PLAIN_SECONDS = 2.0
"""The plain rules spend this long on wrong suspects before a kernel is loaded. Most fits are found sooner."""
_GAMES_KEPT = 2**17
_GAMES_A_CALL = 32
_TURNS_BETWEEN_LOOKS = 32
"""So often, a state is kept to see whether it comes back, and is put to the mesh proof."""


class Ending(NamedTuple):
    outcome: int
    """The winner's seat, `DRAW`, or `UNDECIDED` for a game that goes on."""
    turns: int
    cards: int
    extra: range = range(1)
    """The turns that `rounds` or `asked` would add. A kernel only knows a range that they lie in."""
    somebody_short: bool = False

    def as_counted(self, counting: Counting) -> Iterator[Claim]:
        """What a program that counts so may say of this game."""
        if self.outcome == UNDECIDED:
            yield Claim(endless=True)
            return
        for extra in range(1) if counting is Counting.TURNS else self.extra:
            cards = self.cards + extra if counting is Counting.ASKED else self.cards
            yield Claim(False, self.outcome, self.turns + extra, cards)

    def allows(self, claim: Claim, counting: Counting) -> bool:
        return any(
            all(said in (None, true) for said, true in zip(claim, truth, strict=True))
            for truth in self.as_counted(counting)
        )


def play_out(deal: State, rules: Rules, last_turn: int, seed: int | None = None) -> Ending:
    """Play by the plain rules until the game ends, passes its last turn, or is sure to go on for ever.

    It needs no lead-in and no period, so it is spared the records that `judge` keeps.
    """
    turns = cards = extra = 0
    war = rules if isinstance(rules, WarRules) else None
    state: State | None = deal
    short, kept = False, set[State]()
    for contest, state in turns_from(game_for(rules, seed), deal):
        turns, cards = turns + 1, cards + contest.cards
        if isinstance(contest, CorseContest):
            extra = int(contest.taking is Taking.PAID)
        elif war and contest.wars:
            extra, short = extra + contest.wars, short or ran_short(cast(WarContest, contest), war)
        goes_on = turns > last_turn or state in kept
        if state and turns % _TURNS_BETWEEN_LOOKS == 0 and not rules.random:
            kept.add(state)
            # Once the hands mesh, nobody ever runs out of cards.
            goes_on |= war is not None and mesh_rank(state, war) is not None
        if goes_on:
            return Ending(UNDECIDED, turns, cards, somebody_short=short)
    return Ending(state.holders[0] + 1 if state else DRAW, turns, cards, range(extra, extra + 1), short)


def next_position(state: State, rules: Rules) -> State | None:
    """None if the game is over already, or if the turn ends it in a draw."""
    return None if state.over else game_for(rules).play_turn(state).after


class Examiner:
    """Answers the questions of one file, and keeps the games that it has played."""

    def __init__(self, questions: Sequence[Question], plain_seconds: float = PLAIN_SECONDS) -> None:
        self.questions = sorted(questions, key=lambda question: question.last_turn)
        """The shortest games come first, since they rule a suspect out at the least cost."""
        self.plain_seconds = plain_seconds
        """The time that is left for ruling suspects out without a kernel."""
        self._played = lru_cache(_GAMES_KEPT)(_played)
        self._compiled = lru_cache(_GAMES_KEPT // _GAMES_A_CALL)(_compiled)
        self._batches = {question: batch for batch in _batches(self.questions) for question in batch}

    def holds(self, suspect: Suspect, question: Question) -> bool:
        """Whether a claim is true, by the plain rules."""
        if question.following:
            return next_position(question.deal[suspect.top], suspect.rules) == question.following[suspect.top]
        return self.ending(suspect, question).allows(question.claim, suspect.counting)

    def ending(self, suspect: Suspect, question: Question) -> Ending:
        rules, same_until_short = _rules_to_play(suspect.rules, len(question.deal[Top.FIRST].hands))
        shared = self._played(same_until_short, suspect.top, question)
        return self._played(rules, suspect.top, question) if shared.somebody_short else shared

    def glance(self, suspect: Suspect, question: Question) -> bool | None:
        """Whether a claim is true, or None if a kernel found that it may be."""
        batch = self._batches.get(question)
        if not batch or self.plain_seconds > 0:
            return self.holds(suspect, question)
        rules, _ = _rules_to_play(suspect.rules, len(question.deal[Top.FIRST].hands))
        if rules.random or why_slow(rules):
            return self.holds(suspect, question)
        ending = self._compiled(rules, suspect.top, batch)[question]
        return None if ending.allows(question.claim, suspect.counting) else False


def _played(rules: Rules, top: Top, question: Question) -> Ending:
    return play_out(question.deal[top], rules, question.last_turn, question.seed)


@lru_cache(maxsize=4096)
def _rules_to_play(rules: Rules, seats: int) -> tuple[Rules, Rules]:
    """Rules that give the same games, and rules that do so as long as nobody runs short."""
    rules = replace(rules, players=seats)
    if isinstance(rules, WarRules) and rules.ties is not Ties.WAR and PICKUPS_OF_ONE_ROW.applies(rules):
        rules = replace(rules, pickup=tuple(_first_alike(rules.pickup_for(seat, 1)) for seat in range(seats)))
    if isinstance(rules, WarRules) and SHARED_UNTIL_SHORT.applies(rules):
        return rules, replace(rules, short=Short.LAST_CARD)
    return rules, rules


def _first_alike(pickup: Pickup) -> Pickup:
    """The first pickup that puts two cards under in the same order as this one, whichever seat wins."""

    def orders(each: Pickup) -> list[list[int]]:
        return [fixed_order([{0: 2 - taker, 1: 1 + taker}], each, taker, seats=2) for taker in (0, 1)]

    return next(other for other in Pickup if orders(other) == orders(pickup))


def _batches(questions: Sequence[Question]) -> Iterator[tuple[Question, ...]]:
    """Group the games that a kernel can play in one call, since they have the same cards and hand sizes."""
    alike = defaultdict(list)
    for question in questions:
        if not question.following and not (deal := question.deal[Top.FIRST]).over:
            cards = (tuple(sorted(reading.cards)) for reading in question.deal.values())
            alike[deal.sizes, deal.leader, *cards].append(question)
    for group in alike.values():
        for start in range(0, len(group), _GAMES_A_CALL):
            yield tuple(group[start : start + _GAMES_A_CALL])


def _compiled(rules: Rules, top: Top, batch: tuple[Question, ...]) -> dict[Question, Ending]:
    from bataille.kernels.deals import Deals
    from bataille.kernels.play.endings import endings

    states = [question.deal[top] for question in batch]
    deals = Deals.of_states(states, Dealing(tuple(sorted(states[0].cards)), states[0].sizes))
    rows = endings(rules, deals, [question.last_turn for question in batch])
    return {
        question: Ending(outcome, turns, cards, range(2) if rules.has_leader else range(fewest, most + 1))
        for question, (outcome, turns, cards, fewest, most) in zip(batch, rows, strict=True)
    }
