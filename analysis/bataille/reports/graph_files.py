"""The file that a state graph goes to: data for other tools, or a picture."""

from functools import partial
from pathlib import Path

from bataille.errors import BatailleError
from bataille.graphs.export import FILE_FORMATS, FileFormat
from bataille.graphs.survey import Room, StateGraph
from bataille.reports.pictures.figures import figure, save
from bataille.saving import writable_file


def file_format(path: Path, lang: str) -> FileFormat:
    """The format that the extension names. Refuses a path that cannot be written."""
    picture = FileFormat(partial(_draw, lang=lang), Room())
    formats = FILE_FORMATS | {".svg": picture, ".png": picture}
    if (chosen := formats.get(path.suffix.lower())) is None:
        raise BatailleError(f"cannot write {path}: a graph's name ends in one of {', '.join(formats)}")
    writable_file(path)
    return chosen


def _draw(graph: StateGraph, path: Path, lang: str) -> None:
    from bataille.reports.pictures.graph import SIZE, draw_graph

    with figure(*SIZE) as drawn:
        draw_graph(drawn, graph, lang)
        save(drawn, path)
