"""A run in parts that need no scheduler: each prints what it would save, and `merge` joins them."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from bataille.errors import BatailleError
from bataille.formats.results import Result, read_result
from bataille.runs.run_file import checksum_of
from bataille.runs.settings import first_difference
from bataille.words.language import message

MAX_SHARDS = 10**6
_NAMED_MISSING = 10


@dataclass(frozen=True)
class Shard:
    number: int
    """From 1."""
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"

    def span(self, total: int) -> tuple[int, int]:
        """Its own stretch of the numbers below `total`."""
        return total * (self.number - 1) // self.of, total * self.number // self.of


WHOLE_RUN = Shard(1, 1)


def read_shard(given: str | Sequence[int] | None) -> Shard | None:
    """From "2/8" or (2, 8)."""
    if given is None:
        return None
    text = "/".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
        raise BatailleError(message("shards.unread", most=MAX_SHARDS, given=repr(given)))
    return Shard(int(found[1]), int(found[2]))


@dataclass(frozen=True)
class Part:
    """What a shard's answer carries for `merge`."""

    number: int
    of: int
    finished: bool
    saved: str
    """The settings, progress and finds. As text, its large integers pass whole through any JSON tool."""
    checksum: str

    @classmethod
    def holding(
        cls,
        shard: Shard,
        finished: bool,
        settings: dict[str, Any],
        progress: dict[str, Any],
        finds: Mapping[str, Result],
    ) -> Self:
        saved = json.dumps([settings, progress, {name: find.to_json() for name, find in finds.items()}])
        return cls(shard.number, shard.of, finished, saved, checksum_of(f"{shard} {finished}", saved, {}))

    @classmethod
    def from_json(cls, stored: object, name: str) -> Self:
        if isinstance(stored, dict) and stored.keys() >= cls.__annotations__.keys():
            part = cls(**{field: stored[field] for field in cls.__annotations__})
            if part.checksum == checksum_of(f"{part.shard} {part.finished}", part.saved, {}):
                return part
        raise BatailleError(message("shards.damaged", name=name))

    @property
    def shard(self) -> Shard:
        return Shard(self.number, self.of)

    @property
    def settings(self) -> dict[str, Any]:
        return dict(json.loads(self.saved)[0])

    @property
    def progress(self) -> dict[str, Any]:
        return dict(json.loads(self.saved)[1])

    @property
    def finds(self) -> dict[str, Result]:
        return {name: read_result(find) for name, find in json.loads(self.saved)[2].items()}


def whole_run(parts: Sequence[tuple[str, Part]]) -> list[Part]:
    """The parts in order, if they are every shard of one run. Each comes with the name to refuse it by."""
    first_name, first = parts[0]
    expected = first.settings | {"shards": first.of}
    names: dict[int, str] = {}
    for name, part in parts:
        if difference := first_difference(part.settings | {"shards": part.of}, expected):
            raise BatailleError(message("shards.foreign", name=name, first=first_name, difference=difference))
        if part.number in names:
            raise BatailleError(
                message("shards.doubled", shard=part.shard, name=name, first=names[part.number])
            )
        if not part.finished:
            raise BatailleError(message("shards.unfinished", shard=part.shard, name=name))
        names[part.number] = name
    if missing := [Shard(number, first.of) for number in range(1, first.of + 1) if number not in names]:
        listed = ", ".join(map(str, missing[:_NAMED_MISSING])) + (", ..." if missing[_NAMED_MISSING:] else "")
        raise BatailleError(message("shards.missing", count=len(missing), shards=listed))
    return sorted((part for _, part in parts), key=lambda part: part.number)
