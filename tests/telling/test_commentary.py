import re
from collections import Counter
from itertools import chain, pairwise

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from bataille import BatailleError
from bataille.commands.play import play
from bataille.games.choices import Ties
from bataille.notation.spelling import write_deal
from tests.strategies import corse_rules, deals, war_rules

COMMENTED_GAME = "@commented-game"


def paragraphs(game, **telling):
    return "\n".join(game.commentary(**telling)).replace("\n  ", " ").splitlines()


def turn(game, number, **telling):
    (told,) = [text for text in paragraphs(game, **telling) if re.match(f"(Turn|Tour) {number} ?:", text)]
    return told


def turns_covered(game, **telling):
    spans = re.findall(
        r"(?m)^Turns? (\d+)(?: to (\d+))?", "\n".join(game.commentary(**telling)).replace(",", "")
    )
    return list(chain.from_iterable(range(int(first), int(last or first) + 1) for first, last in spans))


def test_the_commented_game_in_english():
    game = play(COMMENTED_GAME, turns=50, names="You,Ada")
    assert "Face down: 9♦ 2♠ 6♥ for you, 3♦ K♣ 10♥ for Ada." in turn(game, 3)
    assert "You take 10 cards: 31–21. Ada loses 5 cards, including a K♣ face down." in turn(game, 3)
    assert all(
        part in turn(game, 4) for part in ("double war", "Ada takes 18 cards: 22–30", "Ada takes the lead")
    )
    assert "The pile comes round for you: here is a K♠ that was won in turn 1." in turn(game, 7)
    *_, count, _, summary = paragraphs(game)
    assert count == "You win on the count after turn 50: 28–24."
    assert "6 wars, 1 of them double or longer." in summary
    assert summary.endswith("turn 4, which moved 18 cards.")


def test_the_commented_game_in_french():
    game = play(COMMENTED_GAME, turns=50, names=["Vous", "Ada"])
    assert turn(game, 1, lang="fr").startswith("Tour 1 : R♠ contre 9♥. Vous ramassez 2 cartes : 27–25.")
    assert "Face visible : 8♥ contre V♦. Ada ramasse 18 cartes : 22–30." in turn(game, 4, lang="fr")
    assert "6 batailles" in paragraphs(game, lang="fr")[-1]


def test_quiet_stretches_are_summed_up_unless_every_turn_is_asked_for():
    game = play(COMMENTED_GAME, turns=50)
    assert sum(text.startswith("Turns ") for text in paragraphs(game)) == 3
    assert sum(text.startswith("Turn ") for text in paragraphs(game, every_turn=True)) == 50


def test_a_long_game_is_told_in_few_lines_and_no_turn_is_left_out():
    game = play("@courbet-natural-52")
    assert len(list(game.commentary())) < 500
    assert turns_covered(game) == list(range(1, game.result.turns + 1))


def test_it_says_when_a_position_repeats_and_stops_there():
    game = play("@casella-2024", turns=10**12)
    assert "Remember this position" in turn(game, 4)
    assert "This is the position after turn 4 again" in turn(game, 66)
    assert turns_covered(game)[-1] == 66
    assert any("on the count after turn 1,000,000,000,000" in text for text in paragraphs(game))


def test_a_war_between_two_of_three_players():
    assert turn(play("9 3 4 5 6 7 / 9 8 / 2 5", names="Ada,Bob,Cy"), 1) == (
        "Turn 1: a 9 for Ada, a 9 for Bob, a 2 for Cy. War! Only Ada and Bob fight it. "
        "Face down: 3 4 5 for Ada. "
        "Bob runs short and must fight with the last card. Face up: a 6 for Ada, an 8 for Bob. "
        "Bob takes 8 cards: 1–8–1. Ada loses 5 cards, including a 5 face down. Bob takes the lead."
    )


