"""`variant(name, play=...)`, plain and compiled."""

import json
import os
import random
import signal
import subprocess
import sys
import traceback
from functools import partial
from itertools import permutations
from pathlib import Path
from types import ModuleType

import numba
import numpy as np
import pytest

import bataille
from bataille import BadLine, BatailleError
from bataille.kernels.play import variant_turn
from bataille.playing import batches
from bataille.playing.handover import why_slow
from tests.runs.test_run_file import saved_deals, wait_for_more_than
from tests.variants import BEGGAR, EVERYTHING, SORTED, sorted_war

ROOT = Path(__file__).parents[2]
ENDLESS = "J 2 2 / 2 J 2"
"""Under Beggar-my-neighbour."""


@pytest.fixture(params=["referee", "kernels"])
def each_way(request, played_by):
    played_by(request.param)
    return request.param


def columns(rows, rules, **options):
    return {
        name: each.tolist() for name, each in bataille.check_many(rows, rules, **options).to_dict().items()
    }


def every_order(*cards):
    return np.array(sorted(set(permutations(cards))))


def shuffled(cards, deals):
    return np.random.default_rng(1).permuted(np.tile(cards, (deals, 1)), axis=1)


def totals(answer):
    return json.loads(json.dumps(answer.to_json() | {"seconds": 0}))


@pytest.mark.parametrize(
    ("ours", "preset", "small_decks", "full_deck"),
    [
        (SORTED, "sorted", [(1, 1, 1, 2, 2, 2, 3, 3), (1, 1, 2, 2, 3, 3)], [*range(2, 15)] * 4),
        # The preset treats plain cards alike, so its cycles are those of decks with one plain rank.
        (
            BEGGAR,
            "beggar",
            [(2, 2, 2, 2, 2, 11, 11, 12), (2, 2, 2, 2, 11, 11)],
            [2] * 36 + [11, 12, 13, 14] * 4,
        ),
    ],
)
def test_a_preset_written_as_a_variant_gives_its_results(each_way, ours, preset, small_decks, full_deck):
    assert why_slow(ours) is None
    seen = set()
    for rows in [*(every_order(*deck) for deck in small_decks), shuffled(full_deck, 20)]:
        found = columns(rows, ours)
        assert found == columns(rows, preset)
        seen |= set(zip(found["endless"], found["winner"], strict=True))
    assert len(seen) >= 3


@pytest.mark.parametrize(("ours", "preset"), [(SORTED, "sorted"), (BEGGAR, "beggar")])
def test_a_large_sample_of_52_cards_gives_the_presets_results(ours, preset):
    rows = shuffled([*range(2, 15)] * 4, 20_000)
    assert columns(rows, ours) == columns(rows, preset)


@pytest.mark.parametrize("hands", [[5, 5], [4, 3, 3], [0, 4, 3, 3]])
def test_the_compiled_table_is_the_plain_one(played_by, hands):
    rows, found = shuffled([2, 2, 2, 3, 3, 4, 4, 5, 6, 7], 300), []
    for who in "referee", "kernels":
        played_by(who)
        found.append([columns(rows, EVERYTHING, hands=hands, max_turns=most) for most in (7, 10_000)])
    assert why_slow(EVERYTHING) is None
    assert found[0] == found[1]
    assert len(set(found[0][1]["winner"])) > 2


def test_the_table_does_what_the_manual_says():
    seen = []

    def look(table):
        seen[:] = table.players, table.leader, table.after(1), table.after(3), table.holds(3)
        seen.extend([table.lay(3), table.lay(1), table.lay(3), table.lay(1), table.after(3)])
        for act in partial(table.swap, 0, -1), table.reverse, table.sort, partial(table.give, 1, 2):
            act()
            seen.append([table.card(place) for place in range(table.size)])
        table.give(-1, 1)
        table.leader = 2

    after = bataille.position("5 9 / . / +7 K 3", bataille.variant("look", play=look)).step()
    assert seen == [3, 3, 3, 1, 3, 7, 5, 13, 9, 0, [9, 5, 13, 7], [7, 13, 5, 9], [13, 9, 7, 5], [13, 7, 5]]
    assert str(after) == "5 / +9 / 3"


@pytest.mark.parametrize("deal", ["+. / 3 4 5 / 6 2", "3 4 5 / +. / 6 2"])
def test_a_leader_without_cards_is_read_back(deal):
    assert str(bataille.position(deal, EVERYTHING)) == deal


