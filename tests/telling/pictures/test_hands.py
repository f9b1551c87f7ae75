from bataille import play
from bataille.cases.case import case_of
from bataille.telling.pictures.figures import figure
from bataille.telling.pictures.hands import draw_hands
from bataille.words.language import language


def test_the_plot_shows_the_records_sizes_wars_and_leader():
    game = play("@commented-game")
    records = list(game.turns())
    with figure() as drawn:
        draw_hands(drawn, case_of(game.result), game.result, language("en"))
    hands, ahead, wars = drawn.axes
    for seat, line in enumerate(hands.lines):
        assert list(line.get_ydata()) == [26, *(record.hands[seat] for record in records)]
    ticks = [top for _, (_, top) in wars.collections[0].get_segments()]
    assert ticks == [0, *(record.wars for record in records)]
    ends = [row.get_paths()[-1].get_extents().x1 for row in ahead.collections]
    assert ends.index(len(records) + 0.5) + 1 == game.result.count.winner


def test_the_lines_differ_by_more_than_their_colour():
    game = play(players=10, seed=1, turns=20)
    with figure() as drawn:
        draw_hands(drawn, case_of(game.result), game.result, language("en"))
    assert len({line.get_marker() for line in drawn.axes[0].lines}) == 10


def test_the_hands_of_a_long_game_have_a_panel_each():
    game = play("@collins-2006")
    *_, last = game.turns()
    with figure() as drawn:
        draw_hands(drawn, case_of(game.result), game.result, language("en"))
    assert [line.get_ydata()[-1] for panel in drawn.axes for line in panel.lines] == [*last.hands]
    assert [len(panel.lines) for panel in drawn.axes] == [1, 1, 0]
