"""The search for the suspects that explain every claim, or else for the one that explains most."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.explore.diagnose.answer import Diagnosis, Fit, NearestFit, WrongEnding, WrongTurn
from bataille.explore.diagnose.endings import Examiner, next_position, play_out
from bataille.explore.diagnose.questions import HORIZON, Question
from bataille.explore.diagnose.suspects import Suspect
from bataille.formats.written_rules import changed_options
from bataille.games.rules import Rules
from bataille.notation.spelling import write_deal
from bataille.runs.progress import Interrupted, Progress
from bataille.words.language import message

MOST_FITS = 20
_SECONDS_BETWEEN_REPORTS = 0.1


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
        for suspect in islice(filter(self._fits, suspects), MOST_FITS):
            fitting.append(suspect)
            self._so_far = replace(self._so_far, fits=tuple(map(_fit, fitting)))
        if not fitting:
            return self._with_nearest(suspects)
        left_open = self._left_open(fitting[0], suspects)
        games = (self._examiner.ending(fitting[0], each) for each in self._examiner.questions)
        is_trace = bool(self._examiner.questions[0].following)
        never_short = "short" in left_open and not is_trace and not any(each.somebody_short for each in games)
        return replace(self._so_far, left_open=left_open, nobody_ran_short=never_short)

    def _fits(self, suspect: Suspect) -> bool:
        return self._next_miss(self._misses(suspect)) is None

    def _next_miss(self, misses: Iterator[Question]) -> Question | None:
        began = time.process_time()
        # The plain rules must play a fit in any case, so only the time spent on misses calls for a kernel.
        if miss := next(misses, None):
            self._examiner.plain_seconds -= time.process_time() - began
        return miss

    def _misses(self, suspect: Suspect) -> Iterator[Question]:
        """The claims that a suspect does not explain. No game is played before it is needed."""
        unsure = []
        for question in self._examiner.questions:
            self._report()
            if (holds := self._examiner.glance(suspect, question)) is None:
                unsure.append(question)
            elif not holds:
                yield question
        for question in unsure:
            self._report()
            if not self._examiner.holds(suspect, question):
                yield question

    def _left_open(self, best: Suspect, suspects: Sequence[Suspect]) -> dict[str, tuple[str, ...]]:
        others: dict[str, list[str]] = {name: [] for name in best.settings}
        for suspect in suspects:
            changed = [name for name, value in suspect.settings.items() if value != best.settings[name]]
            if len(changed) == 1 and self._fits(suspect):
                others[changed[0]].append(suspect.settings[changed[0]])
        return {name: tuple(values) for name, values in others.items() if values}

    def _with_nearest(self, suspects: Sequence[Suspect]) -> Diagnosis:
        """Always go on with the suspect that has missed least. The first to finish cannot be beaten."""
        misses = list(map(self._misses, suspects))
        queue = [(0, place) for place in range(len(suspects))]
        first_miss: dict[int, Question] = {}
        while question := self._next_miss(misses[place := queue[0][1]]):
            first_miss[place] = min(first_miss.get(place, question), question, key=lambda each: each.place)
            heapq.heapreplace(queue, (queue[0][0] + 1, place))
        suspect, question = suspects[place], first_miss[place]
        matched = self._so_far.claims - queue[0][0]
        nearest = NearestFit(**vars(_fit(suspect)), matched=matched, line=question.line)
        return replace(self._so_far, nearest=nearest, fault=_fault(suspect, question))

    def _report(self) -> None:
        self._asked += 1
        if self._progress and (now := time.monotonic()) > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            note = message("diagnose.progress", tried=self._asked, fits=len(self._so_far.fits))
            self._progress(Progress(done=None, deals=self._asked, note=note, so_far=self._so_far))


def _fit(suspect: Suspect) -> Fit:
    return Fit(changed_options(suspect.rules), str(suspect.top), str(suspect.counting), suspect.rules)


def _fault(suspect: Suspect, question: Question) -> WrongEnding | WrongTurn:
    deal = question.deal[suspect.top]
    rules = replace(suspect.rules, players=len(deal.hands))
    if not question.following:
        ending = play_out(deal, rules, max(question.last_turn, HORIZON), question.seed)
        return WrongEnding(question.claim, next(ending.as_counted(suspect.counting)))

    def seen(state: State) -> State:
        return state._replace(hands=tuple(map(rules.seen, state.hands)))

    true = next_position(seen(deal), rules)
    claimed = write_deal(seen(question.following[suspect.top]), rules)
    return WrongTurn(question.place, Case(seen(deal), rules), claimed, true and write_deal(true, rules))
