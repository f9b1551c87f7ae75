from itertools import islice

import pytest

from bataille.cards.card import Card
from bataille.cards.chance import Chance, Stream, derive
from bataille.cards.state import State
from bataille.commands.tournament import tournament
from bataille.commands.tournament.cells import cell_of, duel_outcomes, is_compiled
from bataille.errors import BatailleError
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import under
from bataille.games.players import aces, memory
from bataille.games.war import War
from bataille.kernels.dealer import sample
from bataille.kernels.deals import ENDLESS, UNDECIDED
from bataille.referee.ruling import Limits


def duel_of(first, second, **options):
    return cell_of(dealt_rules(make_rules("bataille", options)), first, second)


def as_laid(view):
    return view.table


def views_of(deal, habit, turns, **options):
    """What seat 1 is shown at each of its choices."""
    views = []

    def spy(view):
        views.append(view)
        return memory(view)

    list(islice(duel_of(spy, habit, **options).turns(deal, seed=1), turns))
    return views


@pytest.mark.parametrize(
    ("first", "second", "options"),
    [
        (memory, "loser-first", {"deck": "52"}),
        ("table", memory, {"deck": "6x4", "down": 1, "short": "lose"}),
        (memory, "sorted", {"deck": "5x4", "down": 2, "order": "low"}),
        ("natural+sorted", memory, {"deck": "5x4", "short": "match", "upset": "1:5"}),
        (memory, "winner-pile+random", {"deck": "4x4", "jokers": 2, "short": "draw", "down": 1}),
        ("reshuffle", memory, {"deck": "4x4"}),
        (memory, "by-player", {"deck": "3x6", "hands": "5,11"}),
        (memory, memory, {"deck": "5x3", "down": 0}),
        (aces, "loser-first", {"deck": "6x4"}),
        (aces, "natural", {"deck": "6x4"}),
        (memory, aces, {"deck": "2 2 3 3 4 4 5 5 K K A A", "order": "ace-low", "down": 1}),
        ("loser-pile", aces, {"deck": "4x4", "jokers": 3}),
    ],
)
def test_the_kernel_plays_the_plain_players_games(first, second, options):
    duel = duel_of(first, second, **options)
    deals = sample(duel.rules.dealing, 1, 0, 24, random=True)
    assert is_compiled(duel)
    # The counts along the way show a different choice even where it leaves the same winner.
    for limits in Limits(max_turns=600), Limits(turns=31), Limits(turns=70), Limits(turns=40, max_turns=30):
        plain = [duel.outcome(deals.state(index), deals.seed(index), limits) for index in range(24)]
        assert duel_outcomes(duel, deals, limits).tolist() == plain


@pytest.mark.parametrize("turns", [None, 700, 701, 702, 703])
def test_a_cycle_is_endless_and_its_laps_are_skipped_to_a_limit(turns):
    duel = duel_of(aces, "table", deck="8x1")
    deals = sample(duel.rules.dealing, 1, 0, 32, random=True)
    skipping = Limits(turns, max_turns=400)
    outcomes = duel_outcomes(duel, deals, skipping).tolist()
    assert outcomes == [duel.outcome(deals.state(index), None, skipping) for index in range(32)]
    lasts = [list(islice(duel.turns(deals.state(index), None), turns or 700))[-1][0] for index in range(32)]
    assert not all(state.over for state in lasts)
    for outcome, state in zip(outcomes, lasts, strict=True):
        first, second = state.sizes
        by_count = (first > second) + 2 * (second > first)
        assert outcome == (by_count if turns or state.over else ENDLESS)


def test_a_repeat_proves_nothing_against_a_shuffler():
    duel = duel_of(aces, "table+random", deck="8x1")
    outcomes = duel_outcomes(duel, sample(duel.rules.dealing, 1, 0, 32, random=True), Limits(max_turns=400))
    assert UNDECIDED in outcomes
    assert ENDLESS not in outcomes


