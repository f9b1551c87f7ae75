"""The catalogue of records and endless deals that ships with the package."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from bataille.errors import BatailleError
from bataille.formats.results import Result, read_result
from bataille.games.rules import Rules, WarRules
from bataille.words.language import Language, message, sentences

_NOTES = "source", "extends", "command", "version"


@dataclass(frozen=True)
class Entry:
    """A result that has a name, which `@name` stands for."""

    name: str
    credit: str
    result: Result
    source: str | None = None
    """Where it was published. None for this project's own finds."""
    extends: str | None = None
    """The name of the entry that it was played backwards from."""
    command: str | None = None
    """The command that found it, for this project's own finds."""
    version: str | None = None
    """The release that ran `command`. Another release may find another game."""

    def to_json(self) -> dict[str, Any]:
        given = {key: note for key in _NOTES if (note := getattr(self, key))}
        return {"name": self.name, "credit": self.credit} | given | self.result.to_json()


def data_files() -> list[Path]:
    package = Path(__file__).parents[1]
    # A wheel carries the data inside the package; a checkout has it beside the source root.
    folder = package / "data" if (package / "data").is_dir() else package.parents[1] / "data"
    return sorted(folder.glob("*.jsonl"))


@cache
def entries() -> tuple[Entry, ...]:
    lines = [line for path in data_files() for line in path.read_text("utf-8").splitlines()]
    return tuple(
        Entry(row["name"], row["credit"], read_result(row), *map(row.get, _NOTES))
        for row in map(json.loads, lines)
    )


def title_of(entry: Entry, played: Result, words: Language) -> str:
    """An entry's title: from `catalogue.toml` if it has one, or else made from its rules and outcome."""
    result = entry.result
    if entry.name in sentences(words.code, "catalogue"):
        title = words.say(f"catalogue.{entry.name}")
    else:
        game = words.say("rules.beggar" if result.rules.plain_alike else f"rules.{result.rules.family}")
        key = "catalogue.title_endless" if result.cycle else "catalogue.title"
        title = words.say(key, game=game, turns=result.turns, traits=", ".join(_traits(result, words)))
    as_listed = (played.deal, played.rules) == (result.deal, result.rules)
    return title if as_listed else words.say("catalogue.replayed", title=title)


def _traits(result: Result, words: Language) -> Iterator[str]:
    """The details that set a game's title apart: its players, its cards, and its pickup or period."""
    rules, cards = result.rules, result.rules.dealing.cards
    if rules.seats > 2:
        yield words.say("catalogue.players", players=rules.seats)
    yield words.say("catalogue.distinct" if len({*cards}) == len(cards) else "catalogue.cards", n=len(cards))
    if isinstance(rules, WarRules) and (key := f"pickup_{rules.pickup[0]}") in sentences("en", "catalogue"):
        yield words.say(f"catalogue.{key}")
    elif result.cycle:
        yield words.say("catalogue.cycle", turns=result.cycle.period.turns)


def credit_in_words(entry: Entry, words: Language) -> str:
    """Translate an entry's English credit: by `catalogue.toml` if it is there, or else only its "and"."""
    for key, english in sentences("en", "catalogue").items():
        if english == entry.credit:
            return words.say(f"catalogue.{key}")
    return words.listed(entry.credit.split(" and "))


def origin_of(entry: Entry) -> Entry:
    """Follow `extends` back to the first entry, which is `entry` itself if it extends none."""
    return origin_of(entry_named(entry.extends)) if entry.extends else entry


def full_credit(entry: Entry, words: Language) -> str:
    """The entry's credit, followed by that of the game that it extends, if the two differ."""
    credit, origin = credit_in_words(entry, words), origin_of(entry)
    if origin.credit == entry.credit:
        return credit
    return words.say("catalogue.extending", credit=credit, origin=credit_in_words(origin, words))


@lru_cache(maxsize=16)
def known_record(rules: Rules, by: str) -> Entry | None:
    """The catalogue's longest game, `by` "turns" or "cards", with the same rules, cards and hand sizes."""
    alike = [
        entry for entry in entries() if not entry.result.cycle and _game(entry.result.rules) == _game(rules)
    ]
    return max(alike, key=lambda entry: getattr(entry.result, by), default=None)


def _game(rules: Rules) -> object:
    cards, sizes = rules.dealing.cards, rules.dealing.sizes
    # In War only the order of the ranks matters, so 13x4 is the ordinary deck.
    worths = sorted(rules.strengths[card] for card in cards)
    ranks = cards if rules.has_leader else list(map(worths.index, worths))
    settings = [getattr(rules, name) for name in rules.options() if name not in Rules.options()]
    return settings, ranks, sizes


def entry_for(deal: object) -> Entry | None:
    """The entry that a deal names, if it is given as @name, alone or as the one word of a command line."""
    text = deal[0] if isinstance(deal, list | tuple) and len(deal) == 1 else deal
    return entry_named(text) if isinstance(text, str) and re.fullmatch(r"\s*@\S+\s*", text) else None


def entry_named(name: str) -> Entry:
    """Look up a name, with or without its @."""
    by_name = {entry.name: entry for entry in entries()}
    wanted = name.strip().removeprefix("@").lower()
    if wanted not in by_name:
        close = [known for known in by_name if known.startswith(wanted)] or get_close_matches(wanted, by_name)
        key = "catalogue.misspelt" if close else "catalogue.unknown"
        raise BatailleError(message(key, name=wanted, close=next(iter(close), None)))
    return by_name[wanted]
