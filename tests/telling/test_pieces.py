import pytest

from bataille import check
from bataille.cards.card import JACK, PLAIN
from bataille.cases.case import case_of
from bataille.telling.cycles import lap_of, passes_in


def passes_of(name):
    case = case_of(check(name))
    ruling = case.ruling()
    return passes_in(lap_of(ruling.last, case.rules, ruling.lap), case.rules)


@pytest.mark.parametrize("name", ["@casella-2024", "@long-2026", "@endless-beggar-52"])
def test_each_pass_plays_the_first_piece_and_leaves_the_others_in_their_order(name):
    passes = passes_of(name)
    assert len(passes) >= 3
    for now, following in zip(passes, [*passes[1:], passes[0]], strict=True):
        assert sorted(now.start.hands, key=len) == [(JACK, PLAIN), (*sum(now.pieces, ()), PLAIN)]
        assert [piece.count(JACK) for piece in now.pieces] == [1, 1, 1]
        assert following.pieces[:-1] == now.pieces[1:]


def test_a_cycle_with_slaps_has_no_pieces():
    assert passes_of("@corse-next-endless") == []
