import json
import logging
from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given, settings

from bataille import BatailleError, check, play
from bataille.cards.state import State
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.commands.graph import graph_summary, state_graph
from bataille.formats.options import read_rules
from bataille.games.setup import game_for
from bataille.graphs import states as one_game
from bataille.graphs import states as survey
from bataille.graphs.states import game_graph
from bataille.notation.reading import read_deal
from bataille.notation.spelling import write_deal
from bataille.referee.ruling import Limits
from tests.strategies import deals

ENDLESS = "1 3 5 / 2 4"


def states(graph):
    return [state for _, state in graph.nodes(data="state")]


def test_a_game_has_a_node_for_each_state_and_an_edge_for_each_turn():
    graph = state_graph("5 5 9 / 3 5 2", down=0)
    assert isinstance(graph, nx.DiGraph)
    assert states(graph) == ["5 5 9 / 3 5 2", "5 9 5 3 / 5 2", "5 3 5 5 9 2 / ."]
    assert list(graph.edges(data=True)) == [
        ("0", "1", {"taker": 1, "cards": 2, "wars": 0}),
        ("1", "2", {"taker": 1, "cards": 4, "wars": 1}),
    ]
    assert nx.get_node_attributes(graph, "winner") == {"2": 1}
    assert nx.get_node_attributes(graph, "equal") == {"0": True, "1": False, "2": False}


def test_the_last_turn_of_an_endless_game_closes_the_cycle():
    graph = state_graph("@casella-2024")
    assert (len(graph), graph.number_of_edges()) == (66, 66)
    assert list(graph.successors("65")) == ["4"]
    assert graph.size(weight="cards") == 474


def test_the_final_node_of_a_draw_has_no_state():
    graph = state_graph("7 / 7")
    assert graph.nodes["1"] == {"state": "", "hash": "", "equal": False, "winner": 0}
    assert graph.edges["0", "1"]["taker"] == 0


def test_the_first_node_carries_the_rules():
    graph = state_graph(ENDLESS, "natural")
    assert json.loads(graph.nodes["0"]["rules"]) == check(ENDLESS, "natural").to_json()["rules"]
    assert graph.graph == {"rules": graph.nodes["0"]["rules"], "deals": 1, "cut": False}


def test_suits_never_make_a_new_state():
    assert states(state_graph("3♠ 5♠ 7♠ / 4♥ 6♥", "natural")) == states(state_graph("3 5 7 / 4 6", "natural"))


def test_an_undecided_game_is_cut_at_the_budget():
    graph = state_graph("@nessler-2022", max_turns=10)
    assert (len(graph), graph.graph["cut"]) == (11, True)
    assert not nx.get_node_attributes(graph, "winner")


def test_a_random_game_is_a_path_even_where_a_state_comes_back():
    graphs = [state_graph(ENDLESS, pickup="random", seed=seed) for seed in range(20)]
    assert any(len(set(states(graph))) < len(graph) for graph in graphs)
    for seed, graph in enumerate(graphs):
        assert list(graph.edges) == list(pairwise(graph))
        assert graph.nodes["0"]["seed"] == seed


@settings(max_examples=150)
@given(deals())
def test_the_graph_agrees_with_the_referee_and_each_state_reads_back_to_its_hash(dealt):
    rules, deal = dealt
    case = Case(deal, rules, Limits(max_turns=30), seed=1)
    graph, result = game_graph(case), case.result()
    if result.turns > 30:
        assert (len(graph), graph.graph["cut"], result.verdict) == (31, True, "endless")
        return
    assert (graph.number_of_edges(), graph.size(weight="cards")) == (result.turns, result.cards)
    assert graph.graph["cut"] == (result.verdict == "undecided")
    periods = [len(cycle) for cycle in nx.simple_cycles(graph)]
    assert periods == ([result.cycle.period.turns] if result.cycle else [])
    # A deal with no court card, or without a rank that its rules name, is refused as a slip.
    ranks = set(deal.cards)
    if ranks >= set(rules.ranks_named) and (not rules.demand_of or ranks & set(rules.demand_of)):
        for node in graph.nodes.values():
            if node["state"]:
                assert check(node["state"], rules, max_turns=1).hash == node["hash"]


def test_casellas_basin_has_2670_states_and_30_with_equal_hands():
    summary = graph_summary(state_graph("@casella-2024", basin=True))
    assert (summary.states, summary.equal, summary.cut) == (2670, 30, False)
    assert [(cycle.period, cycle.states) for cycle in summary.cycles] == [(62, 2670)]


@pytest.mark.parametrize(
    ("deal", "rules"), [(ENDLESS, "natural"), ("1 2 3 / 4 4 1", "bataille"), ("2 1 1 / 2 3 3", "sorted")]
)
def test_a_basin_is_what_playing_every_position_forwards_gives(deal, rules):
    case = Request(rules).case(deal)
    game, everything = game_for(case.rules), nx.DiGraph()
    for order in set(permutations(case.deal.cards)):
        for cut in range(1, len(order)):
            before = State((order[:cut], order[cut:]))
            if after := game.play_turn(before).after:
                everything.add_edge(write_deal(before, case.rules), write_deal(after, case.rules))
    played = states(state_graph(deal, rules))
    turns_back = nx.multi_source_dijkstra_path_length(everything.reverse(), set(played))
    deepest = max(turns_back.values())
    assert deepest > 0
    for depth in [*range(deepest + 1), None]:
        graph = state_graph(deal, rules, basin=True, depth=depth)
        near = [state for state, back in turns_back.items() if depth is None or back <= depth]
        assert sorted(states(graph)) == sorted(near)
        named = nx.relabel_nodes(graph, dict(graph.nodes(data="state")))
        assert set(named.edges) == set(everything.subgraph(near).edges)
        assert graph.graph["cut"] == (depth not in (deepest, None))


