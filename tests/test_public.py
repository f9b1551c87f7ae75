import dataclasses
import inspect
import json
import pickle
import re
from contextlib import suppress
from pathlib import Path

import pytest

import bataille
from tests.in_process import command

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text("utf-8")
PUBLIC = {name: getattr(bataille, name) for name in bataille.__all__}
FUNCTIONS = {name: value for name, value in PUBLIC.items() if inspect.isfunction(value)}
LONG_CALLS = {
    "census": {"deals": 10**12, "seed": 1},
    "search": {"time": 600, "seed": 1},
    "endless": {"count": 10**6, "seed": 1},
    "odds": {"deals": 1_000},
    "deals": {"count": 10**5},
    "diagnose": {"file": ["deal,turns", *(f"{bataille.check(seed=n).deal},900" for n in range(2, 9))]},
    "tournament": {"deals": 100, "strategies": "table,sorted"},
    "solve": {"pickup": "chosen,table", "deals": 40, "seed": 1},
    "check": {"rules": "natural", "players": 3, "seed": 1},
    "check_many": {"deals": [[2, 3]]},
    "vary_check": {"vary": "players=3", "rules": "natural", "seed": 1},
    "vary_census": {"vary": "down=1,2", "deals": 10**12, "seed": 1},
    "state_graph": {"seed": 1},
    "report": {"deals": "2 / 1", "out": "pages"},
}
SMALL = {"rules": "natural", "deck": "5x1", "hands": "3,2"}
SHOWN = [
    ("catalogue", [], {}),
    ("census", [], {"deals": 20, "seed": 1, "minutes": 5, "pace": 2}),
    ("check", ["K 4 / 9 J"], {"turns": 3}),
    ("deals", [], {"where": "turns=..200", "seed": 1}),
    ("diagnose", ["claims.csv"], {}),
    ("endless", [], {**SMALL, "all_deals": True}),
    ("graph_summary", ["K 4 / 9 J"], {}),
    ("merge", ["shard.json"], {}),
    ("odds", [], {"deals": 0, "deck": "4x2"}),
    ("play", ["K 4 7 / 9 J 7"], {}),
    ("report", ["K 4 / 9 J"], {"out": "pages"}),
    ("search", [], {**SMALL, "all_deals": True}),
    ("solve", [], {"rules": "natural", "deck": "2x2", "pickup": "random"}),
    ("solve", ["1 3 5 / 2 4 6"], {"rules": "natural", "pickup": "chosen"}),
    ("tournament", [], {"deals": 100, "seed": 1, "strategies": "table,sorted"}),
    ("vary_census", [], {"vary": "down=1,2", "deals": 20, "seed": 1}),
    ("vary_check", [], {"vary": "down=1,2", "seed": 1}),
    ("verify", ["shard.json"], {}),
]
"""A function, with the arguments and options that it shares with its command."""
WITHOUT_TEXT = {"app", "check_file", "check_many", "position", "state_graph", "variant"}
"""They give nothing, an iterator, arrays, a position, a networkx graph and rules."""


def test_the_page_has_a_row_for_every_public_name_and_for_no_other():
    tables = PAGE[PAGE.index("## Functions") : PAGE.index("## Rules")]
    first_cells = re.findall(r"^\| \[?(`.*?) \|", tables, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)", " ".join(first_cells))) == sorted(PUBLIC)


def test_answers_are_frozen():
    kinds = [value for value in PUBLIC.values() if dataclasses.is_dataclass(value)]
    assert bataille.Result in kinds
    assert [kind for kind in kinds if not kind.__dataclass_params__.frozen] == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_only_the_subject_and_the_rules_go_by_position(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    positional = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert f"`{name}({', '.join(positional)}" in PAGE
    assert positional[1:] in ([], ["rules"]) or name == "variant"


@pytest.mark.parametrize(
    "name", [name for name, value in FUNCTIONS.items() if "progress" in inspect.signature(value).parameters]
)
def test_progress_has_one_type_and_ctrl_c_keeps_a_runs_answer(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    heard = []

    def interrupt(progress):
        heard.append(progress)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        FUNCTIONS[name](progress=interrupt, **LONG_CALLS[name])
    (progress,) = heard
    assert type(progress) is bataille.Progress
    assert progress.done is None if name in ("state_graph", "diagnose") else 0 <= progress.done <= 1
    if name in ("census", "search", "endless", "odds", "deals", "diagnose"):
        assert stopped.type is bataille.Interrupted
        assert type(stopped.value.so_far) is inspect.signature(FUNCTIONS[name]).return_annotation
    elif name == "vary_census":
        assert stopped.value.so_far == ()
    else:
        assert stopped.type is KeyboardInterrupt


@pytest.mark.parametrize("preset", ["bataille", "corse"])
def test_the_rules_of_an_answer_serve_for_another_call(preset):
    result = bataille.check(rules=preset, players=3, seed=1)
    rules = result.rules
    assert (rules.name, rules.players, rules.random) == (preset, 3, False)
    assert {bataille.check(rules=rules, seed=1).rules} == {rules}


def test_every_function_is_listed_as_showing_its_answer_or_not():
    assert sorted([*{name for name, *_ in SHOWN}, *WITHOUT_TEXT]) == sorted(FUNCTIONS)


@pytest.mark.parametrize(("name", "arguments", "options"), SHOWN, ids=[name for name, *_ in SHOWN])
def test_an_answer_shows_the_text_of_its_command(name, arguments, options, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("claims.csv").write_text("deal,winner,turns\nK 9 / 4 2,1,2\n")
    Path("shard.json").write_text(json.dumps(bataille.census(**SMALL, all_deals=True, shard="1/1").to_json()))
    with suppress(SystemExit):
        command(name.removeprefix("vary_").removesuffix("_summary"), *arguments, **options)
    printed = capsys.readouterr().out
    if name == "graph_summary":
        arguments = [bataille.state_graph(*arguments)]
    answer = FUNCTIONS[name](*arguments, **options)

    def untimed(text):
        return re.sub(r"( in)? [0-9.]+ s\b", "", text)

    assert untimed(f"{answer}\n") == untimed(printed)
    assert answer._repr_mimebundle_() == {"text/plain": str(answer)}


def test_answers_that_were_tuples_still_are():
    for answer in bataille.catalogue(), bataille.verify(["@casella-2024", "@nessler-2022"]):
        assert isinstance(answer, tuple) and answer == tuple(answer)
        assert str(pickle.loads(pickle.dumps(answer))) == str(answer)


def test_an_answer_says_when_it_holds_fewer_endless_deals_than_were_asked_for():
    answer = bataille.endless(**SMALL, count=50, time=0.2, seed=1)
    assert re.search(r"\b50\b", str(answer))
    assert 50 not in answer.to_json().values()
