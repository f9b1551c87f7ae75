"""The page of `play --out`, in real Chromium."""

import re
import subprocess
from collections import Counter
from itertools import pairwise

import pytest

from bataille import BatailleError, play
from bataille.games.choices import Slap
from bataille.games.corse import shows
from bataille.notation.reading import read_deal
from bataille.telling.pages import stepper
from tests.browser import DESK, PHONE
from tests.variants import EVERYTHING

LOOK = """
var look = () => {
  const cards = (within) => [...within.querySelectorAll(".card")].map((card) => card.dataset.card);
  return {
    turn: document.querySelector("input").valueAsNumber,
    hands: [...document.querySelectorAll(".seat")].map(cards),
    table: cards(document.querySelector(".table")),
    hidden: document.querySelectorAll('.table use[href="#card_back"]').length,
    said: document.querySelector(".commentary").textContent.trim(),
    bold: document.querySelector(".commentary .new").textContent.trim(),
  };
};
var walk = (action, turns, watch = look) => {
  const button = document.querySelector(`[data-do=${action}]`), seen = [watch()];
  while (button.ariaDisabled === "false") {
    button.click();
    if (look().turn > turns) { document.querySelector("[data-do=back]").click(); break; }
    seen.push(watch());
  }
  return seen;
};
var all = (selector) => [...document.querySelectorAll(selector)];
var box = (selector) => document.querySelector(selector).getBoundingClientRect();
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
        {"deal": "9 3 2 4 / 9 2 3 4", "ties": "discard"},
        {"seed": 2, "deck": "3x3", "players": 3, "ties": "back", "pickup": "reshuffle", "turns": 12},
        {"rules": "corse", "seed": 3, "slapper": "reflex", "wrong": 0.1, "players": 3, "turns": 6},
        {"deal": "@casella-2024", "turns": 4},
    ],
    ids=str,
)
def test_stepping_through_shows_every_card_and_the_referees_positions(show, browser, options):
    show(game := play(**options, max_turns=100))
    turns = len(list(game.turns()))
    dealt, *seen = browser.run(f'walk("next", {turns})')
    assert browser.run(f'walk("back", {turns})') == [*reversed(seen), dealt]
    deck = Counter(card for hand in dealt["hands"] for card in hand)

    def position(moment):
        hands = [" ".join(hand) or "." for hand in moment["hands"]]
        return read_deal(" / ".join(hands), game.result.rules).hands

    assert position(dealt) == read_deal(game.result.deal, game.result.rules).hands
    for record in game.turns():
        *during, after = [moment for moment in seen if moment["turn"] == record.turn]
        if record.state:
            assert position(after) == read_deal(record.state, game.result.rules).hands
        assert "–".join(map(str, record.hands)) in after["said"] or not record.state
        moved = [card for move in record.moves if move.action != "shuffle" for card in move.cards]
        assert sorted(ranks(during[-1]["table"])) == sorted(ranks(moved))
        assert during[-1]["hidden"] == sum(move.action == "down" for move in record.moves)
        first_row = len(during[0]["table"]) if game.result.rules.family == "war" else 1
        assert len(during) == record.cards - first_row + 1
        for moment in during:
            assert sum(map(Counter, moment["hands"]), Counter(moment["table"])) == deck
        deck = sum(map(Counter, after["hands"]), Counter())
    assert browser.run("document.documentElement.scrollWidth") <= PHONE[0]


def test_the_keys_and_the_slider_jump(show, browser):
    show(game := play(seed=41, turns=100))
    wars = [record.turn for record in game.turns() if record.wars]

    def after(key, shift=False):
        browser.press(key, shift)
        return browser.run("look().turn")

    assert [after("w") for _ in range(len(wars) + 1)] == [*wars, wars[-1]]
    assert [after(key) for key in ("y", "c", "Home", "ArrowRight", "End")] == [61, 100, 0, 1, 113]
    assert [after("ArrowLeft", shift=True), after("ArrowRight", shift=True)] == [112, 113]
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
    show(play("K 4 9 5 / 7 4 J 8", "corse"))
    browser.press("s")
    captions = browser.run('[...document.querySelectorAll(".table small")].map((each) => each.textContent)')
    assert captions == ["demands 3", "pays", "pays", "demands 1", "pays", "Slap!"]


def test_burned_cards_lie_apart_and_a_slap_shows_its_pattern(show, browser):
    show(play(rules="corse", slapper="reflex", wrong=0.08, seed=3))
    browser.press("s")
    cards = "all('{}').map((card) => card.dataset.card[0]).join('')".format
    assert [browser.run(cards(each)) for each in (".laid .card", ".pattern", ".burned .card")] == [
        "Q5AA",
        "AA",
        "7",
    ]
    assert browser.run('all(".laid small").map((each) => each.textContent).slice(2)') == [
        "demands 4",
        "",
        "Slap!",
    ]
    assert "Double (two cards of the same rank in a row)! Player 1 slaps" in browser.run("look().bold")


def test_each_pattern_is_made_by_the_cards_that_are_marked():
    piles = {"double": "2 3 3", "sandwich": "2 3 4 3", "big-mac": "2 3 4 5 3", "top-bottom": "3 4 5 3"}
    piles |= {"run": "9 2 3 4 5", "marriage": "2 12 13", "tens": "2 4 6"}
    for pattern in Slap:
        pile = list(map(int, piles[pattern].split()))
        marked = {index % len(pile) for index in stepper._PATTERN_CARDS[pattern]}
        changed = ([*pile[:index], 50, *pile[index + 1 :]] for index in range(len(pile)))
        assert {index for index, other in enumerate(changed) if not shows(other, pattern)} == marked


def test_the_bold_line_names_the_winner_and_play_goes_on_past_the_count(show, browser):
    show(play(seed=41, turns=50))
    browser.press("c")
    assert browser.run("look().bold").startswith(
        "Player 2 wins on the count after turn 50: 24–28. If play goes on, it never ends."
    )
    browser.press("y")
    assert "it will come back" in browser.run("look().bold")
    show(play("K 4 / 9 2"))
    browser.press("End")
    assert browser.run("look().bold") == "Player 1 wins after 2 turns (4 cards laid)."


def test_meshed_turns_follow_the_start_of_a_mesh(show, browser):
    show(play("@mesh-endless"))
    browser.press("y")
    assert "comes back after 3,673,152 more turns" in browser.run("look().bold")
    browser.press("End")
    assert browser.run("look().turn") >= 256 + 52


@pytest.mark.parametrize(
    "options",
    [
        {"deal": "@commented-game"},
        {"deal": "@casella-2024"},
        {"rules": "corse", "seed": 3, "slapper": "reflex"},
    ],
    ids=str,
)
def test_a_screen_reader_hears_each_steps_own_news_once(show, browser, options):
    show(play(**options, max_turns=50))
    assert browser.run('all("[aria-live=polite], output:not([aria-live=off])").length') == 1
    heard = browser.run('walk("next", 20, () => all(".announcer")[0].textContent)')[1:]
    assert len(heard) > 50 and all(heard)
    assert not any(earlier in later for earlier, later in pairwise(heard))


@pytest.mark.parametrize("options", [{"seed": 41}, {"seed": 3, "rules": "corse"}], ids=str)
def test_the_commentary_tells_the_turn_so_far_or_marks_the_gap(show, browser, options):
    show(play(**options, max_turns=30))
    spans = '[look().turn, ...all(".commentary span").map((each) => each.textContent.trim())]'
    told, gaps = {}, 0
    for turn, context, own in browser.run(f'walk("next", 29, () => {spans})'):
        earlier = told.setdefault(turn, [])
        opening, gap, latest = context.partition(" […] ")
        if gap:
            assert opening == earlier[0]
            assert latest in [" ".join(earlier[step:]) for step in range(2, len(earlier))]
            gaps += 1
        else:
            assert context == " ".join(earlier)
        earlier.append(own)
    assert gaps


@pytest.mark.parametrize(
    ("options", "decider"),
    [
        ({"deal": "K 4 9 5 / 7 4 J 8", "rules": "corse"}, "slaps first"),
        ({"deal": "7 9 2 6 Q / 7 3 K 10 4"}, "Face up: Q against 4."),
    ],
    ids=["a slap", "a war that ends the game"],
)
def test_a_jump_to_the_end_of_a_turn_tells_what_decided_it(show, browser, options, decider):
    show(play(**options))
    browser.press("ArrowRight")
    browser.click("[data-do=nextTurn]")
    assert decider in browser.run("look().said")
    assert decider in browser.run('all(".announcer")[0].textContent')


def test_on_a_telephone_the_commentary_never_covers_the_buttons(show, browser):
    show(play(seed=41), lang="fr")
    browser.run('document.body.style.paddingBottom = "100vh"')
    browser.press("ArrowRight")
    covered = browser.run(
        """Array.from({length: 100}, (_, step) => {
          scrollTo(0, 10 * step);
          const {x, y, width, height} = box("[data-do=next]");
          return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".commentary");
        }).filter(Boolean).length"""
    )
    assert covered == 0


def test_on_a_telephone_a_burned_card_stays_beside_its_owner(show, browser):
    show(play(rules="corse", slapper="reflex", wrong=0.3, players=3, seed=3, max_turns=12), lang="fr")
    beside = """all(".burned .badge").map((badge) => {
      const [own, card] = [badge, badge.nextElementSibling ?? badge].map((e) => e.getBoundingClientRect());
      return {beside: card.top < own.bottom, top: own.top - box(".burned").top};
    })"""
    seen = [each for step in browser.run(f'walk("next", 11, () => {beside})') for each in step]
    assert max(each["top"] for each in seen) > 40, "no line wrapped"
    assert all(each["beside"] for each in seen)


@pytest.mark.parametrize(("lang", "mode"), [("en", "focus mode"), ("fr", "mode formulaire")])
def test_the_key_help_says_what_a_screen_reader_needs(show, browser, lang, mode):
    show(play("K 4 / 9 2"), DESK, lang=lang)
    assert mode in browser.run('all(".keys")[0].innerText')


@pytest.mark.parametrize("deal", ["@bataille-endless", "@corse-next-endless"])
def test_a_games_page_names_no_option_and_advises_only_a_limit_that_is_not_set(show, browser, deal):
    for turns in None, 20:
        show(play(deal, turns=turns))
        text = browser.run("document.body.innerText")
        assert ("agree on a time limit" in text) == (turns is None)
        assert not re.search("--|preset|model", text)


def test_rows_carry_names_and_a_card_face_down_is_not_named(show, browser):
    show(play("7 9 2 6 Q / 7 3 K 10 4", names="Ada,Bob"))
    for _ in range(3):
        browser.press("ArrowRight")
    assert browser.run('all(".laid .player").map((each) => each.textContent)') == ["Ada", "Bob"]
    assert browser.run('all(".down").map((card) => card.title)') == ["a card face down"] * 2
    assert browser.run("look().bold") == "Bob lays a card face down (1 of 3)."


def test_space_plays_after_a_click_and_a_reload_keeps_the_step(show, browser):
    show(play(seed=41))
    browser.click("[data-do=event]")
    browser.press(" ")
    assert browser.run('document.querySelector("[data-do=play]").textContent') == "Pause"
    browser.press("ArrowRight")
    step = browser.run("look()")
    browser.reload()
    browser.wait_for('document.querySelector(".ready")')
    browser.run(LOOK)
    assert browser.run("look()") == step


@pytest.mark.parametrize(
    ("options", "title"),
    [
        (
            {"deal": ["@casella-2024"]},
            "Endless Beggar-my-neighbour: 52 cards, a cycle of 62 turns – Casella, 2024",
        ),
        (
            {"deal": "@smallest-endless", "pickup": "sorted"},
            "“The smallest endless War”, replayed under other rules – This project",
        ),
        ({"seed": 41}, "The deal of seed 41"),
    ],
)
def test_the_title_names_the_game(show, browser, options, title):
    show(play(**options))
    assert browser.run("document.title") == title


@pytest.mark.parametrize(
    "options", [{"seed": 41}, {"seed": 1, "players": 8}, {"seed": 3, "rules": "corse"}], ids=str
)
def test_on_a_telephone_the_commentary_shows_and_the_table_stays_put(show, browser, options):
    show(play(**options, max_turns=40), lang="fr")
    seen = browser.run('walk("next", 40, () => [box(".table").top, box(".commentary").bottom])')
    assert len({top for top, _ in seen}) == 1
    assert max(bottom for _, bottom in seen) <= PHONE[1]
    assert min(browser.run('all("button, select").map((each) => each.offsetHeight)')) >= 44


def test_captions_and_seat_numbers_keep_their_contrast_once_the_table_is_taken(show, browser):
    show(play(seed=3, rules="corse", players=10, max_turns=5))
    browser.press("ArrowRight", shift=True)
    colours = browser.run(
        """all(".laid small, .badge").map((text) => {
          const layers = [];
          for (let each = text; each; each = each.parentElement) layers.unshift(getComputedStyle(each));
          const paint = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
          const over = (colour) => {
            paint.fillStyle = colour;
            paint.fillRect(0, 0, 1, 1);
            return [...paint.getImageData(0, 0, 1, 1).data].slice(0, 3);
          };
          const behind = layers.map((style) => over(style.backgroundColor)).at(-1);
          paint.globalAlpha = layers.reduce((alpha, style) => alpha * style.opacity, 1);
          return [behind, over(layers.at(-1).color)];
        })"""
    )

    def luminance(colour):
        return sum(
            weight * (part / 255) ** 2.2 for weight, part in zip((0.21, 0.72, 0.07), colour, strict=True)
        )

    ratios = [(luminance(behind) + 0.05) / (luminance(text) + 0.05) for behind, text in colours]
    assert min(max(ratio, 1 / ratio) for ratio in ratios) >= 4.5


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


def test_a_variant_may_take_cards_in_mid_turn(browser, show):
    show(play("2 9 5 / 7 K 3 4", EVERYTHING, names="Ada,Bo"))
    steps = browser.run('walk("next", 1)')[1:]
    assert [
        (*map(" ".join, map(ranks, [*step["hands"], step["table"]])), step["bold"]) for step in steps[:5]
    ] == [
        ("9 5", "7 K 3 4", "2", "Turn 1: Ada lays a 2."),
        ("9 5", "K 3 4", "2 7", "Bo lays a 7."),
        ("9 5", "3 4 7", "2 K", "Bo takes a 7. Bo lays a K."),
        ("9 5", "4 7", "2 K 3", "Bo lays a 3."),
        ("9 5", "7", "2 K 3 4", "Bo lays a 4."),
    ]
    assert list(map(ranks, steps[5]["hands"])) == [["9", "5", "4"], ["7", "3", "K", "2"]]
    assert steps[5]["bold"].startswith("Ada takes a 4. Bo takes 3 K 2.")