@pytest.mark.parametrize(
    ("deal", "short", "told"),
    [
        ("9 / 9 2", "last-card", "Player 1 has no card left, so the one that tied stays face up."),
        ("9 3 / 9 2 4", "lose", "Player 1 has no card left to fight with. Player 2 takes 4 cards: 0–5."),
        ("9 3 / 9 2 4", "draw", "The game stops there, with 4 cards on the table."),
        ("9 / 9 / 2 3", "last-card", "Nobody can fight on"),
    ],
)
def test_running_short_is_told(deal, short, told):
    assert told in turn(play(deal, short=short), 1)


@pytest.mark.parametrize(
    ("ties", "hands", "told"),
    [
        ("discard", (1, 1, 1), "A tie! Nobody takes the 3 cards, which leave the game: 1–1–1."),
        ("back", (2, 2, 2), "A tie! Nobody takes the turn, and each card goes back to its owner: 2–2–2."),
    ],
)
def test_a_tie_that_nobody_takes_is_told_and_recorded(ties, hands, told):
    game = play("9 3 / 9 4 / 2 5", ties=ties, turns=2)
    assert turn(game, 1).endswith(told)
    assert "1 tie that nobody took." in paragraphs(game)[-1]
    first = next(game.turns())
    assert (first.taker, first.wars, first.hands, bool(first.state)) == (None, 0, hands, True)


def test_a_card_that_a_tie_gave_back_was_not_won():
    game = play("5 9 / 5 2 3 4", ties="back", turns=4)
    assert "comes round for Player 1" not in turn(game, 3)
    assert "comes round for Player 1: here is a 9 that was won in turn 2" in turn(game, 4)


def test_a_card_that_a_tie_gives_back_waits_in_the_pile_under_reshuffle():
    game = play("5 / 5 2", ties="back", pickup="reshuffle", seed=1, turns=2)
    assert [move.action for move in list(game.turns())[1].moves] == ["shuffle", "up", "up"]


def test_demands_and_payments_keep_the_faces_of_plain_cards():
    assert turn(play("2♠ 4♠ 5♥ J♦ / 3♣ K♥ 6♣ 7♣", "beggar", names="Ada,Bob"), 1).startswith(
        "Turn 1: Ada opens. Laid in turn: a 2♠, a 3♣ and a 4♠. Bob lays a K♥, which demands 3 cards. "
        "Ada pays with a 5♥. Ada lays a J♦, which demands 1 card. Bob pays with a 6♣. The demand is paid. "
        "Ada takes 7 cards: 7–1."
    )


def test_a_debt_that_passes_names_each_payer():
    told = turn(play("A/-/----", "beggar", debt="passes"), 1)
    assert "Player 2 pays with 1 plain card. Player 3 pays with 3 plain cards." in told


def test_a_slap_is_named_and_brings_an_empty_hand_back():
    told = turn(play("5 5 J / . / 8 4", "corse", slaps="sandwich"), 1)
    assert "Sandwich! Player 2 slaps first." in told
    assert "Player 2 is back in the game" in told


def test_a_missed_pattern_is_told():
    game = play("5 J 2 / 5 3 4", "corse", slaps="double", slapper="reflex", miss=1, wrong=0, turns=1)
    assert "Double, but nobody slaps." in turn(game, 1)
    assert "1 pattern missed." in paragraphs(game)[-1]


def test_a_wrong_slap_and_its_burn_are_told():
    game = play("J 2 9 / 5 3 4", "corse", slapper="reflex", wrong="1,0", turns=1)
    assert "Player 1 slaps wrongly, which burns a 2. Player 2 pays with a 5." in turn(game, 1)
    assert "Player 1 takes 4 cards: 4–2." in turn(game, 1)
    assert "2 wrong slaps, 2 cards burned." in paragraphs(game)[-1]


