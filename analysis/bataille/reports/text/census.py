"""A census, told to a person."""

from collections.abc import Iterator
from math import floor, log10

from bataille.explore.census.answer import Census
from bataille.explore.intervals import Interval, share_interval
from bataille.formats.results import Result
from bataille.reports.text.columns import columns
from bataille.reports.text.commands import check_command
from bataille.reports.text.result import rule_lines


def census_lines(census: Census) -> Iterator[str]:
    deals, dealing, intervals = census.deals, census.rules.dealing, census.intervals
    if not deals:
        yield "No deal was played."
        return
    if intervals:
        yield f"{deals:,} random deals, from --seed {census.seed}. In brackets, 95% confidence intervals."
    elif deals == dealing.orders:
        yield f"All {deals:,} distinct deals."
    else:
        yield f"Only {deals:,} of the {dealing.orders:,} distinct deals, which is no fair sample."
    yield from columns(list(_outcome_rows(census)), "<>><")
    if census.undecided:
        yield f"The undecided ones need more than --max-turns {census.max_turns}."
    if len(periods := census.periods) == 1:
        yield f"Every cycle has a period of {min(periods):,} turns."
    elif periods:
        common = max(periods, key=periods.__getitem__)
        yield f"Periods run from {min(periods):,} to {max(periods):,} turns, most often {common:,}."
    if census.longest:
        turns = f"{census.mean_turns:,.2f} turns{_means(intervals.mean_turns if intervals else None)}"
        cards = f"{census.mean_cards:,.2f} cards{_means(intervals.mean_cards if intervals else None)}"
        yield f"Games that end take on average {turns} and {cards}."
        yield f"The longest takes {length_in_words(census.longest)}:"
        yield f"  {check_command(census.longest)}"
    if dealing.aside:
        yield f"Cards set aside in each deal: {dealing.aside}."
    yield from rule_lines(census.rules)


def _outcome_rows(census: Census) -> Iterator[tuple[str, ...]]:
    counts = [(f"Player {seat + 1} wins", won) for seat, won in enumerate(census.wins)]
    counts.append(("Draws", census.draws))
    if not census.rules.random:
        counts.append(("Endless", census.endless))
    if census.undecided:
        counts.append(("Undecided", census.undecided))
    for name, count in counts:
        interval = _shares(share_interval(count, census.deals)) if census.intervals else ""
        yield name, f"{count:,}", _share(count / census.deals), interval


def length_in_words(result: Result) -> str:
    return f"{result.turns:,} turns and {result.cards:,} cards"


def _share(share: float) -> str:
    """A rare share keeps two significant digits."""
    return f"{share:.{max(3, -1 - floor(log10(share))) if share else 3}%}"


def _shares(interval: Interval) -> str:
    return f"[{_share(interval[0])}, {_share(interval[1])}]"


def _means(interval: Interval | None) -> str:
    return f" [{interval[0]:,.2f}, {interval[1]:,.2f}]" if interval else ""
