"""Cutting up a run's deals: into spans for its jobs, and into shards, whose answers `merge` joins."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from bataille.errors import BatailleError
from bataille.formats.options import as_typed
from bataille.formats.results import Result, read_result
from bataille.games.rules import Rules
from bataille.runs.run_file import checksum_of
from bataille.words.language import message

MAX_DEALS, MAX_SHARDS = 10**14, 10**6
_NAMED_MISSING = 10
_SWITCHES = {"all": ("--all", True), "period": ("--no-period", False)}
"""Each setting that comes from a flag, with the flag and the value that it sets."""
_NAMES = {"name": "--rules", "command": "bataille", "shards": "shards", "variant": "variant"}
"""What messages call the settings that are not named after an option."""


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


def first_difference(found: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    """A message on the first setting in which `found` differs from `wanted`, if any."""
    # A setting may be written only when it is set, so either side may have one more.
    for name in wanted | found:
        one, other = found.get(name), wanted.get(name)
        if isinstance(one, dict) and isinstance(other, dict):
            if difference := first_difference(one, other):
                return difference
        elif one != other:
            return _difference(name, one, other)
    return None


def _difference(name: str, found: object, wanted: object) -> str:
    if name in _SWITCHES:
        switch, when_given = _SWITCHES[name]
        return message("runs.with" if found is when_given else "runs.without", option=switch)
    if name == "digest":
        return message("runs.other_function")
    option = _NAMES.get(name, "--" + name.replace("_", "-"))
    if found is None:
        return message("runs.without", option=f"{option} {as_typed(wanted)}")
    if wanted is None:
        return message("runs.with", option=f"{option} {as_typed(found)}")
    return message("runs.differs", name=option, found=as_typed(found), wanted=as_typed(wanted))


@dataclass(frozen=True)
class Spans:
    """Sorted (start, stop) pairs. Those that touch are joined."""

    spans: tuple[tuple[int, int], ...] = ()

    @classmethod
    def from_json(cls, stored: list[list[int]]) -> "Spans":
        return cls(tuple((start, stop) for start, stop in stored))

    @property
    def total(self) -> int:
        return sum(stop - start for start, stop in self.spans)

    def check_within(self, budget: int) -> None:
        if self.spans and (reached := self.spans[-1][1]) > budget:
            raise BatailleError(message("runs.lowered", reached=reached))

    def plus(self, start: int, stop: int) -> "Spans":
        merged: list[tuple[int, int]] = []
        for span in sorted((*self.spans, (start, stop))):
            if merged and merged[-1][1] == span[0]:
                span = merged.pop()[0], span[1]
            merged.append(span)
        return Spans(tuple(merged))

    def missing(self, end: int, size: int, first: int = 0) -> Iterator[tuple[int, int]]:
        """The ranges between `first` and `end` that are still to play, in pieces of at most `size`."""
        position = first
        for start, stop in (*self.spans, (end, end)):
            yield from pieces(position, min(start, end), size)
            position = stop


def pieces(start: int, stop: int, size: int) -> Iterator[tuple[int, int]]:
    """Cut a range of numbers at every multiple of `size`."""
    while start < stop:
        cut = min(start - start % size + size, stop)
        yield start, cut
        start = cut


def refuse_unlistable(rules: Rules) -> None:
    if rules.random:
        raise BatailleError(message("census.all_with_chance"))
    if (orders := rules.dealing.orders) > MAX_DEALS:
        raise BatailleError(message("census.too_many", power=str(len(str(orders)) - 1), most=MAX_DEALS))
