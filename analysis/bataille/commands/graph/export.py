"""A state graph as a file: a picture, or an export for other tools, written a line at a time.

networkx's own GraphML and GEXF writers break both schemas, and hold the whole document in memory.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from bataille.errors import BatailleError
from bataille.formats.results import FORMAT
from bataille.graphs.states import StateGraph
from bataille.saving import FileName, replacing, writable_file
from bataille.telling.pictures.figures import figure, save
from bataille.words.language import message

Attributes = Mapping[str, object]
_XML_TYPES = {bool: "boolean", int: "long", str: "string"}
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def graph_path(name: FileName) -> Path:
    """Refuse, before any long work, a path that no graph can be written to."""
    if (path := Path(name)).suffix.lower() not in _EXTENSIONS:
        raise BatailleError(message("graph.extension", path=path, extensions=", ".join(_EXTENSIONS)))
    return writable_file(path)


def write_graph(graph: StateGraph, path: Path, lang: str) -> None:
    if export := _EXPORTS.get(path.suffix.lower()):
        with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(export(graph))
        return
    from bataille.telling.pictures.graph import GRAPH_INCHES, draw_graph

    with figure(*GRAPH_INCHES) as drawn:
        draw_graph(drawn, graph, lang)
        save(drawn, path)


def _node_link(graph: StateGraph) -> Iterator[str]:
    import networkx as nx

    return json.JSONEncoder().iterencode({"format": FORMAT} | nx.node_link_data(graph, edges="edges"))


def _dot(graph: StateGraph) -> Iterator[str]:
    def listed(attributes: Attributes) -> str:
        # DOT spells text, numbers and booleans as JSON does, except that it leaves a backslash doubled.
        # Text is always quoted, since a state's hash could otherwise pass for a number.
        return ", ".join(
            f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in attributes.items()
        )

    yield "digraph {\n"
    for name, node in graph.nodes.items():
        yield f"{name} [{listed(node)}];\n"
    for (before, after), edge in graph.edges.items():
        yield f"{before} -> {after} [{listed(edge)}];\n"
    yield "}\n"


def _graphml(graph: StateGraph) -> Iterator[str]:
    def data(scope: str, attributes: Attributes) -> str:
        return "".join(
            f'<data key="{scope}_{name}">{escape(_xml_text(value))}</data>'
            for name, value in attributes.items()
        )

    yield _XML + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for scope, items in {
        "graph": [graph.graph],
        "node": graph.nodes.values(),
        "edge": graph.edges.values(),
    }.items():
        for name, kind in _xml_types(items).items():
            yield f'<key id="{scope}_{name}" for="{scope}" attr.name="{name}" attr.type="{kind}"/>\n'
    yield f'<graph edgedefault="directed">{data("graph", graph.graph)}\n'
    for name, node in graph.nodes.items():
        yield f'<node id="{name}">{data("node", node)}</node>\n'
    for (before, after), edge in graph.edges.items():
        yield f'<edge source="{before}" target="{after}">{data("edge", edge)}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _gexf(graph: StateGraph) -> Iterator[str]:
    def values(attributes: Attributes) -> str:
        each = (
            f'<attvalue for="{name}" value={quoteattr(_xml_text(value))}/>'
            for name, value in attributes.items()
        )
        return f"<attvalues>{''.join(each)}</attvalues>"

    yield _XML + '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    yield '<graph defaultedgetype="directed" mode="static">\n'
    for scope, items in {"node": graph.nodes.values(), "edge": graph.edges.values()}.items():
        yield f'<attributes class="{scope}" mode="static">\n'
        for name, kind in _xml_types(items).items():
            yield f'<attribute id="{name}" title="{name}" type="{kind}"/>\n'
        yield "</attributes>\n"
    yield "<nodes>\n"
    for name, node in graph.nodes.items():
        yield f'<node id="{name}" label="{name}">{values(node)}</node>\n'
    yield "</nodes>\n<edges>\n"
    for number, ((before, after), edge) in enumerate(graph.edges.items()):
        yield f'<edge id="{number}" source="{before}" target="{after}">{values(edge)}</edge>\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _xml_types(items: Iterable[Attributes]) -> dict[str, str]:
    return {name: _XML_TYPES[type(value)] for attributes in items for name, value in attributes.items()}


def _xml_text(value: object) -> str:
    """XML Schema spells numbers and booleans as JSON does: `true`, never `True`."""
    return value if isinstance(value, str) else json.dumps(value)


_EXPORTS: dict[str, Callable[[StateGraph], Iterator[str]]] = {
    ".graphml": _graphml,
    ".gexf": _gexf,
    ".dot": _dot,
    ".json": _node_link,
}
_EXTENSIONS = *_EXPORTS, ".svg", ".png", ".pdf"
