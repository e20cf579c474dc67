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
    folder = tmp_path_factory.mktemp("installed") / "site-packages"
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline]
    subprocess.run([*pip, "--target", folder, PROJECT], check=True)
    return folder


def test_the_wheel_holds_every_sample_and_no_tests(installed):
    assert {path.stem for path in installed.glob("samples/*.txt")} == set(SAMPLES)
    assert not (installed / "tests").exists()


def test_a_users_own_packages_hide_ours_only_from_their_program(installed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("solvers", "tui", "samples"):
        (tmp_path / "own" / name).mkdir(parents=True)
        (tmp_path / "own" / name / "__init__.py").write_text("whose = 'mine'")
    Path("day.py").write_text("import solvers, tui\nprint(solvers.whose, tui.whose)")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'own'}{os.pathsep}{installed}")
    command = [
        installed / "bin" / "flipstep",
        "trace",
        "-o",
        "a.html",
        "--",
        sys.executable,
        "day.py",
    ]
    subprocess.run(command, check=True)
    assert "Printed: mine mine" in Path("a.html").read_text("utf-8")


def test_the_installed_command_solves_and_opens_outside_the_checkout(installed, monkeypatch):
    monkeypatch.chdir(installed.parent)
    monkeypatch.setenv("PYTHONPATH", os.fspath(installed))
    command = installed / "bin" / "flipstep"
    solved = subprocess.check_output([command, "solve", "origami", "--json"])
    assert json.loads(solved)["part2"] == "FLIPSTEP"
    assert b"`fold` folded" in subprocess.check_output(
        [command, "trace", "--level=1", "sample-origami"]
    )
    with Terminal([command]) as terminal:
        terminal.wait_for("Jurassic Jigsaw")