@pytest.mark.parametrize("habit", ["loser-first", "natural", "winner-pile", "random", "reshuffle"])
def test_changing_unseen_cards_changes_no_view_and_so_no_choice(habit):
    options, turns, laid_face_down = {"deck": "4x13"}, 14, 0
    for seed in range(10):
        dealt = duel_of(memory, habit, **options).rules.dealing.shuffled(seed)
        views = views_of(dealt, habit, turns, **options)
        # Replay the game on cards that can be told apart, and note those that seat 1 is shown.
        deal = State(tuple(tuple(map(Card, hand)) for hand in dealt.hands))
        war = War(make_rules("bataille", {"pickup": ["table", habit]}), Chance(derive(1, Stream.PLAY)))
        state, shown, laid, choices = deal, set(), set(), map(memory, views)
        for contest in (war.contest(state) for _ in range(turns) if state and not state.over):
            table = [card for row in contest.rows for card in row.values()]
            face_up = [card for fought in contest.rounds for card in fought.face_up.values()]
            shown |= set(map(id, table if contest.taker == 0 else face_up))
            laid |= set(map(id, table))
            state = war.pickup(contest)
            if contest.taker == 0 and not state.over:
                order = tuple(table.pop(table.index(rank)) for rank in next(choices))
                state = State(under(contest.hands, 0, order))
        changed = State(
            tuple(
                tuple(int(card) if id(card) in shown else card % 4 + 1 for card in hand)
                for hand in deal.hands
            )
        )
        assert views
        assert views_of(changed, habit, turns, **options) == views
        laid_face_down += len(laid - shown)
    assert laid_face_down > 20


@pytest.mark.parametrize(
    ("habit", "remembered"),
    [
        ("loser-first", (5, 5, None, None, 3, 9)),
        ("winner-pile", (5, None, 9, 5, None, 3)),
        ("sorted", (None,) * 6),
        ("random", (None,) * 6),
        (as_laid, (None,) * 6),
    ],
)
def test_face_up_cards_are_followed_through_a_pickup_that_can_be_foreseen(habit, remembered):
    [view] = views_of(State(((5, 14, 3, 13, 7), (5, 8, 9, 2, 4))), habit, turns=2, down=1)
    assert (view.table, view.laid_by, view.seat, view.sizes) == ((13, 2), (1, 2), 1, (1, 7))
    assert (view.own, view.other) == ((None,), (None, *remembered))


@pytest.mark.parametrize("habit", ["table", "sorted", "natural+random", "reshuffle", aces])
def test_what_a_player_remembers_is_true(habit):
    duel, remembered = duel_of(memory, habit, deck="5x4", down=1), 0
    for seed in range(5):
        for state, minds in islice(duel.turns(duel.rules.dealing.shuffled(seed), seed), 100):
            for known, card in zip(sum(minds[0], ()), state.cards, strict=True):
                assert known in (None, card)
                remembered += known == card
    assert remembered > 500


@pytest.mark.parametrize("turns", [None, 9])
def test_a_function_that_copies_a_pickup_scores_as_that_pickup(turns):
    terms = {"deck": "5x2", "down": 1, "deals": 100, "seed": 1, "turns": turns}
    copied = tournament(strategies=[as_laid, "random", "by-player"], **terms)
    fixed = tournament(strategies=["table", "random", "by-player"], **terms)
    assert copied.strategies == ("as_laid", "random", "by-player")
    assert [table.payoffs for table in copied.seats] == [table.payoffs for table in fixed.seats]


@pytest.mark.parametrize(
    "cheat", [lambda view: None, lambda view: view.table[1:], lambda view: [14] * len(view.table)]
)
def test_a_function_must_give_its_table_back(cheat):
    with pytest.raises(BatailleError, match="<lambda> must return the cards of its table"):
        tournament(strategies={"cheat": cheat, "fair": "table"}, deals=100, seed=1)
