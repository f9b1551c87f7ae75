"""What the kernels' proofs must do beyond agreeing with the referee on ordinary games."""

import threading

import pytest

import bataille
from bataille import Limits
from bataille.cases.case import case_of
from bataille.kernels.deals import TOO_LONG
from bataille.kernels.play.batch import play_batch
from bataille.playing import deals as single
from bataille.playing.batches import rulings


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "natural", "players": 3, "seed": 1, "minutes": 10**9},
        {"seed": 2, "turns": 100},
        {"down": 0, "seed": 1, "period": False, "turns": 3000},
        {"deal": "K 5 8 2 J 3 / +4 J 9 7 Q 6 A", "rules": "corse", "slapper": "first"},
        {"pickup": "reshuffle", "seed": 1},
    ],
)
def test_a_check_that_a_kernel_takes_over_has_the_referees_answer(options, monkeypatch, played_by):
    played_by("kernels")
    monkeypatch.setattr(single, "SHORT_GAME", 1)
    result = bataille.check(**options)
    assert case_of(result).result() == result


def test_a_lap_that_the_checker_rejects_is_never_reported(monkeypatch, played_by):
    played_by("kernels")
    monkeypatch.setattr(single, "SHORT_GAME", 1)
    monkeypatch.setattr(single, "lock_at", lambda *_: None)
    with pytest.raises(RuntimeError, match="disagree"):
        bataille.check(deck="12x2", down=0, seed=0)


def test_ctrl_c_stops_a_long_check_and_its_kernel(monkeypatch, played_by):
    played_by("kernels")
    monkeypatch.setattr(single, "SHORT_GAME", 1)
    before = set(threading.enumerate())

    def interrupt(progress):
        if progress.done:
            raise KeyboardInterrupt

    # Nobody slaps, and so the game cycles, but with chance in the rules that proves nothing.
    never = {"slaps": "rank:2", "slapper": "reflex", "miss": 1, "wrong": 0, "max_turns": 10**15}
    with pytest.raises(KeyboardInterrupt):
        bataille.check("J 2 2 / 2 J 2", "corse", progress=interrupt, **never)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def test_a_period_past_64_bits_is_left_to_python(monkeypatch):
    case = case_of(bataille.check(deck="12x2", down=0, seed=3))
    outcomes = []

    def overflowing(*arguments, **keywords):
        outcomes.append(played := play_batch(*arguments, **keywords))
        played.turns[:] -= played.period
        played.cards[:] -= played.period_cards
        played.period[:], played.period_cards[:] = TOO_LONG, 0
        return played

    monkeypatch.setattr("bataille.playing.batches.play_batch", overflowing)
    case = case._replace(limits=Limits(turns=10**12))
    assert case.result(next(rulings([case]))) == case.result()
    assert outcomes
