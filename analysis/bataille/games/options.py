"""How a rule option is declared, and the general kinds of value that one can take.

An option is a field of the rules, made by `option`. The command line, its help, the keywords of the
public functions, JSON and CSV all follow from that one declaration.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar

from bataille.amounts import whole_number
from bataille.errors import BatailleError
from bataille.words.language import message

T = TypeVar("T")


class Kind(NamedTuple):
    read: Callable[[str, Any], Any]
    """Takes the option's flag and the user's value, as text, JSON or Python. Refuses a bad value."""
    write: Callable[[Any], Any] = str
    """Converts a value to JSON that `read` accepts."""
    typed: type = str
    """The type that the command line parses it as."""
    by_seat: bool = False
    """Whether it is a tuple with one value for all seats, or one for each."""
    choices: tuple[str, ...] = ()

    def spelled(self, value: object) -> str:
        """The value as it is typed on a command line."""
        written = self.write(value)
        return (",".join(map(str, written)) or "none") if isinstance(written, list) else str(written)


@dataclass(frozen=True)
class Option:
    kind: Kind
    metavar: str
    help: str
    """`{choices}` stands for the kind's named values."""
    needs: tuple[str, str] | None = None
    """Another option and the value without which this one means nothing."""
    always_written: bool = False
    """Write it to JSON even at its default, as the first release's options are. Later ones are left out at
    their default, so that older results and run files stay valid.
    """


def option(default: T, kind: Kind, metavar: str, help: str, **more: Any) -> T:
    return field(default=default, metadata={"option": Option(kind, metavar, help, **more)})


def for_seat(values: tuple[T, ...], seat: int) -> T:
    """Read a setting that has either one value for all, or one for each seat."""
    return values[seat % len(values)]


def items(flag: str, given: object) -> list[str]:
    """A list, or a text split at commas or spaces. Spaces around + : and = are ignored."""
    if isinstance(given, str):
        given = re.split(r",\s*|\s+,?\s*", re.sub(r"\s*([+:=])\s*", r"\1", given.strip()))
    listed = list(given) if isinstance(given, Iterable) and not isinstance(given, Mapping) else [given]
    if not listed:
        raise BatailleError(message("options.no_value", option=flag))
    return [str(item).strip().lower() for item in listed]


def whole(least: int, most: int) -> Kind:
    return Kind(lambda flag, given: whole_number(flag, given, least, most), int, typed=int)


def choice(choices: type[StrEnum], refusal: str = "options.choice") -> Kind:
    def read(flag: str, given: object) -> StrEnum:
        try:
            return choices(str(given).strip().lower())
        except ValueError:
            listed = ", ".join(choices)
            raise BatailleError(message(refusal, option=flag, choices=listed, given=repr(given))) from None

    return Kind(read, choices=tuple(map(str, choices)))


def amount(most: int) -> Kind:
    def read(flag: str, text: str) -> float:
        try:
            if 0 <= (number := float(text)) <= most:
                return int(number) if number.is_integer() else number
        except ValueError:
            pass
        raise BatailleError(message("options.amount", option=flag, most=most, given=repr(text)))

    return Kind(read, lambda number: number)


def by_seat(kind: Kind, joined: Callable[[Iterable[Any]], object] = list) -> Kind:
    return kind._replace(
        read=lambda flag, given: tuple(kind.read(flag, item) for item in items(flag, given)),
        write=lambda values: joined(map(kind.write, values)),
        by_seat=True,
    )
