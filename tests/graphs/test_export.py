import json

import networkx as nx
import pytest

from bataille import BatailleError, check
from bataille.api.graph import state_graph
from bataille.formats.written_rules import read_rules
from bataille.graphs.export import FILE_FORMATS


def read_dot(path):
    """DOT has no types, and pydot keeps the quotes."""
    graph = nx.DiGraph(nx.nx_pydot.read_dot(path))
    for attributes in [*graph.nodes.values(), *graph.edges.values()]:
        attributes.update({name: json.loads(text) for name, text in attributes.items()})
    return graph


READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "dot": read_dot,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text("utf-8")), edges="edges"),
}
GRAPHS = {
    "endless": {"deal": "@jhuckstead83-three-players"},
    "dashes and a leader": {"deal": "--J-Q/+J--", "rules": "beggar"},
    "suits": {"deal": "K♠ 10♦ 4♣ / Q♥ 10♥ A♠"},
    "draw": {"deal": "7 / 7"},
    "cut basin": {"deal": "1 3 5 / 2 4", "rules": "natural", "basin": True, "depth": 1},
    "largest seed": {"deck": "3x2", "pickup": "random", "seed": 2**63 - 1},
    "all": {"all_deals": True, "deck": "2x2"},
}


@pytest.mark.filterwarnings("ignore::DeprecationWarning:pydot")
@pytest.mark.parametrize("extension", READERS)
@pytest.mark.parametrize("name", GRAPHS)
def test_a_file_reads_back_with_the_same_nodes_and_edges(name, extension, tmp_path):
    path = tmp_path / f"game.{extension}"
    graph = state_graph(**GRAPHS[name], out=path)
    read = READERS[extension](path)
    if extension == "gexf":
        for node in read.nodes.values():
            del node["label"]
        for edge in read.edges.values():
            del edge["id"]
    assert read.is_directed()
    assert dict(read.nodes) == dict(graph.nodes)
    assert dict(read.edges) == dict(graph.edges)
    rules = read_rules(json.loads(read.nodes["0"]["rules"]) | {"hands": None})
    for node in read.nodes.values():
        if node["state"]:
            assert check(node["state"], rules).hash == node["hash"]


def test_a_format_refuses_what_it_cannot_hold_and_writes_nothing(tmp_path, monkeypatch):
    size, gexf = len(state_graph(all_deals=True, deck="3x2")), FILE_FORMATS[".gexf"]
    monkeypatch.setitem(FILE_FORMATS, ".gexf", gexf._replace(room=gexf.room._replace(states=size - 1)))
    with pytest.raises(BatailleError, match=rf"limit is {size - 1} states in GraphML and GEXF.*\.json"):
        state_graph(all_deals=True, deck="3x2", out=tmp_path / "all.gexf")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("game.txt", "ends in one of"), ("no/game.dot", "no folder"), ("folder.dot", "it is a folder")],
)
def test_a_bad_path_is_refused_before_any_play(name, cause, tmp_path):
    (tmp_path / "folder.dot").mkdir()
    seen = []
    with pytest.raises(BatailleError, match=cause):
        state_graph(seed=1, out=tmp_path / name, progress=seen.append)
    assert seen == []
