"""Comparing runs by their settings: all that a result depends on, as JSON. Runs that differ never mix."""

from typing import Any

from bataille.formats.written_rules import as_typed
from bataille.words.language import message

_SWITCHES = {"all": ("--all", True), "period": ("--no-period", False)}
"""Each setting that comes from a flag, with the flag and the value that it sets."""
_NAMES = {"name": "--rules", "command": "bataille", "shards": "shards", "variant": "variant"}
"""What messages call the settings that are not named after an option."""


def first_difference(found: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    """A message on the first setting in which `found` differs from `wanted`, if any."""
    # A setting may be written only when it is set, so either side may have one more.
    for name in wanted | found:
        one, other = found.get(name), wanted.get(name)
        if isinstance(one, dict) and isinstance(other, dict):
            if difference := first_difference(one, other):
                return difference
        elif one != other:
            return _difference(name, one, other)
    return None


def _difference(name: str, found: object, wanted: object) -> str:
    if name in _SWITCHES:
        switch, when_given = _SWITCHES[name]
        return message("runs.with" if found is when_given else "runs.without", option=switch)
    option = _NAMES.get(name, "--" + name.replace("_", "-"))
    if found is None:
        return message("runs.without", option=f"{option} {as_typed(wanted)}")
    if wanted is None:
        return message("runs.with", option=f"{option} {as_typed(found)}")
    return message("runs.differs", name=option, found=as_typed(found), wanted=as_typed(wanted))
