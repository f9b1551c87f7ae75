import os
import re
from math import tau

import pytest

from bataille.commands.graph import state_graph
from bataille.graphs.states import components, path_from
from bataille.telling.pictures.figures import figure, picture_bytes
from bataille.telling.pictures.graph import CYCLE_RADIUS, GRAPH_INCHES, draw_graph, lay_out

GAMES = {
    "period 62": {"deal": "@casella-2024"},
    "period 1,152": {"deal": "@courbet-natural-44-endless"},
    "period 6": {"deal": "1 3 5 / 2 4", "rules": "natural", "basin": True},
    "player 1 wins": {"deal": "5 5 9 / 3 5 2", "down": 0, "basin": True},
    "player 2 wins": {"deal": ". / 3"},
    "draw": {"deal": "2 3 / 2 3", "down": 0, "basin": True},
    "undecided": {"deal": "@nessler-2022", "max_turns": 40},
    "period 1": {"deal": "5 / 5", "ties": "back"},
    "period 2": {"deal": "2 3 4 / 2 4 3", "ties": "discard"},
}


def drawing(graph, lang="en"):
    with figure(*GRAPH_INCHES) as drawn:
        draw_graph(drawn, graph, lang)
        # matplotlib puts each text in a comment, beside its outlines.
        return picture_bytes(drawn, "svg").decode()


@pytest.mark.parametrize("fate", GAMES)
def test_a_picture_says_how_the_game_goes(fate):
    assert f"<!-- {fate} -->" in drawing(state_graph(**GAMES[fate]))


@pytest.mark.parametrize("fate", GAMES)
def test_every_state_has_its_own_place_and_the_cycle_is_a_clockwise_ring(fate):
    graph = state_graph(**GAMES[fate])
    (part,) = components(graph)
    places = lay_out(graph, part, path_from(graph, "0"))
    assert len({(round(radius, 9), round(angle % tau, 9)) for radius, angle in places.values()}) == len(graph)
    if part.period:
        ring = [places.pop(node) for node in part.layers[0]]
        assert {place.radius for place in ring} == {CYCLE_RADIUS}
        assert ring == sorted(ring)
        assert all(place.radius > CYCLE_RADIUS for place in places.values())


def test_a_long_period_stays_a_small_file():
    assert len(drawing(state_graph("@spivey-2010"))) < 100_000


def test_a_cut_graph_says_so_in_french_too():
    graph = state_graph("1 3 5 / 2 4", "natural", basin=True, depth=1)
    assert "cut short" in drawing(graph)
    assert "graphe tronqué" in drawing(graph, "fr")


def test_a_whole_deck_says_how_many_components_are_drawn():
    assert "12 of 720 components drawn" in drawing(state_graph(all_deals=True, deck="4x2"))


def test_the_picture_of_a_whole_deck_spells_out_its_deals():
    graph = state_graph(all_deals=True, deck="3x1", hands="2,1")
    listed = re.findall(r"\b[a-z]: (\d \d / \d)", drawing(graph))
    assert listed
    assert set(listed) <= {graph.nodes[str(node)]["state"] for node in range(graph.graph["deals"])}


@pytest.mark.parametrize(("name", "start"), [("all.svg", b"<?xml"), ("all.png", b"\x89PNG")])
def test_two_processes_draw_the_same_bytes(name, start, run, tmp_path):
    pictures = set()
    for hash_seed in "12":
        run("graph", "--all", "--deck", "3x2", "--out", name, env=os.environ | {"PYTHONHASHSEED": hash_seed})
        pictures.add((tmp_path / name).read_bytes())
    assert [picture[: len(start)] for picture in pictures] == [start]
