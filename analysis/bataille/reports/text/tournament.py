"""A tournament, told to a person."""

from collections.abc import Iterator
from dataclasses import astuple

from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import margin, rules_line
from bataille.theory.tournament.answer import Standings, Tournament


def tournament_answer(played: Tournament) -> str:
    parts = [
        _terms(played),
        *(_table(*titled, played) for titled in tables_of(played).items()),
        _equilibrium(played),
    ]
    return "\n\n".join(map("\n".join, parts)) + "\n" + rules_line(played.rules)


def tables_of(played: Tournament) -> dict[str, Standings]:
    return {"From seat 1": played.seats[0], "From seat 2": played.seats[1], "Overall": played.overall}


def largest_margin(standings: Standings) -> float:
    return max(margin(cell) for row in standings.payoffs for cell in row)


def signed(payoff: float) -> str:
    return f"{payoff:+z.3f}"


def _terms(played: Tournament) -> Iterator[str]:
    yield f"Estimates from the same {played.deals:,} deals in each cell (seed {played.seed})."
    rest = f"the cards are counted after turn {played.turns:,}" if played.turns else "an endless game 0"
    yield f"The row's payoff against the column: a win 1, a loss -1, a draw 0, {rest}."
    if played.undecided:
        yield f"Undecided at --max-turns, and scored 0: {played.undecided:,} of the games."


def _table(title: str, standings: Standings, played: Tournament) -> Iterator[str]:
    yield f"{title} (95% intervals within ± {largest_margin(standings):.3f}):"
    rows = zip(played.strategies, standings.payoffs, strict=True)
    yield from columns(
        [("", *played.strategies), *((name, *(signed(cell.value) for cell in row)) for name, row in rows)]
    )
    for name, betters in standings.dominated.items():
        yield f"  {name} is dominated by {', '.join(betters)}."
    if not standings.dominated:
        yield "  No strategy is dominated beyond sampling error."


def _equilibrium(played: Tournament) -> Iterator[str]:
    value, low, high = map(signed, astuple(played.value))
    yield f"Estimated value for seat 1: {value} (95%: {low} to {high})."
    yield "An equilibrium of the sampled table:"
    for seat, mix in enumerate(played.equilibrium, 1):
        yield f"  seat {seat}: {', '.join(f'{name} {share:.1%}' for name, share in mix.items())}"
