"""The file that a state graph goes to: data for other tools, or a picture."""

from pathlib import Path

from bataille.errors import BatailleError
from bataille.graphs.export import EXPORTS
from bataille.graphs.survey import StateGraph
from bataille.reports.pictures.figures import figure, save
from bataille.saving import FileName, replacing, writable_file
from bataille.words.language import message

_EXTENSIONS = *EXPORTS, ".svg", ".png"


def graph_path(name: FileName) -> Path:
    """Refuse, before any long work, a path that no graph can be written to."""
    if (path := Path(name)).suffix.lower() not in _EXTENSIONS:
        raise BatailleError(message("graph.extension", path=path, extensions=", ".join(_EXTENSIONS)))
    return writable_file(path)


def write_graph(graph: StateGraph, path: Path, lang: str) -> None:
    if export := EXPORTS.get(path.suffix.lower()):
        with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
            file.writelines(export(graph))
        return
    from bataille.reports.pictures.graph import GRAPH_INCHES, draw_graph

    with figure(*GRAPH_INCHES) as drawn:
        draw_graph(drawn, graph, lang)
        save(drawn, path)
