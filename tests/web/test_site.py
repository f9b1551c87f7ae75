import os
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


def test_the_site_gives_the_commands_answers_from_a_sub_path_and_then_offline(
    visitor, program, run, tmp_path
):
    program("npm")
    assert run("app", "--out", "host/games/war").returncode == 0
    with running(WebHost(tmp_path / "host")) as host:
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
    visitor.tap("#ask")
    assert "environ 5 minutes" in visitor.whole_answer()
    visitor.tap("#to-exact")
    visitor.tap("#way-text")
    visitor.write("#text", "R 4 / 9 V")
    visitor.tap("#ask")
    assert "Cette partie ne finit jamais." in visitor.whole_answer()


def cases():
    """A dozen deals of each family, each with what `check` says of it."""
    for options in WAR + ONE_PILE:
        form = {"game" if name == "rules" else name: str(value) for name, value in options.items()}
        for seed in 41, 42:
            result = bataille.check(seed=seed, **options)
            yield form | {"deal": result.deal}, result.to_json()
    for name in CATALOGUED:
        yield {"deal": name}, bataille.check(name).to_json()
