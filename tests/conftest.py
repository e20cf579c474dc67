import json
import os
from pathlib import Path

import pytest

from tui.cli.commands.parser import main


def pytest_addoption(parser):
    parser.addoption("--inputs", type=Path, help="a folder of inputs with an answers.json")
    parser.addoption("--redraw", action="store_true", help="write the golden frames again")


def pytest_generate_tests(metafunc):
    if "known" in metafunc.fixturenames:
        folder = metafunc.config.getoption("inputs")
        entries = json.loads((folder / "answers.json").read_text()) if folder else []
        cases = [entry | {"path": folder.resolve() / entry["file"]} for entry in entries]
        metafunc.parametrize("known", cases, ids=[case["file"] for case in cases])


@pytest.fixture(autouse=True)
def no_cached_inputs(monkeypatch):
    """Keep the picker from offering the inputs of whoever runs the tests."""
    monkeypatch.setenv("AOCD_DIR", os.devnull)


@pytest.fixture(autouse=True)
def own_faults_raise(monkeypatch):
    """A user is only told that flipstep could not look inside their program. A test fails."""
    monkeypatch.setenv("FLIPSTEP_STRICT", "1")


@pytest.fixture
def flipstep(capsys, tmp_path, monkeypatch):
    """Run the command in an empty folder; gives its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return (status, *capsys.readouterr())

    return run
