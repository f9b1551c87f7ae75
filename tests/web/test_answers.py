import json
import re
from string import Formatter

import pytest

import bataille
from bataille.cases.case import Case
from bataille.cases.slips import has_whole_deck
from bataille.notation.reading import read_deal
from bataille.playing import sample as plainly
from bataille.referee.ruling import Limits
from bataille.web import answers, one_deal, our_game, to_order
from bataille.web.files import FAMOUS_DEALS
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
    # Throwing tied cards out is quickest, but Noé's one ace would go, and with it every chance.
    assert [change["rule"] for change in changes] == ["pickup", "down"]
    for rule, value, gain in (change.values() for change in changes):
        changed = bataille.odds(**asked | {rule: int(value) if rule == "down" else value}, deals=200).sampled
        assert changed.mean_cards.value < odds.mean_cards.value
        assert f"bout {round(changed.usual_cards / 60)} more minutes" in gain
        assert f"{odds.wins[1].value:.0%}\xa0→\xa0{changed.wins[1].value:.0%} for Noé" in gain
        assert "a first estimate, from 200 games" in gain


@pytest.mark.usefixtures("small_samples")
def test_advice_ends_with_the_figures_that_trying_it_gives(monkeypatch):
    monkeypatch.setattr(our_game, "ALL_GAMES", 80)
    question = LEA_AND_NOE | {"pack": "32", "cards": [20, 12]}
    advice = answer(**question)
    rule, value, gain = advice["changes"][0].values()
    tried = answer(**question | {rule: value})
    limited = answer(**question, limit="minutes", after=int(advice["limit"]["minutes"]))
    for said, found in (gain, tried), (advice["limit"]["gain"], limited):
        assert said.startswith(found["lines"][1])
        assert re.findall("→\xa0([0-9]+%)", said) == [share["text"] for share in found["shares"][:2]]
        assert "first estimate" not in said


LIMITS = [
    ({"limit": "turns", "after": 40}, {"turns": 40}),
    ({"limit": "minutes", "after": 8, "pace": "2"}, {"minutes": 8, "pace": 2}),
]


@pytest.mark.parametrize(("limit", "options"), LIMITS)
@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ({}, {"pickup": "random", "holds": "A A A / A"}),
        ({"game": "beggar"}, {"rules": "beggar", "holds": "J J J / J"}),
    ],
)
def test_our_game_under_a_limit_has_the_figures_of_odds(monkeypatch, limit, options, question, asked):
    monkeypatch.setattr(our_game, "FIRST_GAMES", 40)
    monkeypatch.setattr(our_game, "ALL_GAMES", 60)
    found = answer(**LEA_AND_NOE, **question, **limit)
    agreed = bataille.odds(hands="30,22", seed=1, deals=60, **asked, **options).sampled.agreed
    shares = [share.value for share in (*agreed.wins, agreed.draws) if share.value]
    assert [share["share"] for share in found["shares"]] == shares
    assert f"in {agreed.stopped.value:.0%} of games, and {agreed.draws.value:.0%} end" in found["lines"][1]
    assert not found.keys() & {"limit", "changes"}


@pytest.mark.parametrize(("limit", "options"), LIMITS)
@pytest.mark.parametrize(
    "deal", ["@paulhus-1999", "@bataille-endless", "@casella-2024", "K 4 / 9 J", "K / 4"]
)
def test_a_deal_under_a_limit_has_the_count_of_check_and_no_advice_to_agree_on_one(deal, limit, options):
    found, checked = answer(ask="deal", deal=deal, **limit), bataille.check(deal, **options)
    assert found["result"]["count"] == checked.to_json()["count"]
    if count := checked.count:
        headline = f"Player {count.winner} wins on the count." if count.winner else "The count is a draw."
        assert found["headline"] == headline
        assert f'data-do="count" data-to="{count.turns}"' in found["stepper"]
    else:
        assert "no count" in found["lines"][1]
    assert "agree on" not in json.dumps(found).lower()


