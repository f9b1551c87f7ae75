from statistics import mean, stdev

import pytest

from bataille.api.odds import odds
from bataille.cards.card import ACE, JACK
from bataille.kernels.dealer import sample
from bataille.referee.judge import judge
from bataille.referee.ruling import Limits, Verdict
from bataille.reports.text.odds import odds_answer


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
