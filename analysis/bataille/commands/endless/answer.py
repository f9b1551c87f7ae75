"""What `endless` answers, and its text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import Any

from bataille.formats.results import Result, Summary
from bataille.games.rules import Rules
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.runs.progress import joined
from bataille.runs.shards import Part
from bataille.telling.command_lines import check_command
from bataille.telling.figures import columns
from bataille.telling.result import deck_lines, how_deals_count, short_answer
from bataille.words.language import Language, language, message

CYCLES_SHOWN = 20


@dataclass(frozen=True)
class CycleDeal(Result):
    """One of the deals of a deck that reach a cycle."""

    deals: int = 0
    """How many deals reach that cycle."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"deals": self.deals}


@dataclass(frozen=True)
class SearchedLap:
    """How far the search got with one length and kind of lap (see laps.py), where nobody runs short."""

    rows: int
    mirrored: bool
    """Whether each lap repeats the one before with the seats swapped."""
    wars: bool
    complete: bool = False
    """Whether the search was exhaustive. If `fitted` is then 0, the deck has no cycle with such a lap."""
    steps: int = 0
    cycles: int = 0
    """Cycles found before ranks are given to their cards, repeats included."""
    fitted: int = 0
    """How many of `cycles` can be made with the deck's ranks."""
    undecided: int = 0
    """Further cycles for which the attempt to fit ranks gave up."""


@dataclass(frozen=True, kw_only=True)
class EndlessDeals(Summary):
    """What a search for endless deals found, and how far it looked."""

    rules: Rules
    found: tuple[Result, ...]
    """Each leads to a different cycle. Fewer than were asked for if time ran out."""
    nearest: Result | None = None
    """If nothing was found: the endless position that came nearest to the dealt hand sizes, if any."""
    deals: int
    """How many deals were played."""
    patterns_tried: int = 0
    """Steps of the lap search, each of which tries one partial lap."""
    cycles_built: int = 0
    """Cycles built and played backwards, repeats included."""
    seed: int | None = None
    """None with `all_deals`, which uses no chance."""
    seconds: float = field(compare=False)
    all_deals: bool = False
    """Whether this is `--all`. Each find is then a `CycleDeal`."""
    exhausted: bool = False
    """Whether every deal of the deck has its verdict, so that there is no other cycle."""
    shard: Part | None = None
    laps: tuple[SearchedLap, ...] = ()
    _wanted: int = field(default=1, repr=False, compare=False)

    def _lines(self, lang: str) -> Iterator[str]:
        words = language(lang)
        if self.shard:
            yield words.say("shards.part", shard=self.shard.shard)
        yield from _whole_deck(self, words) if self.all_deals else _finds(self, words)
        if shown := self.found[0] if self.found else self.nearest:
            key = "endless.check_first" if len(self.found) > 1 else "endless.check"
            yield words.say(key, command=check_command(shown))
        yield from deck_lines(self.rules, lang)


def endless_note(answer: EndlessDeals) -> str:
    return message("endless.note", found=len(answer.found), effort=_effort(answer))


def _finds(answer: EndlessDeals, words: Language) -> Iterator[str]:
    for result in answer.found:
        yield from _deal_lines(result, words)
    if not answer.found:
        yield words.say("endless.none")
    elif len(answer.found) < answer._wanted:
        yield words.say("endless.fewer", found=len(answer.found), wanted=answer._wanted)
    if nearest := answer.nearest:
        yield words.say("endless.nearest", sizes=words.listed(nearest.rules.hands or ()))
        yield from _deal_lines(nearest, words)
    if answer.laps and not answer.found:
        yield from _laps(answer.laps, words)
    seed, seconds = str(answer.seed), float(answer.seconds)
    yield words.say("endless.looked", effort=_effort(answer), seconds=seconds, seed=seed)


def _laps(laps: tuple[SearchedLap, ...], words: Language) -> Iterator[str]:
    """For each kind of lap, the length up to which all were searched completely, and the longest begun."""
    table = [[words.say(f"endless.{head}") for head in ("lap", "completely", "in_part")]]
    for (wars, mirrored), of_kind in groupby(laps, lambda lap: (lap.wars, lap.mirrored)):
        begun = list(of_kind)
        complete = list(takewhile(lambda lap: lap.complete, begun))
        kind = words.say("endless.with_wars" if wars else "endless.without_wars")
        longest = [
            words.say("endless.up_to", rows=part[-1].rows) if part else "-"
            for part in (complete, begun[len(complete) :])
        ]
        table.append([words.say("endless.mirrored", kind=kind) if mirrored else kind, *longest])
    yield from columns(table, "<>>")
    if not any(lap.fitted for lap in laps if lap.complete):
        yield words.say("endless.ruled_out")
    if misfits := sum(lap.cycles - lap.fitted for lap in laps):
        yield words.say("endless.misfits", cycles=misfits)


def _whole_deck(answer: EndlessDeals, words: Language) -> Iterator[str]:
    cycles = [found for found in answer.found if isinstance(found, CycleDeal)]
    reached = [(found, found.cycle.period.turns) for found in cycles if found.cycle]
    counts = {"deals": answer.deals, "cycles": len(reached), "endless": sum(each.deals for each in cycles)}
    key = "unsettled" if not answer.exhausted else "every_cycle" if reached else "none_exists"
    yield words.say(f"endless.{key}", sizes=words.listed(answer.rules.dealing.sizes), **counts)
    yield from how_deals_count(answer.rules, words)
    if not reached:
        return
    if MIRRORED_SEATS.applies(answer.rules):
        yield words.say("endless.mirrors")
    rows = [(words.number(period), words.number(found.deals), found.deal) for found, period in reached]
    heads = [words.say(f"endless.{head}") for head in ("period", "reached_by", "one_deal")]
    yield from columns([heads, *rows[:CYCLES_SHOWN]], ">><")
    if len(rows) > CYCLES_SHOWN:
        by_period = Counter(period for _, period in reached).items()
        periods = words.listed(
            words.say("endless.of_period", cycles=n, turns=turns) for turns, n in by_period
        )
        yield words.say("endless.more", more=len(rows) - CYCLES_SHOWN, periods=periods)


def _deal_lines(result: Result, words: Language) -> tuple[str, str]:
    return result.deal, f"  {short_answer(result, words.code)}"


def _effort(answer: EndlessDeals) -> str:
    done = {"deals": answer.deals, "patterns": answer.patterns_tried, "built": answer.cycles_built}
    told = [message(f"endless.{thing}", n=n) for thing, n in done.items() if n]
    return joined(told) if told else message("endless.nothing")