@pytest.mark.parametrize("limit", [{}, {"limit": "minutes", "after": 2}], ids=["to the end", "limited"])
@pytest.mark.parametrize(
    "question",
    [
        {"ask": "odds", "cards": [9, 8]},
        {"ask": "odds", "cards": [9, 8], "keys": [2, 0], "pickup": "table"},
        {"ask": "odds", "cards": [0, 9, 8], "keys": [0, 1, 1], "pickup": "reshuffle"},
        {"ask": "odds", "cards": [7, 0, 8], "pickup": "winner-first"},
        {"ask": "odds", "game": "beggar", "cards": [9, 12]},
        {"ask": "odds", "game": "beggar", "cards": [3, 4], "keys": [0, 0]},
        {"ask": "odds", "game": "beggar", "cards": [0, 9, 12], "keys": [0, 2, 1]},
        {"ask": "odds", "game": "corse", "cards": [9, 12], "keys": [1, 1]},
        {"ask": "odds", "game": "corse", "cards": [0, 9, 12], "quickest": 1},
        {"ask": "deal", "deal": "K 4 2 7 / . / 9 J 3"},
        {"ask": "deal", "deal": "K 4 / 9 J"},
        {"ask": "deal", "game": "corse", "deal": "K 4 4 2 / . / 9 J 3 9"},
        {"ask": "deal", "deal": "@corse-layer-endless"},
        {"ask": "order", "pack": "32", "winner": 2, "names": ["", "", ""]},
        {"ask": "order", "game": "beggar", "winner": 2},
        {"ask": "order", "length": "endless"},
    ],
    ids=lambda question: "-".join(map(str, question.values())),
)
def test_the_referee_and_the_kernels_give_the_same_answer(monkeypatch, played_by, question, limit):
    for games in "FIRST_GAMES", "GAMES_A_CHANGE", "ALL_GAMES":
        monkeypatch.setattr(our_game, games, 40)
    monkeypatch.setattr(our_game, "_SHARPENING_SECONDS", 600)
    question = {"names": [""] * len(question.get("cards", "12"))} | question | limit
    found = []
    for who in "referee", "kernels":
        played_by(who)
        found.append(answer(**question) | {"progress": None})
    assert found[0]["headline"]
    assert found[0] == found[1]


def test_a_game_with_nothing_to_slap_names_no_slapper():
    rules = " ".join(answer("result", ask="deal", deal="@corse-no-slap-endless")["rules"])
    assert ("whoever is quickest" in rules, "Nobody races" in rules) == (True, False)


def sampled(**question):
    """The first twenty games of "Our game"."""
    return answer("shares", ask="odds", **question)


@pytest.fixture
def deals_played(monkeypatch, played_by):
    """The cases that "Our game" puts to the referee."""
    played_by("referee")
    cases, judge = [], plainly.judge
    monkeypatch.setattr(plainly, "judge", lambda *case, **more: cases.append(case) or judge(*case, **more))
    return cases


@pytest.mark.parametrize("game", KEY_CARDS)
@pytest.mark.parametrize(
    ("cards", "keys"),
    [
        ([17, 17, 17], None),
        ([25, 26], [3, 0]),
        ([3, 4], [0, 0]),
        ([30, 22, 0], [3, 1, 0]),
        ([0, 9, 9], [0, 1, 0]),
    ],
)
def test_our_game_plays_the_counts_as_they_were_typed(deals_played, game, cards, keys):
    assert "mistake" not in sampled(game=game, names=[""] * len(cards), cards=cards, keys=keys)
    deals = [deal for deal, *_ in deals_played]
    assert {deal.sizes for deal in deals} == {tuple(cards)}
    assert all(deal.hands[deal.leader] for deal in deals) or game == "bataille"
    if keys:
        assert all([hand.count(KEY_CARDS[game]) for hand in deal.hands] == keys for deal in deals)
    if sum(cards) < 20:
        assert len({tuple(sorted(deal.cards)) for deal in deals}) > 1


def test_a_quicker_player_has_the_odds_of_that_reaction_and_the_answer_says_so():
    question = {"game": "corse", "pack": "32", "names": ["Al", "Bo"], "cards": [5, 27]}
    found = sampled(**question, quickest=1, by="little")
    odds = bataille.odds(
        rules="corse", deck=32, hands="5,27", slapper="reflex", reaction="350,400", seed=1, deals=20
    ).sampled
    assert found["shares"][0]["share"] == odds.wins[0].value > sampled(**question)["shares"][0]["share"]
    assert "Al slaps 50 milliseconds sooner" in found["assumed"][0]
    assert "everybody is equally quick" in sampled(**question)["assumed"][0]


@pytest.mark.parametrize(
    ("names", "lang", "said"),
    [
        (["me", "Bo"], "en", "You win."),
        (["Me", "You"], "en", "“Me” wins."),
        (["Moi", ""], "fr", "Vous gagnez."),
    ],
)
def test_a_player_may_be_called_me(names, lang, said):
    assert answer("result", ask="deal", deal="K / 4", names=names, lang=lang)["headline"] == said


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
    # These games are so short that a count would stop too few of them, or leave no time to catch up.
    assert found["limit"] is None


