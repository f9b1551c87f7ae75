"""The checks that numeric options share."""

from bataille.errors import BatailleError


def whole_number(option: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value`, or refuse it in the name of `option`."""
    if type(value) is not int or value < least or (most is not None and value > most):
        wanted = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise BatailleError(f"{option} takes a whole number {wanted}, not {value!r}")
    return value


def positive_number(option: str, value: object) -> float:
    """Return `value` if it is finite and above zero, or refuse it in the name of `option`."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < float("inf"):
        raise BatailleError(f"{option} takes a number above 0, not {value!r}")
    return value
