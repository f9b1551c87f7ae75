"""Solving a small game of War over all its states, or refusing one that has too many."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from math import comb

from bataille.cards.deck import count_orders
from bataille.cards.state import Hand, State
from bataille.commands.solve.answer import Choice, ChosenSolution, RandomSolution
from bataille.commands.solve.markov import expectation
from bataille.commands.solve.won_tables import BestPickup, BestPlay, WonTableGraph
from bataille.errors import BatailleError
from bataille.games.choices import Pickup
from bataille.games.rules import WarRules
from bataille.notation.spelling import is_numeric, write_card, write_deal
from bataille.words.language import message

MOST_SOLVED_CARDS = 20
MOST_CHOSEN_STATES = 1_100_000
MOST_RANDOM_STATES = 200_000
MOST_RANDOM_STATES_WITHOUT_TIES = 300_000
"""A deck without ties may have more states, since wars are what make the exact fractions long."""


def solve_random(rules: WarRules, deal: State | None) -> RandomSolution:
    cards = _cards(rules, deal)
    most = MOST_RANDOM_STATES_WITHOUT_TIES if len(set(cards)) == len(cards) else MOST_RANDOM_STATES
    graph = _graph(rules, deal, most, message("solve.smaller_random"))
    turns, wins, draws = expectation(graph, rules.seats)
    return RandomSolution(rules, deal and write_deal(deal, rules), graph.openings.total(), turns, wins, draws)


def solve_chosen(rules: WarRules, deal: State | None, chooser: int | None = None) -> ChosenSolution:
    """Solve for best play. If `chooser` is a seat, only that seat chooses, and the other follows `rules`."""
    pickup = tuple(Pickup.RANDOM if chooser in (None, seat) else rules.pickup[0] for seat in (0, 1))
    advice = message("solve.smaller_chosen" if chooser is None else "solve.smaller_reply")
    graph = _graph(replace(rules, pickup=pickup), deal, MOST_CHOSEN_STATES, advice)
    best = BestPlay(graph)
    wins: Counter[int] = Counter()
    lengths = []
    for link, deals in graph.openings.items():
        if win := best.win_by(link):
            wins[win.seat] += deals
            lengths.append(win.turns)
    return ChosenSolution(
        rules=rules,
        deal=deal and write_deal(deal, rules),
        deals=graph.openings.total(),
        wins=(wins[0], wins[1]),
        draws=graph.openings.total() - wins.total(),
        turns=max(lengths, default=None),
        line=written_line(best.line(deal) if deal else (), rules),
        chooser=None if chooser is None else chooser + 1,
    )


def written_line(line: Iterable[BestPickup], rules: WarRules) -> tuple[Choice, ...]:
    def written(taker: int, order: Hand, after: State) -> Choice:
        cards = " ".join(write_card(card, is_numeric(after.cards)) for card in order)
        return Choice(taker + 1, cards, write_deal(after, rules))

    return tuple(written(*best) for best in line)


def is_small(rules: WarRules, deal: State | None, most: int = MOST_CHOSEN_STATES) -> bool:
    return len(_cards(rules, deal)) <= MOST_SOLVED_CARDS and _states(rules, deal) <= most


def _cards(rules: WarRules, deal: State | None) -> Hand:
    return deal.cards if deal else rules.dealing.cards


def _states(rules: WarRules, deal: State | None) -> int:
    """Count the states: the orders of the cards, times the ways to cut one into two or more live hands."""
    in_play = sum(deal.sizes if deal else rules.dealing.sizes)
    return count_orders(_cards(rules, deal)) * (comb(in_play + rules.seats - 1, in_play) - rules.seats)


def _graph(rules: WarRules, deal: State | None, most: int, advice: str) -> WonTableGraph:
    if not is_small(rules, deal, most):
        cards, states = len(_cards(rules, deal)), _states(rules, deal)
        size = states if states < 10**12 else f"{Decimal(states):.1e}"
        limits = {"most_cards": MOST_SOLVED_CARDS, "most": most}
        raise BatailleError(message("solve.too_large", cards=cards, states=size, advice=advice, **limits))
    return WonTableGraph(rules, [deal.without_suits()] if deal else rules.dealing.every_deal())
