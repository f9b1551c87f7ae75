"""Every way of playing starts with the referee, hands over part-way, and gives the same answer."""

import pytest

import bataille
from bataille.games import war
from bataille.kernels.play import batch, endings
from bataille.playing import handover

RULES = {"deck": "6x4", "down": 1}


def checks():
    return [bataille.check(seed=seed, turns=20, **RULES) for seed in range(60)]


def as_lines(results):
    return ["deal,turns", *(f"{result.deal},{result.turns}" for result in results if result.winner)]


WAYS = {
    "check": lambda _: [(result, str(result)) for result in checks()],
    "check_file": lambda lines: list(bataille.check_file(lines, down=1)),
    "deals": lambda _: bataille.deals(where="turns=150..", count=5, seed=1, **RULES),
    "odds": lambda _: bataille.odds("2 3 4 2 5 / 3 4 5 6 6", deals=300, seed=1),
    "census": lambda _: bataille.census(deals=2000, seed=1, workers=1, **RULES),
    "diagnose": lambda lines: bataille.diagnose(lines[:6], short="last-card", order="high", ties="war"),
}


@pytest.fixture
def calls(monkeypatch):
    """The calls to the plain rules, and to the kernels that play."""
    calls = []

    def noted(owner, name, who):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **more: calls.append(who) or real(*args, **more))

    noted(war.War, "play_turn", "referee")
    noted(batch, "play_batch", "kernel")
    noted(endings, "endings", "kernel")
    return calls


@pytest.mark.parametrize("way", WAYS)
def test_a_kernel_takes_over_part_way_and_changes_no_answer(way, calls, played_by, monkeypatch):
    lines = as_lines(checks())
    with monkeypatch.context() as patched:
        # The referee's time is counted in turns, so that the test does not depend on the clock.
        patched.setattr(handover.Handover, "is_due", lambda *_: len(calls) > 1000)
        patched.setattr(handover, "COMPILE_SECONDS", 0)
        calls.clear()
        handed_over = WAYS[way](lines)
    assert calls.index("kernel") > 1000
    calls.clear()
    played_by("referee")
    assert WAYS[way](lines) == handed_over
    assert "kernel" not in calls


def test_the_referee_plays_until_it_has_spent_what_a_kernel_costs():
    rules, due = bataille.check(seed=1).rules, handover.Handover()

    def player(ahead=0):
        return due.play(rules, lambda turns: "referee", lambda: "kernel", ahead)

    assert [player(), player(ahead=handover.LOAD_SECONDS / 2)] == ["referee"] * 2
    due.spent = handover.LOAD_SECONDS
    assert player() == "kernel"
    assert handover.Handover().play(rules, lambda turns: "referee", lambda: "kernel", ahead=60) == "kernel"


def test_verify_stays_with_the_referee(calls, played_by):
    results = checks()
    played_by("kernels")
    calls.clear()
    assert all(each.holds for each in bataille.verify(results))
    assert set(calls) == {"referee"}
