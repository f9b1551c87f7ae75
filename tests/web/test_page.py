"""The page in Chromium, against the local server, with a finger and a keyboard."""

import pytest

import bataille
from bataille.web.server import Server
from bataille.web.to_order import MOST_SEED
from tests.browser import DESK
from tests.web.visitor import running

LAPTOP = 1366, 650
MARKUP = "<img src=x onerror=alert(1)>&lt;"


def values(visitor, *ids):
    return [visitor.run(f"document.getElementById('{each}').value") for each in ids]


def test_our_game_in_five_taps_and_then_sooner(visitor, address):
    visitor.visit(address)
    visitor.write("#name1", "Léa")
    visitor.write("#name2", "Noé")
    visitor.tap("#cards1-plus", 4)
    visitor.tap("#keys1-plus")
    assert values(visitor, "cards1", "cards2", "keys1", "keys2") == ["30", "22", "3", "1"]
    assert visitor.settled().startswith("It will almost certainly end. Léa wins 7 times in 10. About ")
    assert visitor.run("headline.getBoundingClientRect().bottom < document.querySelector('nav').offsetTop")

    advice = visitor.text("#sooner li b")
    assert advice.startswith("Stop after")
    visitor.tap("#sooner button")
    assert advice in visitor.text("#rules summary")
    visitor.wait_for("headline.innerText.includes('count') && !document.querySelector('#sooner')")
    visitor.run("history.back()")
    visitor.wait_for(f"!rules.innerText.includes({advice!r})")
    visitor.reload()
    visitor.see("h1")
    assert values(visitor, "name1", "cards1", "keys1") == ["Léa", "30", "3"]


def test_the_counts_stay_as_typed(visitor, address):
    visitor.visit(address, cards="9-x", keys="unknown", players="77", game="chess")
    assert values(visitor, "game", "cards1", "cards2") == ["bataille", "26", "26"]
    visitor.write("#cards1", "70")
    visitor.keys("Enter")
    assert visitor.text(".form .mistake") == "That makes 96 cards, and the pack has only 52."
    visitor.tap("#add")
    for seat in "123":
        visitor.write(f"#cards{seat}", "17")
        visitor.keys("Enter")
    assert values(visitor, "cards1", "cards2", "cards3") == ["17", "17", "17"]
    assert visitor.text("#warned") == "Out of play: 1 card, taken at random."
    visitor.see("#answer:not(.stale) .shares li.seat-2")

    visitor.tap("#remove1")
    assert visitor.run("document.activeElement.closest('.hands') !== null")


def test_the_rank_to_count_follows_the_rules_until_it_has_been_counted(visitor, address):
    visitor.visit(address, order="low", pack="32", keys="3-1")
    assert visitor.text("[for=keys1]").startswith("Aces")
    visitor.tap("#recount")
    assert visitor.text("[for=keys1]").startswith("Sevens")
    visitor.choose("#game", 1)
    assert visitor.text("[for=keys1]").startswith("Jacks")


def test_a_house_rule_changes_the_answer(visitor, address):
    visitor.visit(address)
    visitor.tap("#rules summary")
    visitor.tap("[name=down][value='0']")
    visitor.tap("[name=pickup][value=table]")
    visitor.tap("#rules-done")
    assert visitor.text("#answer:not(.stale) .endless h2") == "It will probably never end."


