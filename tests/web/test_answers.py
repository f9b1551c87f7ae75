import json
import re
from string import Formatter

import pytest

import bataille
from bataille.web import answers, one_deal, our_game, to_order
from bataille.web.files import FAMOUS_DEALS
from bataille.web.mistakes import in_plain_words
from bataille.web.table import HOUSE_RULES, KEY_CARDS, PACKS, table_of
from bataille.words.language import language, message, sentences

LEA_AND_NOE = {"ask": "odds", "names": ["Léa", "Noé"], "cards": [30, 22], "keys": [3, 1]}


def replies(**question):
    return map(json.loads, answers.answer(json.dumps(question)))


def answer(until=None, **question):
    """The replies merged as the page merges them, up to the first that has the part `until`."""
    merged = {}
    for reply in replies(**question):
        merged |= reply
        if until in reply:
            break
    return merged


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """On a busy machine, the clock would otherwise cut a sample short."""
    monkeypatch.setattr(answers, "MOST_SECONDS", 600)


@pytest.fixture
def small_samples(monkeypatch):
    monkeypatch.setattr(our_game, "FIRST_GAMES", 60)
    monkeypatch.setattr(our_game, "GAMES_A_CHANGE", 40)


def test_our_game_has_the_figures_of_odds_and_advice_that_is_true():
    found = answer("changes", **LEA_AND_NOE)
    asked = {"hands": "30,22", "holds": "A A A / A", "pickup": "random", "seed": 1}
    odds = bataille.odds(**asked, deals=400).sampled
    assert [share["share"] for share in found["shares"]] == [won.value for won in odds.wins]
    usual, long = round(odds.usual_cards / 60), round(odds.long_cards / 60)
    assert found["headline"] == "It will almost certainly end."
    assert found["lines"] == [
        "Léa wins 7 times in 10.",
        f"About {usual} more minutes, and rarely over {long} min.",
    ]
    changes = found["changes"]
    assert len({change["rule"] for change in changes}) == 3
    for rule, value, gain in (change.values() for change in changes):
        changed = bataille.odds(**asked | {rule: int(value) if rule == "down" else value}, deals=200).sampled
        assert changed.mean_cards.value < odds.mean_cards.value
        assert f"bout {round(changed.usual_cards / 60)} more minutes" in gain


@pytest.mark.parametrize(
    ("rules", "headline"),
    [
        ({"pickup": "table"}, "It may never end."),
        ({"pickup": "table", "down": "0"}, "It will probably never end."),
        # Nobody can lose an ace, but under chance the referee proves nothing.
        ({"ties": "back"}, "No end is in sight."),
        # Twenty games are too few for more than this.
        ({}, "It looks as if it will end."),
    ],
)
def test_our_game_promises_no_end_that_the_sample_does_not_show(rules, headline):
    assert answer("headline", **LEA_AND_NOE, **rules)["headline"] == headline


@pytest.mark.usefixtures("small_samples")
@pytest.mark.parametrize("game", ["corse", "beggar"])
def test_our_game_on_one_pile_for_three(game):
    hands = {"names": ["", "", "Vous"], "cards": [4, 4, 24], "keys": [0, 0, 4]}
    found = answer("changes", ask="odds", game=game, pack="32", lang="fr", pace="2", **hands)
    assert found["lines"][0].startswith("Vous gagnez")
    assert "2 secondes par carte" in found["note"]
    assert found["limit"].startswith("Arrêtez dans")


@pytest.mark.parametrize("game", KEY_CARDS)
@pytest.mark.parametrize("pack", PACKS)
def test_every_choice_of_the_form_makes_rules_and_has_its_words(game, pack):
    table = table_of({"game": game, "pack": pack}, with_chance=True)
    for name, value, changed in table.single_changes():
        assert changed.dealt() != table.dealt(), (name, value)
    labels = {f"{name} {value}".strip() for name in table.choices for value in HOUSE_RULES[name].values}
    assert labels - sentences("en", "app_page").keys() <= {"slapper reflex"}


@pytest.mark.parametrize("name", FAMOUS_DEALS)
def test_a_famous_deal_has_the_catalogues_verdict(name):
    (entry,) = (each for each in bataille.catalogue() if each.name == name)
    found = answer("result", ask="deal", deal=f"@{name}")
    assert (found["result"]["verdict"], found["result"]["hash"]) == (entry.result.verdict, entry.result.hash)
    assert not re.search("preset|seat|model|--", " ".join([*found["rules"], *found["lines"]]))


def test_never_ends_is_said_before_the_period_is_sought(monkeypatch):
    monkeypatch.setattr(one_deal, "BUDGETS", [1000])
    _, first, *others = replies(ask="deal", deal="@mesh-endless")
    assert (first["headline"], first["result"]["turns"]) == ("This game never ends.", 256)
    assert others[-1] == {"further": True}


