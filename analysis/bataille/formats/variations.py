"""`--vary`: from "this option, with these values" to the rows of a table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from bataille.errors import BatailleError
from bataille.formats.options import as_typed, typed_value
from bataille.games.rules import OPTIONS, PRESETS, Rules
from bataille.words.language import message

MAX_VARIATIONS = 200
_NAMES = ", ".join(["rules", *OPTIONS])
Vary = str | Sequence[str] | Mapping[str, Iterable[object] | None]
"""What to vary: "pickup" for all its values, "down=0,1", a list of those, or {"down": [0, 1]}."""


@dataclass(frozen=True)
class Variation:
    """One row of `--vary`: the varied `values`, and the preset and full options to play it with."""

    values: dict[str, str]
    rules: str | Rules | None
    options: dict[str, Any]

    @property
    def label(self) -> str:
        return as_options(self.values)


@contextmanager
def naming_the_row(row: Variation) -> Iterator[None]:
    """Add the row's label to any error, since the other rows may be fine."""
    try:
        yield
    except BatailleError as error:
        raise BatailleError(message("vary.row_refused", row=row.label, cause=error.message)) from None


def as_options(values: Mapping[str, str]) -> str:
    return " ".join(f"--{name} {value}" for name, value in values.items())


def variations(vary: Vary, rules: str | Rules | None, options: Mapping[str, object]) -> list[Variation]:
    """Every combination of the values, the last option changing fastest."""
    given = {name: value for name, value in {**options, "rules": rules}.items() if value is not None}
    varied: dict[str, list[str]] = {}
    for name, values in _asked(vary):
        if name in given or name in varied:
            raise BatailleError(message("vary.given_too" if name in given else "vary.twice", name=name))
        varied[name] = values
    if not varied:
        raise BatailleError(message("vary.unknown", given=repr(vary), names=_NAMES))
    if (rows := prod(map(len, varied.values()))) > MAX_VARIATIONS:
        raise BatailleError(message("vary.too_many", rows=rows, most=MAX_VARIATIONS))
    return [_row(dict(zip(varied, values, strict=True)), given) for values in product(*varied.values())]


def _row(values: dict[str, str], given: dict[str, Any]) -> Variation:
    options: dict[str, Any] = given | {name: typed_value(name, text) for name, text in values.items()}
    return Variation(values, options.pop("rules", None), options)


def _asked(vary: Vary) -> Iterable[tuple[str, list[str]]]:
    """The name of each option that is to vary, with its values as they would be typed."""
    if isinstance(vary, Mapping):
        return (_values_of(name, values) for name, values in vary.items())
    split = (str(text).partition("=") for text in (vary if isinstance(vary, list | tuple) else [vary]))
    return (_values_of(name, values if equals else None) for name, equals, values in split)


def _values_of(given: str, values: object) -> tuple[str, list[str]]:
    name = str(given).strip().lower().removeprefix("--")
    if name != "rules" and name not in OPTIONS:
        raise BatailleError(message("vary.unknown", given=repr(given), names=_NAMES))
    if values is None:
        values = PRESETS.keys() if name == "rules" else OPTIONS[name].kind.choices
    elif isinstance(values, str):
        # Split at slashes if there are any, so that a value may hold commas, as in hands=26,26/20,32.
        values = values.removesuffix("/").split("/" if "/" in values else ",")
    texts = [as_typed(value) for value in (values if isinstance(values, Iterable) else [values])]
    if not texts or not all(texts):
        raise BatailleError(message("vary.no_values", name=name))
    return name, list(dict.fromkeys(texts))
