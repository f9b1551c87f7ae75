"""Pages as files: Markdown with pictures beside it, or one HTML file that holds everything."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from bataille.commands.report.page import MOST_GRAPH_TURNS, Page
from bataille.telling.pages.rendering import html_templates, markdown_templates
from bataille.telling.pages.stepper import SteppedGame, stepper_for
from bataille.telling.pages.why import REASON_KINDS
from bataille.words.language import Language

MOST_HTML = 20_000_000
"""Once the file has this many bytes, the remaining deals get no plots and no game to step through."""
_MARKUP_OF_EXTRAS = 4_000
"""The most bytes of HTML around one deal's plots and its card-by-card replay."""
_LONGEST_SLUG = 60


def markdown_files(pages: Sequence[Page], words: Language, left_out: int) -> Iterator[tuple[str, bytes]]:
    templates, site = markdown_templates(words), _site(pages, left_out)
    yield "index.md", templates.get_template("index.md.jinja").render(site).encode()
    for slug, page in site["pages"].items():
        yield (
            f"{slug}.md",
            templates.get_template("page.md.jinja").render(site, slug=slug, page=page).encode(),
        )
        for picture in [*(page.why.pictures if page.why else ()), page.deal, *page.plots]:
            yield f"{slug}.{picture.name}", picture.content


def html_files(pages: Sequence[Page], words: Language, left_out: int) -> Iterator[tuple[str, bytes]]:
    template, site = html_templates(words).get_template("report.html.jinja"), _site(pages, left_out)
    games: dict[str, SteppedGame] = {}
    room = MOST_HTML - len(template.render(site, games=games).encode())
    for slug, page in site["pages"].items():
        game = stepper_for(page.subject.case, page.result, words, brief=True)
        room -= _MARKUP_OF_EXTRAS + len(game.data) + sum(len(plot.content) for plot in page.plots) * 4 // 3
        if room < 0:
            break
        games[slug] = game
    yield "index.html", template.render(site, games=games).encode()


def _site(pages: Sequence[Page], left_out: int) -> dict[str, Any]:
    slugs = _slugs(pages)
    kinds = {page.why.kind for page in pages if page.why}
    return {
        "pages": slugs,
        "left_out": left_out,
        "endless": {slug: page for slug, page in slugs.items() if page.why},
        "others": {slug: page for slug, page in slugs.items() if not page.why},
        "kinds": [kind for kind in REASON_KINDS if kind in kinds],
        "most_graph_turns": MOST_GRAPH_TURNS,
    }


def _slugs(pages: Sequence[Page]) -> dict[str, Page]:
    """Give each page a unique file name and anchor, of safe characters so that it stays in the folder."""
    slugs: dict[str, Page] = {}
    for page in pages:
        unaccented = unicodedata.normalize("NFKD", page.name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", unaccented.lower()))[:_LONGEST_SLUG] or "deal"
        slug, copy = stem, 1
        while slug in slugs or slug in ("index", "readme"):
            copy += 1
            slug = f"{stem}-{copy}"
        slugs[slug] = page
    return slugs
