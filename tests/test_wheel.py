import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from samples import SAMPLES
from tests.terminal import Terminal

PROJECT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder holding nothing but the wheel's files, as pip installs them."""
    pytest.importorskip("pip")
    folder = tmp_path_factory.mktemp("installed")
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline]
    subprocess.run([*pip, "--target", folder, PROJECT], check=True)
    return folder


def test_the_wheel_holds_every_sample_and_no_tests(installed):
    assert {path.stem for path in installed.glob("samples/*.txt")} == set(SAMPLES)
    assert not (installed / "tests").exists()


def test_the_installed_command_solves_and_opens_outside_the_checkout(installed, monkeypatch):
    monkeypatch.chdir(installed.parent)
    monkeypatch.setenv("PYTHONPATH", os.fspath(installed))
    command = installed / "bin" / "flipstep"
    solved = subprocess.check_output([command, "solve", "origami", "--json"])
    assert json.loads(solved)["part2"] == "FLIPSTEP"
    with Terminal([command]) as terminal:
        terminal.wait_for("Jurassic Jigsaw")
