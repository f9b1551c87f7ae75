"""When a kernel takes over from the plain referee. No answer depends on it.

A kernel plays hundreds of times as fast, but must first be loaded, or compiled if it is not in the cache. So
the referee plays until this process has spent about that long on the kernel's games. A job that is plainly
larger is handed over at once.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from time import perf_counter
from typing import TypeVar

from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.games.variant import TableRules
from bataille.referee.ruling import MAX_TURNS
from bataille.words.language import message

T = TypeVar("T")

LOAD_SECONDS, COMPILE_SECONDS = 0.5, 4.0
TURNS_A_SECOND = 50_000
"""The referee plays at least this many, under any of the built-in rules."""
_within_a_job = ContextVar("within_a_job", default=False)


class Handover:
    may_compile = True

    def __init__(self) -> None:
        self.spent = 0.0
        """The seconds that the referee has spent playing so far."""
        self.price = LOAD_SECONDS
        """Seconds until a kernel is ready: more if it turns out not to be in the cache, and 0 once loaded."""

    def play(
        self, rules: Rules, plainly: Callable[[int], T | None], compiled: Callable[[], T], ahead: float = 0
    ) -> T:
        """Do a piece of work in whichever way is due. `ahead` is the referee's time for the rest of the job.

        `plainly(turns)` gives up, with None, on a game that takes more turns than that.
        """
        while (answer := self.on_a_kernel(rules, compiled, ahead)) is None:
            has_no_kernel = self.is_due(ahead)
            with self.timing():
                answer = plainly(MAX_TURNS if has_no_kernel else round(self.price * TURNS_A_SECOND))
            if answer is not None:
                break
            ahead = self.price
        return answer

    def is_due(self, ahead: float = 0) -> bool:
        return self.spent + ahead >= self.price

    def on_a_kernel(self, rules: Rules, compiled: Callable[[], T], ahead: float = 0) -> T | None:
        """What `compiled` gives, or None if the referee is to play on."""
        if not self.is_due(ahead) or why_slow(rules):
            return None
        from bataille.kernels.cache import NotCompiledError, compiling_if

        is_part, token = _within_a_job.get(), _within_a_job.set(True)
        try:
            with compiling_if(self.may_compile and self.spent + ahead >= COMPILE_SECONDS):
                answer = compiled()
        except NotCompiledError:
            # The whole job goes back to the referee, who can pause between games.
            if is_part:
                raise
            self.price = COMPILE_SECONDS + (0 if self.may_compile else self.spent + ahead)
            return None
        finally:
            _within_a_job.reset(token)
        self.price = 0
        return answer

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Count the block's time as the referee's."""
        began = perf_counter()
        try:
            yield
        finally:
            self.spent += perf_counter() - began


_HANDOVERS: dict[str, Handover] = {}


def handover_for(rules: Rules) -> Handover:
    """All the rules of a family share one, as they share the general kernel. Each variant has its own."""
    key = rules.digest if isinstance(rules, TableRules) else rules.family
    return _HANDOVERS.get(key) or _HANDOVERS.setdefault(key, Handover())


@contextmanager
def never_compiling() -> Iterator[None]:
    """Meanwhile, in every thread, only the kernels that are in the cache take over."""
    before, Handover.may_compile = Handover.may_compile, False
    try:
        yield
    finally:
        Handover.may_compile = before


def plain_seconds(games: int, cards: int) -> float:
    """Roughly the referee's time for so many games, whose length grows with the square of the cards."""
    return games * cards**2 / 1e6


def why_slow(rules: Rules) -> str | None:
    """Why the referee must play every turn, or None if a kernel can. To tell, it compiles a variant."""
    if option := GENERAL_KERNEL.obstacle(rules):
        return message("kernels.not_understood", option=option)
    if not _has_numba():
        return message("kernels.no_numba")
    if isinstance(rules, TableRules):
        from bataille.kernels.play.variant_turn import compiled

        return compiled(rules).obstacle
    return None


def say_if_slow(rules: Rules) -> None:
    if cause := why_slow(rules):
        logging.getLogger("bataille").info(message("kernels.slow_path", cause=cause))


@cache
def _has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
