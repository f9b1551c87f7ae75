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

from bataille import BatailleError, Limits, check, play, report
from bataille.cards.chance import Chance
from bataille.cases.case import Case
from bataille.cases.request import Request
from bataille.commands.report import page as page_module
from bataille.commands.report import site
from bataille.commands.report.page import page_for
from bataille.commands.report.subjects import Subject, subject_of
from bataille.formats.options import typed_value
from bataille.games.choices import Ties
from bataille.telling.pages.why import Explainer, LockExplainer
from bataille.words.language import language
from tests.browser import PHONE
from tests.strategies import corse_rules, deals, war_rules

MESH = check(down=0, seed=2, period=False)
KINDS = {
    "mesh": MESH,
    "lock": "@bataille-endless",
    "lock_with_wars": "@endless-natural-52",
    "ring": "@corse-next-endless",
    "pieces": "@casella-2024",
    "no_pattern": "@corse-no-slap-endless",
}
CLIPPED = """[...document.querySelectorAll("td, th, img")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth
    || each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.outerHTML.slice(0, 80))"""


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
    assert page.why.kind == kind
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
    assert ("or better" in page_of(result).why.paragraphs[1]) == (pickup != "loser-pile")


@pytest.mark.parametrize(
    ("deal", "claims"),
    [
        ("@bataille-endless", ["only on turn 2 of each lap", "a 6, never meets anything better than a 4"]),
        ("@endless-natural-52", ["A K K K K Q for Player 1, A A A for Player 2", "each lap has 1 war"]),
        ("@spivey-2010", ["52 51 50 for Player 1", "only on turn 7", "All the other cards are weaker"]),
    ],
)
def test_a_lock_is_told_as_its_cause_then_its_lap_then_its_period(deal, claims):
    page = page_of(deal)
    cause, lap, *_, period = page.why.paragraphs
    turns, each = page.result.cycle.period.turns, page.result.reason.lap.turns
    assert "each player owns cards that never meet a better or equal one, so neither can run out" in cause
    assert "lap" not in cause and f"every {each} turns: call that a lap" in lap
    assert f"{turns // each:,} laps to be back in the same order: {turns:,} turns" in period
    assert all(claim in " ".join(page.why.paragraphs) for claim in claims)
    assert "meet only those further down, never each other" in page.why.pictures[-1].caption


def test_where_no_card_is_unbeaten_the_page_says_what_holds_instead():
    assert "cards that are never lost" in page_of("@delahaye-mathieu-natural-32-endless").why.paragraphs[0]
    upset = page_of(check(deck="4x3", pickup="winner-first", seed=499, down=0, upset="1:3"))
    assert "winning back as many cards as they lose" in upset.why.paragraphs[0]
    assert "Player 1 has no card that is safe" in upset.why.paragraphs[0]
    hand = "2 3 4 5 6 7 8 9 10 J Q K A"
    assert "every turn is a tie" in page_of(f"{hand} / {hand}", ties="back").why.paragraphs[0]


def test_the_laps_that_are_drawn_show_the_cards_of_the_games_own_turns():
    drawn = ["".join(card.itertext()) for card in elements(page_of("@spivey-2010").why.pictures[0], "g")]
    assert drawn == [move.cards[0] for turn in play("@spivey-2010", turns=16).turns() for move in turn.moves]


def test_a_page_advises_only_options_that_report_takes():
    assert "--no-period" not in page_of(check(seed=3, down=0, max_turns=1000)).verdict


@pytest.mark.parametrize(
    ("deal", "lang", "credit"),
    [
        ("@sorted-52-5596", "en", "This project, extending a game by Clément Courbet, 2025"),
        ("@mann-wu-2007", "fr", "Mann et Wu, 2007"),
        ("@spivey-2010", "fr", "Spivey, 2010 (valeurs inversées"),
    ],
)
def test_a_credit_is_whole_and_in_the_readers_language(deal, lang, credit):
    assert page_of(deal, lang).credit.startswith(credit)


