"""How soon the app answers, from the local server and as a static site, and how much the site weighs.

Run it from the top of the checkout. It needs Chromium and npm.
"""

import gzip
import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import bataille
from bataille.web.server import Server

sys.path.insert(0, str(Path(__file__).parents[2]))
from tests.web.visitor import Visitor, WebHost, running

DEALS = 20


def show(what, figure, target, unit="s"):
    print(f"  {what}: {figure:.2f} {unit} (at most {target}){'' if figure <= target else '  MISSED'}")


def seconds_until(visitor, question, condition):
    """From the asking to the first reply that meets the condition."""
    return visitor.run(
        f"""import("./engine.js").then(engine => new Promise((done, fail) => {{
            const began = performance.now();
            engine.ask({question!r}, reply => {{
                if ({condition}) {{ engine.hangUp(); done((performance.now() - began) / 1000) }}
                else if (reply.done || reply.broken) fail(new Error("no such reply"));
            }});
        }}))"""
    )


def measure(address, profile):
    visitor = Visitor(shutil.which("chromium"), profile)
    visitor.visit(address)
    show("the form can be used", visitor.run("performance.now()") / 1000, 1)
    visitor.see(".shares")
    show("a first answer on a first visit", visitor.run("performance.now()") / 1000, 6)

    visitor.tap("#cards1-plus", 4)
    visitor.tap("#keys1-plus")
    began = time.perf_counter()
    visitor.see("#answer:not(.stale) .shares")
    show("after five taps for 30 cards and three aces, an estimate", time.perf_counter() - began, 1)
    visitor.wait_for("parseInt(document.querySelector('.note').innerText.slice(10)) >= 400")
    show("400 games", time.perf_counter() - began, 5)
    visitor.see("#sooner button")
    print(f"  how to finish sooner: {time.perf_counter() - began:.2f} s")

    visitor.tap("#to-famous")
    for game in "bataille", "corse", "beggar":
        deals = [bataille.check(rules=game, seed=seed).deal for seed in range(DEALS)]
        questions = [{"ask": "deal", "game": game, "deal": deal} for deal in deals]
        times = [seconds_until(visitor, question, "reply.headline") for question in questions]
        show(f"the slowest of {DEALS} deals of {game} (median {median(times):.2f} s)", max(times), 2)
    mesh = {"ask": "deal", "deal": "@mesh-endless"}
    show("@mesh-endless never ends", seconds_until(visitor, mesh, "reply.headline"), 2)
    print(f"  its period: {seconds_until(visitor, mesh, 'reply.result?.cycle'):.2f} s")
    visitor.close()


def main():
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        bataille.app(site)
        print("The static site")
        size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.iterdir())
        show("compressed", size / 1e6, 9, "MB")
        with running(WebHost(site)) as address:
            measure(address, Path(scratch, "first"))
        print("The local server")
        with running(Server(0)) as address:
            measure(address, Path(scratch, "second"))


if __name__ == "__main__":
    main()
