from collections import Counter

import pytest

from bataille.cards.card import ACE, JACK, KING, PLAIN, QUEEN
from bataille.cards.state import State
from bataille.cases.case import Case, case_of
from bataille.formats.catalogue import entry_named
from bataille.formats.options import make_rules
from bataille.games.rules import PRESETS
from bataille.games.setup import reversible_game_for
from bataille.kernels.backward.walk import nearest_in_basins
from bataille.kernels.pieces import find_pieces as find_demands
from bataille.notation.reading import read_deal

BEGGAR = PRESETS["beggar"]
DECK = (JACK, *[QUEEN, KING, ACE] * 4, *[PLAIN] * 34)
SHORTEST = PLAIN, PLAIN, JACK


def find_pieces(deck, known, **more):
    """In ranks, where the kernel has demands."""
    ranks = PLAIN, JACK, QUEEN, KING, ACE
    deck, *known = (tuple(map(ranks.index, cards)) for cards in (deck, *known))
    return [
        (shape, tuple(ranks[card] for card in piece)) for shape, piece in find_demands(deck, known, **more)
    ]


def framed(*pieces):
    return State(((*sum(pieces, ()), PLAIN), (JACK, PLAIN)))


def test_pieces_loop_alone_and_behind_another():
    pieces = {piece for _, piece in find_pieces(DECK, [], walks=400, seed=1)}
    assert SHORTEST in pieces
    assert any(ACE in piece for piece in pieces)
    for piece in sorted(pieces)[:: len(pieces) // 60 + 1]:
        assert Counter(piece) <= Counter(DECK)
        assert Case(framed(piece), BEGGAR).ruling().cycle
        assert Case(framed(SHORTEST, piece), BEGGAR).ruling().cycle


def test_a_known_piece_leads_to_others_of_its_shape():
    longs = read_deal("--K---Q----Q-KK-KQ-AAQAAJ/-", BEGGAR).hands[0]
    (shape, _), *found = find_pieces(DECK, [longs], walks=0, seed=1)
    assert len({piece for other, piece in found if other == shape}) > 1


@pytest.mark.parametrize("name", ["casella-2024", "long-2026"])
def test_the_published_cycles_lead_back_to_equal_hands(name):
    published = case_of(entry_named(name).result)
    ruling = published.ruling()
    (deal,) = nearest_in_basins([ruling.last], BEGGAR)
    assert deal.sizes == (26, 26)
    assert Case(deal, BEGGAR).ruling().cycle.period == ruling.cycle.period


def test_a_state_off_any_cycle_gives_nothing():
    leads_in, ends = case_of(entry_named("casella-2024").result).deal, BEGGAR.dealing.shuffled(1)
    assert list(nearest_in_basins([leads_in, ends], BEGGAR)) == []


def test_the_nearest_state_is_that_of_the_plain_walk():
    anchor, game = framed(SHORTEST, (*[PLAIN] * 8, JACK)), reversible_game_for(BEGGAR)
    basin, level = set(), {anchor}
    while level:
        basin |= level
        level = {before for state in level for before in game.predecessors(state)} - basin
    for wanted in range(1, 15):
        (nearest,) = nearest_in_basins(
            [anchor], make_rules(BEGGAR, {"deck": "-" * 12 + "JJJ", "hands": (wanted, 15 - wanted)})
        )
        assert nearest in {state.led_by_first_seat() for state in basin}
        assert abs(nearest.sizes[0] - wanted) == min(
            abs(state.sizes[state.leader] - wanted) for state in basin
        )
