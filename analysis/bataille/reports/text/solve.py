"""A solved game, told to a person."""

from collections.abc import Iterator

from sympy import Rational

from bataille.formats.answers import write_fraction
from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import rules_line
from bataille.theory.solve.answer import CHOSEN, ChosenSolution, RandomSolution

LONGEST_FRACTION = 60


def solution_answer(solution: RandomSolution | ChosenSolution) -> str:
    if isinstance(solution, RandomSolution):
        lines = [*_random(solution), rules_line(solution.rules, "--pickup", "random")]
    else:
        told = _deal(solution) if solution.deal else _deck(solution)
        lines = [*told, rules_line(solution.rules, "--pickup", CHOSEN)]
    return "\n".join(lines)


def _random(solution: RandomSolution) -> Iterator[str]:
    scope = f"from {solution.deal}" if solution.deal else f"over all {solution.deals:,} deals"
    yield f"With every table shuffled, {scope}, exactly:"
    figures = {
        "mean turns": solution.expected_turns,
        **{f"seat {seat} wins": chance for seat, chance in enumerate(solution.wins, 1)},
        "draw": solution.draws,
    }
    yield from columns(
        [(name, f"{float(value):.6f}", _fraction(value)) for name, value in figures.items()], "<><"
    )
    yield "Every state can reach an end."


def _fraction(value: Rational) -> str:
    fraction = write_fraction(value)
    return (
        fraction
        if len(fraction) <= LONGEST_FRACTION
        else f"a fraction of {len(fraction) - 1:,} digits: see --json"
    )


def _deck(solution: ChosenSolution) -> Iterator[str]:
    yield f"With open hands and the best pickups, of {solution.deals:,} deals:"
    rows = [(f"seat {seat} wins", f"{deals:,}") for seat, deals in enumerate(solution.wins, 1)]
    yield from columns([*rows, ("drawn", f"{solution.draws:,}")])
    if solution.turns:
        yield f"The longest forced win ends at turn {solution.turns:,}."


def _deal(solution: ChosenSolution) -> Iterator[str]:
    if solution.turns:
        outcome = f"seat {solution.wins.index(1) + 1} wins at turn {solution.turns:,}"
    else:
        outcome = "it is a draw: neither seat can force a win"
    yield f"With open hands and the best pickups, {outcome}."
    if solution.line:
        rows = [
            (str(turn), f"seat {best.taker}", best.order, best.state)
            for turn, best in enumerate(solution.line, 1)
        ]
        yield from columns([("turn", "taker", "puts under", "hands"), *rows], "><")
        states = [solution.deal, *(best.state for best in solution.line)]
        if (first := states.index(states[-1])) < len(rows):
            when = f"after turn {first}" if first else "as dealt"
            yield f"From here play repeats: these are the hands {when}."
        else:
            yield f"Turn {len(rows) + 1} ends the game."
