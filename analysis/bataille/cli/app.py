from bataille.api.app import app
from bataille.cli.declaring import Asked, Help, command
from bataille.words.language import language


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
