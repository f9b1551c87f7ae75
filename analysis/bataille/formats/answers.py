"""Answers as JSON, field by field. Exact fractions are written as text."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from decimal import Decimal
from numbers import Rational
from typing import Any

from bataille.formats.results import FORMAT, Result
from bataille.formats.written_rules import write_rules
from bataille.games.rules import Rules


def write_fraction(value: Rational) -> str:
    # Python refuses to print an int of more than 4,300 digits, but prints a Decimal.
    over, under = Decimal(int(value.numerator)), Decimal(int(value.denominator))
    return f"{over}" if under == 1 else f"{over}/{under}"


def as_json(answer: object) -> dict[str, Any]:
    return {"format": FORMAT, **_written(vars(answer))}


def _written(value: object) -> Any:
    match value:
        case None | int() | float() | str():
            return value
        case Rational():
            return write_fraction(value)
        case Result():
            return value.to_json()
        case Rules():
            return write_rules(value)
        case tuple() | list():
            return list(map(_written, value))
        case Mapping():
            return {str(key): _written(item) for key, item in value.items()}
    return _written(vars(value)) if is_dataclass(value) else str(value)
