import pytest

import bataille
from bataille.commands.census import answer as histogram
from bataille.commands.census import comparison, vary_census
from bataille.formats.variations import variations as rows_of
from bataille.telling import variations
from bataille.words.language import language


@pytest.fixture
def bars(monkeypatch):
    """For each panel of the figure that is drawn, its bars."""
    panels = []
    for module in histogram, comparison, variations:
        monkeypatch.setattr(module, "save", lambda drawn, _: panels.extend(a.patches for a in drawn.axes))
    return panels


def test_the_histogram_has_every_game_that_ends(bars, tmp_path):
    census = bataille.census(deals=300, seed=1, plot=tmp_path / "a.png")
    assert [sum(bar.get_height() for bar in panel) for panel in bars] == [300 - census.endless] * 2


def test_the_picture_of_a_table_has_its_shares_and_minutes(bars, tmp_path):
    [row] = vary_census("down=1", deals=100, seed=1, pace=30, plot=tmp_path / "a.png")
    shares, minutes = ([bar.get_width() for bar in panel] for panel in bars)
    assert shares == pytest.approx([count / 100 for count in (row.census.endless, *row.census.wins)])
    assert minutes == [row.usual_cards / 2, row.long_cards / 2]


def test_an_endless_game_outlasts_the_others(bars):
    rows = rows_of("pickup=table,winner-first", None, {})
    rows = [(row, bataille.check("1 3 / 4 2", **row.options)) for row in rows]
    variations.draw_deal_table(rows, 60, "unused.png", language("fr"))
    endless, ends = (bar.get_width() for bar in bars[0])
    assert endless > ends == rows[1][1].cards
