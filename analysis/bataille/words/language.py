"""English and French. The sentences lie beside this file: a folder for each language, a file for each topic.

In a sentence, `{n}` is a number, `{n:card}` adds a noun with a regular plural, and `{n:card is|cards are}`
gives both forms. In `{n:each turn|every # turns}`, the number is written only where a form has a #.
`{who:takes|take}` is a player and a verb, whose second form goes with "you".
A float takes Python's usual formats, such as `{x:.1%}`.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from bataille.errors import BatailleError

LINE_WIDTH = 100
WORDS = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    code: str
    thousands: str
    point: str
    percent: str
    courts: str
    """The letters of the jack, the queen and the king."""
    singular: tuple[int, ...]
    you: str

    def say(self, key: str, /, **values: object) -> str:
        """The sentence `topic.name`, filled in."""
        topic, _, name = key.partition(".")
        for field, value in values.items():
            if type(value) is int:
                values[field] = _Number(value, self)
            elif isinstance(value, float):
                values[field] = _Figure(value, self)
            elif isinstance(value, Message):
                values[field] = self.worded(value)
        if (sentence := sentences(self.code, topic).get(name)) is None:
            raise KeyError(f"words/{self.code}/{topic}.toml has no sentence called {name}")
        said = sentence.format_map(values)
        to_reader = isinstance(who := values.get("who"), Player) and who.is_reader
        return said[0].upper() + said[1:] if to_reader else said

    def worded(self, text: str) -> str:
        """A `Message` in this language. Any other text stays as it is."""
        return self.say(text.key, **text.values) if isinstance(text, Message) else text

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self.thousands)

    def figure(self, value: float, spec: str) -> str:
        marks = {",": self.thousands, ".": self.point, "%": self.percent}
        return format(value, spec).translate(str.maketrans(marks))

    def decimal(self, value: float) -> str:
        return self.figure(value, ".12g")

    def cards(self, written: str) -> str:
        """Cards or a deal, with this language's letters."""
        return re.sub("J(?!oker)|[QK]", lambda court: self.courts["JQK".index(court[0])], written)

    def listed(self, items: Iterable[object]) -> str:
        *others, last = map(str, items)
        return self.say("answer.and", others=", ".join(others), last=last) if others else last

    def players(self, seats: int, names: Sequence[str] = ()) -> list["Player"]:
        names = names or [self.say("answer.player", seat=seat + 1) for seat in range(seats)]
        return [Player(name, name.casefold() == self.you) for name in names]


@dataclass(frozen=True)
class Player:
    name: str
    is_reader: bool

    def __str__(self) -> str:
        return self.name.lower() if self.is_reader else self.name

    def __format__(self, verbs: str) -> str:
        return f"{self!s} {verbs.split('|')[self.is_reader]}" if verbs else str(self)


@dataclass(slots=True)
class _Number:
    value: int
    language: Language

    def __format__(self, noun: str) -> str:
        digits = self.language.number(self.value)
        if not noun:
            return digits
        one, _, many = noun.partition("|")
        form = one if self.value in self.language.singular else many or one + "s"
        return form.replace("#", digits) if "#" in noun else f"{digits} {form}"


@dataclass(slots=True)
class _Figure:
    value: float
    language: Language

    def __format__(self, spec: str) -> str:
        return self.language.figure(self.value, spec or ".12g")


LANGUAGES = {
    "en": Language("en", thousands=",", point=".", percent="%", courts="JQK", singular=(1,), you="you"),
    "fr": Language(
        "fr",
        thousands="\N{NO-BREAK SPACE}",
        point=",",
        percent="\N{NO-BREAK SPACE}%",
        courts="VDR",
        singular=(0, 1),
        you="vous",
    ),
}


class Message(str):
    """A sentence in English that remembers its key and values, so that it can be said in any language.

    Errors, warnings and notices are messages. Programs and JSON see the English.
    """

    key: str
    values: dict[str, object]

    def __new__(cls, key: str, values: dict[str, object]) -> Self:
        message = super().__new__(cls, LANGUAGES["en"].say(key, **values))
        message.key, message.values = key, values
        return message

    def __reduce__(self) -> tuple[object, ...]:
        return Message, (self.key, self.values)


def message(key: str, /, **values: object) -> Message:
    """The sentence `topic.name`, for code that does not know the reader's language."""
    return Message(key, values)


def language(lang: str) -> Language:
    if (known := LANGUAGES.get(str(lang).strip().lower())) is None:
        raise BatailleError(message("options.lang", given=repr(lang)))
    return known


@cache
def sentences(code: str, topic: str) -> dict[str, str]:
    return tomllib.loads((WORDS / code / f"{topic}.toml").read_text("utf-8"))


def paragraph(told: Iterable[str]) -> Iterator[str]:
    """Lines with a hanging indent. Unlike textwrap, it breaks only between sentences, so none is cut."""
    line, *rest = told
    for sentence in rest:
        if len(line) + len(sentence) < LINE_WIDTH:
            line += " " + sentence
        else:
            yield line
            line = "  " + sentence
    yield line


def score(sizes: Iterable[int]) -> str:
    return "–".join(map(str, sizes))