def test_the_basin_of_a_drawn_game_leaves_other_draws_out():
    assert states(state_graph("2 3 / 2 3", down=0, basin=True)).count("") == 1
    assert "3 2 / 3 2" not in states(state_graph("2 3 / 2 3", down=0, basin=True))


@pytest.mark.parametrize(
    "options", [{"players": 3}, {"pickup": "random"}, {"rules": "corse", "slapper": "reflex"}]
)
def test_rules_that_cannot_be_played_backwards_are_refused(options):
    with pytest.raises(BatailleError, match="cannot be played backwards"):
        state_graph(seed=1, basin=True, **options)


def test_a_game_at_the_limit_fits_and_one_past_it_is_refused(monkeypatch):
    for deal, size in (("@casella-2024", 66), ("@paulhus-1999", 671)):
        monkeypatch.setattr(survey, "MAX_STATES", size)
        assert len(state_graph(deal)) == size
        monkeypatch.setattr(survey, "MAX_STATES", size - 1)
        with pytest.raises(BatailleError, match=f"limit is {size - 1} states: --max-turns"):
            state_graph(deal)


def test_a_basin_past_the_limit_names_a_depth_that_fits(monkeypatch):
    size = len(state_graph(ENDLESS, "natural", basin=True, depth=1))
    monkeypatch.setattr(survey, "MAX_STATES", size)
    with pytest.raises(BatailleError, match=r"too large at depth 2.*--depth 1 fits"):
        state_graph(ENDLESS, "natural", basin=True)
    assert len(state_graph(ENDLESS, "natural", basin=True, depth=1)) == size


def test_states_of_more_than_two_decks_count_in_proportion():
    assert list(map(survey.room_for, (52, 104, 520))) == [1_000_000, 1_000_000, 200_000]


def test_a_large_basin_points_to_depth_once(caplog, monkeypatch):
    monkeypatch.setattr(one_game, "_SLOW_BASIN", 10)
    with caplog.at_level(logging.INFO, "bataille"):
        state_graph(ENDLESS, "natural", basin=True)
    assert caplog.text.count("--depth N cuts it") == 1


@pytest.mark.parametrize("options", [{"deal": "@endless-natural-52"}, {"down": 0, "seed": 2}])
def test_a_game_that_is_proved_endless_is_still_cut_at_the_budget(options):
    graph = state_graph(**options, max_turns=500)
    assert (len(graph), graph.number_of_edges(), graph.graph["cut"]) == (501, 500, True)


HOUSE_RULES = [
    *({"jokers": 2}, {"order": "low"}, {"upset": "2:A"}, {"pickup": "reshuffle"}, {"pickup": "loser-pile"}),
    *(
        {"pickup": "table+sorted", "deck": "3x4", "down": 1},
        {"short": "match", "deck": "3x4"},
        {"rules": "slapjack"},
    ),
    *({"rules": "beggar", "demands": "J=2,7=1"}, {"rules": "corse", "slaps": "tens,rank:3", "jokers": 1}),
]


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=str)
def test_each_house_rule_changes_the_graph_as_it_changes_the_game(rule):
    asked = {"seed": 3, "max_turns": 150}
    graph, game = state_graph(**rule, **asked), play(**rule, **asked)
    usual = {
        "rules": rule.get("rules", "bataille").replace("slapjack", "corse"),
        "deck": rule.get("deck"),
        "down": rule.get("down"),
    }
    assert states(graph) != states(state_graph(**usual, **asked))
    assert states(graph)[1:] == [record.state or "" for record in game.turns()][: len(graph) - 1]


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=str)
def test_a_basin_obeys_each_house_rule_or_refuses_it_by_name(rule):
    asked = rule | {"seed": 3, "max_turns": 8, "basin": True, "depth": 1}
    if refused := "upset" if "upset" in rule else "reshuffle" if "reshuffle" in rule.values() else "":
        with pytest.raises(BatailleError, match=refused):
            state_graph(**asked)
        return
    graph = state_graph(**asked)
    rules = read_rules(json.loads(graph.graph["rules"]))
    assert len(graph) > 9
    for before, after in graph.edges:
        played = game_for(rules).play_turn(read_deal(graph.nodes[before]["state"], rules)).after
        assert write_deal(played, rules) == graph.nodes[after]["state"]


@pytest.mark.parametrize(
    ("deal", "ties", "states", "takers", "fate"),
    [
        ("5 3 / 5 4", "discard", ["5 3 / 5 4", "3 / 4", ". / 3 4"], [0, 2], ((0, 1), 0, 0)),
        ("5 / 5", "discard", ["5 / 5", ""], [0], ((0, 0), 1, 0)),
        ("5 / 5", "back", ["5 / 5"], [0], ((0, 0), 0, 1)),
        ("5 3 / 5 3", "back", ["5 3 / 5 3", "3 5 / 3 5"], [0, 0], ((0, 0), 0, 1)),
    ],
)
def test_a_tie_without_a_war_is_a_turn_that_nobody_takes(deal, ties, states, takers, fate):
    graph = state_graph(deal, ties=ties)
    assert [state for _, state in graph.nodes(data="state")] == states
    assert [(edge["taker"], edge["wars"]) for edge in graph.edges.values()] == [(seat, 0) for seat in takers]
    summary = graph_summary(graph)
    assert (summary.wins, summary.draws, summary.endless) == fate
