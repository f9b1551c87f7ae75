"""What a call tells its user besides the answer, through the logger "bataille"."""

import logging
from collections.abc import Iterable

from bataille.words.language import message

logger = logging.getLogger("bataille")


def log_warnings(warnings: Iterable[str], about: str = "") -> None:
    """Likely slips in a typed deal. `about` says which deal, where there are several."""
    for warning in warnings:
        logger.warning(message("command.about", about=about, cause=warning) if about else warning)
