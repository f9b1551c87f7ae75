"""Whether the kernels can play some rules on this machine. It loads none of them."""

import logging
from functools import cache
from importlib import import_module

from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.words.language import message


def why_slow(rules: Rules) -> str | None:
    """Why the plain referee must play every turn, or None if a kernel can."""
    if option := GENERAL_KERNEL.obstacle(rules):
        return message("kernels.not_understood", option=option)
    return None if _has_numba() else message("kernels.no_numba")


def say_if_slow(rules: Rules) -> None:
    """Call it before a long job."""
    if cause := why_slow(rules):
        logging.getLogger("bataille").info(message("kernels.slow_path", cause=cause))


@cache
def _has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
