"""The search for the suspects that explain every claim, or else for the one that explains most."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.explore.diagnose.answer import Diagnosis, Fit, NearestFit, UnprovedFit, WrongEnding, WrongTurn
from bataille.explore.diagnose.endings import Examiner, next_position
from bataille.explore.diagnose.questions import Question
from bataille.explore.diagnose.suspects import Suspect
from bataille.formats.written_rules import changed_options
from bataille.games.rules import Rules
from bataille.notation.spelling import write_deal
from bataille.runs.progress import Interrupted, Progress
from bataille.words.language import message

MOST_FITS = 20
_SECONDS_BETWEEN_REPORTS = 0.1


class Miss(NamedTuple):
    """A claim that a suspect does not explain."""

    question: Question
    undecided: bool = False
    """Otherwise the claim is false."""


class Inquiry:
    def __init__(
        self, start: Rules, examiner: Examiner, progress: Callable[[Progress], None] | None = None
    ) -> None:
        self._examiner = examiner
        self._progress = progress
        self._so_far = Diagnosis(start, len(examiner.questions), ())
        self._asked, self._reported = 0, time.monotonic()

    def diagnosis(self, suspects: Sequence[Suspect]) -> Diagnosis:
        """The suspects come from the simplest on, and the answer keeps that order."""
        try:
            return self._concluded(suspects)
        except KeyboardInterrupt:
            raise Interrupted(self._so_far) from None

    def _concluded(self, suspects: Sequence[Suspect]) -> Diagnosis:
        fitting = []
        for suspect in islice(self._fitting(suspects), MOST_FITS):
            fitting.append(suspect)
            self._so_far = replace(self._so_far, fits=tuple(map(_fit, fitting)))
        if not fitting:
            return self._with_nearest(suspects)
        left_open = self._left_open(fitting[0], suspects)
        is_trace = bool(self._examiner.questions[0].following)
        never_short = "short" in left_open and not is_trace and self._examiner.nobody_runs_short(fitting[0])
        return replace(self._so_far, left_open=left_open, nobody_ran_short=never_short)

    def _fitting(self, suspects: Sequence[Suspect]) -> Iterator[Suspect]:
        """On the way, it notes the rules that would come first, but for a claim that is undecided."""
        for suspect in suspects:
            misses = self._misses(suspect)
            if not (first := self._next_miss(misses)):
                yield suspect
            elif first.undecided and not (self._so_far.fits or self._so_far.unproved):
                missed = [first]
                while missed[-1].undecided and (miss := self._next_miss(misses)):
                    missed.append(miss)
                if missed[-1].undecided:
                    unproved = UnprovedFit(**vars(_fit(suspect)), undecided=_undecided_lines(missed))
                    self._so_far = replace(self._so_far, unproved=unproved)

    def _next_miss(self, misses: Iterator[Miss]) -> Miss | None:
        began = time.process_time()
        # The plain rules must play a fit in any case, so only the time spent on misses calls for a kernel.
        if miss := next(misses, None):
            self._examiner.plain_seconds -= time.process_time() - began
        return miss

    def _misses(self, suspect: Suspect, hasty: bool = False) -> Iterator[Miss]:
        """No game is played before it is needed. If `hasty`, none is followed past the horizon to its end."""
        unsure = []
        for question in self._examiner.questions:
            self._report()
            if (holds := self._examiner.glance(suspect, question)) is None:
                unsure.append(question)
            elif not holds:
                yield Miss(question)
        for question in unsure:
            self._report()
            if hasty and not question.claim.endless and self._examiner.outlasts_horizon(suspect, question):
                yield Miss(question, undecided=True)
            elif not (holds := self._examiner.holds(suspect, question)):
                yield Miss(question, undecided=holds is None)

    def _left_open(self, best: Suspect, suspects: Sequence[Suspect]) -> dict[str, tuple[str, ...]]:
        others: dict[str, list[str]] = {name: [] for name in best.settings}
        for suspect in suspects:
            changed = [name for name, value in suspect.settings.items() if value != best.settings[name]]
            if len(changed) == 1 and not self._next_miss(self._misses(suspect)):
                others[changed[0]].append(suspect.settings[changed[0]])
        return {name: tuple(values) for name, values in others.items() if values}

    def _with_nearest(self, suspects: Sequence[Suspect]) -> Diagnosis:
        """Always go on with the suspect that has missed least. The first to finish cannot be beaten."""
        misses = [self._misses(suspect, hasty=True) for suspect in suspects]
        queue = [(0, place) for place in range(len(suspects))]
        while self._next_miss(misses[place := queue[0][1]]):
            heapq.heapreplace(queue, (queue[0][0] + 1, place))
        suspect = suspects[place]
        own = list(self._misses(suspect))
        first = min(own, key=lambda miss: (miss.undecided, miss.question.place))
        nearest = NearestFit(
            **vars(_fit(suspect)),
            undecided=_undecided_lines(own),
            matched=self._so_far.claims - len(own),
            line=first.question.line,
        )
        fault = None if first.undecided else self._fault(suspect, first.question)
        return replace(self._so_far, nearest=nearest, fault=fault)

    def _fault(self, suspect: Suspect, question: Question) -> WrongEnding | WrongTurn:
        if question.following:
            return _wrong_turn(suspect, question, question.following[suspect.top])
        return WrongEnding(question.claim, self._examiner.truth(suspect, question))

    def _report(self) -> None:
        self._asked += 1
        if self._progress and (now := time.monotonic()) > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            note = message("diagnose.progress", tried=self._asked, fits=len(self._so_far.fits))
            self._progress(Progress(done=None, deals=self._asked, note=note, so_far=self._so_far))


def _fit(suspect: Suspect) -> Fit:
    return Fit(changed_options(suspect.rules), str(suspect.top), str(suspect.counting), suspect.rules)


def _undecided_lines(misses: Sequence[Miss]) -> tuple[int, ...]:
    return tuple(sorted(miss.question.line for miss in misses if miss.undecided))


def _wrong_turn(suspect: Suspect, question: Question, following: State) -> WrongTurn:
    deal = question.deal[suspect.top]
    rules = replace(suspect.rules, players=len(deal.hands))

    def seen(state: State) -> State:
        return state._replace(hands=tuple(map(rules.seen, state.hands)))

    true = next_position(seen(deal), rules)
    claimed = write_deal(seen(following), rules)
    return WrongTurn(question.place, Case(seen(deal), rules), claimed, true and write_deal(true, rules))
