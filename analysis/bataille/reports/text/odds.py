"""Odds, told to a person."""

from collections.abc import Iterator

from sympy import Rational, latex

from bataille.errors import BatailleError
from bataille.formats.answers import write_fraction
from bataille.reports.text.columns import columns
from bataille.reports.text.estimates import margin, percent, rules_line
from bataille.theory.odds.answer import ExactOdds, Odds, Probability, SampledOdds

RAREST_SHOWN = Rational(1, 10**6)
LONGEST_FRACTION = 30


def odds_answer(odds: Odds) -> str:
    parts = [
        *([_exact(odds.exact)] if odds.exact and any(_events(odds.exact)) else []),
        *(
            [_outcomes(odds.sampled, odds.deal), _holdings(odds.sampled), _leads(odds.sampled)]
            if odds.sampled
            else []
        ),
        [rules_line(odds.rules)],
    ]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def odds_in_latex(exact: ExactOdds) -> str:
    """A line for each event: its formula if it has one, then its value for this deck."""
    lines = [
        rf"P(\text{{{event}}}) &= "
        + " = ".join(latex(side) for side in (chance.formula, chance.value) if side is not None)
        for event, chance in _events(exact)
    ]
    if not lines:
        raise BatailleError("these rules have no war and no slap, so they have no formula: drop --latex")
    body = " \\\\\n".join(lines)
    return f"% r ranks, c copies of each\n\\begin{{align*}}\n{body}\n\\end{{align*}}"


def _events(exact: ExactOdds) -> Iterator[tuple[str, Probability]]:
    for depth, war in enumerate(exact.wars, 1):
        yield "a war in the first turn" if depth == 1 else f"{depth} wars or more in it", war
    if exact.quiet_pass is not None:
        yield "no war in the first pass", Probability(exact.quiet_pass, None)
    for cards, chance in exact.cards_moved.items():
        yield f"the first turn moves {cards} cards", Probability(chance, None)
    for name, pattern in exact.patterns.items():
        yield f"a card makes a {name}", pattern


def _exact(exact: ExactOdds) -> Iterator[str]:
    events = [(event, chance.value) for event, chance in _events(exact)]
    shown = [(event, value) for event, value in events if not 0 < value < RAREST_SHOWN]
    rarer = len(events) - len(shown)
    if exact.mean_cards_moved is not None:
        shown.append(("cards that it moves, on average", exact.mean_cards_moved))
    yield "Exact, on a fresh deal" + (" and a pile deep enough for the pattern:" if exact.patterns else ":")
    yield from columns([(event, f"{float(value):.6f}", _short(value)) for event, value in shown], "<><")
    if rarer or not all(_short(value) for _, value in shown):
        yield "  --json has the long fractions, and events rarer than one in a million."
    formulas = [(event, chance.formula) for event, chance in _events(exact) if chance.formula is not None]
    if formulas:
        yield "\nWith r ranks and c copies of each:"
        yield from columns([(event, str(formula).replace("**", "^")) for event, formula in formulas], "<")


def _short(value: Rational) -> str:
    fraction = write_fraction(value)
    return fraction if len(fraction) <= LONGEST_FRACTION else ""


def _outcomes(sampled: SampledOdds, deal: str | None) -> Iterator[str]:
    games = "games from this position" if deal else "deals"
    yield f"Sampled over {sampled.games:,} {games} (seed {sampled.seed}), with 95% intervals:"
    rows = [(f"seat {seat} wins", percent(share)) for seat, share in enumerate(sampled.wins, 1)]
    others = {"draw": sampled.draws, "endless": sampled.endless, "undecided": sampled.undecided}
    rows += [(outcome, percent(share)) for outcome, share in others.items() if share.value]
    for unit, mean in ("turns", sampled.mean_turns), ("cards", sampled.mean_cards):
        if mean:
            rows.append((f"mean {unit} of a game that ends", f"{mean.value:,.1f} ± {margin(mean):,.1f}"))
    yield from columns(rows)


def _holdings(sampled: SampledOdds) -> Iterator[str]:
    if sampled.holdings:
        yield f"Chance of winning, by how many cards of rank {sampled.key_card} a seat is dealt:"
        heading = ["", *(f"seat {seat}" for seat in range(1, len(sampled.wins) + 1))]
        yield from columns(
            [heading, *([str(held.cards), *map(percent, held.wins)] for held in sampled.holdings)], ">"
        )


def _leads(sampled: SampledOdds) -> Iterator[str]:
    rows = [
        (f"{lead.turns:,}", *map(percent, (lead.stopped, lead.leader_wins, lead.same_winner)))
        for lead in sampled.leads
        if lead.stopped.value or len(sampled.leads) == 1
    ]
    if rows:
        yield "With a limit (the last two columns are over games that would have had a winner):"
        yield from columns([("turns", "games stopped", "leader would win", "same winner"), *rows], ">")
