"""The options that say how a deal or a file is written. They go beside the rule options."""

from bataille.formats.options import RuleOptions


class DealOptions(RuleOptions, total=False):
    """The rule options, and those of every function that takes a deal."""

    dealt: str | None
    counted: bool | None
    top: str | None
    column: str | int | None


class FileOptions(DealOptions, total=False):
    """The options of a function that also reads a file of deals."""

    encoding: str | None


READING = tuple(name for name in FileOptions.__annotations__ if name not in RuleOptions.__annotations__)
