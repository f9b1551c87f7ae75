"""What a page about a deal claims, and how it looks in real Chromium."""

import json
import re
import shlex
import subprocess
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bataille import BatailleError, Limits, check, report
from bataille.cards.chance import Chance
from bataille.deals.case import Case
from bataille.deals.request import Request
from bataille.formats.written_rules import typed_value
from bataille.reports.pages import page as page_module
from bataille.reports.pages import site
from bataille.reports.pages.page import page_for
from bataille.reports.pages.subjects import Subject, subject_of
from bataille.words.language import language
from tests.strategies import any_rules, deals

MESH = check(down=0, seed=2, period=False)
KINDS = {
    "mesh": MESH,
    "lock": "@bataille-endless",
    "lock_with_wars": "@endless-natural-52",
    "ring": "@corse-next-endless",
    "pieces": "@casella-2024",
}


@pytest.fixture(autouse=True)
def no_plots(monkeypatch):
    """They take most of a page's time, and have tests of their own."""
    monkeypatch.setattr(page_module, "_plots", lambda *_: [])


def page_of(deal, lang="en", **options):
    return page_for(subject_of(deal, Request(options.pop("rules", None), options, seed=1)), language(lang))


def elements(picture, tag):
    return ElementTree.fromstring(picture.content).findall(f"{{*}}{tag}")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_reason_is_recognised_and_each_way_out_is_what_check_says(kind):
    page = page_of(KINDS[kind])
    assert (page.why.kind, len(page.why.sentences)) == (kind, 3)
    *tried, _ = page.ways_out
    assert tried
    for way in (way for way in tried if way.flags):
        words = shlex.split(way.flags)
        options = {
            flag[2:]: typed_value(flag[2:], text) for flag, text in zip(words[::2], words[1::2], strict=True)
        }
        ended = check(page.result, **options | {"seed": int(options.get("seed", 0))})
        assert ended.verdict == "ends"
        assert f"after {ended.turns:,} turn" in way.text


@pytest.mark.parametrize(
    ("pickup", "hands"),
    [("table", None), ("loser-first", "26,25"), ("natural", "26,25"), ("loser-pile", "26,25")],
)
def test_the_dark_squares_of_a_mesh_hold_the_strong_cards(pickup, hands, monkeypatch):
    monkeypatch.setattr(page_module, "ways_out", lambda *_: [])
    results = (check(down=0, pickup=pickup, hands=hands, seed=seed, period=False) for seed in range(2, 30))
    result = next(result for result in results if result.proof)
    (picture,) = page_of(result).why.pictures
    squares = [square.get("fill") != "#fff" for square in elements(picture, "rect")[1:]]
    indices = ["".join(card.itertext()) for card in elements(picture, "g")]
    ranks = [{"J": 11, "Q": 12, "K": 13, "A": 14}.get(index) or int(index) for index in indices]
    assert len(ranks) == len(result.deal.split()) - 1
    for is_dark, rank in zip(squares, ranks, strict=True):
        assert is_dark or rank <= result.proof.rank
        assert not is_dark or rank >= result.proof.rank or pickup == "loser-pile"
    assert ("or better" in page_of(result).why.sentences[0]) == (pickup != "loser-pile")


def test_the_signs_give_the_games_own_figures():
    assert page_of("@bataille-endless").why.signs == [
        "The game looks like any other until turn 61: about 3 minutes, at a card a second.",
        "The turns are always taken in the same order: Player 2, Player 1, and so on.",
        "Player 1 holds from 26 to 27 cards. Player 2 holds from 25 to 26 cards.",
        "The very same position then comes back every 52 turns: about 2 minutes, at a card a second.",
    ]
    kept = re.findall(r"holds (\d+) cards better than 8", " ".join(page_of(MESH).why.signs))
    assert sum(map(int, kept)) == 6 * 4


def test_the_statistics_count_who_is_ahead_as_check_does():
    result = check("@bataille-endless")
    start, period = result.cycle.lead_in.turns, result.reason.lap.turns
    winners = [check(result, turns=start + turn + 1).count.winner for turn in range(period)]
    statistics = page_of(result).statistics
    told = " ".join(fact.text for fact in statistics.facts())
    assert f"It would be a draw after {winners.count(None)} of the {period} turns" in told
    assert [(row[0], row[-1]) for row in statistics.table().rows] == [
        (str(start + turn + 1), f"Player {winner}" if winner else "a draw")
        for turn, winner in enumerate(winners)
    ]


