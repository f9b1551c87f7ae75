import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bataille import Limits, check
from bataille.cases.case import Case
from bataille.games.choices import Ties
from bataille.games.rules import WarRules
from bataille.telling.result import answer, rules_in_words, short_answer
from tests.strategies import corse_rules, deals, war_rules

ENDLESS_WAR = "5 3 / 2 4 1"


def test_the_answer_says_who_wins_and_after_how_long():
    result = check("@nessler-2022")
    assert answer(result).startswith("Player 2 wins after 1,164 turns (8,344 cards laid).\n")
    assert answer(result, "fr").startswith("Joueur 2 gagne en 1\xa0164 tours (8\xa0344 cartes posées).\n")
    assert short_answer(result) == "player 2 wins after 1,164 turns (8,344 cards)"


def test_the_answer_says_from_which_turn_the_position_repeats_and_how_often():
    result = check("@casella-2024")
    assert "The position after turn 4 comes back every 62 turns (440 cards laid)." in answer(result)
    assert "pickup" not in answer(result)
    assert short_answer(result) == "endless: a cycle of 62 turns after a lead-in of 4"


def test_endless_war_blames_the_pickup_and_gives_both_ways_out():
    told = answer(check(ENDLESS_WAR, pickup="winner-first"))
    assert all(
        part in told for part in ("never ends", "pickup order decides", "--turns", "--pickup reshuffle")
    )


def test_a_lock_gives_its_cause_and_then_relates_the_lap_to_the_period():
    assert answer(check("@endless-natural-52")).splitlines()[2:5] == [
        "After turn 10, each player owns cards that never meet a better or equal one, "
        "so neither can run out.",
        "  Who wins each turn follows a rhythm that repeats every 17 turns: call that a lap.",
        "  Each lap plays other cards, so the hands take 60 laps to be back in the same order: 1,020 turns.",
    ]


def test_ties_without_a_war_are_worded_and_the_rules_of_war_are_not():
    drawn, tied = answer(check("4 / 4", ties="discard")), answer(check("4 5 / 4 5", ties="back"))
    assert "a tie discards the last cards" in drawn and "leave the game" in drawn
    assert "every turn is a tie" in tied and "pickup" not in tied
    assert not any(words in drawn + tied for words in ("In a war", "runs short"))


def test_a_game_in_which_no_pattern_shows_does_not_depend_on_reflexes():
    told = answer(check("J 2 3 / 2 J 3", "corse", slaps="double,sandwich"))
    assert "the same whoever is quickest, unless somebody slaps wrongly" in told
    assert "real reflexes" not in told
    assert "not for real reflexes" in answer(check("@corse-next-endless"))


def test_no_limit_is_advised_where_one_is_agreed():
    told = answer(check(ENDLESS_WAR, pickup="winner-first", turns=3))
    assert "--pickup reshuffle" in told and "agree on a limit" not in told


def test_the_count_comes_first():
    result = check("A A 2 / 3 4 5", turns=2)
    assert answer(result).startswith("Player 1 wins on the count after turn 2: 5–1.\nIf play goes on,")
    assert short_answer(result).startswith("player 1 wins the count 5–1 after turn 2; played on,")


@pytest.mark.parametrize(
    ("limits", "why"),
    [({"turns": 2}, "ends within the agreed limit"), ({"turns": 2, "max_turns": 1}, "beyond")],
)
def test_a_missing_count_is_explained(limits, why):
    assert why in answer(check("A A / 3 4", **limits)).splitlines()[1]


@pytest.mark.parametrize(
    ("lang", "label"), [("en", "Dealt from seed 2: "), ("fr", "Donne tirée de la graine 2 : ")]
)
@pytest.mark.parametrize("rules", ["bataille", "beggar"])
def test_a_dealt_deal_is_shown_and_reads_back(lang, label, rules):
    result = check(None, rules, seed=2)
    (shown,) = [line for line in answer(result, lang).splitlines() if line.startswith(label)]
    assert check(shown.removeprefix(label), rules).hash == result.hash


def test_a_typed_deal_under_random_rules_names_its_seed_and_was_not_dealt():
    told = answer(check(ENDLESS_WAR, pickup="random", seed=1234))
    assert "the game of seed 1234" in told
    assert "Dealt" not in told


def test_the_card_set_aside_is_named():
    result = check(seed=2, players=3)
    assert result.deal.split().count("5") == 3
    assert "1 card is set aside: 5." in answer(result)
    assert "aside" not in answer(check(seed=2))


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("slapper", ["next", "layer", "first", "reflex"])
def test_the_rules_name_the_slapper_model(lang, slapper):
    assert slapper in rules_in_words(check(None, "corse", seed=1, slapper=slapper).rules, lang)


@given(
    deals(war_rules(ties=tuple(Ties)) | corse_rules()),
    st.sampled_from([None, 3]),
    st.sampled_from(["en", "fr"]),
)
def test_every_result_has_words(deal, turns, lang):
    rules, state = deal
    assume(isinstance(rules, WarRules) or max(state.cards) > 10)  # The reader wants a court card.
    result = Case(state, rules, Limits(turns, max_turns=40), 1 if rules.random else None).result()
    assert " ".join(answer(result, lang).split()).endswith(rules_in_words(rules, lang))
    assert len(short_answer(result, lang).splitlines()) == 1
