import numpy as np
import pytest

import bataille
from bataille import BatailleError


def shuffles(cards, count=40, dtype=np.int64):
    return np.random.default_rng(1).permuted(np.tile(np.array(cards, dtype), (count, 1)), axis=1)


def one_by_one(row, sizes, **options):
    result = bataille.check(np.split(row, np.cumsum(sizes)[:-1]), **options)
    cycle = result.cycle
    verdicts = [result.verdict == verdict for verdict in ("ends", "endless", "undecided")]
    lengths = (cycle.lead_in.turns, cycle.period.turns) if cycle else (0, 0)
    return *verdicts, result.winner or 0, result.turns, result.cards, *lengths


@pytest.mark.parametrize(
    ("rows", "sizes", "options"),
    [
        (shuffles([1, 2, 3, 4] * 3, 300), (6, 6), {}),
        (shuffles([1, 2, 3, 4] * 3, 300), (6, 6), {"max_turns": 14, "short": "draw"}),
        (shuffles([*range(2, 15)] * 4), (26, 26), {}),
        (shuffles(range(1, 12)), (4, 7), {"rules": "natural", "period": False}),
        (shuffles(range(1, 8), 99), (4, 3), {"pickup": "sorted,loser-first", "order": "low"}),
        (shuffles([1, 2, 3, 4] * 2, 99), (4, 4), {"upset": "1:4", "down": 0}),
        (shuffles([1, 2, 3] * 4, 99), (4, 4, 4), {"down": 1}),
        (shuffles([8, 9, 9, 11, 12] * 2, 200), (5, 5), {"rules": "corse"}),
        (shuffles([1, 2, 3] * 3), (3, 3, 3), {"pickup": "random", "seed": 5}),
        (shuffles([0] * 8 + [1, 1, 2, 4]), (6, 6), {"rules": "beggar"}),
        (shuffles([*range(1, 11)] * 4), (20, 20), {"rules": "camicia"}),
        (shuffles([2, 3, 9, 11, 11, 1000], dtype=float)[:, ::-1], (2, 4), {"rules": "beggar"}),
        (np.random.default_rng(2).integers(1, 4, (70, 4)), (2, 2), {}),
    ],
    ids=range(13),
)
def test_each_row_gets_the_answer_of_check(rows, sizes, options):
    columns = bataille.check_many(rows, hands=sizes, workers=1, **options).to_dict()
    assert list(columns) == ["ends", "endless", "undecided", "winner", "turns", "cards", "lead_in", "period"]
    assert list(zip(*columns.values(), strict=True)) == [one_by_one(row, sizes, **options) for row in rows]


def test_rows_keep_their_order_across_batches_and_shapes():
    rows = shuffles([0] * 8 + [11, 11, 12, 14], 70_000)
    whole = bataille.check_many(rows, "beggar", workers=2)
    assert len(whole) == 70_000
    assert (
        whole.cards[-9:].tolist()
        == bataille.check_many(rows[-9:].reshape(9, 2, 6).tolist(), "beggar").cards.tolist()
    )
    assert len(bataille.check_many([])) == len(bataille.check_many(rows[:0], "beggar")) == 0


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([[2, 3], [4, 5], [2, -1], [2, 5000]], {}, "row 2: -1 is not a card"),
        ([[2, 3], [2, 2**40 + 3]], {}, "row 1: "),
        ([[2, 3], [np.nan, 3]], {}, "row 1: nan"),
        ([[2, 3], [3, 2], [2, 3, 4]], {}, "row 2: it does not have 2 cards"),
        ([[1, 2, 2, 1], [1, 2, 2, 2]], {"deck": "2x2"}, "row 1: the deal does not match"),
        ([[11, 2], [7, 8]], {"rules": "beggar"}, "row 1: there is no court card"),
        ([[2, 3, 4]], {}, "hands="),
        ([2, 3], {}, "a deal a row"),
        (["K / 4"], {}, "a deal a row"),
    ],
)
def test_a_bad_row_is_refused_by_its_index(rows, options, cause):
    with pytest.raises(BatailleError, match=cause):
        bataille.check_many(rows, **options)


def test_a_row_with_a_slip_is_answered_with_a_warning(caplog):
    rows = shuffles([*range(2, 15)] * 4, 3)
    rows[2, rows[2].argmax()] = 2
    assert len(bataille.check_many(rows)) == 3
    assert [text for text in caplog.messages if "row" in text] == [
        "row 2: 52 cards: a 2 is extra, an A is missing"
    ]


def test_the_numbering_of_the_pack_is_warned_of_once(caplog):
    rows = shuffles([*range(1, 14)] * 4, 3)
    rows[2, rows[2].argmax()] = 2
    bataille.check_many(rows)
    assert [text[:13] for text in caplog.messages if "one-high" in text] == ["the 1 is read"]


def test_the_arrays_show_a_short_summary():
    arrays = bataille.check_many([[13, 4, 9, 11], [13, 11, 9, 4], [13, 11, 4, 9], [4, 9, 11, 13]])
    assert str(arrays).startswith(
        "Of 4 deals: 2 won by player 1, 1 won by player 2, 0 drawn, 1 endless, 0 undecided.\nRules: War"
    )
