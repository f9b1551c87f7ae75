from collections import Counter
from itertools import permutations

import networkx as nx
import pytest

from bataille import BatailleError, check, variant
from bataille.commands.graph import graph_summary, state_graph
from bataille.formats.options import make_rules
from bataille.graphs import states as survey
from bataille.graphs.states import count_positions
from bataille.notation.spelling import write_deal

DECKS = [
    ("bataille", {"deck": "3x2"}),
    ("natural", {"deck": "5x1", "hands": "3,2"}),
    ("bataille", {"deck": "3x2", "hands": "2,2", "short": "draw"}),
    ("bataille", {"deck": "3x2", "players": 3, "down": 0}),
    ("bataille", {"deck": "3x2", "ties": "discard"}),
    ("bataille", {"deck": "3x2", "ties": "back"}),
    ("bataille", {"deck": "3x2", "ties": "discard", "players": 3}),
    ("bataille", {"deck": "3x2", "ties": "back", "players": 3}),
    ("beggar", {"deck": "-----JJQ"}),
    ("corse", {"deck": "J J Q 2 3", "players": 3}),
]


@pytest.mark.parametrize(("preset", "options"), DECKS)
def test_the_summary_is_what_the_referee_says_deal_by_deal(preset, options):
    rules = make_rules(preset, options)
    deals = {rules.dealing.deal(order) for order in permutations(rules.dealing.cards)}
    results = [check(write_deal(deal, rules), rules) for deal in sorted(deals)]
    graph = state_graph(rules=rules, all_deals=True)
    summary = graph_summary(graph)

    assert [graph.nodes[str(node)]["hash"] for node in range(summary.deals)] == [one.hash for one in results]
    winners = Counter(one.winner for one in results if one.verdict == "ends")
    assert summary.wins == tuple(winners[seat + 1] for seat in range(rules.seats))
    assert summary.draws == winners[None]
    periods = Counter(one.cycle.period.turns for one in results if one.cycle)
    assert summary.endless == periods.total()
    assert sum((Counter({cycle.period: cycle.deals}) for cycle in summary.cycles), Counter()) == periods
    assert sorted(cycle.period for cycle in summary.cycles) == sorted(map(len, nx.simple_cycles(graph)))
    assert summary.longest_path == max(one.turns - bool(one.cycle) for one in results)
    assert summary.edges == summary.states - (summary.components - len(summary.cycles))
    assert summary.states <= count_positions(rules)


def test_each_cycle_has_its_basin_and_its_longest_lead_in():
    graph = state_graph(rules="natural", all_deals=True, deck="5x1", hands="3,2")
    nodes = {state: node for node, state in graph.nodes(data="state")}
    cycles = graph_summary(graph).cycles
    assert len(cycles) > 1
    for cycle in cycles:
        basin = nx.ancestors(graph, nodes[cycle.state]) | {nodes[cycle.state]}
        results = [check(graph.nodes[node]["state"], "natural") for node in basin]
        assert cycle.states == len(basin)
        assert cycle.lead_in == max(one.cycle.lead_in.turns for one in results)
        assert check(cycle.state, "natural").cycle.lead_in.turns == 0


def test_the_order_of_the_cards_set_aside_makes_no_new_deal():
    assert graph_summary(state_graph(all_deals=True, hands="1,1")).deals == 13 * 13


@pytest.mark.parametrize(
    ("options", "size"),
    [
        # 10! / 2^5 orders, 11 ways to cut each, and the draw.
        ({"deck": "5x2"}, "1,247,401"),
        ({}, r"4.9e\+51"),
        ({"deck": "520x1", "players": 3}, r"2.4e\+1193"),
    ],
)
def test_a_deck_that_is_too_large_is_refused_before_any_play(options, size):
    seen = []
    with pytest.raises(BatailleError, match=f"{size} possible states.*smaller --deck"):
        state_graph(all_deals=True, progress=seen.append, **options)
    assert seen == []


def test_random_rules_have_no_graph_of_all_deals():
    with pytest.raises(BatailleError, match="without chance"):
        state_graph(all_deals=True, deck="2x2", pickup="random")


def test_a_variant_has_its_graphs_and_may_not_outgrow_the_limit(monkeypatch):
    swap = variant("swap", lambda hands: (hands[::-1], 0))
    assert graph_summary(state_graph("2 3 / 4", swap)).cycles[0].period == 2
    assert graph_summary(state_graph(rules=swap, deck="2x1", all_deals=True)).endless == 2
    monkeypatch.setattr(survey, "MAX_STATES", 50)
    growing = variant("growing", lambda hands: (((hands[0][0] + 1,), hands[1]), 2))
    with pytest.raises(BatailleError, match="reaches more than 50 states"):
        state_graph(rules=growing, deck="2x1", all_deals=True)