@pytest.mark.parametrize("limit", [{"turns": 3}, {"turns": 10**9}, {"minutes": 0.2}])
def test_the_agreed_limit(each_way, limit):
    asked = {"deck": "2 2 2 2 2 J J Q", "all_deals": True, **limit}
    ours = bataille.census(BEGGAR, **asked)
    assert ours.agreed == bataille.census("beggar", **asked).agreed
    assert ours.agreed.stopped
    assert bataille.check(ENDLESS, BEGGAR, **limit).count == bataille.check(ENDLESS, "beggar", **limit).count


PRIZES = np.array([1, 2])


def blunder(table):
    """The card that seat 1 lays says which mistake to make. Any other is a turn of War."""
    if table.holds(1) == 1 and table.holds(2) == 2:
        return
    one, two = table.lay(1), table.lay(2)
    if one == 21:
        while True:
            table.lay(2)
    elif one == 22:
        table.take(0)
    elif one == 23:
        table.holds(3)
    elif one == 24:
        table.leader = -(2**40)
    elif one == 25:
        table.card(2)
    elif one == 26:
        table.swap(0, -3)
    elif one == 27:
        table.give(2**40, 1)
    elif one == 28:
        table.give(0, 11)
    elif one == 29:
        while True:
            table.take(1)
            table.lay(1)
    elif one == 30:
        table.take(PRIZES[one * 10**9])
    elif one == 31:
        table.take(1 // (one - 31))
    while one == 32 and table.holds(1):
        pass
    table.take(1 if one > two else 2)


BLUNDER = bataille.variant("blunder", play=blunder)


@pytest.mark.parametrize(
    ("card", "told"),
    [
        (21, "seat 2 has no card to lay"),
        (22, "no seat 0"),
        (23, "no seat 3"),
        (24, "no seat -1,099,511,627,776"),
        (25, "no place 2 on a table of 2 cards"),
        (26, "no place -3"),
        (27, "no place 1,099,511,627,776"),
        (28, "no seat 11"),
        (29, "laid over 1,000,000 cards"),
    ],
)
def test_a_mistake_is_told_with_its_position(each_way, card, told):
    assert why_slow(BLUNDER) is None
    with pytest.raises(BatailleError, match=f"{told}.*the position {card} 40 1 / 3 4$") as raised:
        bataille.check(f"40 {card} / 1 3 4", BLUNDER)
    assert "in blunder" in "".join(traceback.format_exception(raised.value))


def test_a_turn_must_lay_a_card(each_way):
    with pytest.raises(BatailleError, match=r"laid no card.*the position 1 / 2 3$"):
        bataille.check("1 / 2 3", BLUNDER)


def test_a_mistake_is_found_beyond_the_first_deals_and_only_within_the_budget(each_way):
    rows = [[1, 2, 22, 3, 40, 41]] * 50 + [[40, 41, 22, 1, 2, 3]]
    assert all(columns(rows, BLUNDER, max_turns=2)["undecided"])
    with pytest.raises(BatailleError, match=r"no seat 0.*the position 22 40 1 41 2 / 3$"):
        bataille.check_many([[1, 2, 3, 40, 22, 41]] * 50 + rows[-1:], BLUNDER)


@pytest.mark.parametrize(("card", "error"), [(30, IndexError), (31, ZeroDivisionError)])
def test_the_functions_own_error_reaches_the_caller(each_way, card, error):
    with pytest.raises(error) as raised:
        bataille.check(f"{card} 1 / 2 3", BLUNDER)
    assert f"the position {card} 1 / 2 3" in raised.value.__notes__[0]


def test_a_compiled_turn_that_spins_is_left_to_the_referee_who_hears_ctrl_c(played_by, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    played_by("kernels")
    monkeypatch.setattr(batches, "judge", interrupted)
    with pytest.raises(KeyboardInterrupt):
        bataille.check("32 1 / 2 3", BLUNDER)


def shuffles(table):
    one, two = table.lay(1), table.lay(2)
    if random.random() < 0.5:
        table.reverse()
    table.take(1 if one > two else 2)


def shuffles_the_hands(hands):
    (one, *first), (two, *second) = hands
    (first if one > two else second).extend(random.sample([one, two], 2))
    return [first, second], 2


SHUFFLES = bataille.variant("shuffles", play=shuffles)
SMALL = {"deck": "12x1", "seed": 1}
CALLS = {
    "check": lambda rules: bataille.check(rules=rules, seed=1),
    "check_many": lambda rules: bataille.check_many(shuffled(range(2, 14), 50), rules),
    "position": lambda rules: bataille.position(rules=rules, seed=1).step(100),
    "state_graph": lambda rules: bataille.state_graph(rules=rules, seed=1),
    "census": lambda rules: bataille.census(rules, deals=100, **SMALL),
    "odds": lambda rules: bataille.odds(rules=rules, deals=100, **SMALL),
    "deals": lambda rules: bataille.deals(rules, where="endless", time=20, **SMALL),
    "search": lambda rules: bataille.search(rules, deals=100, **SMALL),
    "endless": lambda rules: bataille.endless(rules, time=20, **SMALL),
    "every cycle": lambda rules: bataille.endless(rules, deck="7x1", hands=[4, 3], all_deals=True),
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("rules", [SHUFFLES, bataille.variant("shuffles", shuffles_the_hands)])
def test_a_function_that_shuffles_is_caught(each_way, rules, call):
    random.seed(1)
    with pytest.raises(BatailleError, match="two results for one position"):
        CALLS[call](rules)


def test_a_function_that_shuffles_gets_no_page(tmp_path):
    for call in bataille.play, partial(bataille.report, out=tmp_path):
        with pytest.raises(BatailleError, match="two results for one position"):
            call(rules=SHUFFLES, seed=1)


def test_the_kernel_confirms_a_cycle_over_a_second_period(played_by, monkeypatch):
    played_by("kernels")
    monkeypatch.setattr(batches, "_HELD_DEALS", 0)
    monkeypatch.setattr(batches, "judge", None)
    assert why_slow(SHUFFLES) is None
    with pytest.raises(BatailleError, match="two results for one position"):
        bataille.check_many(shuffled(range(2, 8), 5000), SHUFFLES)


@pytest.mark.parametrize("form", ["turn", "play"])
def test_the_referee_confirms_a_cycle_over_a_second_period(form, monkeypatch):
    """This function repeats its first period for the referee's replay, and only then does something else."""
    monkeypatch.setattr("bataille.games.variant._PLAYED_TWICE", 1)
    calls = []

    def is_tired():
        calls.append(None)
        return len(calls) > 4

    def play(table):
        table.lay(1)
        table.take(2 if is_tired() else 1)

    functions = {"play": play, "turn": lambda hands: ([[], [3, 2]] if is_tired() else hands, 1)}
    with pytest.raises(BatailleError, match="two results for one position"):
        bataille.check("2 / 3", bataille.variant("tired", **{form: functions[form]}))


def test_compiled_play_is_held_to_plain_play(played_by):
    def overflows(table):
        one, two = table.lay(1), table.lay(2)
        table.take(1 if one << 62 > two << 62 else 2)

    played_by("kernels")
    rules = bataille.variant("overflows", play=overflows)
    with pytest.raises(BatailleError, match="64 bits"):
        bataille.census(rules, deals=10_000, seed=1, max_turns=5000)


def countdown(n):
    return countdown(n - 1) if n else 1


LIST = [1, 2]


def reads_a_list(table):
    table.lay(1)
    table.take(LIST[1])


def recurses(table):
    table.lay(2)
    table.take(countdown(3))


def reaches_inside(table):
    table.lay(1)
    if table.size > 1:
        table.size = 10**9


@pytest.mark.parametrize(
    ("play", "line"),
    [
        (reads_a_list, "table.take(LIST[1])"),
        (recurses, "return countdown(n - 1)"),
        (reaches_inside, "table.size = 10"),
    ],
)
def test_what_numba_cannot_compile_is_named_and_played_plainly(played_by, caplog, monkeypatch, play, line):
    played_by("kernels")
    monkeypatch.setattr(variant_turn, "_BY_DIGEST", {})
    counted = bataille.census(bataille.variant("plain", play=play), deck="4x1", all_deals=True)
    assert sorted(counted.wins) == [0, 24]
    number = next(at for at, text in enumerate(Path(__file__).read_text().splitlines(), 1) if line in text)
    [warning] = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert f"line {number} of {__file__}" in warning


PROGRAM = """
def taker():
    return (SEAT + settings.SHIFT + OFFSETS[0]) % 2 + 1

def play(table):
    table.lay(1), table.lay(2)
    table.take(helper())
"""


def test_each_variant_keeps_the_helpers_and_constants_that_it_was_made_with(played_by):
    scope = {"numba": numba, "SEAT": 0, "settings": ModuleType("settings"), "OFFSETS": np.zeros(1, int)}
    exec(PROGRAM, scope)
    scope["settings"].SHIFT, scope["helper"], made = 0, scope["taker"], []
    for change in (
        "",
        "SEAT = 1",
        "settings.SHIFT = 1",
        "OFFSETS[0] = 1",
        "helper = numba.njit((lambda seat: lambda: seat)(1))",
        "helper = (lambda seat: lambda: seat)(2)",
    ):
        exec(change, scope)
        made.append(bataille.variant("ours", play=scope["play"]))
    assert len(set(made)) == len(made)
    for who in "referee", "kernels":
        played_by(who)
        assert [bataille.check("2 / 3", rules).winner for rules in made] == [1, 2, 1, 2, 1, 2]
    assert not any(map(why_slow, made))


DIGESTS = """
import bataille, dataclasses, enum, functools

class Seat(enum.IntEnum):
    FIRST = 1

@dataclasses.dataclass
class House:
    courts: set
    def has(self, name):
        return name in self.courts

def play(table, house=House({"jack", "queen", "king"})):
    table.lay(Seat.FIRST if house.has("ace") or "ace" in {"one", "two", "three"} else 2)

rules = bataille.variant("ours", play=functools.partial(play))
print(bataille.check("2 / 3", rules).to_json()["rules"]["digest"])
"""


def test_the_digest_needs_no_file_and_is_the_same_in_every_process():
    edits = [
        ("", ""),
        ("def play", "# A remark.\ndef play"),
        ("FIRST = 1", "FIRST = 2"),
        ("king", "ace"),
        ("in self", "not in self"),
    ]
    same, also, *others = (
        subprocess.check_output(
            [sys.executable, "-c", DIGESTS.replace(*edit)], env=os.environ | {"PYTHONHASHSEED": str(seed)}
        )
        for seed, edit in enumerate(edits)
    )
    assert same == also
    assert len({same, *others}) == 4


RUN = """
import bataille
from tests.variants import SORTED
bataille.census(SORTED, deals={deals}, seed=1, workers=1, run={path!r})
"""


def started(path, deals):
    program = RUN.format(deals=deals, path=str(path))
    return subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_run_resumes_after_a_kill_or_ctrl_c(tmp_path, stop):
    path = tmp_path / "run.db"
    with started(path, 10**9) as process:
        try:
            wait_for_more_than(0, path, process)
            process.send_signal(getattr(signal, stop))
            told = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert stop == "SIGKILL" or "Interrupted" in told
    asked = {"deals": saved_deals(path) + 5000, "seed": 1}
    resumed = bataille.census(SORTED, run=path, **asked)
    assert totals(resumed) == totals(bataille.census(SORTED, **asked))
    assert bataille.verify(resumed.longest)[0].holds


def test_a_job_of_long_games_stops_when_it_is_given_up(played_by, monkeypatch):
    played_by("kernels")
    rows = shuffled([*range(2, 15)] * 4, 20)
    expected = columns(rows, "sorted")
    monkeypatch.setattr(batches.compiled, "tuned_budget", lambda deals: 10)
    assert columns(rows, SORTED) == expected
    monkeypatch.setattr(batches, "abandoned", lambda: True)
    with pytest.raises(batches.CancelledError):
        columns(rows, SORTED)


@pytest.mark.parametrize(
    "call",
    [
        partial(bataille.census, deals=100, seed=1),
        partial(bataille.search, deals=100, seed=1),
        partial(bataille.search, all_deals=True),
        partial(bataille.endless, seed=1),
        partial(bataille.endless, all_deals=True),
    ],
)
def test_a_run_file_resumes_and_refuses_an_edited_function(tmp_path, call):
    call = partial(call, deck="2 2 2 2 J J", run=tmp_path / "run.db")
    first = call(BEGGAR)
    assert totals(call(BEGGAR)) == totals(first)
    with pytest.raises(BatailleError, match="other code, helpers or constants"):
        call(bataille.variant(BEGGAR.name, play=sorted_war))


def test_a_run_file_refuses_a_list_that_has_changed(tmp_path):
    takers = [1]
    rules = bataille.variant("listed", play=lambda table: (table.lay(2), table.take(takers[0])))
    bataille.census(rules, deals=10, run=tmp_path / "run.db", max_turns=50)
    takers[0] = 2
    with pytest.raises(BatailleError, match="other code, helpers or constants"):
        bataille.census(rules, deals=20, run=tmp_path / "run.db", max_turns=50)


@pytest.mark.parametrize("command", [bataille.census, bataille.search, bataille.endless])
def test_shards_merge_unless_their_functions_differ(command):
    call = partial(command, deck="2 2 2 2 2 J J Q", all_deals=True)
    parts = [call(BEGGAR, shard=(number, 2)) for number in (1, 2)]
    assert totals(bataille.merge(parts)) == totals(call(BEGGAR))
    with pytest.raises(BatailleError, match="other code"):
        bataille.merge([parts[0], call(bataille.variant(BEGGAR.name, play=sorted_war), shard=(2, 2))])


def test_no_file_makes_the_function_run(tmp_path):
    path = tmp_path / "results.jsonl"
    path.write_text(json.dumps(bataille.check(ENDLESS, BEGGAR).to_json()))
    for [item] in bataille.verify(path), bataille.check_file(path):
        assert isinstance(item, BadLine)
        assert "only the program that defines it" in item.message
    with pytest.raises(BatailleError, match="only the program that defines it"):
        bataille.report(file=path, out=tmp_path / "pages")
    with pytest.raises(BatailleError, match="only the program that defines it"):
        bataille.merge([bataille.search(BEGGAR, deals=50, seed=seed) for seed in (1, 2)])
    assert next(bataille.check_file(path, BEGGAR))[1].cycle


def test_deals_to_order(each_way):
    ours, theirs = (
        bataille.deals(rules, where="turns=..60", count=3, seed=1) for rules in (SORTED, "sorted")
    )
    assert [(each.seed, each.turns) for each in ours] == [(each.seed, each.turns) for each in theirs]


def test_play_tells_who_laid_and_took_what():
    game = bataille.play("2 9 5 / 7 K 3 4", EVERYTHING, names="Ada,Bo")
    turn = next(game.turns())
    assert [(move.seat, move.action, *move.cards) for move in turn.moves] == [
        *[(1, "up", "2"), (2, "up", "7"), (2, "take", "7"), (2, "up", "K"), (2, "up", "3"), (2, "up", "4")],
        *[(1, "take", "4"), (2, "take", "3", "K", "2")],
    ]
    assert (turn.taker, turn.cards, turn.state) == (2, 5, "9 5 4 / +7 3 K 2")
    told = " ".join(" ".join(game.commentary()).split())
    assert (
        "Turn 1: Ada lays a 2. Bo lays a 7. Bo takes a 7. Bo lays K 3 4. Ada takes a 4. Bo takes 3 K 2."
        in told
    )
    assert "Uses all of the table" in told


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_kind_of_game_is_told(lang):
    games = [bataille.play(rules=EVERYTHING, deck="4x3", players=3, seed=seed) for seed in range(60)]
    assert {game.result.winner for game in games} == {None, 1, 2, 3}
    for game in games:
        assert sum(turn.cards for turn in game.turns()) == game.result.cards
        assert list(game.commentary(lang=lang, every_turn=True))


def test_an_endless_deal_gets_its_page(tmp_path):
    casella = bataille.check("@casella-2024").deal.replace("-", "2")
    rules = bataille.variant("<b>ours</b>", play=BEGGAR.function)
    written = bataille.report([ENDLESS, casella], rules, out=tmp_path, format="html", turns=9)
    assert [result.cycle.period.turns for result in written.results] == [2, 62]
    page = written.files[0].read_text("utf-8")
    assert "bataille.variant(" in page
    assert "--rules" not in page
    assert "<b>ours" not in page
    assert bataille.report(ENDLESS, rules, out=tmp_path / "class", worksheet=True).results[0].cycle


@pytest.mark.parametrize(
    "call",
    [
        lambda: bataille.search(SORTED, start="2 / 3"),
        lambda: bataille.odds("2 / 3", SORTED),
        lambda: bataille.solve("2 / 3", SORTED, pickup="random"),
        lambda: bataille.tournament(SORTED),
        lambda: bataille.diagnose(["deal,turns", "2 / 3,1"], SORTED),
        lambda: bataille.state_graph("2 / 3", SORTED, basin=True),
        lambda: bataille.check("2 / 3", SORTED, down=1),
        lambda: bataille.variant("ours"),
        lambda: bataille.variant("ours", sorted_war, play=sorted_war),
    ],
)
def test_what_it_cannot_do_is_refused(call):
    with pytest.raises(BatailleError, match="variant"):
        call()
