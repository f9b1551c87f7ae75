import inspect
from importlib import import_module
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bataille.cli.main import COMMANDS, for_typer
from bataille.commands.declaring import Help, command


def shuffle(*, cuts: int = 3, seed: int | None = None, period: bool = True, run: str | Path | None = None):
    pass


def received(*words, **helps):
    calls = []

    @command(shuffle, **helps)
    def main(asked, json: bool):
        calls.append((asked, json))

    app = typer.Typer()
    app.command()(for_typer(main))
    CliRunner().invoke(app, words, catch_exceptions=False)
    return calls


def test_an_option_is_a_parameter_and_a_line_of_help():
    cuts = Help("N", "How often to cut.")
    assert received(cuts=cuts) == [({"cuts": 3, "seed": None, "period": True, "run": None}, False)]
    assert received("--cuts", "0", "--no-period", "--run", "a.db", "--json", cuts=cuts) == [
        ({"cuts": 0, "seed": None, "period": False, "run": Path("a.db")}, True)
    ]


def test_a_parameter_without_help_is_refused_and_so_is_help_without_a_parameter():
    with pytest.raises(TypeError, match="cuts needs a line of help"):
        received()
    with pytest.raises(TypeError, match="no parameter cut"):
        received(cut="Cut the deck.")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_parameter_has_help_and_every_switch_changes_its_default(name):
    main = import_module(f"bataille.commands.{name}").main
    defaults = {each.name: each.default for each in inspect.signature(main.function).parameters.values()}
    options = main.options()
    assert defaults.keys() - {option.name for option in options} <= {"progress", "ready", "options"}
    for option in options:
        assert (option.kind is bool) == (not option.help.metavar), option.name
        if defaults.get(option.name) is True:
            assert option.flag.startswith("--no-"), option.name
