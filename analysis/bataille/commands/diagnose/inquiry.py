"""Searching the suspects (candidate rules) for those that explain every claim, or else the most claims."""

import heapq
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bataille.cases.case import Case
from bataille.commands.diagnose.answer import Diagnosis, Fit, NearestFit, UnprovedFit, WrongEnding, WrongTurn
from bataille.commands.diagnose.endings import Examiner, next_position
from bataille.commands.diagnose.suspects import ClaimedGame, Suspect
from bataille.formats.options import changed_options
from bataille.games.rules import Rules
from bataille.notation.spelling import write_deal
from bataille.playing.handover import handover_for
from bataille.runs.progress import Interrupted, Progress, Throttle
from bataille.words.language import message

MOST_FITS = 20


class Miss(NamedTuple):
    """A claim that a suspect does not explain."""

    game: ClaimedGame
    undecided: bool = False
    """True if the claim could not be decided, and False if it is wrong."""


class Inquiry:
    def __init__(
        self, start: Rules, games: Sequence[ClaimedGame], progress: Callable[[Progress], None] | None = None
    ) -> None:
        self._examiner, self._progress = Examiner(games), progress
        self._so_far = Diagnosis(start, len(games), ())
        self._asked, self._throttle = 0, Throttle()

    def diagnosis(self, suspects: Sequence[Suspect]) -> Diagnosis:
        """Test the suspects, which must be sorted simplest first. The answer's fits keep that order."""
        try:
            fitting = []
            for suspect in islice(self._fitting(suspects), MOST_FITS):
                fitting.append(suspect)
                self._so_far = replace(self._so_far, fits=tuple(map(_fit, fitting)))
            return self._with_left_open(fitting[0], suspects) if fitting else self._with_nearest(suspects)
        except KeyboardInterrupt:
            raise Interrupted(self._so_far) from None

    def _fitting(self, suspects: Sequence[Suspect]) -> Iterator[Suspect]:
        """Yield the suspects that fit. An earlier one with only undecided misses is kept as `unproved`."""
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
        # Only time spent on misses counts towards loading a kernel, since a kernel cannot confirm a fit.
        if miss := next(misses, None):
            handover_for(self._so_far.rules).spent += time.process_time() - began
        return miss

    def _misses(self, suspect: Suspect, hasty: bool = False) -> Iterator[Miss]:
        """Lazily yield the claims that the suspect misses. If `hasty`, leave the longest games undecided."""
        unsure = []
        for game in self._examiner.games:
            self._report()
            if (holds := self._examiner.holds_at_once(suspect, game)) is None:
                unsure.append(game)
            elif not holds:
                yield Miss(game)
        for game in unsure:
            self._report()
            if hasty and not game.claim.endless and self._examiner.outlasts_horizon(suspect, game):
                yield Miss(game, undecided=True)
            elif not (holds := self._examiner.holds(suspect, game)):
                yield Miss(game, undecided=holds is None)

    def _with_left_open(self, best: Suspect, suspects: Sequence[Suspect]) -> Diagnosis:
        others: dict[str, list[str]] = {name: [] for name in best.settings}
        for suspect in suspects:
            changed = [name for name, value in suspect.settings.items() if value != best.settings[name]]
            if len(changed) == 1 and not self._next_miss(self._misses(suspect)):
                others[changed[0]].append(suspect.settings[changed[0]])
        left_open = {name: tuple(values) for name, values in others.items() if values}
        is_trace = bool(self._examiner.games[0].following)
        never_short = "short" in left_open and not is_trace and self._examiner.nobody_runs_short(best)
        return replace(self._so_far, left_open=left_open, nobody_ran_short=never_short)

    def _with_nearest(self, suspects: Sequence[Suspect]) -> Diagnosis:
        """Find the suspect with fewest misses, by always testing further the one that has fewest so far."""
        misses = [self._misses(suspect, hasty=True) for suspect in suspects]
        queue = [(0, place) for place in range(len(suspects))]
        while self._next_miss(misses[place := queue[0][1]]):
            heapq.heapreplace(queue, (queue[0][0] + 1, place))
        suspect = suspects[place]
        own = list(self._misses(suspect))
        first = min(own, key=lambda miss: (miss.undecided, miss.game.place))
        nearest = NearestFit(
            **vars(_fit(suspect)),
            undecided=_undecided_lines(own),
            matched=self._so_far.claims - len(own),
            line=first.game.line,
            lines=tuple(sorted(miss.game.line for miss in own)),
        )
        fault = None if first.undecided else self._fault(suspect, first.game)
        return replace(self._so_far, nearest=nearest, fault=fault)

    def _fault(self, suspect: Suspect, game: ClaimedGame) -> WrongEnding | WrongTurn:
        if not game.following:
            return WrongEnding(game.claim, self._examiner.truth(suspect, game))
        rules = replace(suspect.rules, players=len(game.deal[suspect.top].hands))
        before, claimed = (
            state._replace(hands=tuple(map(rules.seen, state.hands)))
            for state in (game.deal[suspect.top], game.following[suspect.top])
        )
        true = next_position(before, rules)
        return WrongTurn(
            game.place, Case(before, rules), write_deal(claimed, rules), true and write_deal(true, rules)
        )

    def _report(self) -> None:
        self._asked += 1
        if self._progress and self._throttle.is_due():
            note = message("diagnose.progress", tried=self._asked, fits=len(self._so_far.fits))
            self._progress(Progress(done=None, deals=self._asked, note=note, so_far=self._so_far))


def _fit(suspect: Suspect) -> Fit:
    return Fit(changed_options(suspect.rules), str(suspect.top), str(suspect.counting), suspect.rules)


def _undecided_lines(misses: Sequence[Miss]) -> tuple[int, ...]:
    return tuple(sorted(miss.game.line for miss in misses if miss.undecided))