def test_a_limit_is_set_once_and_every_screen_agrees_with_its_command(visitor, address):
    visitor.visit(address, pack="32", pickup="table", uncounted=1)
    for target in "#rules summary", "[name=limit][value=minutes]":
        visitor.tap(target)
    for minutes in "90", "2":
        visitor.run("after.focus(); after.select()")
        visitor.keys(*minutes, "Enter")
        assert minutes == "2" or "from 1 to 60" in visitor.text(".form .mistake")
    agreed = bataille.odds(deck=32, minutes=2, pickup="table", seed=1, deals=2000).sampled.agreed
    answer = visitor.whole_answer()
    assert f"Player 1 {agreed.wins[0].value:.0%}" in answer
    assert f"{agreed.stopped.value:.0%} of games, and {agreed.draws.value:.0%} end in a draw" in answer

    def shows_the_count_of(result):
        count, answer = result.count, visitor.whole_answer()
        assert f"Player {count.winner} wins on the count." in answer
        assert f"turn {count.turns}.\n\nCards in hand: {count.hands[0]} for Player 1" in answer
        visitor.tap("#watch summary")
        visitor.see(".stepper.ready")
        visitor.tap("[data-do=count]")
        assert f"wins on the count after turn {count.turns}" in visitor.text(".commentary")

    for target in "#to-order", "[name=winner][value='2']", "#ask":
        visitor.tap(target)
    (dealt,) = bataille.deals(deck=32, where="minutes=4.5..5.5 winner=2", minutes=2, seed=MOST_SEED // 4)
    shows_the_count_of(dealt)
    for target in "#to-exact", "#way-text":
        visitor.tap(target)
    visitor.write("#text", "@commented-game")
    visitor.tap("#ask")
    shows_the_count_of(bataille.check("@commented-game", minutes=2))
    for target in "#to-famous", "#casella-2024":
        visitor.tap(target)
    shows_the_count_of(bataille.check("@casella-2024", minutes=2))
    assert "limit=minutes&after=2" in visitor.run("location.hash")


def test_an_exact_deal_on_the_pad(visitor, address):
    visitor.visit(address)
    visitor.tap("#to-exact")
    visitor.tap("[data-card=K]", 5)
    assert (visitor.text("[data-card=K] small"), visitor.text(".tally")) == ("0 left", "4 cards")
    visitor.tap("#erase", 3)
    for target in "[data-card='4']", "#next", "[data-card='9']", "[data-card=J]", "#next":
        visitor.tap(target)
    answer = visitor.whole_answer()
    assert "This game never ends." in answer
    assert f"a loop of {bataille.check('K 4 / 9 J').cycle.period.turns} turns" in answer
    assert visitor.run("document.querySelector('#why img').naturalWidth") > 0
    assert visitor.text("#warned") == "This deal has only 4 of the pack’s 52 cards."
    assert 0 < visitor.run("document.querySelector('#answer').getBoundingClientRect().top") < 100

    visitor.tap("#watch summary")
    visitor.see(".stepper.ready")
    visitor.tap("[data-do=next]")
    assert "K against 9" in visitor.text(".commentary")


def test_a_mistapped_card_is_mended_and_back_returns_to_the_answer(visitor, address):
    visitor.visit(address, screen="exact", hands="K 5 2/9 J 3", asked=1)
    first = visitor.settled()
    visitor.whole_answer()
    assert 0 < visitor.run("headline.getBoundingClientRect().top") < 320
    visitor.tap(".slot:nth-child(2)")
    visitor.tap("[data-card=A]")
    visitor.run("for (const detail of [1, 2]) next.dispatchEvent(new MouseEvent('click', {detail}))")
    assert visitor.run("document.querySelector('.invitation') !== null")
    visitor.tap("#way-text")
    assert values(visitor, "text") == ["K A 2 / 9 J 3"]
    visitor.tap("#ask")
    assert visitor.settled() != first
    visitor.run("history.back()")
    visitor.see("#tray1")
    assert visitor.settled() == first


def test_a_deal_with_its_own_rules_shows_them_in_place_of_the_forms(visitor, address):
    visitor.visit(address, screen="exact", way="text", text="@bataille-endless", down="0", asked=1)
    assert "each lays 3 cards face down" in visitor.text("#own-rules li:nth-child(2)")
    assert visitor.run("document.querySelector('[name=down], #pack')") is None


def test_another_pace_or_language_keeps_the_deal_and_the_open_stepper(visitor, address):
    visitor.visit(address, screen="order", seed=77, pack="32")
    visitor.whole_answer()
    visitor.tap("#watch summary")
    visitor.see(".stepper.ready")
    visitor.tap("[data-do=nextTurn]", 3)
    turn = visitor.text("#watch output")
    for target in "#rules summary", "#rare summary", "[name=pace][value='2']":
        visitor.tap(target)
    assert "about 10 minutes" in visitor.whole_answer()
    assert visitor.text("#watch[open] output") == turn
    visitor.tap("#lang")
    visitor.wait_for("document.querySelector('#watch[open] output')?.innerText.startsWith('Tour 3')")


def test_an_exact_deal_with_the_keyboard_alone(visitor, address):
    def tab_to(name):
        for _ in range(40):
            visitor.keys("Tab")
            if visitor.run("document.activeElement.id") == name:
                return
        pytest.fail(f"Tab never reaches {name}")

    visitor.visit(address, DESK, language="fr-CA")
    tab_to("to-exact")
    visitor.keys("Enter")
    tab_to("name1")
    visitor.keys("A", "d", "a")
    tab_to("tray1")
    visitor.keys("5", "1", "2", "Backspace", "ArrowLeft", "ArrowLeft", "r")
    tab_to("next")
    visitor.keys("Enter", "9", "3", "Enter")
    assert visitor.settled() == "Ada gagne. Il faut environ 4 secondes à table, en 2 tours."
    assert visitor.run("[document.activeElement.id, document.documentElement.lang]") == ["answer", "fr"]


@pytest.mark.parametrize("game", ["bataille", "beggar"])
def test_a_shuffle_fills_the_pad(visitor, address, game):
    visitor.visit(address, screen="exact", game=game, pack="54")
    visitor.tap("#shuffle")
    assert "Lay out the cards" in visitor.whole_answer()
    assert visitor.text(".tally") == "27 cards"
    assert visitor.run("document.querySelectorAll('.key[aria-disabled=false], .warning').length") == 0


def test_names_and_pasted_text_stay_text(visitor, address):
    visitor.visit(address, screen="exact", way="text", name1=MARKUP)
    visitor.write("#text", "K <hr> / 4")
    visitor.tap("#ask")
    assert "<hr>" in visitor.text(".form .mistake")
    assert visitor.run("[text.ariaInvalid, document.activeElement.id]") == ["true", "text"]

    visitor.visit(address, screen="exact", way="text", name1=MARKUP, text="K 4 / 9 J", asked=1)
    visitor.whole_answer()
    visitor.tap("#watch summary")
    assert visitor.text(".stepper .name") == MARKUP
    assert MARKUP in visitor.text("#why")
    assert visitor.run("document.querySelectorAll('[onerror]').length") == 0

    visitor.tap("#to-ours")
    assert MARKUP in visitor.text(".shares")
    assert visitor.run("document.querySelectorAll('[onerror]').length") == 0


def test_deal_us_a_game_and_take_the_offer_of_other_rules(visitor, address):
    visitor.visit(address, name2="Noé")
    visitor.tap("#to-order")
    visitor.tap("[name=winner][value='2']")
    visitor.tap("#ask")
    answer = visitor.whole_answer()
    for said in "Noé wins.", "about 5 minutes", "Stack each hand face down", "goes under first (Player 1)":
        assert said in answer

    visitor.choose("#game", 1)
    visitor.tap("[name=length][value=endless]")
    visitor.tap("#ask")
    visitor.tap("#offer")
    assert "This game never ends." in visitor.whole_answer()
    assert "every slap goes to the player who laid the card" in visitor.text("#how")


def test_a_famous_deal_in_both_languages(visitor, address):
    visitor.visit(address, name1="Ada", hands="K/4")
    visitor.tap("#to-famous")
    assert visitor.run("document.querySelectorAll('.gallery a').length") == 13
    visitor.tap("#casella-2024")
    assert "a loop of 62 turns" in visitor.whole_answer()
    visitor.tap("#lang")
    assert "une boucle de 62 tours" in visitor.whole_answer()
    visitor.run("navigator.share = async ({url}) => { window.shared = url }")
    visitor.tap("#share")
    assert visitor.run("shared") == f"{address}#screen=famous&famous=casella-2024"
    visitor.run("history.back()")
    assert "Le Beggar sans fin" in visitor.text(".gallery")
    visitor.reload()
    visitor.tap("#to-exact")
    assert (values(visitor, "name1"), visitor.text(".tally")) == (["Ada"], "1 carte")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "question",
    [
        {"players": 4, "pack": "54", "limit": "turns"},
        {"screen": "exact", "shuffle": 41},
        {"screen": "exact", "game": "beggar", "pack": "54", "shuffle": 1},
        {"screen": "order", "game": "corse", "players": 3, "seed": 1},
        {"screen": "famous", "famous": "smallest-endless"},
    ],
    ids=lambda question: "-".join(map(str, question.values())),
)
def test_every_screen_fits_a_telephone(visitor, address, language, question):
    visitor.visit(address, language=language, name1="W" * 40, **question)
    visitor.see("#watch" if "screen" in question else ".shares")
    visitor.run("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    if "screen" in question:
        visitor.see(".stepper.ready")
    assert visitor.run("[innerWidth, document.documentElement.scrollWidth]") == [360, 360]
    too_small = """[...document.querySelectorAll("a, button, select, summary, input")].filter(each => {
        const box = (each.closest("label") ?? each).getBoundingClientRect();
        return Math.min(box.width, box.height) < 43.9;
    }).map(each => each.outerHTML.slice(0, 80))"""
    assert visitor.run(too_small) == []


def test_on_a_laptop_the_pad_covers_no_hand_and_the_answer_stays_beside_the_rules(visitor, address):
    def edge(selector, side):
        return visitor.run(f"document.querySelector('{selector}').getBoundingClientRect().{side}")

    visitor.visit(address, LAPTOP, screen="exact", shuffle=3)
    visitor.whole_answer()
    assert edge(".trays", "bottom") <= edge(".pad-keys", "top") < edge(".pad", "bottom") <= 650
    for target in "#rules summary", "#rare summary", "[name=pace][value='2']":
        visitor.click(target)
    assert 0 < edge("#headline", "top") < 100


def test_the_page_says_when_the_server_has_gone(chromium):
    with running(Server(0)) as address:
        chromium.visit(address, screen="order")
    chromium.tap("#ask")
    assert "no answer came" in chromium.text("#answer .mistake")
