from statistics import mean, stdev

import pytest

from bataille import BatailleError, Interrupted
from bataille.cards.card import ACE, JACK
from bataille.commands.odds import odds
from bataille.commands.odds.answer import odds_answer
from bataille.kernels.dealer import sample
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits, Verdict


@pytest.mark.parametrize(
    ("preset", "options", "key"),
    [
        ("bataille", {"deck": "Q Q Q K K K A A A J", "down": 1}, ACE),
        ("natural", {"deck": "4x3", "players": 3, "pickup": "random"}, 4),
        ("bataille", {"deck": "3x3", "hands": "3,4"}, 3),
        ("beggar", {"deck": "----------JJQK"}, JACK),
    ],
)
def test_every_figure_matches_the_referee_on_the_same_deals(preset, options, key):
    found = odds(rules=preset, deals=300, turns=4, seed=5, **options)
    rules, sampled = found.rules, found.sampled
    batch = sample(rules.dealing, 5, 0, 300, rules.random)
    deals = [batch.state(index) for index in range(300)]
    results = [judge(deal, rules, Limits(4), batch.seed(index)) for index, deal in enumerate(deals)]
    ended = [result for result in results if result.verdict is Verdict.ENDS]

    for estimate, unit in (sampled.mean_turns, "turns"), (sampled.mean_cards, "cards"):
        lengths = [getattr(result, unit) for result in ended]
        assert estimate.value == pytest.approx(mean(lengths))
        assert estimate.high - estimate.value == pytest.approx(
            1.96 * stdev(lengths) / len(ended) ** 0.5, rel=1e-4
        )
    assert sampled.endless.value == mean(result.verdict is Verdict.ENDLESS for result in results)
    assert sampled.draws.value == sum(result.winner is None for result in ended) / 300
    for seat, share in enumerate(sampled.wins):
        won = [result.winner == seat + 1 for result in results]
        held = [deal.hands[seat].count(key) for deal in deals]
        assert share.value == mean(won)
        assert {row.cards: row.wins[seat].value for row in sampled.holdings if row.wins[seat]} == {
            cards: mean(win for win, own in zip(won, held, strict=True) if own == cards) for cards in held
        }

    [lead] = sampled.leads
    decided = [
        (result.winner, (result.at_limit or result).winner, result.at_limit)
        for result in ended
        if result.winner
    ]
    assert lead.stopped.value == mean(result.at_limit is not None for result in results)
    assert lead.same_winner.value == mean(winner == named for winner, named, _ in decided)
    assert lead.leader_wins.value == mean(
        winner == named for winner, named, count in decided if count and named
    )


def test_the_number_of_threads_changes_nothing():
    one, three = (odds(deck="32", deals=40_000, turns=5, seed=2, workers=workers) for workers in (1, 3))
    assert one == three


def test_a_game_in_progress_keeps_its_leader_and_its_seats():
    sharp = {"rules": "corse", "slapper": "reflex", "deals": 500, "seed": 3}
    second = odds("2 2 9 / +J 5 5 / 7 K 7", miss="1,0,0.5", **sharp).sampled
    first = odds("J 5 5 / 7 K 7 / 2 2 9", miss="0,0.5,1", **sharp).sampled
    assert second.wins == (first.wins[2], first.wins[0], first.wins[1])
    assert second.wins[1].low > second.wins[0].high


def test_games_past_the_budget_are_undecided_and_have_no_mean():
    sampled = odds(deals=50, max_turns=1, seed=1).sampled
    assert (sampled.undecided.value, sampled.mean_turns, sampled.leads) == (1, None, ())


def test_locked_games_stop_at_their_first_proof_and_are_still_counted_at_the_limit():
    # Their periods run to millions of turns, far past this budget.
    found = odds(down=0, deals=32, seed=1, turns=1501, max_turns=4000)
    deals = sample(found.rules.dealing, 1, 0, 32)
    rulings = [
        judge(deals.state(index), found.rules, Limits(max_turns=4000, period=False)) for index in range(32)
    ]
    assert found.sampled.endless.value == mean(ruling.verdict is Verdict.ENDLESS for ruling in rulings) > 0.9
    assert found.sampled.leads[0].stopped.value == mean(not r.winner or r.turns > 1501 for r in rulings)


def test_a_game_in_progress_shows_its_exact_outcome_beside_the_shuffles_that_nobody_asked_for():
    found = odds("K 4 / 9 J", deals=100, seed=1)
    assert (found.unshuffled.verdict, found.sampled.endless.value) == (Verdict.ENDLESS, 0)
    assert found.to_json()["unshuffled"]["rules"]["pickup"] == "table"
    told = odds_answer(found)
    assert told.index("own pickup (table)") < told.index("never ends") < told.index("is shuffled")
    assert odds("K 4 / 9 J", "natural", deals=100).unshuffled.winner == 1
    assert odds("K 4 / 9 J", pickup="reshuffle", deals=100).unshuffled is None