@pytest.mark.parametrize("game", KEY_CARDS)
@pytest.mark.parametrize("pack", PACKS)
def test_every_choice_of_the_form_makes_rules_and_has_its_words(game, pack):
    table = table_of({"game": game, "pack": pack}, with_chance=True)
    for name, value, changed in table.single_changes():
        assert changed.dealt() != table.dealt(), (name, value)
    labels = {f"{name} {value}".strip() for name in table.choices for value in HOUSE_RULES[name].values}
    assert labels <= sentences("en", "app_page").keys()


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


def test_a_long_game_is_stepped_to_its_end_when_the_page_asks_again(monkeypatch):
    monkeypatch.setattr(one_deal, "QUICKLY_STEPPED", 100)
    first = answer(ask="deal", deal="@paulhus-1999")
    assert (first["further"], "stepper" in first) == (True, False)
    stepper = answer(ask="deal", deal="@paulhus-1999", further=True)["stepper"]
    assert 'data-verdict="670">Player 1 wins' in stepper


def test_a_stepper_that_stops_before_the_game_repeats_says_so(monkeypatch):
    monkeypatch.setattr(one_deal, "BUDGETS", [1000])
    stepper = answer("stepper", ask="deal", deal="@mesh-endless")["stepper"]
    assert "This page stops at turn 512, but the game goes on." in stepper
    assert "goes on" not in answer(ask="deal", deal="K 4 / 9 J")["stepper"]


def test_a_game_past_every_budget_is_undecided(monkeypatch):
    monkeypatch.setattr(one_deal, "BUDGETS", [10, 20])
    monkeypatch.setattr(one_deal, "FURTHER_BUDGET", 30)
    assert "headline" not in answer(ask="deal", deal="@commented-game")
    found = answer(ask="deal", deal="@commented-game", further=True)
    assert (found["headline"], "further" in found) == ("We cannot tell.", False)


def test_a_pasted_result_cannot_raise_the_budget():
    stored = bataille.check("K 4 / 9 J").to_json()
    stored["limits"] |= {"max_turns": 10**15, "turns": 10**15}
    found = answer("result", ask="deal", deal=json.dumps(stored))
    assert any("came with a limit" in warning for warning in found["warnings"])
    limits = found["result"]["limits"]
    assert (limits["max_turns"], limits["turns"]) == (one_deal.BUDGETS[0], None)


@pytest.mark.parametrize("game", KEY_CARDS)
def test_a_deal_to_order_comes_true(game):
    found = answer("result", ask="order", game=game, length="five", winner=2, pace="2", seed=7)["result"]
    replayed = bataille.check(found["deal"], game)
    assert replayed.winner == 2
    assert 4.5 <= replayed.cards * 2 / 60 <= 5.5


@pytest.fixture
def few_shuffles(monkeypatch):
    monkeypatch.setattr(to_order, "_ENDLESS_TRIES", 20)


def test_each_shipped_deal_never_ends_under_its_choices_and_is_found_under_them(monkeypatch):
    monkeypatch.setattr(to_order, "_ENDLESS_TRIES", 1)
    for choices, deal in to_order.known_deals():
        question = choices | {"names": [""] * int(choices["players"])}
        rules = table_of(question, with_chance=False).dealt()
        case = Case(read_deal(deal, rules), rules, Limits(period=False))
        assert has_whole_deck(case.deal, rules)
        assert (case.deal.sizes, case.ruling().verdict) == (rules.dealing.sizes, "endless"), choices
        assert answer("tone", ask="order", length="endless", **question)["tone"] == "endless", choices


@pytest.mark.usefixtures("few_shuffles")
@pytest.mark.parametrize(
    ("rules", "offer"),
    [
        ({"pickup": "winner-first", "down": "1", "short": "lose"}, {"pickup": "table"}),
        ({"game": "corse"}, {"slapper": "layer"}),
        ({"game": "beggar", "names": ["", "", ""]}, {"players": "2"}),
    ],
)
def test_rules_with_no_endless_deal_get_an_offer_of_only_the_changes_that_are_needed(rules, offer):
    assert answer(ask="order", length="endless", **rules)["offer"] == offer
    found = answer("result", ask="order", length="endless", **rules | offer | {"names": ["", ""]})
    assert found["result"]["verdict"] == "endless"


