"""The app for players."""

import os
from collections.abc import Callable
from pathlib import Path

from bataille.amounts import whole_number
from bataille.commands.declaring import Asked, Help, command
from bataille.errors import BatailleError
from bataille.words.language import language, message


def app(
    out: str | os.PathLike[str] | None = None,
    *,
    pyodide: str | os.PathLike[str] | None = None,
    port: int | None = None,
    browser: bool = True,
    ready: Callable[[str], object] = print,
) -> None:
    """Serve the app on 127.0.0.1 until Ctrl-C or, given a folder `out`, write it there as a static site.

    The server takes any free `port` by default, passes its address to `ready`, and opens the `browser`.
    A site's runtime is copied from the folder `pyodide`, or else fetched with npm.
    """
    if out is not None:
        from bataille.web.site import write_site

        if port is not None or not browser:
            raise BatailleError(message("app.site_has_no_server"))
        write_site(Path(out), None if pyodide is None else Path(pyodide))
        return

    import webbrowser
    from threading import Thread

    from bataille.web.server import Server

    if pyodide is not None:
        raise BatailleError(message("app.pyodide_alone"))
    with Server(0 if port is None else whole_number("--port", port, 1, 65_535)) as server:
        ready(server.address)
        if browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


@command(
    app,
    first="port browser",
    port=Help("N", "The port. Default: any free one."),
    browser="Only print the address.",
    out=Help("FOLDER", "Write a static site for any web host, and serve nothing."),
    pyodide=Help("FOLDER", "For --out: a copy of Pyodide. Default: npm fetches one."),
)
def main(asked: Asked, lang: str) -> None:
    """Open a page for players in the browser: will our game end, who wins, and how soon?"""
    words = language(lang)
    app(**asked, ready=lambda address: print(words.say("app.serving", address=address), flush=True))
    if asked["out"]:
        print(words.say("app.written", folder=asked["out"]))
