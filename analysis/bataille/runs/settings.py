"""A run's settings are all that its result depends on, as JSON. Runs with other settings never mix."""

from typing import Any

from bataille.words.language import message


def first_difference(found: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    """In words. A rule option is written only if it is set, so either side may have one more."""
    for name in wanted | found:
        one, other = found.get(name), wanted.get(name)
        if isinstance(one, dict) and isinstance(other, dict):
            if difference := first_difference(one, other):
                return difference
        elif one != other:
            key = "runs.unset" if one is None else "runs.also_set" if other is None else "runs.differs"
            return message(key, name="rules" if name == "name" else name, found=repr(one), wanted=repr(other))
    return None