def test_a_deal_to_order_stays_when_the_pace_changes():
    brisk, gentle = (answer("result", ask="order", seed=7, pace=pace, paced="1") for pace in "12")
    assert brisk["result"]["deal"] == gentle["result"]["deal"]
    assert brisk["lines"] != gentle["lines"]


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
        ({"deal": "A / 7", "game": "corse", "demands": "J=1"}, "deal", "a card that must be paid for"),
        ({"deal": "@nothing-like-it"}, "deal", "no deal of that name"),
        ({"deal": "2 " * 108 + "/ 3"}, "deal", "the most is 108"),
        ({"deal": "K / 4", "names": ["Al", " Al"]}, "names", "a different name"),
        ({"deal": "K / 4", "pickup": "random"}, "answer", "cannot be read (pickup)"),
        ({"deal": "K / 4", "game": ["corse"]}, "answer", "cannot be read (game)"),
        ({"deal": "K / 4", "names": "Al"}, "answer", "cannot be read (names)"),
        ({"deal": "K / 4", "lang": "de"}, "answer", "cannot be read (lang)"),
        ({"deal": "K" * 40_000}, "answer", "cannot be read (JSON)"),
        ({"deal": "K / 4", "limit": "minutes", "after": 61}, "limit", "minutes, from 1 to 60"),
        ({"deal": "K / 4", "limit": "turns", "after": 0}, "limit", "turns, from 1 to 3,000"),
        ({"ask": "order", "seed": -1}, "answer", "cannot be read (seed)"),
        (LEA_AND_NOE | {"cards": [30, -1]}, "answer", "cannot be read (cards)"),
        (LEA_AND_NOE | {"keys": [3]}, "answer", "cannot be read (keys)"),
        (LEA_AND_NOE | {"cards": [30, 30]}, "counts", "60 cards, and the pack has only 52"),
        (LEA_AND_NOE | {"cards": [52, 0]}, "counts", "unless two players have cards"),
        (LEA_AND_NOE | {"cards": [2, 50]}, "counts", "Léa has more aces than cards"),
        (LEA_AND_NOE | {"keys": [10**9, 0]}, "counts", "too many aces"),
        (LEA_AND_NOE | {"keys": [2, 1]}, "counts", "3 of the 4 aces"),
        (LEA_AND_NOE | {"game": "beggar", "demands": "J=1", "key": "A"}, "counts", "no special part"),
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
        assert "--" not in answers.in_plain_words(
            message(f"{topic}.{name}", **blanks), language(lang), "app.unread_deal"
        )


SHORT_PACK = "7 8 9 10 J Q K " * 2 + "/ " + "7 8 9 10 J Q K " * 2


@pytest.mark.parametrize(
    ("question", "warnings"),
    [
        ({"deal": SHORT_PACK + "A A A A"}, []),
        ({"deal": SHORT_PACK}, ["This is not the whole pack of 32. Left out: 4 × A."]),
        (
            {"deal": SHORT_PACK + "A A A 2"},
            [
                "The deal has cards that a pack of 32 does not: 2.",
                "This is not the whole pack of 32. Left out: A.",
            ],
        ),
        (
            {"deal": "K 3 / A 4", "pack": "52", "upset": "2:A"},
            ["This deal has only 4 of the pack’s 52 cards."],
        ),
    ],
)
def test_a_deal_is_held_to_the_chosen_pack(question, warnings):
    assert answer("result", **{"ask": "deal", "pack": "32"} | question)["warnings"] == warnings


def test_a_shuffle_has_the_whole_pack_whichever_cards_are_paid_for():
    hands = answer(ask="shuffle", game="beggar", demands="J=1", seed=1)["hands"]
    assert sorted(hands[0] + hands[1]) == sorted([*map(str, range(2, 11)), *"JQKA"] * 4)


def test_pasted_names_count():
    found = answer("result", ask="deal", names=["Bob", "Anna"], deal="Anna: K A Q J\nBob: 2 3 4 5")
    assert (found["headline"], found["names"]) == ("Anna wins.", ["Anna", "Bob"])
    assert "Anna and Bob, in that order" in found["warnings"][-1]


def test_the_rules_that_are_told_are_those_of_the_game():
    def told(**question):
        found = answer("result", ask="deal", **question)
        return " ".join(found["rules"] + found["assumed"])

    assert "After a war" in told(deal="K / 4")
    assert "After a war" not in told(deal="K / 4", ties="back")
    assert "A joker beats every other card." in told(deal="Joker / 4")
    assert "wins the pile. A joker is paid for with 5 cards." in told(deal="Joker - J / - -", game="beggar")


def test_an_answer_stops_at_its_deadline(monkeypatch):
    monkeypatch.setattr(answers, "MOST_SECONDS", -1)
    _, last = replies(**LEA_AND_NOE)
    assert last["warnings"] == ["This was taking too long, so we stopped here."]
