"""What a call tells its user besides the answer, through the logger "bataille"."""

import errno
import logging
from collections.abc import Iterable

from bataille.words.language import message, sentences

logger = logging.getLogger("bataille")


def log_warnings(warnings: Iterable[str], about: str = "") -> None:
    """Likely slips in a typed deal. `about` says which deal, where there are several."""
    for warning in warnings:
        logger.warning(message("command.about", about=about, cause=warning) if about else warning)


def system_cause(error: OSError) -> str:
    name = errno.errorcode.get(error.errno or 0, "")
    return message(f"system.{name}") if name in sentences("en", "system") else error.strerror or str(error)
