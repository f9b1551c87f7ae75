import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]


@pytest.mark.parametrize(
    ("platform", "machine", "expected"),
    [
        ("darwin", "x86_64", ["0.62.1"]),
        ("darwin", "arm64", ["0.62.1", "0.63.0"]),
        ("linux", "x86_64", ["0.62.1", "0.63.0"]),
        ("linux", "aarch64", ["0.62.1", "0.63.0"]),
        ("win32", "AMD64", ["0.62.1", "0.63.0"]),
        ("emscripten", "wasm32", None),
    ],
)
def test_each_platform_asks_for_a_numba_that_has_a_wheel_there(platform, machine, expected):
    there = {"sys_platform": platform, "platform_machine": machine}
    asked = map(Requirement, PROJECT["dependencies"])
    bounds = [need.specifier for need in asked if need.name == "numba" and need.marker.evaluate(there)]
    allowed = [version for version in ("0.62.1", "0.63.0") if all(version in bound for bound in bounds)]
    assert (allowed if bounds else None) == expected
