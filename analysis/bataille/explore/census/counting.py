"""Going through a sample or a whole deck as a long run: in jobs, saved, and perhaps in shards."""

import logging
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from operator import add
from typing import Any, Generic, TypeVar

from bataille.explore.census.standing import Counted
from bataille.explore.sampler import Batch, Sampler, TallyJob
from bataille.explore.slow_path import say_if_slow
from bataille.explore.whole_deck.folding import FoldingSampler, can_fold
from bataille.formats.written_rules import read_rules, write_rules
from bataille.games.rules import Rules
from bataille.kernels.deals import LANES
from bataille.kernels.play.batch import deals_per_batch
from bataille.referee.ruling import Limits
from bataille.runs.executors import Executor
from bataille.runs.launch import HURRIED_SECONDS, Launch, launch
from bataille.runs.options import RunOptions
from bataille.runs.progress import wait_in_words
from bataille.runs.shards import WHOLE_RUN, Part, Shard
from bataille.words.language import message

A = TypeVar("A")
C = TypeVar("C", bound=Counted)
C_co = TypeVar("C_co", bound=Counted, covariant=True)
_logger = logging.getLogger("bataille")


@dataclass(frozen=True)
class Launched(Generic[C_co]):
    """How far a launch got, or all the shards of a run together."""

    rules: Rules
    limits: Limits
    seed: int | None
    standing: C_co
    seconds: float
    part: Part | None = None


@dataclass(frozen=True)
class Counting(Generic[C, A]):
    """What a command counts, and how it makes its answer of that."""

    command: str
    standing: type[C]
    tally: Callable[[Iterator[Batch]], Any]
    answer: Callable[[Launched[C]], A]
    by: str | None = None
    """What a search for the longest game measures it in."""

    def run(
        self,
        rules: Rules,
        limits: Limits,
        deals: int | None,
        seed: int | None,
        shard: Shard | None,
        run_options: RunOptions,
    ) -> A:
        """With `deals` None, it goes through the whole deck."""
        settings = {"command": self.command, "all": deals is None, "rules": write_rules(rules)}
        settings |= {"max_turns": limits.max_turns} | ({} if limits.period else {"period": False})
        if self.by:
            settings["by"] = self.by
        if deals:
            # Where a shard begins depends on the sample's size, so only a whole run can have it raised.
            settings |= {"seed": seed, "deals": deals} if shard else {"seed": seed}
        say_if_slow(rules)
        run: Launch[C]
        with launch(run_options, settings, shard) as run:
            run.resume(self.standing(folded=not deals and can_fold(rules, limits)), self.standing.from_json)
            if run.standing.unproved and not rules.random and not rules.has_leader:
                _logger.info(
                    message("census.unproved", path=run_options.run_file, deals=run.standing.unproved)
                )
            kind = FoldingSampler if run.standing.folded else Sampler
            sampler = kind(
                rules, limits, run.settings.get("seed"), batch_size=deals and _batch_size(rules, deals)
            )
            return self._work(run, sampler, *(shard or WHOLE_RUN).span(deals or sampler.size))

    def _work(self, run: Launch[C], sampler: Sampler, first: int, end: int) -> A:
        done, stopped = run.standing.done, False
        done.check_within(end)

        def answer() -> A:
            nonlocal stopped
            stopped = True
            run.replay(HURRIED_SECONDS)
            finished = run.standing.done.total == end - first and not run.standing.next_replay(sampler, True)
            asked = sampler.rules, sampler.limits, sampler.seed
            return self.answer(Launched(*asked, run.standing, run.seconds, run.part(finished)))

        with run.saving(answer):
            # A slice may hold no deal to warm up on.
            warm_up = partial(
                _tally_one_batch, sampler, self.tally, sampler.size if run.standing.folded else 1
            )
            run.begin(warm_up, lambda standing: standing.next_replay(sampler, stopped))
            if sampler.seed is None:
                self._announce(sampler, (end - first - done.total) / sampler.size, run)
            run.work(
                (TallyJob(sampler, self.tally, *span) for span in sampler.spans(run.pool, done, end, first)),
                lambda: run.standing.done.total / max(end - first, 1),
            )
            stopped = True
            run.replay(done=lambda: run.standing.share_replayed)
        return answer()

    def _announce(self, sampler: Sampler, share_left: float, run: Launch[C]) -> None:
        typical, numbers = sampler.trial()
        seconds = _timed(TallyJob(typical, self.tally, 0, numbers), run.pool) * sampler.size / numbers
        wait = wait_in_words(seconds * share_left / run.pool.threads())
        deals = sampler.rules.dealing.orders
        key = (
            "census.size_shard" if run.shard else "census.size_left" if run.standing.deals else "census.size"
        )
        _logger.info(message(key, deals=deals, left=deals - run.standing.deals, shard=run.shard, wait=wait))


def joined(standing: type[C], parts: list[Part], seconds: float) -> Launched[C]:
    settings = parts[0].settings
    limits = Limits(max_turns=settings["max_turns"], period=settings.get("period", True))
    whole = reduce(add, (standing.from_json(part.progress, part.finds) for part in parts))
    return Launched(read_rules(settings["rules"]), limits, settings.get("seed"), whole, seconds)


def _batch_size(rules: Rules, deals: int) -> int:
    """A small sample is still cut up, for the progress bar and the other cores: its periods may be vast."""
    return min(deals_per_batch(rules), (deals // (16 * LANES) + 1) * LANES)


def _tally_one_batch(sampler: Sampler, tally: Callable[[Iterator[Batch]], Any], stop: int) -> None:
    tally(islice(sampler.batches(0, stop), 1))


def _timed(job: TallyJob[Any], pool: Executor) -> float:
    """Twice, since the first time may still have a kernel to load."""
    [(_, times)] = pool.results([partial(timeit.repeat, job, number=1, repeat=2)])
    return float(min(times))
