"""The checks that numeric options share."""

from math import inf
from numbers import Integral, Real

from bataille.errors import BatailleError
from bataille.words.language import message


def whole_number(option: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it in the name of `option`. NumPy's integers and 3.0 will do."""
    number = _plain(value)
    if number is None or number % 1 or not least <= number <= (inf if most is None else most):
        key = "options.whole_from" if most is None else "options.whole_between"
        raise BatailleError(message(key, option=option, least=least, most=most, given=repr(value)))
    return int(number)


def positive_number(option: str, value: object) -> float:
    """Return `value` if it is finite and above zero, or refuse it in the name of `option`."""
    number = _plain(value)
    if number is None or not 0 < number < inf:
        raise BatailleError(message("options.positive", option=option, given=repr(value)))
    return number


def _plain(value: object) -> float | None:
    """A built-in int or float, which JSON can write. None if `value` is not a number."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return None
    return int(value) if isinstance(value, Integral) else float(value)


def refuse_given(refusal: str, options: dict[str, object]) -> None:
    for option, value in options.items():
        if value is not None:
            raise BatailleError(message(refusal, option=option))
