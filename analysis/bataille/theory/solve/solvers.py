"""Small games of War solved whole, and how small they must be."""

from collections import Counter
from decimal import Decimal
from math import comb

from bataille.cards.deck import count_orders
from bataille.cards.state import Hand, State
from bataille.errors import BatailleError
from bataille.games.rules import WarRules
from bataille.notation.spelling import is_numeric, write_card, write_deal
from bataille.theory.solve.answer import Choice, ChosenSolution, RandomSolution
from bataille.theory.solve.markov import expectation
from bataille.theory.solve.retrograde import BestPlay
from bataille.theory.solve.won_tables import WonTableGraph
from bataille.words.language import message

MOST_SOLVED_CARDS = 20
MOST_CHOSEN_STATES = 1_100_000
MOST_RANDOM_STATES = 200_000
MOST_RANDOM_STATES_WITHOUT_TIES = 300_000
"""Wars are what make the fractions long."""


def solve_random(rules: WarRules, deal: State | None) -> RandomSolution:
    cards = _cards(rules, deal)
    most = MOST_RANDOM_STATES_WITHOUT_TIES if len(set(cards)) == len(cards) else MOST_RANDOM_STATES
    graph = _graph(rules, deal, most, message("solve.smaller_random"))
    turns, wins, draws = expectation(graph, rules.seats)
    return RandomSolution(rules, deal and write_deal(deal, rules), graph.openings.total(), turns, wins, draws)


def solve_chosen(rules: WarRules, deal: State | None) -> ChosenSolution:
    if rules.seats != 2:
        raise BatailleError(message("solve.two_players"))
    graph = _graph(rules, deal, MOST_CHOSEN_STATES, message("solve.smaller_chosen"))
    best = BestPlay(graph)
    wins: Counter[int] = Counter()
    lengths = []
    for link, deals in graph.openings.items():
        if win := best.win_by(link):
            wins[win.seat] += deals
            lengths.append(win.turns)
    numeric = is_numeric(_cards(rules, deal))
    line = tuple(
        Choice(taker + 1, " ".join(write_card(card, numeric) for card in order), write_deal(after, rules))
        for taker, order, after in (best.line(deal) if deal else ())
    )
    return ChosenSolution(
        rules=rules,
        deal=deal and write_deal(deal, rules),
        deals=graph.openings.total(),
        wins=(wins[0], wins[1]),
        draws=graph.openings.total() - wins.total(),
        turns=max(lengths, default=None),
        line=line,
    )


def _cards(rules: WarRules, deal: State | None) -> Hand:
    return deal.cards if deal else rules.dealing.cards


def _graph(rules: WarRules, deal: State | None, most: int, advice: str) -> WonTableGraph:
    cards = _cards(rules, deal)
    in_play = sum(deal.sizes if deal else rules.dealing.sizes)
    # Every order of the cards, cut into hands in every way that leaves two players in the game.
    states = count_orders(cards) * (comb(in_play + rules.seats - 1, in_play) - rules.seats)
    if len(cards) > MOST_SOLVED_CARDS or states > most:
        size = states if states < 10**12 else f"{Decimal(states):.1e}"
        limits = {"most_cards": MOST_SOLVED_CARDS, "most": most}
        raise BatailleError(
            message("solve.too_large", cards=len(cards), states=size, advice=advice, **limits)
        )
    if deal is None:
        return WonTableGraph(rules, rules.dealing.every_deal())
    # Won tables are shared between states, so a card's suit cannot be followed.
    return WonTableGraph(rules, [State(tuple(tuple(map(int, hand)) for hand in deal.hands))])
