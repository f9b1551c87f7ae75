"""A search for endless deals, told to a person."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import groupby, takewhile

from bataille.explore.endless.answer import CycleDeal, EndlessDeals, SearchedLap
from bataille.formats.results import Result
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.reports.text.census import how_deals_count
from bataille.reports.text.columns import columns
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import deck_lines, short_answer
from bataille.words.language import Language, language, message

CYCLES_SHOWN = 20


def endless_lines(answer: EndlessDeals, wanted: int = 1, lang: str = "en") -> Iterator[str]:
    words = language(lang)
    if answer.shard:
        yield words.say("shards.part", shard=answer.shard.shard)
    yield from _whole_deck(answer, words) if answer.all_deals else _finds(answer, wanted, words)
    if shown := answer.found[0] if answer.found else answer.nearest:
        key = "endless.check_first" if len(answer.found) > 1 else "endless.check"
        yield words.say(key, command=check_command(shown))
    yield from deck_lines(answer.rules, lang)


def endless_note(answer: EndlessDeals) -> str:
    return message("endless.note", found=len(answer.found), effort=_effort(answer))


def _finds(answer: EndlessDeals, wanted: int, words: Language) -> Iterator[str]:
    for result in answer.found:
        yield from _deal_lines(result, words)
    if not answer.found:
        yield words.say("endless.none")
    elif len(answer.found) < wanted:
        yield words.say("endless.fewer", found=len(answer.found), wanted=wanted)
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
    reached = [
        (found, found.cycle.period.turns)
        for found in answer.found
        if isinstance(found, CycleDeal) and found.cycle
    ]
    counts = {
        "deals": answer.deals,
        "cycles": len(reached),
        "endless": sum(found.deals for found, _ in reached),
    }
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
    told = [message(f"endless.{thing}", n=n) for thing, n in done.items() if n] or [
        message("endless.nothing")
    ]
    return reduce(lambda first, then: message("runs.notes", first=first, then=then), told)
