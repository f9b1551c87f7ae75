"""How each claimed game ends under each suspect's rules.

Hundreds of rule sets make thousands of games. Rules that give the same game share it. If that is not quick
enough, a kernel rules out the claims that it can, and the plain rules play only the others. A claim with no
length is for the referee to decide, as in `check`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, cast

from bataille.cards.deck import Dealing
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.cases.claims import Claim
from bataille.explore.check.single import long_ruling
from bataille.explore.diagnose.questions import HORIZON, Question
from bataille.explore.diagnose.suspects import Counting, Suspect
from bataille.explore.slow_path import why_slow
from bataille.games.choices import Pickup, Short, Ties
from bataille.games.corse import CorseContest, Taking
from bataille.games.game import Turn, turns_from
from bataille.games.rules import Rules, WarRules
from bataille.games.setup import game_for
from bataille.games.shortcuts import PICKUPS_OF_ONE_ROW, SHARED_UNTIL_SHORT
from bataille.games.war import WarContest, fixed_order, ran_short
from bataille.notation.layout import Top
from bataille.referee.judge import judge
from bataille.referee.mesh import mesh_rank
from bataille.referee.ruling import DRAW, ENDLESS, UNDECIDED, Limits

PLAIN_SECONDS = 2.0
"""The plain rules spend this long on wrong suspects before a kernel is loaded. Most fits are found sooner."""
_GAMES_KEPT = 2**17
_GAMES_A_CALL = 32
_TURNS_BETWEEN_LOOKS = 32
"""So often, a state is kept to see whether it comes back, and is put to the mesh proof."""


class Ending(NamedTuple):
    outcome: int
    """The winner's seat, `DRAW`, `ENDLESS`, or `UNDECIDED` for a game that was not followed to its end."""
    turns: int
    cards: int
    extra: range = range(1)
    """The turns that `rounds` or `asked` would add. A kernel only knows a range that they lie in."""
    somebody_short: bool = False

    def as_counted(self, counting: Counting) -> Iterator[Claim]:
        """What a program that counts so may say of this game."""
        if self.outcome == ENDLESS:
            yield Claim(endless=True)
            return
        for extra in range(1) if counting is Counting.TURNS else self.extra:
            cards = self.cards + extra if counting is Counting.ASKED else self.cards
            yield Claim(False, self.outcome, self.turns + extra, cards)

    def allows(self, claim: Claim, counting: Counting) -> bool | None:
        """None if the game was not followed far enough to tell. It always is, if a length is claimed."""
        if self.outcome == UNDECIDED:
            return False if claim.lengths else None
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
        self._met_a_long_game = False
        self._played = lru_cache(_GAMES_KEPT)(_played)
        self._followed = lru_cache(_GAMES_KEPT)(_followed)
        self._compiled = lru_cache(_GAMES_KEPT // _GAMES_A_CALL)(_compiled)
        self._batches = {question: batch for batch in _batches(self.questions) for question in batch}

    def holds(self, suspect: Suspect, question: Question) -> bool | None:
        """Whether a claim is true, or None if the referee cannot decide it."""
        # Once the kernel for long games is loaded, it finds a miss sooner than the plain rules would.
        kernel_first = (
            self._met_a_long_game and not question.claim.lengths and self._suits_a_kernel(suspect, question)
        )
        if kernel_first and not (holds := self._holds_at_the_end(suspect, question)):
            return holds
        if (holds := self._holds_within_horizon(suspect, question)) is not None:
            return holds
        self._met_a_long_game = True
        return self._holds_at_the_end(suspect, question)

    def glance(self, suspect: Suspect, question: Question) -> bool | None:
        """Whether a claim is true, or None if only `holds` can tell. A kernel never confirms one."""
        if not (ending := self._on_a_kernel(suspect, question)):
            return self._holds_within_horizon(suspect, question)
        return False if ending.allows(question.claim, suspect.counting) is False else None

    def outlasts_horizon(self, suspect: Suspect, question: Question) -> bool:
        return (self._on_a_kernel(suspect, question) or self._ending(suspect, question)).outcome == UNDECIDED

    def truth(self, suspect: Suspect, question: Question) -> Claim | None:
        """The claim that would be right, or None if the referee cannot tell."""
        ending = self._ending(suspect, replace(question, claim=Claim()))
        if ending.outcome == UNDECIDED:
            ending = self._to_the_end(suspect, question)
        if ending.outcome < DRAW:
            return Claim(endless=True) if ending.outcome == ENDLESS else None
        # The referee does not count what `rounds` and `asked` add.
        ending = play_out(
            question.deal[suspect.top], _rules_for(suspect, question), ending.turns, question.seed
        )
        return next(ending.as_counted(suspect.counting))

    def nobody_runs_short(self, suspect: Suspect) -> bool:
        """False too if a game outlasts the horizon, since nobody watches it from there on."""
        endings = (self._ending(suspect, question) for question in self.questions)
        return not any(ending.somebody_short or ending.outcome == UNDECIDED for ending in endings)

    def _holds_within_horizon(self, suspect: Suspect, question: Question) -> bool | None:
        if question.following:
            return next_position(question.deal[suspect.top], suspect.rules) == question.following[suspect.top]
        return self._ending(suspect, question).allows(question.claim, suspect.counting)

    def _holds_at_the_end(self, suspect: Suspect, question: Question) -> bool | None:
        return self._to_the_end(suspect, question).allows(question.claim, suspect.counting)

    def _ending(self, suspect: Suspect, question: Question) -> Ending:
        rules = _rules_for(suspect, question)
        shared = self._played(_same_until_short(rules), suspect.top, question)
        return self._played(rules, suspect.top, question) if shared.somebody_short else shared

    def _to_the_end(self, suspect: Suspect, question: Question) -> Ending:
        return self._followed(_rules_for(suspect, question), suspect.top, question)

    def _on_a_kernel(self, suspect: Suspect, question: Question) -> Ending | None:
        if self.plain_seconds > 0 or not self._suits_a_kernel(suspect, question):
            return None
        return self._compiled(_rules_for(suspect, question), suspect.top, self._batches[question])[question]

    def _suits_a_kernel(self, suspect: Suspect, question: Question) -> bool:
        return question in self._batches and not suspect.rules.random and not why_slow(suspect.rules)


def _played(rules: Rules, top: Top, question: Question) -> Ending:
    if question.claim.lengths:
        return play_out(question.deal[top], rules, question.last_turn, question.seed)
    short = False

    def watch(_: int, turn: Turn) -> None:
        nonlocal short
        if isinstance(rules, WarRules) and turn.contest.wars:
            short = short or ran_short(cast(WarContest, turn.contest), rules)

    limits = Limits(max_turns=HORIZON, period=False)
    ruling = judge(question.deal[top], rules, limits, question.seed, watch=watch)
    return Ending(ruling.outcome, ruling.turns, ruling.cards, somebody_short=short)


def _followed(rules: Rules, top: Top, question: Question) -> Ending:
    """As far as `check` follows a game."""
    ruling = long_ruling(Case(question.deal[top], rules, Limits(period=False), question.seed))
    return Ending(ruling.outcome, ruling.turns, ruling.cards)


def _rules_for(suspect: Suspect, question: Question) -> Rules:
    return _first_with_the_same_games(suspect.rules, len(question.deal[Top.FIRST].hands))


@lru_cache(maxsize=4096)
def _first_with_the_same_games(rules: Rules, seats: int) -> Rules:
    rules = replace(rules, players=seats)
    if isinstance(rules, WarRules) and rules.ties is not Ties.WAR and PICKUPS_OF_ONE_ROW.applies(rules):
        return replace(rules, pickup=tuple(_first_alike(rules.pickup_for(seat, 1)) for seat in range(seats)))
    return rules


@lru_cache(maxsize=4096)
def _same_until_short(rules: Rules) -> Rules:
    """Rules that give the same games as long as nobody runs short."""
    if isinstance(rules, WarRules) and SHARED_UNTIL_SHORT.applies(rules):
        return replace(rules, short=Short.LAST_CARD)
    return rules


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