IN_PROGRESS = {"deck": "4x4", "hands": "9,7", "holds": "4 4 4 / .", "down": 1}


@pytest.mark.parametrize(
    "asked",
    [
        IN_PROGRESS,
        IN_PROGRESS | {"pickup": "reshuffle", "minutes": 1},
        {"deck": "5x3", "holds": "5 / 4 4 / .", "down": 0, "pickup": "natural"},
        {"rules": "corse", "deck": "32", "slapper": "reflex", "holds": "J J / .", "turns": 5},
        {"rules": "corse", "slapper": "reflex", "reaction": "300,400,500", "deal": "2 J 3 / + 2 4 Q / 3 K 4"},
        {"deck": "6x4", "down": 0, "max_turns": 60},
    ],
    ids=range(6),
)
def test_a_seed_gives_the_same_odds_with_or_without_the_kernels(asked, played_by):
    played_by("referee")
    plain = odds(deals=150, seed=3, **asked)
    played_by("kernels")
    assert odds(deals=150, seed=3, **asked) == plain


def test_held_aces_agree_with_their_row_among_fresh_deals():
    fresh = odds(deck=32, deals=20_000, seed=1).sampled.holdings[3]
    held = odds(deck=32, holds=["A A A", ""], deals=5000, seed=1)
    assert (fresh.cards, held.exact, held.holds) == (3, None, "A A A / .")
    assert [row.cards for row in held.sampled.holdings] == [1, 3]
    assert held.sampled.wins[0].low < fresh.wins[0].high
    assert held.sampled.wins[0].high > fresh.wins[0].low


def test_finished_counts_all_games_with_the_clock_in_exact_decimals():
    """0.12 minutes at 0.2 seconds are exactly 36 cards, though the floats make it 35.99..."""
    found = odds(deck="4x4", down=1, deals=300, seed=5, minutes=0.12, pace=0.2)
    batch = sample(found.rules.dealing, 5, 0, 300)
    games = [judge(batch.state(index), found.rules, Limits()) for index in range(300)]
    cards = sorted(game.cards for game in games if game.verdict is Verdict.ENDS)
    assert 36 in cards and len(cards) < 300
    assert found.sampled.finished.value == sum(laid <= 36 for laid in cards) / 300
    assert found.sampled.usual_cards == cards[(len(cards) - 1) // 2]


def test_each_step_gives_the_odds_so_far_and_ctrl_c_keeps_them(monkeypatch):
    monkeypatch.setattr("bataille.runs.progress.Throttle.SECONDS", 0)

    def stop(progress):
        if progress.so_far.sampled.games == 7:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as stopped:
        odds(deals=500, seed=1, progress=stop, **IN_PROGRESS)
    assert stopped.value.so_far == odds(deals=7, seed=1, **IN_PROGRESS)


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("en", "Stopping after 1 min, Léa wins ", "never end."),
        ("fr", "Si l’on s’arrête au bout de 1 min, Léa gagne ", "ne finissent jamais."),
    ],
)
def test_the_answer_comes_first_by_name_and_the_formulas_last(lang, first, second):
    found = odds(deck="4x4", hands="11,5", down=1, names="Léa,Noé", minutes=1, deals=300, seed=1)
    lines = odds_answer(found, lang).splitlines()
    assert lines[0].startswith(first) and "Noé" in lines[0]
    assert "1 min" in lines[2] and lines[2].endswith(second)
    assert "c*r" in lines[-1]


def test_the_reader_takes_a_capital_only_at_the_start():
    asked = {"deck": "4x4", "hands": "11,5", "deals": 30, "seed": 1}
    assert str(odds(names="You,Noé", **asked)).startswith("You win ")
    assert "of the time, you " in str(odds(names="Léa,You", **asked))
    assert ", you win " in str(odds(names="You,Noé", turns=5, **asked))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"holds": "A A A / A A"}, "5 cards of rank A, and the deck has 4"),
        ({"holds": "2 / .", "deck": 32}, "the deck has 0"),
        ({"holds": "A A A"}, "--holds takes each player's"),
        ({"holds": "J / + Q", "rules": "beggar"}, "who leads"),
        ({"holds": "A / . / .", "hands": "30,22"}, "3 hands, and there are 2 players"),
        ({"holds": "A / .", "deal": "2 / 3"}, "not both"),
        ({"holds": "A / .", "deals": 0}, "--deals"),
        ({"minutes": 5, "deals": 0}, "--minutes is about sampled games"),
        ({"holds": ". / .", "names": "Léa"}, "--names"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(asked, cause):
    with pytest.raises(BatailleError, match=cause):
        odds(**asked)
