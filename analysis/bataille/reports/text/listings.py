"""The catalogue and the verifications, a line each."""

from collections.abc import Iterator, Sequence

from bataille.deals.case import case_of
from bataille.explore.check.verification import Verification
from bataille.formats.catalogue import Entry
from bataille.reports.text.columns import columns
from bataille.reports.text.result import short_answer
from bataille.words.language import Language, message


def catalogue_lines(entries: Sequence[Entry], words: Language) -> Iterator[str]:
    for kind, endless in ("long_games", False), ("endless_deals", True):
        rows = sorted(_row(entry, words) for entry in entries if bool(entry.result.cycle) == endless)
        yield words.say(f"check.{kind}")
        heading = words.say(f"check.{kind}_columns").split(",")
        yield from columns([heading, *(cells for _, cells in rows)], "<<<>><")
    yield words.say("check.rules_in_full")


def _row(entry: Entry, words: Language) -> tuple[tuple[str | int, ...], list[str]]:
    """What it is sorted by, and its cells."""
    result, cycle, sizes = entry.result, entry.result.cycle, case_of(entry.result).deal.sizes
    figures = (cycle.lead_in.turns, cycle.period.turns) if cycle else (result.turns, result.cards)
    credit = entry.credit if entry.credit != message("check.own_credit") else words.say("check.own_credit")
    if entry.extends:
        credit = words.say("check.extending", credit=credit, name=entry.extends)
    cells = [f"@{entry.name}", result.rules.name, "+".join(map(str, sizes)), *map(words.number, figures)]
    return (result.rules.name, len(sizes), sum(sizes), *figures), [*cells, credit]


def verification_line(checked: Verification, words: Language) -> str:
    return words.say(
        "check.holds" if checked.holds else "check.false",
        name=checked.name,
        answer=short_answer(checked.result, words.code),
        faults="; ".join(map(words.worded, checked.faults)),
        hands=words.say("check.equal_hands" if checked.equal_hands else "check.unequal_hands"),
        deck=words.say("check.whole_deck" if checked.whole_deck else "check.partial_deck"),
    )


def verification_total(replayed: int, false: int, unread: int, words: Language) -> str:
    total = words.say("check.total", replayed=replayed, false=false)
    return f"{total} {words.say('check.unread', lines=unread)}" if unread else total