def test_a_layout_marks_each_top_card_and_says_which_cards_to_use():
    usual, distinct = page_of("K 4 / 9 2").deal, page_of("@courbet-distinct-16").deal
    assert [text.text for text in elements(usual, "text")].count("top card") == 2
    assert "any suits" in usual.caption
    assert "slips of paper" in distinct.caption and "suits" not in distinct.caption


def test_the_signs_give_the_games_own_figures():
    assert page_of("@bataille-endless").why.signs == [
        "The game looks like any other until turn 61: about 3 minutes, at a card a second.",
        "The winners of the turns always follow in the same order: Player 2, Player 1, and so on.",
        "Player 1 holds from 26 to 27 cards. Player 2 holds from 25 to 26 cards.",
        "The very same position then comes back every 52 turns: about 2 minutes, at a card a second.",
    ]
    kept = re.findall(r"holds (\d+) cards better than an 8", " ".join(page_of(MESH).why.signs))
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
    assert f"you hold only a J and a plain card, and {names[0]} holds 3 pieces" in page.why.paragraphs[0]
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
    usual = page_of(None, "fr", rules=rule.get("rules"))
    assert (page.summary["rules"] == usual.summary["rules"]) == (list(rule) == ["rules"])
    assert not re.search("order|upset|pickup|short|demands|slapper", page.summary["rules"])


@settings(max_examples=30)
@given(
    deals(war_rules(chance=False, ties=tuple(Ties)) | corse_rules(chance=False), most=9),
    st.sampled_from(["en", "fr"]),
)
def test_any_endless_game_gets_a_reason_and_well_formed_pictures(dealt, lang):
    rules, deal = dealt
    # Small deals are seldom endless, so their shuffles are tried until one is.
    hands = (tuple(tuple(Chance(seed).shuffled(hand)) for hand in deal.hands) for seed in range(20))
    cases = (Case(deal._replace(hands=each), rules, Limits(max_turns=200)) for each in hands)
    if case := next((case for case in cases if case.ruling().cycle), None):
        with suppress(BatailleError):  # The reader refuses a deal without a court card.
            page = page_for(Subject(case), language(lang))
            assert all(elements(picture, "g") for picture in page.why.pictures)
            assert page.why.paragraphs and list(page.statistics.facts())


def test_a_page_with_a_period_of_millions_plays_one_lap():
    page = page_of(None, rules="natural", players=3)
    assert (page.summary["period"], page.too_long_for_graph) == ("37,902,960", True)
    cause = page.why.paragraphs[0]
    assert "each player still in the game" in cause and "Player 3 is already out of cards" in cause


@pytest.mark.parametrize("kind", ["lock", "lock_with_wars", "ring", "pieces", "no_pattern"])
def test_a_page_fits_a_telephone_and_prints_on_two_sheets_at_most(kind, browser, program, tmp_path):
    (path,) = report([KINDS[kind]], out=tmp_path, format="html", lang="fr").files
    browser.open(path, PHONE)
    assert browser.run("document.documentElement.scrollWidth") <= 360
    assert browser.run("[...document.images].every((image) => image.naturalWidth > 0)")
    letter = browser.printed((8.5, 11))
    browser.run('document.querySelectorAll("details").forEach((each) => (each.open = true))')
    assert browser.run(CLIPPED) == []
    about = subprocess.run([program("pdfinfo"), "-"], input=letter, capture_output=True).stdout
    assert re.search(rb"Pages: +[12]\n", about)


