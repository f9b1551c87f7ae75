"""This tells whether the kernels can play some rules on this machine, without loading any kernel."""

import logging
from functools import cache
from importlib import import_module

from bataille.games.rules import Rules
from bataille.games.shortcuts import GENERAL_KERNEL
from bataille.words.language import message


def why_slow(rules: Rules) -> str | None:
    """Give the reason why the plain referee must play every turn, or None if a kernel can play them."""
    if option := GENERAL_KERNEL.obstacle(rules):
        return message("kernels.not_understood", option=option)
    return None if _has_numba() else message("kernels.no_numba")


def say_if_slow(rules: Rules) -> None:
    """Before a long job, warn the user if no kernel can play these rules."""
    if cause := why_slow(rules):
        logging.getLogger("bataille").info(message("kernels.slow_path", cause=cause))


@cache
def _has_numba() -> bool:
    try:
        import_module("numba")
    except ImportError:
        return False
    return True
