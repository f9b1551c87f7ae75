from collections import Counter

import pytest

from bataille import BatailleError
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.formats.options import dealt_rules, make_rules
from bataille.games.game import turns_from
from bataille.games.setup import game_for
from bataille.games.shortcuts import MIRRORED_SEATS
from bataille.kernels.deals import ENDLESS
from bataille.playing import census as count
from bataille.playing import whole_deck as cycles
from bataille.playing.census import count_deals, merged_count
from bataille.referee.ruling import Limits
from bataille.runs.progress import RunOptions
from bataille.runs.shards import Shard


def surveyed(preset, options, shard=None, file=None, by=None):
    rules, where = dealt_rules(make_rules(preset, options)), RunOptions(workers=1, run_file=file)
    return count_deals(
        count.CensusPlan("search" if by else "endless", rules, Limits(), shard=shard, by=by), where
    ).state


def cycle_reached(deal, rules):
    """Its states from every seat that is alike, found by plain play. None if the game ends."""
    seen = {deal: 0}
    for _, state in turns_from(game_for(rules), deal):
        if state is None or state.over:
            return None
        if state in seen:
            break
        seen[state] = len(seen)
    return frozenset(
        State(hands[first:] + hands[:first], (leader - first) % rules.seats * rules.has_leader)
        for hands, leader in list(seen)[seen[state] :]
        for first in range(rules.seats if MIRRORED_SEATS.applies(rules) else 1)
    )


@pytest.mark.parametrize(
    ("options", "known"),
    [
        ({"deck": "5x1", "hands": "3,2"}, 2),
        ({"deck": "7x1", "hands": "4,3"}, 52),
        ({"deck": "9x1", "hands": "5,4"}, 336),
        ({"deck": "10x1"}, 48),
        ({"deck": "3x4"}, 1),
        ({"deck": "4x3"}, 2),
        ({"deck": "6x2"}, 0),
    ],
)
def test_the_cycles_of_known_decks(options, known):
    survey = surveyed("natural", options)
    assert survey.exhausted
    assert len(survey.cycle_deals) == known
    assert sum(deals for _, deals in survey.cycle_deals) == survey.totals.outcomes[ENDLESS]


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("bataille", {"deck": "6x1"}),
        ("natural", {"deck": "1 1 2 2 3 4", "hands": "3,2"}),
        ("natural", {"deck": "6x1", "players": 3, "pickup": "table"}),
        ("beggar", {"deck": "----JJ"}),
        ("beggar", {"deck": "------JJJ", "players": 3}),
    ],
)
def test_each_cycle_has_the_deals_that_plain_play_leads_to_it(preset, options):
    survey = surveyed(preset, options)
    rules = survey.plan.rules
    expected = Counter(filter(None, (cycle_reached(deal, rules) for deal in rules.dealing.every_deal())))
    assert {
        cycle_reached(case_of(found).deal, rules): deals for found, deals in survey.cycle_deals
    } == expected
    assert len(survey.cycle_deals) == len(expected) > 0


@pytest.mark.parametrize(("preset", "deck"), [("beggar", "-----JQK"), ("natural", "3x2")])
def test_the_longest_game_in_cards(preset, deck):
    survey = surveyed(preset, {"deck": deck}, by="cards")
    results = [Case(deal, survey.plan.rules).result() for deal in survey.plan.rules.dealing.every_deal()]
    assert survey.longest == max((r for r in results if r.verdict == "ends"), key=lambda r: r.cards)


@pytest.mark.parametrize(
    ("preset", "options"), [("natural", {"deck": "7x1", "hands": "4,3"}), ("beggar", {"deck": "--------JJ"})]
)
def test_shards_and_a_run_file_give_the_whole_survey(preset, options, tmp_path):
    whole = surveyed(preset, options, file=tmp_path / "run.db")
    shards = [surveyed(preset, options, Shard(number, 3)) for number in (1, 2, 3)]
    assert not any(shard.exhausted for shard in shards)
    merged = merged_count([shard.part for shard in shards], 0)
    for again in merged, surveyed(preset, options, file=tmp_path / "run.db"):
        assert again.exhausted
        assert (again.totals, again.longest, again.cycle_deals) == (
            whole.totals,
            whole.longest,
            whole.cycle_deals,
        )


def test_a_cycle_that_the_referee_does_not_confirm_is_not_put_forward(monkeypatch):
    reached = cycles.Reached
    monkeypatch.setattr(
        count, "merged_cycles", lambda _, more: {n: reached(*c[:2], 1, 1) for n, c in more.items()}
    )
    with pytest.raises(RuntimeError, match="disagree"):
        surveyed("natural", {"deck": "7x1", "hands": "4,3"})


def test_too_many_cycles_are_refused(monkeypatch):
    monkeypatch.setattr(cycles, "MOST_CYCLES", 51)
    with pytest.raises(BatailleError, match="more than 51 cycles"):
        surveyed("natural", {"deck": "7x1", "hands": "4,3"})
