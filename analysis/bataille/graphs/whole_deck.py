"""The graph of every deal of a small deck."""

from collections import Counter
from decimal import Decimal
from math import comb

from bataille.cards.deck import Dealing
from bataille.errors import BatailleError
from bataille.games.game import turns_from
from bataille.games.rules import Rules
from bataille.games.setup import game_for
from bataille.graphs.survey import GraphBuilder, StateGraph, StatesFound, room_for, too_large
from bataille.words.language import message


def deck_graph(rules: Rules, progress: StatesFound | None = None) -> StateGraph:
    """The deals are the first nodes, in lexicographic order."""
    if rules.random:
        raise BatailleError(message("graph.all_by_chance"))
    dealing = rules.dealing
    in_play = sum(dealing.sizes)
    smaller = message("graph.try_deck", example="'J J Q 2 3 4'" if rules.demand_of else "4x2")
    if (positions := count_positions(rules)) > room_for(in_play):
        states = positions if positions < 10**12 else f"{Decimal(positions):.1e}"
        size = message("graph.large_deck", deck=rules.deck_in_use.name, states=states)
        raise too_large(size, in_play, smaller)
    # sympy is slow to load, so refuse a large deck first.
    from sympy.utilities.iterables import multiset_permutations

    builder, game = GraphBuilder(rules, progress), game_for(rules)
    deals = [dealing.deal(order) for order in multiset_permutations(list(map(int, dealing.cards)), in_play)]
    for deal in deals:
        builder.add(deal)
    for node, deal in enumerate(deals):
        for contest, after in turns_from(game, deal):
            first_new = len(builder)
            before, node = node, builder.add(after)
            builder.join(before, contest, node)
            if node < first_new:
                break
            # Discarded ties and users' variants reach states that `count_positions` does not count.
            if node >= room_for(in_play):
                size = message("graph.long_deck", deck=rules.deck_in_use.name, most=node)
                raise too_large(size, in_play, smaller)
    return builder.graph(deals=len(deals), cut=False)


def count_positions(rules: Rules) -> int:
    """The ways to share out the cards in play, plus one for the draw. Not all need be reachable."""
    cards, seats = sum(rules.dealing.sizes), rules.seats
    if rules.has_leader:
        # Any seat may lead, and the leader holds a card.
        return _count_deals(rules.dealing) * seats * comb(cards + seats - 2, seats - 1)
    return _count_deals(rules.dealing) * comb(cards + seats - 1, seats - 1) + 1


def _count_deals(dealing: Dealing) -> int:
    """Unlike `Dealing.orders`, this ignores the order of the cards set aside."""
    if not dealing.aside:
        return dealing.orders
    rows = Counter({0: 1})
    for copies in Counter(dealing.cards).values():
        shorter, rows = rows, Counter()
        for length, ways in shorter.items():
            for used in range(copies + 1):
                rows[length + used] += ways * comb(length + used, used)
    return rows[sum(dealing.sizes)]
