"""The deals that ship with the package."""

from bataille.formats.catalogue import Entry, entries


def catalogue() -> tuple[Entry, ...]:
    """The known records and endless deals."""
    return entries()
