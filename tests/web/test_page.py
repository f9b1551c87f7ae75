"""The page in Chromium, against the local server, with a finger and a keyboard."""

import pytest

import bataille
from bataille.web.server import Server
from tests.browser import DESK
from tests.web.visitor import running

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

    visitor.see("#sooner button")
    advice = visitor.text("#sooner li b")
    visitor.tap("#sooner button")
    assert advice in visitor.text("#rules summary")
    visitor.run("history.back()")
    visitor.wait_for(f"!rules.innerText.includes({advice!r})")
    visitor.reload()
    visitor.see("h1")
    assert values(visitor, "name1", "cards1", "keys1") == ["Léa", "30", "3"]


def test_the_counts_always_add_up(visitor, address):
    visitor.visit(address, cards="99-1", keys="9-x", players="77", game="chess")
    assert values(visitor, "game", "cards1", "cards2", "keys1") == ["bataille", "26", "26", "2"]
    visitor.write("#cards1", "70")
    visitor.keys("Enter")
    assert values(visitor, "cards1", "cards2", "keys1", "keys2") == ["51", "1", "3", "1"]
    visitor.tap("#keys2-plus")
    assert values(visitor, "keys1", "keys2") == ["3", "1"]
    visitor.tap("#add")
    visitor.choose("#pack", 2)
    visitor.tap("#cards1-plus", 2)
    assert values(visitor, "cards1", "cards2", "cards3") == ["13", "11", "8"]
    visitor.tap("#unknown")
    visitor.see("#answer:not(.stale) .shares li.seat-2")


def test_a_house_rule_changes_the_answer(visitor, address):
    visitor.visit(address)
    visitor.tap("#rules summary")
    visitor.tap("[name=down][value='0']")
    visitor.tap("[name=pickup][value=table]")
    visitor.tap("#rules-done")
    assert visitor.text("#answer:not(.stale) .endless h2") == "It will probably never end."


def test_an_exact_deal_on_the_pad(visitor, address):
    visitor.visit(address)
    visitor.tap("#to-exact")
    visitor.tap("[data-card=K]", 5)
    assert (visitor.text("[data-card=K] small"), visitor.text(".tally")) == ("0 left", "4 cards")
    visitor.tap("#undo", 3)
    for target in "[data-card='4']", "#next", "[data-card='9']", "[data-card=J]", "#next":
        visitor.tap(target)
    answer = visitor.whole_answer()
    assert "This game never ends." in answer
    assert f"a loop of {bataille.check('K 4 / 9 J').cycle.period.turns} turns" in answer
    assert visitor.run("document.querySelector('#why img').naturalWidth") > 0
    assert 0 < visitor.run("headline.getBoundingClientRect().top") < 100

    visitor.tap("#watch summary")
    visitor.see(".stepper.ready")
    visitor.tap("[data-do=next]")
    assert "K against 9" in visitor.text(".commentary")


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
    visitor.keys("r", "1", "2", "Backspace")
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
    assert visitor.run("text.ariaInvalid") == "true"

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
    for said in "Noé wins.", "about 5 minutes", "Stack each hand face down", "Player 1’s card goes under":
        assert said in answer

    visitor.choose("#game", 1)
    visitor.tap("[name=length][value=endless]")
    visitor.tap("#ask")
    visitor.tap("#offer")
    assert "This game never ends." in visitor.whole_answer()
    assert "every slap goes to the player who laid the card" in visitor.text("#how")


def test_a_famous_deal_in_both_languages(visitor, address):
    visitor.visit(address)
    visitor.tap("#to-famous")
    assert visitor.run("document.querySelectorAll('.gallery a').length") == 12
    visitor.tap("#casella-2024")
    assert "a loop of 62 turns" in visitor.whole_answer()
    visitor.tap("#lang")
    assert "une boucle de 62 tours" in visitor.whole_answer()
    visitor.run("history.back()")
    assert "Le Beggar sans fin" in visitor.text(".gallery")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    "question",
    [
        {"players": 4, "pack": "54"},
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


def test_the_page_says_when_the_server_has_gone(chromium):
    with running(Server(0)) as address:
        chromium.visit(address, screen="order")
    chromium.tap("#ask")
    assert "no answer came" in chromium.text("#answer .mistake")
