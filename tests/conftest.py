import os
import shutil
import subprocess
import sys
from importlib import import_module
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from bataille.playing import handover

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--arm-lanes", action="store_true", help="Give the kernels as many lanes as on ARM.")


def pytest_configure(config):
    if config.getoption("--arm-lanes"):
        import_module("bataille.kernels.vectors")  # numba must learn the real machine first.
        with patch("platform.machine", return_value="arm64"):
            assert import_module("bataille.kernels.play.lanes").GAMES == 16


@pytest.fixture
def run(tmp_path):
    """Run the real `bataille` command in a scratch folder."""

    def run(*args, **keywords):
        command = [sys.executable, "-m", "bataille", *map(str, args)]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300, **keywords
        )

    return run


@pytest.fixture(scope="session")
def program():
    """The path of a program that a test needs. CI sets BATAILLE_NO_SKIPS, so that none is missed there."""

    def program(name):
        if not (path := shutil.which(name)):
            (pytest.fail if os.environ.get("BATAILLE_NO_SKIPS") else pytest.skip)(f"{name} is not installed")
        return path

    return program


@pytest.fixture(autouse=True)
def fresh_handovers(monkeypatch):
    """Many tests hold a kernel to `check`, so its short games must stay the referee's in a warm process."""
    monkeypatch.setattr(handover, "_HANDOVERS", {})
    monkeypatch.setattr("bataille.playing.deals.handover_for", lambda rules: handover.Handover())


@pytest.fixture
def played_by(monkeypatch):
    """From the call on, the "referee" or the "kernels" play all that they can."""
    on_a_kernel = handover.Handover.on_a_kernel

    def played_by(who):
        way = {"referee": lambda *_: None, "kernels": on_a_kernel}[who]
        monkeypatch.setattr(handover.Handover, "on_a_kernel", way)
        monkeypatch.setattr(handover.Handover, "is_due", lambda *_: True)
        monkeypatch.setattr(handover, "COMPILE_SECONDS", 0)

    return played_by
