from dataclasses import replace

import pytest

import bataille
from bataille.api.census import vary_census
from bataille.formats.variations import variations
from bataille.reports.census_sheet import census_sheet
from bataille.reports.text.census import census_lines
from bataille.reports.text.odds import odds_answer
from bataille.reports.text.variations import census_table, deal_table


def told(census, lang="en"):
    return "\n".join(census_lines(census, lang))


def test_it_says_what_a_whole_deck_counts():
    one_aside, two_aside = (
        bataille.census(deck="5x1", hands=hands, all_deals=True) for hands in ("2,2", "2,1")
    )
    assert told(one_aside).startswith("All 120 distinct deals.")
    assert told(two_aside).startswith(
        "All 120 distinct orders of the deck.\nThe same hands count once for each"
    )
    assert told(replace(one_aside, deals=119)).startswith("Only 119 of the 120")


def test_deals_that_mesh_point_to_no_period():
    census = bataille.census(down=0, deals=10, seed=1, max_turns=2000)
    assert f"{census.meshed} deals never end" in told(census)
    assert "--no-period" in told(census)
    assert "need more than" not in told(replace(census, undecided=census.meshed))


def test_no_period_is_called_the_commonest_if_some_were_left_out():
    census = replace(bataille.census(deck="3x2", all_deals=True), periods={4: 1, 6: 5}, longest_period=6)
    assert "from 4 to 6 turns, most often 6." in told(census)
    assert "from 4 to 9,000 turns." in told(replace(census, longest_period=9000))


def test_french_has_french_numbers():
    text = told(bataille.census("natural", deck="3x4", all_deals=True), "fr").replace("\xa0", " ")
    assert "soit 34 650." in text
    assert "Parties nulles 772 2,228 %" in " ".join(text.split())


@pytest.fixture(scope="module")
def rows():
    return vary_census("players=2,3", deck="6x1", all_deals=True)


def test_the_table_and_the_sheet_give_shares_and_minutes(rows):
    two, three = (replace(row, usual_cards=90, long_cards=3000) for row in rows)
    two = replace(two, census=replace(two.census, deals=10_000, endless=1, wins=(9999, 0)))
    header, first, second = list(census_table([two, three], pace=2))[1:4]
    assert header.split("  ")[1:5] == ["--players", "Endless", "Player 1", "Player 2"]
    assert first.split() == ["2", "<0.1%", ">99.9%", "0.0%", "-", "3.0", "100,", "or", "never"]
    assert second.split()[4] == f"{three.census.wins[2] / 720:.1%}"
    names, cells, _ = census_sheet([two, three], pace=2)
    wanted = {"vary_players": "2", "wins_1": 9999, "wins_3": None, "usual_minutes": 3, "long_minutes": 100}
    assert wanted.items() <= dict(zip(names, cells, strict=True)).items()


def test_the_table_of_a_deal():
    tried = variations("pickup=table,winner-first", None, {})
    results = [bataille.check("1 3 / 4 2", **row.options) for row in tried]
    assert [result.verdict for result in results] == ["endless", "ends"]
    _, endless, ends, *_ = deal_table(list(zip(tried, results, strict=True)), pace=60)
    assert endless.split()[:3] == ["table", "-", "endless:"]
    assert float(ends.split()[1]) == results[1].cards


@pytest.mark.parametrize(
    ("rules", "deals", "shown"), [("beggar", 99, False), ("beggar", 100, True), ("bataille", 101, False)]
)
def test_a_mean_has_an_interval_only_if_a_hundred_games_end(rules, deals, shown):
    (means,) = (
        line for line in census_lines(bataille.census(rules, deals=deals, seed=1)) if "average" in line
    )
    assert means.count("[") == (2 if shown else 0)
    odds = odds_answer(bataille.odds(rules=rules, deals=deals, seed=1)).splitlines()
    assert ["±" in line for line in odds if "a game that ends" in line] == [shown, shown]


def test_a_seed_is_pointed_out_where_every_deal_is_played(caplog):
    bataille.census(deck="3x2", all_deals=True)
    bataille.census(deck="3x2", deals=5, seed=1)
    assert "--seed" not in caplog.text
    bataille.census(deck="3x2", all_deals=True, seed=0)
    vary_census("down=0,1", deck="3x2", all_deals=True, seed=1)
    assert caplog.text.count("--seed has no effect with --all") == 2
