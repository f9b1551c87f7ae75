"""Splitting a run into shards that need no scheduler. Each prints its state, and `merge` joins them."""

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
    """From 1, as the user types it."""
    of: int

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"

    def span(self, total: int) -> tuple[int, int]:
        """This shard's range of deal numbers, out of `total`."""
        return total * (self.number - 1) // self.of, total * self.number // self.of


WHOLE_RUN = Shard(1, 1)


def read_shard(given: str | Sequence[int] | None) -> Shard | None:
    if given is None:
        return None
    text = "/".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", text)
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
        raise BatailleError(message("shards.unread", most=MAX_SHARDS, given=repr(given)))
    return Shard(int(found[1]), int(found[2]))


@dataclass(frozen=True)
class Part:
    """What a shard's answer carries, so that `merge` can check it and join it to the others."""

    number: int
    of: int
    finished: bool
    saved: str
    """Settings, progress and finds, as a JSON string so that no JSON tool rounds their integers."""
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
        """Parses only the first item of `saved`, since the rest may be large."""
        return dict(json.JSONDecoder().raw_decode(self.saved, len("["))[0])

    @property
    def stored(self) -> tuple[dict[str, Any], dict[str, Result]]:
        _, progress, finds = json.loads(self.saved)
        return progress, {name: read_result(find) for name, find in finds.items()}


def whole_run(parts: Sequence[tuple[str, Part]]) -> list[Part]:
    """Check that the parts are all the shards of one run, and sort them. The names are for errors."""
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