def test_a_game_past_every_budget_is_undecided(monkeypatch):
    monkeypatch.setattr(one_deal, "BUDGETS", [10, 20])
    monkeypatch.setattr(one_deal, "FURTHER_BUDGET", 30)
    assert "headline" not in answer(ask="deal", deal="@commented-game")
    found = answer(ask="deal", deal="@commented-game", further=True)
    assert (found["headline"], "further" in found) == ("We cannot tell.", False)


def test_a_pasted_result_cannot_raise_the_budget():
    stored = bataille.check("K 4 / 9 J").to_json()
    stored["limits"] |= {"max_turns": 10**15, "turns": 10**15}
    limits = answer("result", ask="deal", deal=json.dumps(stored))["result"]["limits"]
    assert (limits["max_turns"], limits["turns"]) == (one_deal.BUDGETS[0], None)


@pytest.mark.parametrize("game", KEY_CARDS)
def test_a_deal_to_order_comes_true(game):
    found = answer("result", ask="order", game=game, length="five", winner=2, pace="2", seed=7)["result"]
    replayed = bataille.check(found["deal"], game)
    assert replayed.winner == 2
    assert 4.5 <= replayed.cards * 2 / 60 <= 5.5


@pytest.mark.parametrize(
    "rules",
    [
        {"game": "bataille", "pickup": "sorted", "pack": "32"},
        {"game": "corse"},
        {"game": "beggar", "pack": "32"},
    ],
)
def test_rules_with_no_endless_deal_get_an_offer_of_some_that_have_one(rules):
    offer = answer(ask="order", length="endless", **rules)["offer"]
    found = answer("result", ask="order", length="endless", **rules | offer)["result"]
    assert found["verdict"] == "endless"
    options = {"slapper": offer["slapper"]} if "slapper" in offer else {}
    assert bataille.check(found["deal"], rules["game"], period=False, **options).verdict == "endless"


def test_finding_no_deal_says_how_the_pack_was_dealt(monkeypatch):
    monkeypatch.setattr(to_order, "_TIMED_TRIES", 0)
    note = answer(ask="order", names=["", "", ""])["note"]
    assert note == "The hands have 17, 17 and 17 cards. 1 card is set aside."


@pytest.mark.parametrize(
    ("question", "where", "said"),
    [
        ({"deal": " "}, "deal", "There are no cards yet"),
        ({"deal": "K 4 9"}, "deal", "Only one player has cards"),
        ({"deal": "K 4 / ."}, "deal", "Only one player has cards"),
        ({"deal": "K 4 / "}, "deal", "One of the hands has no cards"),
        ({"deal": "K Z / 4", "lang": "fr"}, "deal", "n’est pas une carte"),
        ({"deal": "--K-/-Q--"}, "deal", "Beggar-my-neighbour"),
        ({"deal": "@nothing-like-it"}, "deal", "no deal of that name"),
        ({"deal": "2 " * 108 + "/ 3"}, "deal", "the most is 108"),
        ({"deal": "K / 4", "names": ["Al", " Al"]}, "names", "a different name"),
        ({"deal": "K / 4", "pickup": "random"}, "answer", "cannot be read (pickup)"),
        ({"deal": "K / 4", "game": ["corse"]}, "answer", "cannot be read (game)"),
        ({"deal": "K / 4", "names": "Al"}, "answer", "cannot be read (names)"),
        ({"deal": "K / 4", "lang": "de"}, "answer", "cannot be read (lang)"),
        ({"deal": "K" * 40_000}, "answer", "cannot be read (JSON)"),
        ({"ask": "order", "seed": -1}, "answer", "cannot be read (seed)"),
        (LEA_AND_NOE | {"cards": [30, 20]}, "answer", "cannot be read (cards)"),
        (LEA_AND_NOE | {"cards": [30, 30]}, "answer", "cannot be read (cards)"),
        (LEA_AND_NOE | {"keys": [3, 3]}, "answer", "cannot be read (keys)"),
        (LEA_AND_NOE | {"keys": [10**9, 0]}, "answer", "cannot be read (keys)"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_explained_where_it_was_made(question, where, said):
    mistake = answer(**{"ask": "deal"} | question)["mistake"]
    assert mistake["where"] == where
    assert said in mistake["text"]


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("topic", ["notation", "files", "options"])
def test_no_error_reaches_a_player_with_a_flag_in_it(lang, topic):
    class Blank(str):
        def __format__(self, _):
            return "word"

    for name, sentence in sentences(lang, topic).items():
        blanks = {field: Blank() for _, field, _, _ in Formatter().parse(sentence) if field}
        assert "--" not in in_plain_words(message(f"{topic}.{name}", **blanks), language(lang))


def test_a_slip_is_pointed_out_beside_the_verdict():
    deal = bataille.check(seed=1).deal.replace("K", "Q", 1)
    assert "a K is missing" in answer("result", ask="deal", deal=deal)["warnings"][0]


def test_an_answer_stops_at_its_deadline(monkeypatch):
    monkeypatch.setattr(answers, "MOST_SECONDS", -1)
    _, last = replies(**LEA_AND_NOE)
    assert last["warnings"] == ["This was taking too long, so we stopped here."]
