import pytest

import bataille
from bataille.cases.case import Case
from bataille.commands.search import all_deals
from bataille.commands.search.all_deals import merged_search
from bataille.kernels.backward.partial_orders import OrderTree


@pytest.mark.parametrize(
    ("cards", "turns"), [(2, 1), (8, 26), (10, 49), (11, 41), (12, 74), (13, 57), (14, 461), (15, 80)]
)
def test_the_longest_game_of_distinct_cards(cards, turns):
    search = bataille.search(
        "natural", deck=f"{cards}x1", hands=(cards - cards // 2, cards // 2), all_deals=True
    )
    assert (search.best.turns, search.exhausted, search.deals) == (turns, True, 0)
    assert bataille.check(search.best) == search.best


@pytest.mark.parametrize(
    "pickup", ["table", "sorted", "loser-first", "loser-pile,table", "natural,loser-first"]
)
@pytest.mark.parametrize("hands", ["4,4", "3,4", "7,1", "2,6"])
def test_the_walk_agrees_with_a_census_of_every_deal(pickup, hands):
    options = {
        "deck": "7x1",
        "jokers": 1,
        "order": "low",
        "pickup": pickup,
        "hands": hands,
        "all_deals": True,
    }
    assert bataille.search(**options).best.turns == bataille.census(**options).longest.turns


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("bataille", {"deck": "3x2", "by": "cards", "down": 1}),
        ("natural", {"deck": "6x1", "upset": "1:6"}),
        ("natural", {"deck": "6x1", "players": 3}),
        ("beggar", {"deck": "-----JQK"}),
    ],
    ids=str,
)
def test_other_decks_are_listed(rules, options):
    search = bataille.search(rules, all_deals=True, **options)
    games = [Case(deal, search.rules).ruling() for deal in search.rules.dealing.every_deal()]
    assert getattr(search.best, search.by) == max(
        getattr(game, search.by) for game in games if not game.cycle
    )
    assert (search.exhausted, search.deals) == (True, len(games))
    assert search.endless == sum(bool(game.cycle) for game in games)


def test_a_deck_with_undecided_deals_is_not_settled():
    search = bataille.search("natural", deck="4x2", all_deals=True, max_turns=6)
    assert search.undecided
    assert not search.exhausted
    assert "proved" not in str(search)


@pytest.mark.parametrize("deck", ["12x1", "4x2"])
def test_shards_merge_to_the_whole_answer_and_claim_nothing_alone(deck):
    shards = [bataille.search("natural", deck=deck, all_deals=True, shard=(n, 3)) for n in (1, 2, 3)]
    assert not any(shard.exhausted for shard in shards)
    whole = bataille.search("natural", deck=deck, all_deals=True)
    assert merged_search([shard.shard for shard in shards], 0) == whole


def test_a_stopped_walk_resumes_to_the_same_answer(tmp_path, monkeypatch):
    options = {"deck": "12x1", "all_deals": True, "workers": 1}
    whole, merged = bataille.search("natural", **options), all_deals.TreeState.merged

    def stop_half_way(self, job, other):
        if self.done.total > 2000:
            raise KeyboardInterrupt
        return merged(self, job, other)

    monkeypatch.setattr(all_deals, "NODES_A_JOB", 20_000)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stopped:
        patch.setattr(all_deals.TreeState, "merged", stop_half_way)
        bataille.search("natural", run=tmp_path / "r.db", **options)
    assert stopped.value.so_far.best
    assert not stopped.value.so_far.exhausted
    assert bataille.search("natural", run=tmp_path / "r.db", **options) == whole


def test_the_referee_replays_what_the_walk_finds(monkeypatch):
    longest = OrderTree.longest
    monkeypatch.setattr(
        OrderTree, "longest", lambda *branches: longest(*branches)._replace(turns=27, order=range(8))
    )
    with pytest.raises(RuntimeError, match="disagree"):
        bataille.search("natural", deck="8x1", all_deals=True)


def test_the_estimate_of_a_trees_size_is_close():
    tree = OrderTree((6, 6), (True, True))
    assert tree.estimated_nodes() == pytest.approx(tree.longest(0, tree.branches).nodes, rel=0.2)