def test_statistics_print_only_once_they_are_unfolded(browser, program, tmp_path):
    browser.open(report("@bataille-endless", out=tmp_path, format="html").files[0])

    def printed():
        return subprocess.run([program("pdftotext"), "-", "-"], input=browser.printed(), capture_output=True)

    assert b"Statistics" not in printed().stdout
    browser.click("details:last-of-type summary")
    text = printed().stdout
    assert b"Who takes each turn" in text and b"Wins the count" in text
    assert b"how to check it" not in text


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_handout_names_no_entry_preset_or_model(browser, tmp_path, lang):
    names = ["@endless-loser-first-32", "@corse-layer-endless", "@endless-sorted-20"]
    browser.open(report(names, out=tmp_path, format="html", lang=lang).files[0])
    browser.run('document.querySelectorAll(".screen").forEach((each) => each.remove())')
    text = browser.run("document.title + document.body.innerText")
    assert not re.search(
        "-endless|endless-|natural|layer'|« layer|preset|préréglage|variante|[Mm]od[eè]l", text
    )
    rules = browser.run('[...document.querySelectorAll("nav td:nth-child(3)")].map((td) => td.innerText)')
    assert {"en": "the taker's card last", "fr": "la carte du gagnant en dernier"}[lang] in rules[0]
    assert {"en": "who laid the last card", "fr": "celui qui vient de poser"}[lang] in rules[1]


def test_a_page_advises_no_limit_where_one_is_set():
    def advice(**limits):
        page = page_for(subject_of("@bataille-endless", Request(None, {}, limits)), language("en"))
        return " ".join(way.text for way in page.ways_out)

    assert "time limit" in advice()
    assert "time limit" not in advice(minutes=10) + advice(turns=5)


def test_a_cycle_of_bataille_corse_is_explained_by_its_slaps_or_by_their_absence():
    doubles = page_of("@corse-layer-endless").why.paragraphs[0]
    assert "every turn lasts 2 cards and ends on the same pattern: double" in doubles
    assert "goes to the player who laid the last card" in doubles
    assert "same pattern" not in " ".join(page_of("@corse-next-endless").why.paragraphs)
    page = page_of("@corse-no-slap-endless")
    assert "Nobody races" not in page.rules + page.summary["rules"]
    cause, courts, _ = page.why.paragraphs
    assert "(double and run of four) ever shows" in cause and "no difference who is quickest" in cause
    assert f"every {check('@long-six-tricks').cycle.period.turns} turns" in courts and "396 times" in courts


def test_a_lone_safe_card_does_not_read_as_a_count():
    case = Request().case("K 4 / 9 J")
    ruled = check("K 4 / 9 J")
    lock = LockExplainer(case, language("en"), ruled.cycle, Explainer(case, ruled, language("en")).lap)
    assert "a K for Player 1, a J for Player 2" in " ".join(lock.safe_cards())


def test_french_says_nothing_in_ones():
    page = page_of("4 / 4", "fr", ties="back")
    told = " ".join([page.verdict, *page.why.paragraphs, *page.why.signs, next(page.statistics.facts()).text])
    assert "à chaque tour" in told
    assert not re.search("les 1 |1 motif|1 fois|1 position", told)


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


def test_the_index_fits_a_telephone_and_leads_to_deals_named_after_cards(browser, tmp_path):
    rows = [
        json.dumps(check("2 1 / 1 2", down=0).to_json() | {"name": name}) for name in ("Jack", "Card King")
    ]
    (tmp_path / "deals.jsonl").write_text("\n".join(rows), "utf-8")
    browser.open(
        report(file=tmp_path / "deals.jsonl", out=tmp_path, format="html", lang="fr").files[0], PHONE
    )
    links = '[...document.querySelectorAll("nav a")]'
    assert browser.run(f"{links}.map((link) => document.querySelector(link.hash).tagName)") == ["ARTICLE"] * 2
    assert browser.run(CLIPPED) == []


def test_in_a_report_space_plays_the_game_just_unfolded_and_a_reload_keeps_its_step(browser, tmp_path):
    browser.open(report("@bataille-endless", out=tmp_path, format="html").files[0])
    browser.click(".game summary")
    browser.wait_for('document.querySelector(".ready")')
    browser.press(" ")
    assert browser.run('document.querySelector("[data-do=play]").textContent') == "Pause"
    browser.press("y")
    browser.reload()
    browser.wait_for('document.querySelector(".ready")')
    assert browser.run('document.querySelector("input").value') == "61"
