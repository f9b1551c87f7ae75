"""The catalogue and the verifications, a line each."""

from collections.abc import Iterator, Sequence

from bataille.deals.case import case_of
from bataille.explore.check.verification import Verification
from bataille.formats.catalogue import Entry
from bataille.reports.text.columns import columns
from bataille.reports.text.result import short_answer


def catalogue_lines(entries: Sequence[Entry]) -> Iterator[str]:
    for title, endless, lengths in (
        ("Long games", False, ("turns", "cards")),
        ("Endless deals", True, ("lead-in", "period")),
    ):
        rows = []
        for entry in entries:
            result, cycle = entry.result, entry.result.cycle
            if bool(cycle) == endless:
                sizes = case_of(result).deal.sizes
                figures = (cycle.lead_in.turns, cycle.period.turns) if cycle else (result.turns, result.cards)
                credit = entry.credit + (f", extending @{entry.extends}" if entry.extends else "")
                rows.append(
                    ((result.rules.name, len(sizes), sum(sizes), *figures), entry.name, sizes, credit)
                )
        table = [
            (
                f"@{name}",
                order[0],
                "+".join(map(str, sizes)),
                *(f"{figure:,}" for figure in order[3:]),
                credit,
            )
            for order, name, sizes, credit in sorted(rows)
        ]
        yield title
        yield from columns([("name", "rules", "hands", *lengths, "credit"), *table], "<<<>><")
    yield "Some change a preset's settings: 'bataille check @name' gives the rules in full."


def verification_line(checked: Verification) -> str:
    hands = "Equal hands" if checked.equal_hands else "Not equal hands"
    deck = "whole deck" if checked.whole_deck else "not a whole deck"
    claim = (
        f"holds: {short_answer(checked.result)}."
        if checked.holds
        else f"is FALSE: {'; '.join(checked.faults)}."
    )
    return f"{checked.name} {claim} {hands}, {deck}."


def verification_total(replayed: int, false: int, unread: int) -> str:
    return f"{replayed:,} replayed, {false:,} false." + (f" Lines not read: {unread:,}." if unread else "")
