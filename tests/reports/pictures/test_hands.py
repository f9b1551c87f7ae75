from matplotlib.colors import to_rgba

from bataille import play
from bataille.deals.case import case_of
from bataille.reports.pictures.figures import SEAT_COLOURS, figure
from bataille.reports.pictures.hands import draw_hands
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
    assert tuple(ahead.collections[0].get_facecolor()[-1]) == to_rgba(
        SEAT_COLOURS[game.result.count.winner - 1]
    )