@pytest.mark.parametrize(
    ("deal", "options", "english", "french"),
    [
        ("2 5 / A 4", {"upset": "2:A"}, "An upset: a 2 beats an A! Player 1 takes", "un 2 bat un as"),
        ("2 5 / 2 4 / A 3", {"upset": "2:A"}, "War! Only Player 1 and Player 2 fight it.", "n’oppose que"),
        ("2 3 / 2 4 / 9 5", {"order": "low"}, "War! Only Player 1 and Player 2 fight it.", "n’oppose que"),
        (
            "9 K 3 2 4 / 9 5 6 7 3",
            {"order": "low"},
            "including a 2 and a 3 face down",
            "dont un 2 et un 3 parmi",
        ),
        ("9 Joker Q 2 4 / 9 5 6 7 8", {}, "including a Joker and a Q face down", "dont un Joker et une dame"),
        ("9 3 4 / 9 2 5 6 7", {"short": "match"}, "Nobody lays more than 2 cards.", "plus de 2 cartes"),
        ("7 2 / 8 9 3", {"rules": "beggar", "demands": "7=2"}, "lays a 7, which demands 2", "un 8 et un 9"),
        (
            "4 2 / 6 3",
            {"rules": "corse", "slaps": "tens", "demands": "none"},
            "slaps first",
            "Somme de dix !",
        ),
        ("4 2 / J 3", {"rules": "slapjack"}, "Player 1 slaps first", "Carte V !"),
    ],
)
def test_house_rules_are_told(deal, options, english, french):
    game = play(deal, turns=1, **options)
    assert english in turn(game, 1)
    assert french in turn(game, 1, lang="fr")


def test_a_reshuffle_is_told_and_recorded_with_the_hand_that_it_gives():
    game = play("9 8 / 2 3 4 5 6", pickup="reshuffle", seed=1, turns=3)
    assert "Player 1 had run out, and shuffled" in turn(game, 3, every_turn=True)
    assert "comes round" not in " ".join(game.commentary())
    shuffle, laid, _ = list(game.turns())[2].moves
    assert (shuffle.action, sorted(shuffle.cards), laid.cards) == ("shuffle", list("2389"), shuffle.cards[:1])


def test_the_summary_counts_what_the_records_hold():
    game = play(rules="corse", slapper="reflex", wrong=0.2, burn=2, seed=3, turns=40)
    records, summary = list(game.turns()), paragraphs(game)[-1]
    burns = [move.cards for record in records for move in record.moves if move.action == "burn"]
    slaps = Counter(move.seat for record in records for move in record.moves if move.action == "slap")
    takers = Counter(record.taker for record in records)
    assert f"Turns taken: {takers[1]} for Player 1, {takers[2]} for Player 2." in summary
    assert f"Slaps: {slaps[1]} for Player 1, {slaps[2]} for Player 2." in summary
    assert f"{len(burns)} wrong slaps, {sum(map(len, burns))} cards burned." in summary
    leaders = [first > second for first, second in (record.hands for record in records) if first != second]
    assert f"{sum(a != b for a, b in pairwise(leaders))} change" in summary


@given(deals(war_rules(ties=tuple(Ties)) | corse_rules()), st.integers(0, 9))
def test_any_game_is_told_in_full_and_its_records_agree_with_the_referee(deal, seed):
    rules, state = deal
    try:
        game = play(write_deal(state, rules), rules, seed=seed, max_turns=30)
    except BatailleError:
        reject()  # The deal lacks a court card, or a rank that its rules name.
    records = list(game.turns())
    assert turns_covered(game) == [record.turn for record in records] == list(range(1, len(records) + 1))
    assert sum(line.startswith("Tour ") for line in game.commentary(lang="fr", every_turn=True)) == len(
        records
    )
    if game.result.proof or game.result.turns > 30:
        assert "stops at this proof" in " ".join(game.commentary())
        return
    assert len(records) == game.result.turns
    moves = [move for record in records for move in record.moves]
    assert sum(move.action in ("up", "down", "pay") for move in moves) == game.result.cards
    assert game.result.winner in (None, records[-1].taker) or not rules.keeps_its_cards
