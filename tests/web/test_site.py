import os
import re
import shutil
import subprocess

import pytest

import bataille
from bataille import BatailleError
from bataille.web import site
from tests.web.visitor import WebHost, running

WAR = [{}, {"pickup": "winner-first"}, {"down": 1, "short": "lose"}, {"ties": "discard"}, {"upset": "2:A"}]
ONE_PILE = [
    {"rules": "beggar"},
    {"rules": "beggar", "demands": "J=1,Q=2"},
    {"rules": "corse"},
    {"rules": "corse", "slaps": "double", "slapper": "layer", "debt": "passes"},
    {"rules": "corse", "slapper": "first"},
]
RELEASED_LINKS = {
    "cards=20-32&keys=1-3&name1=Ada&name2=Bob&down=1": "Bob wins 7 times in 10",
    "screen=exact&way=text&text=Ada%3A+K+4+2+%2F+Bob%3A+9+J+3&pickup=sorted&asked=1": "Ada wins.* in 7 turns",
    "screen=order&length=five&winner=2&seed=77&asked=1&pack=32": "Player 2 wins.* in 130 turns",
}
"""Version 0.3.0 made them."""
CATALOGUED = "@mesh-endless", "@longest-sorted-44", "@casella-2024", "@corse-layer-endless"


@pytest.fixture
def runtime(tmp_path):
    """It stands in for Pyodide where no browser is to open the site."""
    (folder := tmp_path / "pyodide").mkdir()
    for name in site._RUNTIME:
        (folder / name).write_text(name)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_site_replaces_and_removes_only_its_own_files(tmp_path, runtime, monkeypatch):
    bataille.app(tmp_path / "fresh", pyodide=runtime)
    whole = contents(tmp_path / "fresh")
    assert b"Copyright 2007 Pallets" in whole["licences.txt"]

    earlier = site.page_files("worker") | {"main.js": b"earlier", "retired.js": b"earlier"}
    with monkeypatch.context() as patch:
        patch.setattr(site, "page_files", lambda _: earlier)
        bataille.app(out := tmp_path / "site", pyodide=runtime)
    (out / "notes.txt").write_text("mine")
    bataille.app(out, pyodide=runtime)
    assert contents(out) == whole | {"notes.txt": b"mine"}

    (out / "index.html").write_text("mine")
    with pytest.raises(BatailleError, match=r"your changes to index\.html would be lost"):
        bataille.app(out, pyodide=runtime)
    assert contents(out) == whole | {"notes.txt": b"mine", "index.html": b"mine"}


@pytest.mark.parametrize("name", ["index.html", "pyodide.js", site.RECORD])
def test_a_file_that_is_not_ours_stops_it_before_anything_is_written(tmp_path, runtime, name):
    (out := tmp_path / "site").mkdir()
    (out / name).write_text("mine")
    with pytest.raises(BatailleError, match=f"nothing was written.*{name}"):
        bataille.app(out, pyodide=runtime)
    assert contents(out) == {name: b"mine"}


def test_a_site_and_a_report_in_one_folder_spare_each_other(tmp_path, runtime):
    pages = bataille.report("2 / 1", out=tmp_path / "site").files
    bataille.app(tmp_path / "site", pyodide=runtime)
    assert all(path.exists() for path in pages)
    with pytest.raises(BatailleError, match=r"index\.html would be lost"):
        bataille.report("2 / 1", out=tmp_path / "site", format="html")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--out", "site"], "install Node.js, or unpack"),
        (["--out", "site", "--pyodide", "."], "has no pyodide.mjs"),
        (["--out", "site", "--port", 8000], "neither --port nor --no-browser"),
        (["--pyodide", "."], "add --out"),
        (["--port", 70_000], "--port"),
    ],
)
def test_the_command_says_what_it_lacks(run, tmp_path, args, said):
    done = run("app", *args, env=os.environ | {"PATH": ""})
    assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "site").exists()


def test_a_failure_of_npm_is_passed_on(tmp_path, monkeypatch):
    def fail(command, **_):
        raise subprocess.CalledProcessError(1, command, stderr=b"npm error code ENOTFOUND\nmore")

    monkeypatch.setattr(site.shutil, "which", str)
    monkeypatch.setattr(site.subprocess, "run", fail)
    with pytest.raises(BatailleError, match=r"\(npm error code ENOTFOUND\).*--pyodide"):
        bataille.app(tmp_path / "site")


@pytest.fixture(scope="module")
def hosted(program, tmp_path_factory):
    """A host's folder, with a whole site in games/war."""
    program("npm")
    folder = tmp_path_factory.mktemp("host")
    bataille.app(folder / "games" / "war")
    return folder


