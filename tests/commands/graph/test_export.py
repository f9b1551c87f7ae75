import json
import os
import re
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

from bataille import BatailleError, check
from bataille.commands.graph import state_graph
from bataille.formats.options import read_rules


def read_dot(path, dot):
    """As Graphviz itself understands it. DOT has no types."""
    read = json.loads(subprocess.run([dot, "-Tdot_json", path], capture_output=True, check=True).stdout)
    graph, names = (
        nx.DiGraph() if read["directed"] else nx.Graph(),
        [node["name"] for node in read["objects"]],
    )

    def typed(item):
        texts = {name: item[name] for name in ("state", "hash", "rules", "names") if name in item}
        others = ("equal", "winner", "deals", "cut", "seed", "taker", "cards", "wars")
        return texts | {name: json.loads(item[name]) for name in others if item.get(name)}

    graph.add_nodes_from((node["name"], {"state": "", "hash": ""} | typed(node)) for node in read["objects"])
    graph.add_edges_from((names[edge["tail"]], names[edge["head"]], typed(edge)) for edge in read["edges"])
    return graph


READERS = {
    "graphml": nx.read_graphml,
    "gexf": nx.read_gexf,
    "json": lambda path: nx.node_link_graph(json.loads(path.read_text("utf-8")), edges="edges"),
}
GRAPHS = {
    "endless": {"deal": "@jhuckstead83-three-players"},
    "dashes and a leader": {"deal": "--J-Q/+J--", "rules": "beggar"},
    "suits": {"deal": "K♠ 10♦ 4♣ / Q♥ 10♥ A♠"},
    "names": {"deal": "K 4 / 9 J", "names": ["</data>&'<b>", "Léa"]},
    "draw": {"deal": "7 / 7"},
    "cut basin": {"deal": "1 3 5 / 2 4", "rules": "natural", "basin": True, "depth": 1},
    "largest seed": {"deck": "3x2", "pickup": "random", "seed": 2**63 - 1},
    "all": {"all_deals": True, "deck": "2x2"},
    "a deck with suits": {"deck": "K♠ 4♦ 7♣ 9♦", "seed": 1},
}


@pytest.mark.parametrize("extension", [*READERS, "dot"])
@pytest.mark.parametrize("name", GRAPHS)
def test_a_file_reads_back_with_the_same_nodes_and_edges(name, extension, tmp_path, program):
    path = tmp_path / f"game.{extension}"
    graph = state_graph(**GRAPHS[name], out=path)
    read = read_dot(path, program("dot")) if extension == "dot" else READERS[extension](path)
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


SCHEMA_TYPES = {"boolean": "true|false", "long": r"-?\d{1,19}", "string": ".*"}


@pytest.mark.parametrize("name", GRAPHS)
def test_graphml_declares_each_key_first_and_spells_values_as_xml_schema_does(name, tmp_path):
    state_graph(**GRAPHS[name], out=tmp_path / "g.graphml")
    *keys, graph = root = ElementTree.parse(tmp_path / "g.graphml").getroot()
    assert root.tag == "{http://graphml.graphdrawing.org/xmlns}graphml"
    declared = {key.get("id"): key for key in keys}
    assert len(declared) == len(keys)
    for item in graph.iter():
        for data in item.findall("{*}data"):
            key = declared[data.get("key")]
            assert item.tag.endswith(key.get("for"))
            assert re.fullmatch(SCHEMA_TYPES[key.get("attr.type")], data.text or "")


@pytest.mark.parametrize("name", GRAPHS)
def test_gexf_has_only_what_its_schema_allows(name, tmp_path):
    state_graph(**GRAPHS[name], out=tmp_path / "g.gexf")
    (graph,) = root = ElementTree.parse(tmp_path / "g.gexf").getroot()
    assert (root.tag, root.attrib) == ("{http://www.gexf.net/1.2draft}gexf", {"version": "1.2"})
    assert graph.attrib == {"defaultedgetype": "directed", "mode": "static"}
    for kind in ("node", "edge"):
        types = {each.get("id"): each.get("type") for each in graph.find(f"{{*}}attributes[@class='{kind}']")}
        items = graph.find(f"{{*}}{kind}s")
        assert len({item.attrib["id"] for item in items}) == len(items) > 0
        for value in items.iterfind(".//{*}attvalue"):
            assert re.fullmatch(SCHEMA_TYPES[types[value.get("for")]], value.get("value"))


@pytest.mark.parametrize("extension", ["dot", "svg"])
def test_a_full_disk_costs_neither_the_earlier_file_nor_the_answer(extension, run, tmp_path):
    resource = pytest.importorskip("resource")
    (path := tmp_path / f"g.{extension}").write_text("earlier")
    done = run(
        *("graph", "@casella-2024", "--out", path.name),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, path.read_text(), list(tmp_path.iterdir())) == (2, "earlier", [path])
    assert "period of 62 turns" in done.stdout
    assert f"cannot write {path.name}" in done.stderr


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
