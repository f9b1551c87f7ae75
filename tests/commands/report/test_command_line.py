import errno
import json
import re
import shlex
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from markdown_it import MarkdownIt
from PIL import Image

from bataille import BatailleError, census, check, endless, search
from bataille.commands import report as pages
from bataille.commands.report import MAX_PAGES, report
from bataille.runs.run_file import open_run_file

SMALL = "2 1 / 1 2"
MARKUP = "../<script>a</script> [b](c) ![d](e) *f* _g_ `h` | $i$ &amp; "
MARKUP += "{{ 7 * 7 }} ~~j~~ \\ www.k.org https://l.org #"


class Reading(HTMLParser):
    """What a browser would make of a page."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.addresses += [value for name, value in attrs if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def read(path):
    text = path.read_text("utf-8")
    return Reading(
        MarkdownIt().enable(["table", "strikethrough"]).render(text) if path.suffix == ".md" else text
    )


def test_a_page_explains_casellas_cycle_and_its_links_lead_somewhere(tmp_path):
    written = report("@casella-2024", out=tmp_path / "new" / "folder")
    index, page, *pictures = written.files
    names = "why.svg", "position.svg", "deal.svg", "hands.png", "graph.png"
    assert [path.name for path in pictures] == [f"casella-2024.{name}" for name in names]
    assert read(index).addresses == [page.name]
    own = {address for address in read(page).addresses if not address.startswith("https:")}
    assert own == {*(path.name for path in pictures), "index.md", "index.md#why_deals_cycle"}
    assert 'name="why_deals_cycle"' in index.read_text("utf-8")
    for part in (
        "Player 1 holds 3 pieces",
        "After 12 pieces, or 62 turns",
        "Credit. Casella, 2024",
        "Player 2: ----------Q----KQ-J-----KA",
        "this pattern of 31 turns",
        "Player 2 holds from 2 to 22 cards.",
        "Player 1 keeps 3 cards for ever (J J J).",
        "Player 1 would, after any turn of the cycle.",
        "after 75 periods, or 4,650 turns.",
    ):
        assert part in read(page).text


def test_the_html_is_one_file_that_needs_no_other_and_has_the_same_bytes_each_time(run, tmp_path):
    done = run("report", SMALL, "3 / 1", "--out", "a", "--format", "html", "--lang", "fr", "--json")
    assert [result["verdict"] for result in json.loads(done.stdout)["results"]] == ["endless", "ends"]
    (first,) = set((tmp_path / "a").iterdir()) - {tmp_path / "a" / pages.RECORD}
    (second,) = report([SMALL, "3 / 1"], out=tmp_path / "b", format="html", lang="fr").files
    assert first.read_bytes() == second.read_bytes()
    page = read(first)
    assert page.tags.count("img") == 7
    assert all(address.startswith(("#", "data:image/")) for address in page.addresses)
    assert "Pourquoi cette partie ne finit jamais" in page.text


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_names_and_notes_stay_text(tmp_path, form):
    def pages_of(text, folder):
        row = check(SMALL).to_json() | dict.fromkeys(("name", "credit", "note"), text)
        (tmp_path / "deals.jsonl").write_text(json.dumps(row), "utf-8")
        files = report(file=tmp_path / "deals.jsonl", out=tmp_path / folder, format=form).files
        assert {path.parent for path in files} == {tmp_path / folder}
        return [read(path) for path in files if path.suffix in (".md", ".html")]

    marked, plain = pages_of(MARKUP + "\n\n# \ud800", "marked"), pages_of("plain", "plain")
    assert [page.tags for page in marked] == [page.tags for page in plain]
    assert sum(page.text.count(MARKUP) for page in marked) == (5 if form == "markdown" else 4)


def test_deals_of_the_same_name_get_a_page_each(tmp_path):
    row = json.dumps(check("2 / 1").to_json() | {"name": "Index"})
    (tmp_path / "deals.jsonl").write_text(f"{row}\n{row}\n", "utf-8")
    files = report(file=tmp_path / "deals.jsonl", out=tmp_path).files
    assert [path.name for path in files if path.suffix == ".md"] == ["index.md", "index-2.md", "index-3.md"]


def test_a_stored_claim_is_judged_again(tmp_path):
    with open_run_file(tmp_path / "run.db") as saved:
        saved.save({}, {}, {"best": replace(check(SMALL), cycle=None, turns=99)})
    written = report(file=tmp_path / "run.db", out=tmp_path)
    assert written.results == (check(SMALL),)
    assert "never ends" in (tmp_path / "best.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("work", "finds"),
    [
        (lambda: endless(deck="4x2", count=2, seed=1), lambda answer: answer.found),
        (lambda: census(deck="3x2", all_deals=True), lambda answer: (answer.longest,)),
        (lambda: search(deck="2x2", deals=100, seed=1), lambda answer: answer.leaders + answer.cycles),
    ],
    ids=["endless", "census", "search"],
)
def test_each_find_in_a_commands_json_gets_one_page(tmp_path, work, finds):
    answer = work()
    # As long a line as a search with many cycles prints.
    (tmp_path / "answer.json").write_text(json.dumps(answer.to_json()) + " " * 100_000, "utf-8")
    written = report(file=tmp_path / "answer.json", out=tmp_path)
    assert [result.deal for result in written.results] == [result.deal for result in finds(answer)] != []
    assert (written.errors, written.left_out) == ((), 0)


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_a_run_with_too_many_finds_gives_its_leaders_and_first_cycles(tmp_path, monkeypatch, caplog, form):
    monkeypatch.setattr(pages, "MAX_PAGES", 2)
    cycles = {f"endless deal {number}": check(f"{number} 1 / 1 {number}") for number in (100, 20, 3)}
    with open_run_file(tmp_path / "run.db") as saved:
        saved.save({}, {}, cycles | {"leader 01": check("2 / 1")})
    with caplog.at_level("INFO", "bataille"):
        written = report(file=tmp_path / "run.db", out=tmp_path, format=form)
    assert [result.deal for result in written.results] == ["2 / 1", "3 1 / 1 3"]
    assert written.left_out == 2
    assert "leaves out 2 more finds" in caplog.text
    assert "leaves out 2 more finds" in read(written.files[0]).text


def test_the_command_on_a_page_gives_the_pages_result(run, tmp_path):
    written = report(
        "5 3 9 / 2 4 1 / 7 7", out=tmp_path, pickup="random", seed=8, down=1, minutes=0.1, pace=2
    )
    (command,) = re.findall("^bataille (check .*)", written.files[1].read_text("utf-8"), re.MULTILINE)
    assert json.loads(run(*shlex.split(command), "--json").stdout) == written.results[0].to_json()


def test_a_bad_line_is_reported_and_the_others_get_their_page(run, tmp_path):
    (tmp_path / "deals.txt").write_text(f"{SMALL}\nK X / 2\n", "utf-8")
    done = run("report", "--file", "deals.txt", "--out", "pages")
    assert (done.returncode, done.stderr[:14]) == (2, "Error: line 2:")
    assert (tmp_path / "pages" / "deal-1.md").exists()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"deals": [SMALL] * (MAX_PAGES + 1)}, "up to 200 deals"),
        ({"deals": []}, "no deal"),
        ({"format": "pdf"}, "markdown or html"),
        ({"lang": "de"}, "en or fr"),
        ({"file": "missing.txt"}, "cannot read"),
        ({"out": __file__}, "cannot make the folder"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(tmp_path, asked, cause):
    with pytest.raises(BatailleError, match=cause):
        report(**{"out": tmp_path / "pages"} | asked)
    assert not (tmp_path / "pages").exists()


@pytest.mark.parametrize("name", ["index.md", "deal-1.md"])
def test_a_report_never_overwrites_its_own_input(tmp_path, name):
    (tmp_path / name).write_text("2 / 1")
    with pytest.raises(BatailleError, match=f"{name}: this command also reads it"):
        report(file=tmp_path / name, out=tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "2 / 1")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_full_disk_costs_neither_the_earlier_report_nor_the_results(tmp_path, monkeypatch):
    report("3 / 1", out=tmp_path)
    earlier, write = contents(tmp_path), Path.write_bytes

    def with_no_room_for_plots(path, content):
        if content.startswith(b"\x89PNG"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    monkeypatch.setattr(Path, "write_bytes", with_no_room_for_plots)
    with pytest.raises(BatailleError, match=r"deal-1\.hands\.png: No space left") as raised:
        report("1 / 2", out=tmp_path)
    assert (raised.value.answer.results, raised.value.answer.files) == ((check("1 / 2"),), ())
    assert contents(tmp_path) == earlier


@pytest.mark.parametrize(
    "name", ["index.md", "index.html", "deal-1.md", "deal-1.deal.svg", "deal-1.hands.png"]
)
def test_a_report_replaces_no_file_of_the_users_own(tmp_path, name):
    own = "# Notes\n\nRun bataille report.\n\n[Back to the index](index.md)\n"
    (tmp_path / name).write_text(own)
    with pytest.raises(BatailleError, match=f"{name} would be lost"):
        report("2 / 1", out=tmp_path, format="html" if name.endswith("html") else "markdown")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, own)]


def test_a_picture_of_the_size_of_our_plots_is_not_ours(tmp_path):
    Image.new("P", (1080, 576)).save(tmp_path / "deal-1.hands.png")
    with pytest.raises(BatailleError, match=r"deal-1\.hands\.png would be lost"):
        report("2 / 1", out=tmp_path)


def test_a_paragraph_added_to_a_page_outlives_every_later_report(run, tmp_path):
    page = report("2 / 1", out=tmp_path).files[1]
    page.write_text(page.read_text("utf-8").replace("\n\n", "\n\nHomework for Monday.\n\n", 1), "utf-8")
    first = contents(tmp_path)
    report("@smallest-endless", out=tmp_path)
    both = contents(tmp_path)
    assert {name for name in first if both[name] != first[name]} == {"index.md", pages.RECORD}
    done = run("report", "2 / 1", "--out", ".")
    assert (done.returncode, "your changes to deal-1.md would be lost" in done.stderr) == (2, True)
    assert contents(tmp_path) == both


def test_a_report_replaces_its_own_files_in_any_language(tmp_path):
    for deal, lang in (SMALL, "fr"), ("2 / 1", "en"), (SMALL, "en"):
        index, *_ = report(deal, out=tmp_path, lang=lang).files
    assert index.read_text("utf-8").startswith("# Endless deals")


def test_the_json_of_a_run_may_come_through_a_pipe(run):
    found = endless(deck="4x2", count=1, seed=1)
    done = run("report", "--file", "-", "--out", "pages", "--json", input=json.dumps(found.to_json()))
    assert [result["deal"] for result in json.loads(done.stdout)["results"]] == [found.found[0].deal]
    assert (
        run("report", "--file", "-", "--out", "pages", input="").stderr
        == "Error: standard input holds no deal\n"
    )


def test_deals_come_in_any_form(run, tmp_path):
    (tmp_path / "deals.txt").write_text("Léa: 3\nTom: 2\n", "cp1252")
    asked = "K vs 4", "[9] [5]", "--file", "deals.txt", "--encoding", "cp1252"
    results = json.loads(run("report", *asked, "--out", ".", "--json").stdout)["results"]
    assert [result["deal"] for result in results] == ["K / 4", "9 / 5", "3 / 2"]
    assert "Léa wins after 1 turn" in (tmp_path / "deal-3.md").read_text("utf-8")
    assert report(np.array([[3], [2]]), out=tmp_path).results == (check("3 / 2"),)


def test_a_column_is_the_files_and_not_that_of_the_deals_typed_beside_it(run, tmp_path):
    (tmp_path / "deals.csv").write_text("note,start\nfirst,3 / 2\n", "utf-8")
    done = run(
        "report", "K vs 4", "9 vs 5", "--file", "deals.csv", "--column", "start", "--out", ".", "--json"
    )
    assert [result["deal"] for result in json.loads(done.stdout)["results"]] == ["K / 4", "9 / 5", "3 / 2"]
