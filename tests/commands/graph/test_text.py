import pytest

from bataille import graph_summary, state_graph


@pytest.mark.parametrize(
    ("options", "english", "french"),
    [
        ({"deal": "2 / 3"}, "player 2 wins", "le joueur 2 gagne"),
        ({"deal": "7 / 7"}, "in a draw", "nulle"),
        ({"deal": "@casella-2024"}, "period of 62 turns", "période de 62 tours"),
        ({"deal": "@casella-2024", "max_turns": 5}, "undecided", "Pas de verdict"),
        ({"deal": "@casella-2024", "basin": True, "depth": 0}, "cut short", "tronqué"),
        ({"deck": "3x2", "seed": 12345}, "from seed 12345", "graine 12345"),
        ({"deal": "1 3 / 2 4", "pickup": "random", "seed": 4}, "one game of seed 4", "hasard"),
        ({"all_deals": True, "deck": "4x2"}, "And 13 more", "Et 13 autres"),
    ],
)
def test_the_answer_tells_what_the_graph_is(options, english, french):
    summary = graph_summary(state_graph(**options))
    assert english in str(summary)
    assert french in "\n".join(summary._lines("fr"))
