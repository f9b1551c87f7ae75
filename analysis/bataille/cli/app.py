"""`bataille app`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from bataille.api import app as api
from bataille.cli import options as shared
from bataille.words.language import language


def app(
    port: Annotated[int | None, Option(metavar="N", help="The port. Default: any free one.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a static site for any web host, and serve nothing.")
    ] = None,
    pyodide: Annotated[
        Path | None, Option(metavar="FOLDER", help="For --out: a copy of Pyodide. Default: npm fetches one.")
    ] = None,
    lang: shared.Lang = "en",
) -> None:
    """Open a page for players in the browser: will our game end, who wins, and how soon?"""
    words = language(lang)

    def ready(address: str) -> None:
        print(words.say("app.serving", address=address), flush=True)

    api.app(out, pyodide=pyodide, port=port, browser=not no_browser, ready=ready)
    if out is not None:
        print(words.say("app.written", folder=out))
