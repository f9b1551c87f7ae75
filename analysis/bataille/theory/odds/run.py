"""Playing a sample in steps, each of which gives the odds so far."""

import time
from collections.abc import Iterator
from contextlib import suppress

from bataille.explore.slow_path import say_if_slow, why_slow
from bataille.theory.odds.answer import SampledOdds
from bataille.theory.odds.plainly import add_game
from bataille.theory.odds.sampled import Sample, Tally

FEW_GAMES, PLAIN_SECONDS = 1000, 4
"""So few games are tried without the kernels for that long, since compiling them would take longer."""
STEP_SECONDS = 0.1


def odds_in_steps(sample: Sample, games: int, workers: int | None) -> Iterator[SampledOdds]:
    """The last step is the whole sample, whose odds are the same however it was played."""
    if games <= FEW_GAMES:
        with suppress(TimeoutError):
            yield from _plain_steps(sample, games, patience=PLAIN_SECONDS)
            return
    if why_slow(sample.rules):
        say_if_slow(sample.rules)
        yield from _plain_steps(sample, games)
    else:
        from bataille.theory.odds.in_bulk import tallies

        yield from map(sample.odds_from, tallies(sample, games, workers))


def _plain_steps(sample: Sample, games: int, patience: float | None = None) -> Iterator[SampledOdds]:
    """After `patience` seconds it raises `TimeoutError`, unless no kernel could take over."""
    tally, began = Tally(), time.monotonic()
    last_step = began

    def tick() -> None:
        if patience and time.monotonic() - began > patience and not why_slow(sample.rules):
            raise TimeoutError

    for number in range(games):
        add_game(tally, sample, number, tick)
        if number == games - 1 or time.monotonic() - last_step > STEP_SECONDS:
            yield sample.odds_from(tally)
            last_step = time.monotonic()
