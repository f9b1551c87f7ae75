"""The page of `play --out`, in real Chromium."""

import re
import subprocess
from collections import Counter

import pytest

from bataille import BatailleError, play
from bataille.notation.reading import read_deal
from bataille.reports.pages import stepper

PHONE = 360, 740
LOOK = """
var look = () => {
  const cards = (within) => [...within.querySelectorAll(".card")].map((card) => card.dataset.card);
  return {
    turn: document.querySelector("input").valueAsNumber,
    hands: [...document.querySelectorAll(".seat")].map(cards),
    table: cards(document.querySelector(".table")),
    hidden: document.querySelectorAll('.table use[href="#back"]').length,
    said: document.querySelector(".commentary").textContent.trim(),
  };
};
var walk = (action) => {
  const button = document.querySelector(`[data-do=${action}]`), seen = [look()];
  while (button.ariaDisabled === "false") { button.click(); seen.push(look()); }
  return seen;
};
"""


@pytest.fixture
def show(browser, tmp_path):
    def show(game, size=PHONE, **options):
        game.page(tmp_path / "game.html", **options)
        browser.open(tmp_path / "game.html", size)
        browser.wait_for('document.querySelector(".ready")')
        browser.run(LOOK)

    return show


def ranks(cards):
    return [card.rstrip("♠♥♦♣") for card in cards]


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 41, "turns": 12},
        {"seed": 2, "deck": "3x4", "jokers": 1, "down": 1, "pickup": "reshuffle", "turns": 25},
        {"seed": 4, "players": 10, "turns": 6},
        {"deal": "9 3 / 9 2 4", "short": "draw"},
        {"rules": "corse", "seed": 3, "slapper": "reflex", "wrong": 0.1, "players": 3, "turns": 6},
        {"deal": "@casella-2024", "turns": 4},
    ],
    ids=str,
)
def test_stepping_through_shows_every_card_and_the_referees_positions(show, browser, options):
    show(game := play(**options))
    dealt, *seen = browser.run('walk("next")')
    assert browser.run('walk("back")') == [*reversed(seen), dealt]
    deck, told = (
        Counter(card for hand in dealt["hands"] for card in hand),
        " ".join(game.commentary(every_turn=True)),
    )

    def position(moment):
        hands = [" ".join(hand) or "." for hand in moment["hands"]]
        return read_deal(" / ".join(hands), game.result.rules).hands

    assert position(dealt) == read_deal(game.result.deal, game.result.rules).hands
    for record in game.turns():
        *during, after = [moment for moment in seen if moment["turn"] == record.turn]
        if record.state:
            assert position(after) == read_deal(record.state, game.result.rules).hands
        assert after["said"] in " ".join(told.split())
        moved = [card for move in record.moves if move.action != "shuffle" for card in move.cards]
        assert sorted(ranks(during[-1]["table"])) == sorted(ranks(moved))
        assert during[-1]["hidden"] == sum(move.action == "down" for move in record.moves)
        first_row = len(during[0]["table"]) if game.result.rules.family == "war" else 1
        assert len(during) == record.cards - first_row + 1
        for moment in during:
            assert sum(map(Counter, moment["hands"]), Counter(moment["table"])) == deck
    assert browser.run("document.documentElement.scrollWidth") <= PHONE[0]


def test_the_keys_and_the_slider_jump(show, browser):
    show(game := play(seed=41, turns=100))
    wars = [record.turn for record in game.turns() if record.wars]

    def after(key, shift=False):
        browser.press(key, shift)
        return browser.run("look().turn")

    assert [after("w") for _ in range(len(wars) + 1)] == [*wars, wars[-1]]
    assert [after(key) for key in ("y", "c", "Home", "ArrowRight", "End")] == [61, 100, 0, 1, 100]
    assert [after("ArrowLeft", shift=True), after("ArrowRight", shift=True)] == [99, 100]
    browser.run('var s = document.querySelector("input"); s.value = 30; s.dispatchEvent(new Event("input"))')
    assert tuple(map(len, browser.run("look().hands"))) == list(game.turns())[29].hands


def test_it_plays_and_pauses_and_stops_at_the_end(show, browser):
    show(play("K 4 / 9 2"))
    label = 'document.querySelector("[data-do=play]").textContent'
    browser.run('document.querySelector("select").selectedIndex = 2')
    assert browser.run(f'document.querySelector("[data-do=play]").click(); {label}') == "Pause"
    browser.wait_for(f'{label} === "Play"')
    assert browser.run("look().hands[1]") == []
    browser.run('document.querySelector("select").selectedIndex = 0')
    for shown in ("Pause", "Play"):
        browser.press(" ")
        assert browser.run(label) == shown


def test_names_stay_text_and_french_cards_have_french_indices(show, browser):
    names = ["</script><b>", "<img src=x onerror=alert(1)>&amp;"]
    show(play("K♠ Q♦ / J♥ 2♣", names=names), lang="fr")
    browser.press("End")
    assert browser.run('[...document.querySelectorAll(".name")].map((name) => name.textContent)') == names
    assert f"{names[0]} ramasse" in browser.run("look().said")
    assert f"{names[0]} gagne en 2 tours" in browser.run("document.body.innerText")
    assert browser.run('document.querySelectorAll("b:not(.name), img").length') == 0
    assert browser.run('document.querySelector(".fan").textContent') == "RVD2"


def test_a_demand_and_a_slap_are_marked_on_the_pile(show, browser):
    show(play("K 4 9 5 / 7 4 J 8", "corse", turns=1))
    browser.press("End")
    captions = browser.run('[...document.querySelectorAll(".table small")].map((each) => each.textContent)')
    assert captions == ["demands 3", "pays", "pays", "demands 1", "pays", "Slap!"]


def test_a_game_prints_on_one_sheet(show, browser, program):
    show(play(seed=41))
    about = subprocess.run([program("pdfinfo"), "-"], input=browser.printed(), capture_output=True).stdout
    assert re.search(rb"Pages: +1\n", about)


def test_ten_thousand_turns_fit_and_a_longer_game_says_where_it_is_cut(tmp_path, monkeypatch):
    game, path = play("@longest-bataille", turns=10_000), tmp_path / "game.html"
    game.page(path)
    assert path.stat().st_size < 5_000_000
    assert 'max="10000"' in path.read_text("utf-8")
    assert "This page shows the first" not in path.read_text("utf-8")
    monkeypatch.setattr(stepper, "MOST_PACKED", 1_000)
    game.page(path)
    assert re.search(r"shows the first [\d,]+ of the game’s 10,000 turns", path.read_text("utf-8"))
    assert 'data-do="count"' not in path.read_text("utf-8")


def test_a_page_must_be_named_html(tmp_path):
    with pytest.raises(BatailleError, match=r"ends in \.html"):
        play("2 / 1").page(tmp_path / "game.png")
