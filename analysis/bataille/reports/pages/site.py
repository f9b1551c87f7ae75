"""Pages as files: Markdown with pictures beside it, or one HTML file that holds everything."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from bataille.reports.pages.explanation import MOST_ROWS
from bataille.reports.pages.page import ENDLESS_COLUMNS, MOST_GRAPH_TURNS, OTHER_COLUMNS, Page
from bataille.words.language import Language

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]{}<>#|~&!$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
"""All that can start markup, maths or a link within a line. The templates start no line with users' text."""
_LONGEST_SLUG = 60


class _Verbatim(str):
    """Our own Markdown, or what stands in a code block."""


def markdown_files(pages: Sequence[Page], words: Language, left_out: int) -> Iterator[tuple[str, bytes]]:
    slugs = _slugs(pages)
    environment = _environment(words, slugs, left_out)
    environment.finalize = _as_markdown_text
    environment.filters["verbatim"] = _Verbatim
    yield "index.md", environment.get_template("index.md.jinja").render().encode()
    for slug, page in slugs.items():
        yield f"{slug}.md", environment.get_template("page.md.jinja").render(slug=slug, page=page).encode()
        for picture in page.pictures:
            yield f"{slug}.{picture.name}.png", picture.png


def html_files(pages: Sequence[Page], words: Language, left_out: int) -> Iterator[tuple[str, bytes]]:
    environment = _environment(words, _slugs(pages), left_out)
    environment.autoescape = True
    environment.filters["base64"] = lambda png: b64encode(png).decode()
    yield "index.html", environment.get_template("report.html.jinja").render(lang=words.code).encode()


def _environment(words: Language, slugs: dict[str, Page], left_out: int) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {
        "say": lambda key, **values: words.say(f"page.{key}", **values),
        "pages": slugs,
        "left_out": left_out,
        "endless": {slug: page for slug, page in slugs.items() if page.result.cycle},
        "others": {slug: page for slug, page in slugs.items() if not page.result.cycle},
        "endless_columns": ENDLESS_COLUMNS,
        "other_columns": OTHER_COLUMNS,
        "most_rows": MOST_ROWS,
        "most_graph_turns": MOST_GRAPH_TURNS,
    }
    return environment


def _as_markdown_text(value: object) -> str:
    if isinstance(value, _Verbatim):
        return value
    return _MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(str(value).split()))


def _slugs(pages: Sequence[Page]) -> dict[str, Page]:
    """File names and anchors, all different, that no name can steer out of the folder."""
    slugs: dict[str, Page] = {}
    for page in pages:
        unaccented = unicodedata.normalize("NFKD", page.subject.name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", unaccented.lower()))[:_LONGEST_SLUG] or "deal"
        slug, copy = stem, 1
        while slug in slugs or slug in ("index", "readme"):
            copy += 1
            slug = f"{stem}-{copy}"
        slugs[slug] = page
    return slugs
