import json
from itertools import count, islice

import pytest

import bataille
from bataille.cases.files import FileDeal, read_file
from bataille.cases.request import Request
from bataille.playing import batches as rulings
from bataille.playing import deals as bulk


@pytest.mark.parametrize("limits", [{}, {"turns": 10**12}, {"minutes": 0.3, "max_turns": 9}])
def test_the_kernels_answer_a_mixed_file_as_the_referee_does(tmp_path, monkeypatch, played_by, limits):
    tables = [
        {"rules": "beggar", "deck": "------JJQ"},
        {"rules": "bataille", "deck": "4x3"},
        {"rules": "bataille", "deck": "3x3", "players": 3, "pickup": "random"},
        {"rules": "bataille", "deck": "4x3", "pickup": "reshuffle", "down": 1},
        {"rules": "corse", "deck": "32", "slapper": "reflex"},
    ]
    results = [bataille.check(seed=seed, **table) for seed in range(30) for table in tables]
    results += [bataille.check(deal, "beggar") for deal in ("--J/+J-", "J-/.", "./J-/-Q")] * 10
    results += [bataille.check("K♠ 4♥ 4♠ / 9♦ 2♣ 4♦")] * 8
    path = tmp_path / "deals"
    path.write_text("K Z / 4\n" + "".join(json.dumps(result.to_json()) + "\n" for result in results))
    on_kernels = []
    real = rulings.rulings
    monkeypatch.setattr(rulings, "rulings", lambda cases, last: on_kernels.extend(cases) or real(cases, last))

    def answers(who):
        played_by(who)
        request = Request(limit_options=limits, with_final=True)
        found = bulk.answers(read_file(path, request))
        return [
            item if isinstance(item, bataille.BadLine) else (item[0], item[1].to_json()) for item in found
        ]

    assert answers("kernels") == answers("referee")
    assert len(on_kernels) == 178


def test_a_file_of_any_length_streams(played_by):
    played_by("kernels")
    case = Request("beggar").case("--J/J-Q")
    lines = count(1)
    answers = bulk.answers(FileDeal(line, case) for line in lines)
    assert [line for line, _ in islice(answers, 3)] == [1, 2, 3]
    assert next(lines) == bulk.DEALS_AT_ONCE + 1
