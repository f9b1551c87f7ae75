import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import bataille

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
