"""What a call tells its user besides the answer, through the logger "bataille"."""

import errno
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from bataille.words.language import message, sentences

logger = logging.getLogger("bataille")
MOST_WARNED = 20


def log_warnings(warnings: Iterable[str], about: str = "") -> None:
    """Likely slips in a typed deal. `about` says which deal, where there are several."""
    for warning in warnings:
        logger.warning(message("command.about", about=about, cause=warning) if about else warning)


@contextmanager
def first_warnings() -> Iterator[Callable[[Sequence[str], str], None]]:
    """A `log_warnings` for many deals. Past the first few it only counts, and gives the number at the end."""
    warned = 0

    def warn(warnings: Sequence[str], about: str) -> None:
        nonlocal warned
        if warnings and (warned := warned + 1) <= MOST_WARNED:
            log_warnings(warnings, about)

    yield warn
    if warned > MOST_WARNED:
        logger.warning(message("check.more_warnings", deals=warned - MOST_WARNED))


def system_cause(error: OSError) -> str:
    name = errno.errorcode.get(error.errno or 0, "")
    return message(f"system.{name}") if name in sentences("en", "system") else error.strerror or str(error)
