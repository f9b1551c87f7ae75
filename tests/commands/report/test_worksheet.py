import csv
import json
import re
import subprocess

import pytest

from bataille import BatailleError, check, report
from tests.browser import PHONE, Browser

OUTCOMES = ["K 4 / 9 J", "K J / 9 4", "9 4 / K J"]
"""Endless, won by seat 1, and won by seat 2."""


def texts(written):
    return {path.name: path.read_text("utf-8") for path in written.files}


def without_cards(text):
    return re.sub(r"(?s)<code>.*?</code>|`.*?`|base64,[^\"]+", "", text)


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("options", [{}, {"lang": "fr"}, {"turns": 3}, {"minutes": 0.1, "lang": "fr"}])
def test_only_the_cards_tell_one_deals_worksheet_from_anothers(format, options, tmp_path):
    sheets, keys = [], set()
    for number, deal in enumerate(OUTCOMES):
        about = {field: f"secret {field} {number}" for field in ("name", "credit", "note")}
        (file := tmp_path / f"secret{number}.jsonl").write_text(json.dumps({"deal": deal} | about))
        written = report(file=file, out=tmp_path / str(number), format=format, worksheet=True, **options)
        files = texts(written)
        keys.add(key := files.pop(written.key.name))
        assert all(text in key for text in about.values())
        assert not re.search(r"secret|key\.|<script", "".join(files.values()))
        sheets.append({name: name.endswith(".svg") or without_cards(text) for name, text in files.items()})
    assert sheets[0] == sheets[1] == sheets[2]
    assert len(keys) == 3


def test_the_rules_do_not_tell_that_nobody_will_ever_slap(tmp_path):
    deals = [check("@corse-no-slap-endless", max_turns=turns) for turns in (1, 10**6)]
    assert [deal.verdict for deal in deals] == ["undecided", "endless"]
    files = texts(report(deals, out=tmp_path, worksheet=True))
    rules = [files[f"deal-{number}.md"].partition("## ")[2] for number in (1, 2)]
    assert rules[0] == rules[1] and "Nobody races to slap" in rules[1]


def test_a_catalogue_name_and_a_seed_are_in_the_key_alone(tmp_path):
    files = texts(report(["@smallest-endless", check(seed=41)], out=tmp_path, worksheet=True))
    key = files.pop("key.md")
    assert list(files) == ["index.md", "deal-1.md", "deal-1.deal.svg", "deal-2.md", "deal-2.deal.svg"]
    assert not re.search("endless|never|seed|bataille check", "".join(files.values()))
    assert "smallest-endless" in key and "seed 41" in key and key.count("This game never ends.") == 2


@pytest.mark.parametrize(
    ("limit", "stop"),
    [
        ({"turns": 3}, "Stop after turn 3, unless"),
        ({"minutes": 0.2, "pace": 2}, "the cards laid to 6, unless"),
        (
            {"turns": 3, "minutes": 1},
            "after turn 3, or sooner if the game is over or a turn brings the cards laid to 60",
        ),
    ],
)
def test_a_limit_is_stated_and_the_count_asked_for(limit, stop, tmp_path):
    written = report(OUTCOMES[0], out=tmp_path, worksheet=True, names="Léa,<b>", **limit)
    files = texts(written)
    assert stop in files["deal-1.md"] and r"Cards at the count, \<b\>:" in files["deal-1.md"]
    assert "Léa wins on the count after turn 3: 3–1." in files["key.md"]
    assert str(written).endswith(f"The answers are in {tmp_path / 'key.md'}")


def test_an_edited_key_is_not_replaced(tmp_path):
    key = report(OUTCOMES[0], out=tmp_path, worksheet=True).key
    report(OUTCOMES[1], out=tmp_path, worksheet=True)
    key.write_text("My marks")
    with pytest.raises(BatailleError, match=r"key\.md"):
        report(OUTCOMES[2], out=tmp_path, worksheet=True)
    assert key.read_text() == "My marks" and OUTCOMES[1] in (tmp_path / "deal-1.md").read_text("utf-8")


def test_a_game_of_chance_makes_no_worksheet(tmp_path):
    with pytest.raises(BatailleError, match="--pickup random brings in chance"):
        report(seed=1, pickup="random", out=tmp_path / "sheets", worksheet=True)
    assert not any(tmp_path.iterdir())


def test_a_class_is_marked_from_the_table_that_was_ordered(run, tmp_path):
    ordered = run(
        "deals", "--deck", "4x3", "--turns", 5, "--where", "stopped", "--count", 8, "--seed", 1, "--csv"
    )
    assert run("check", "--file", "-", input=ordered.stdout).stderr == ""
    rows = list(csv.DictReader(ordered.stdout.removeprefix("\ufeff").splitlines()))
    for row in rows:
        row.update(verdict="", winner=row["count_winner"] or "nul", turns="", cards="")
    for row in rows[1], rows[6]:
        row["winner"] = "2" if row["winner"] == "1" else "1"
    with (tmp_path / "class.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows([rows[0], *(row.values() for row in rows)])
    marked = run("check", "--file", "class.csv", "--lang", "fr")
    assert re.findall(r"La ligne (\d+) diffère", marked.stderr) == ["3", "8"]


def test_a_deal_for_two_prints_on_one_sheet_and_fits_a_telephone(program, tmp_path):
    deals = [OUTCOMES[0], check(seed=1), check(seed=1, rules="corse")]
    written = report(deals, out=tmp_path, format="html", worksheet=True, lang="fr", turns=50)
    browser = Browser(program("chromium"), tmp_path / "profile")
    try:
        for path, sheets in zip(written.files, (3, 1), strict=True):
            browser.open(path, PHONE)
            assert browser.run("document.documentElement.scrollWidth") <= 360
            assert browser.run("[...document.images].every((image) => image.naturalWidth > 0)")
            letter = browser.printed((8.5, 11))
            about = subprocess.run([program("pdfinfo"), "-"], input=letter, capture_output=True).stdout
            assert re.search(rb"Pages: +%d\n" % sheets, about)
        assert browser.complaints == []
    finally:
        browser.close()
