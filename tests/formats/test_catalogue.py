import json
from pathlib import Path

import pytest

import bataille
from bataille.formats.catalogue import known_record, title_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.words.language import language

ENTRIES = {entry.name: entry for entry in bataille.catalogue()}


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parents[2].glob("data/*.jsonl")), ids=lambda path: path.name
)
def test_every_entry_verifies(path):
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for row, checked in zip(rows, bataille.verify(path), strict=True):
        assert checked.faults == ()
        assert checked.whole_deck
        odd_deck = (
            "--hands" in row.get("command", "") and row["rules"]["hands"][0] == row["rules"]["hands"][1] + 1
        )
        assert checked.equal_hands or "source" in row or odd_deck


def test_names_are_distinct_and_every_entry_says_where_it_comes_from():
    assert len(ENTRIES) == len(bataille.catalogue())
    for entry in ENTRIES.values():
        assert entry.credit
        assert bool(entry.source) != bool(entry.command)
        assert bool(entry.version) == bool(entry.command) == ("version" in entry.to_json())


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_title_and_a_credit_tell_every_deal_apart(lang):
    deals = {}
    for name, entry in ENTRIES.items():
        title = title_of(entry, entry.result, language(lang))
        assert name not in title
        assert deals.setdefault((title, entry.credit), entry.result.deal) == entry.result.deal


def test_the_endless_bataille_corse_is_longs_deal_and_never_shows_a_pattern():
    game = bataille.play("@corse-no-slap-endless")
    assert bataille.check(game.result.deal, "beggar").deal == ENTRIES["long-six-tricks"].result.deal
    assert game.result.cycle.period.turns == 2376
    assert not any(move.patterns for turn in game.turns() for move in turn.moves)


def test_an_extension_is_longer_than_the_game_it_credits():
    extensions = [entry for entry in ENTRIES.values() if entry.extends]
    assert extensions
    for entry in extensions:
        assert f"--from @{entry.extends}" in entry.command
        assert entry.result.turns > ENTRIES[entry.extends].result.turns


def test_the_known_record_is_for_the_same_game_and_deck():
    def record(preset, **options):
        return known_record(dealt_rules(make_rules(preset, options)), "cards")

    assert record("beggar").result.cards == 8344
    assert record("natural") == record("natural", deck="13x4") != record("natural", deck="32")
    others = (
        {"down": 1},
        {"order": "low"},
        {"upset": "2:A"},
        {"jokers": 2},
        {"short": "match"},
        {"hands": "25,27"},
    )
    for options in (
        *others,
        {"pickup": "natural+sorted"},
        {"pickup": "winner-pile"},
        {"pickup": "reshuffle"},
    ):
        assert record("natural", **options) is None
    for options in {"demands": "J=1,Q=2,K=3,A=5"}, {"demands": "none"}, {"jokers": 2}, {"slaps": "rank:J"}:
        assert record("beggar", **options) is None
    assert record("slapjack") is record("corse", slaps="all,tens") is None


def test_the_commented_game_is_counted_after_its_fifty_turns():
    assert bataille.check("@commented-game").count.hands == (28, 24)
    assert "reconstruction" in ENTRIES["commented-game"].credit


def test_a_longest_name_means_the_longest_game_of_its_rules():
    longest = [entry for entry in ENTRIES.values() if entry.name.startswith("longest-")]
    assert len(longest) > 30
    for entry in longest:
        rules = dealt_rules(entry.result.rules)
        assert known_record(rules, rules.measure) == entry


def test_nothing_is_credited_to_a_name_that_can_move():
    assert [entry.name for entry in ENTRIES.values() if "@longest-" in (entry.command or "")] == []


@pytest.mark.parametrize("name", ["corse-6288", "corse-7480", "sorted-52-5536", "sorted-52-5596"])
def test_a_game_stays_under_the_name_with_its_length(name):
    result = ENTRIES[name].result
    assert name.endswith(f"-{getattr(result, result.rules.measure)}")