def test_the_players_names_reach_the_sentences_and_the_pictures_as_text():
    names = ["</text><b>&", "You"]
    page = page_for(subject_of("@casella-2024", Request(names=names)), language("en"))
    assert f"you hold only a J and a plain card, and {names[0]} holds 3 pieces" in page.why.sentences[0]
    assert "You hold from 2 to 22 cards." in page.why.signs[1]
    for picture in (page.why.pictures[0], page.deal):
        assert any(text.text.startswith(names[0]) for text in elements(picture, "text"))


def test_the_deal_is_drawn_in_order_with_french_indices():
    cards = elements(page_of("K 10 Joker / Q J 2", "fr").deal, "g")
    assert ["".join(card.itertext()) for card in cards] == ["R", "10", "JOKER", "D", "V", "2"]


@pytest.mark.parametrize(
    "rule",
    [
        *({"jokers": 2}, {"order": "low"}, {"upset": "2:A"}, {"pickup": "reshuffle"}, {"rules": "slapjack"}),
        *({"pickup": "loser-pile+sorted", "short": "match"}, {"rules": "beggar", "demands": "7=1,J=2"}),
    ],
    ids=str,
)
def test_a_page_is_about_the_game_under_its_house_rule(rule):
    page = page_of(None, "fr", **rule)
    assert page.result == check(seed=1, **rule)
    assert all(name == "rules" or f"{name} {value}" in page.summary["rules"] for name, value in rule.items())


@settings(max_examples=30)
@given(deals(any_rules(chance=False), most=9), st.sampled_from(["en", "fr"]))
def test_any_endless_game_gets_a_reason_and_well_formed_pictures(dealt, lang):
    rules, deal = dealt
    # Small deals are seldom endless, so their shuffles are tried until one is.
    hands = (tuple(tuple(Chance(seed).shuffled(hand)) for hand in deal.hands) for seed in range(20))
    cases = (Case(deal._replace(hands=each), rules, Limits(max_turns=200)) for each in hands)
    if case := next((case for case in cases if case.ruling().cycle), None):
        with suppress(BatailleError):  # The reader refuses a deal without a court card.
            page = page_for(Subject(case), language(lang))
            assert all(elements(picture, "g") for picture in page.why.pictures)
            assert page.why.sentences and list(page.statistics.facts())


def test_a_page_with_a_period_of_millions_plays_one_lap():
    page = page_of(None, rules="natural", players=3)
    assert (page.summary["period"], page.has_graph) == ("37,902,960", False)


@pytest.mark.parametrize("kind", ["lock", "ring", "pieces"])
def test_a_page_fits_a_telephone_and_prints_on_two_sheets_at_most(kind, browser, program, tmp_path):
    (path,) = report([KINDS[kind]], out=tmp_path, format="html", lang="fr").files
    browser.open(path, (360, 740))
    assert browser.run("document.documentElement.scrollWidth") <= 360
    assert browser.run("[...document.images].every((image) => image.naturalWidth > 0)")
    letter = browser.printed((8.5, 11))
    about = subprocess.run([program("pdfinfo"), "-"], input=letter, capture_output=True).stdout
    assert re.search(rb"Pages: +[12]\n", about)


def test_a_report_steps_through_as_many_games_as_fit(browser, tmp_path, monkeypatch):
    name = "</script><b>"
    rows = [json.dumps(check(deal).to_json() | {"name": name}) for deal in ("2 1 / 1 2", "3 / 2", "4 / 5")]
    (tmp_path / "deals.jsonl").write_text("\n".join(rows), "utf-8")
    (path,) = report(file=tmp_path / "deals.jsonl", out=tmp_path, format="html").files
    monkeypatch.setattr(site, "MOST_HTML", path.stat().st_size + 3_000)
    report(file=tmp_path / "deals.jsonl", out=tmp_path, format="html")
    assert path.stat().st_size <= site.MOST_HTML
    browser.open(path)
    assert browser.run('[...document.querySelectorAll("article h2")].map((h) => h.textContent)') == [name] * 3
    assert browser.run('document.querySelectorAll(".stepper").length') in (1, 2)
    assert "no room left" in browser.run('document.querySelectorAll("article")[2].innerText')
    browser.run(
        'var fold = document.querySelectorAll(".game")[0]; fold.open = true; fold.firstElementChild.focus()'
    )
    browser.wait_for('fold.querySelector(".ready")')
    browser.press("End")
    assert "repeats for ever" in browser.run('fold.querySelector(".commentary").textContent')
