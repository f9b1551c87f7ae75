"""The names of a deal and of its players. They are anybody's text, so they are kept to one printable line."""

from collections.abc import Iterable

from bataille.errors import BatailleError
from bataille.words.language import message

MAX_NAME = 40


def one_line(value: object) -> str:
    text = "" if value is None else str(value)
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def seated(names: object, seats: int) -> tuple[str, ...]:
    """One name for each seat, from a list or a text with commas."""
    listed = names.split(",") if isinstance(names, str) else names if isinstance(names, Iterable) else ()
    given = tuple(" ".join(str(name).split()) for name in listed)
    if len(given) != seats or len(set(given) - {""}) != seats:
        raise BatailleError(message("notation.names", seats=seats, given=repr(names)))
    for name in given:
        if len(name) > MAX_NAME or not name.isprintable():
            raise BatailleError(message("notation.long_name", most=MAX_NAME, name=repr(name)))
    return given


def names_found(names: object, seats: int) -> tuple[str, ...]:
    """The names that came with a deal, or none if they do not tell its players apart."""
    found = tuple(one_line(name)[:MAX_NAME].rstrip() for name in names) if isinstance(names, list) else ()
    return found if len(found) == len(set(found) - {""}) == seats else ()