def test_the_site_gives_the_commands_answers_from_a_sub_path_and_then_offline(visitor, hosted):
    with running(WebHost(hosted)) as host:
        address = f"{host}games/war/"
        visitor.visit(address)
        visitor.tap("#cards1-plus", 4)
        visitor.tap("#keys1-plus")
        assert "Player 1 wins 7 times in 10." in visitor.settled()

        for question, expected in cases():
            replies = visitor.replies({"ask": "deal"} | question)
            assert replies[-1] == {"done": True}
            found = [reply["result"] for reply in replies if "result" in reply][-1]
            for field in "deal", "hash", "verdict", "winner", "turns", "cards", "cycle":
                assert found[field] == expected[field], question
        visitor.run("navigator.serviceWorker.ready.then(() => {})")
        asked = visitor.run("performance.getEntriesByType('resource').map(entry => entry.name)")
        assert asked
        assert all(url.startswith(address) for url in asked)
        assert visitor.complaints == []

    # The host is gone, and so is all that the browser kept of its own accord.
    visitor.ask("Network.clearBrowserCache")
    visitor.visit(address, language="fr", screen="famous")
    visitor.tap("#casella-2024")
    assert "Pourquoi elle ne finit jamais" in visitor.whole_answer()
    visitor.tap("#to-order")
    visitor.tap("[name=length][value=endless]")
    visitor.choose("#game", 2)
    visitor.tap("#ask")
    assert "Cette partie ne finit jamais." in visitor.whole_answer()
    visitor.tap("#to-exact")
    visitor.choose("#game", -2)
    visitor.tap("#way-text")
    visitor.write("#text", "R 4 / 9 V")
    visitor.tap("#ask")
    assert "Cette partie ne finit jamais." in visitor.whole_answer()


def test_bad_wasm_is_reported_and_after_trying_again_the_released_links_have_their_answers(chromium, hosted):
    faults = {"cut": "did not arrive", "mistyped": "must be application/wasm", "missing": "did not arrive"}
    with running(host := WebHost(hosted, {"pyodide.asm.wasm": "cut"})) as address:
        chromium.visit(f"{address}games/war/")
        asked_at = 0
        for said, next_fault in zip(faults.values(), [*list(faults)[1:], None], strict=True):
            assert said in chromium.text("#answer .mistake")
            assert chromium.run("performance.now()") - asked_at < 10_000
            host.faults["pyodide.asm.wasm"] = next_fault
            asked_at = chromium.run("performance.now()")
            chromium.tap("#retry")
        for link, answer in RELEASED_LINKS.items():
            chromium.run(f"new Promise(done => {{ onhashchange = () => done(); location.hash = {link!r} }})")
            assert re.search(answer, chromium.settled())
        chromium.leave()


def test_a_page_that_cannot_start_says_why(chromium, hosted):
    def trouble(address):
        chromium.open_address(address)
        return chromium.text(".failed .trouble")

    assert "cannot be opened as a file" in trouble((hosted / "games/war/index.html").as_uri())
    for name in "setup.json", "pad.js":
        with running(WebHost(hosted, {name: "missing"})) as address:
            assert "some of its files are missing" in trouble(f"{address}games/war/")
    with running(WebHost(hosted, {"worker.js": "barred"})) as address:
        chromium.visit(f"{address}games/war/")
        assert "needs WebAssembly" in chromium.text("#answer .mistake")
        licences = chromium.run("fetch(document.querySelector('footer a')).then(file => file.text())")
    for title in "Mozilla Public License Version 2.0", "PYTHON SOFTWARE FOUNDATION LICENSE", "Emscripten":
        assert title in licences


def test_the_offline_copy_gives_way_to_an_update_and_to_another_site(chromium, tmp_path, runtime):
    def keep_offline():
        chromium.run("navigator.serviceWorker.register('offline.js').then(() => {})")
        chromium.wait_for("navigator.serviceWorker.controller?.state === 'activated'")

    def served(name):
        return chromium.run(f"fetch('{name}').then(response => response.text())")

    bataille.app(out := tmp_path / "site", pyodide=runtime)
    with running(WebHost(out)) as address:
        chromium.visit(address)
        keep_offline()
        (runtime / "pyodide-lock.json").write_text("newer")
        bataille.app(out, pyodide=runtime)
        # The files' dates are in whole seconds.
        for path in out.iterdir():
            os.utime(path, (later := path.stat().st_mtime + 5, later))
        assert served("pyodide-lock.json") == "pyodide-lock.json"
        chromium.visit(address)
        assert served("pyodide-lock.json") == "newer"

        chromium.run("navigator.serviceWorker.register('offline.js').then(() => {})")
        chromium.leave()
        chromium.visit(address)
        keep_offline()
        shutil.rmtree(out)
        out.mkdir()
        (out / "index.html").write_text("<h1>Another project</h1>")
        os.utime(out / "index.html", (later + 5, later + 5))
        chromium.visit(address)
        assert chromium.text("h1") == "Another project"
        assert chromium.run("navigator.serviceWorker.getRegistrations().then(found => found.length)") == 0
        assert chromium.run("caches.keys()") == []


def cases():
    """A dozen deals of each family, each with what `check` says of it."""
    for options in WAR + ONE_PILE:
        form = {"game" if name == "rules" else name: str(value) for name, value in options.items()}
        for seed in 41, 42:
            result = bataille.check(seed=seed, **options)
            yield form | {"deal": result.deal}, result.to_json()
    for name in CATALOGUED:
        yield {"deal": name}, bataille.check(name).to_json()
