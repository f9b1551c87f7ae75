"""A search, told to a person."""

from collections.abc import Iterator

from bataille.explore.search.answer import Search
from bataille.formats.catalogue import known_record
from bataille.reports.text.census import length_in_words
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import rule_lines

LEADERS_SHOWN = 5


def search_lines(search: Search) -> Iterator[str]:
    by = search.by
    if search.best:
        yield f"The longest game found takes {length_in_words(search.best)}:"
        yield f"  {check_command(search.best)}"
        if record := known_record(search.rules, by):
            known, found = getattr(record.result, by), getattr(search.best, by)
            verdict = "beats" if found > known else "equals" if found == known else "is short of"
            yield f"That {verdict} the catalogue's record: {known:,} {by}, @{record.name} ({record.credit})."
    else:
        yield "No game that ends was found with equal hands."
    if others := search.leaders[1 : 1 + LEADERS_SHOWN]:
        yield f"The next longest: {'; '.join(f'{getattr(game, by):,}' for game in others)} {by}."
    sampled = f"{search.deals:,} deals sampled, " if search.deals else ""
    rounds = f"{search.rounds:,} round{'s' * (search.rounds != 1)}"
    yield f"With --seed {search.seed}: {sampled}{rounds} finished, {search.seconds:,.1f} s."
    if search.exhausted:
        yield "The walk backwards ran out of states, so more time would find no longer game from this one."
    if search.endless:
        yield f"Endless deals met: {search.endless:,}. Distinct cycles, in --json: {len(search.cycles):,}."
    if search.undecided:
        yield f"Undecided deals, which may be longer: {search.undecided:,}. Raise --max-turns to follow them."
    yield from rule_lines(search.rules)
