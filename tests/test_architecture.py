import ast
import subprocess
import sys
from pathlib import Path

import bataille

PACKAGE = Path(bataille.__file__).parent
LAYERS = [
    "errors",
    "words",
    "amounts",
    "saving",
    "cards",
    "games",
    "referee",
    "notation",
    "formats",
    "cases",
    "graphs",
    "kernels",
    "runs",
    "playing",
    "telling",
    "commands",
    "web",
    "public",
    "cli",
]


def imports():
    """Each (layer, module) for a module that the layer imports, inside functions too."""
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if layer.startswith("__"):
            continue
        if path == PACKAGE / "commands" / "app.py":
            layer = "web"
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((layer, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from ((layer, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_go_one_way_except_that_a_result_words_itself():
    own = [(layer, module) for layer, module in imports() if module.startswith("bataille.")]
    upwards = [(layer, used) for layer, used in own if LAYERS.index(used.split(".")[1]) > LAYERS.index(layer)]
    assert upwards == [("formats", "bataille.telling.result.answer")]


def test_only_merge_and_report_need_another_command():
    for path, tree in modules():
        if path.parts[0] == "commands" and (own := Path(path.parts[1]).stem) not in ("merge", "report"):
            imported = (node.module.split(".") for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
            used = {parts[2] for parts in imported if parts[:2] == ["bataille", "commands"]}
            assert used <= {own, "declaring", "terminal"}, path


def test_only_playing_asks_whether_a_kernel_can_play():
    assert {layer for layer, module in imports() if module.endswith(".why_slow")} <= {"playing"}


def test_only_the_command_line_imports_typer():
    assert {layer for layer, module in imports() if module.startswith("typer")} == {"cli"}


def test_only_the_kernels_import_numba():
    assert {layer for layer, module in imports() if module.startswith(("numba", "llvmlite"))} == {"kernels"}


def test_no_subpackage_shadows_a_public_name():
    assert set(bataille.__all__).isdisjoint(LAYERS)


def test_checking_a_deal_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "bataille", "check", "--seed", "1"]
    timings = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in timings.splitlines()}
    assert "bataille.referee.judge" in loaded
    assert loaded.isdisjoint({"numba", "numpy", "sympy", "networkx", "matplotlib", "jinja2"})


def modules():
    return [(path.relative_to(PACKAGE), ast.parse(path.read_text("utf-8"))) for path in PACKAGE.rglob("*.py")]


def test_formats_play_no_game():
    playing = ("bataille.games.setup", "bataille.referee.judge", "bataille.games.war", "bataille.games.corse")
    assert [module for layer, module in imports() if layer == "formats" and module.startswith(playing)] == []


def test_every_error_and_notice_is_worded_from_the_words():
    def is_own_text(call):
        called = ast.unparse(call.func)
        speaks = called in ("BatailleError", "tell", "tell_error") or called.endswith((".info", ".warning"))
        return speaks and call.args and isinstance(call.args[0], ast.JoinedStr | ast.Constant | ast.BinOp)

    calls = [
        (path, node) for path, tree in modules() for node in ast.walk(tree) if isinstance(node, ast.Call)
    ]
    unworded = [f"{path}:{call.lineno}" for path, call in calls if is_own_text(call)]
    assert not unworded, "\n".join(unworded)
