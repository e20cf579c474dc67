import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.check.running import PROGRAMS, contents


@pytest.fixture
def check(flipstep, tmp_path, tmp_path_factory, monkeypatch):
    """Check a command on a text saved as input.txt, in a folder that holds the test programs.

    Nothing in that folder or beside it may change, and no scratch folder may be left.
    """
    monkeypatch.chdir(shutil.copytree(PROGRAMS, tmp_path / "work"))
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def run(text, *command, options=(), file="input.txt"):
        Path(file).write_bytes(text.encode())
        before = contents(tmp_path)
        status, out, _ = flipstep("check", file, "--json", *options, "--", *command)
        assert contents(tmp_path) == before
        assert not list(scratch.iterdir())
        report = json.loads(out)
        assert status == {"right": 0, "unreadable": 2}.get(report["verdict"], 1)
        return report

    return run


@pytest.fixture
def broken(check):
    """Check one of the test programs, with some of its text replaced."""

    def run(puzzle, text, *edits, bug="", options=()):
        source = (PROGRAMS / f"{puzzle}.py").read_text("utf-8")
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        Path("day.py").write_text(source, "utf-8")
        return check(text, sys.executable, "day.py", "{}", f"--bug={bug}", options=options)

    return run


@pytest.fixture
def written(check):
    """Check this source, saved as day.py."""

    def run(source, text, options=()):
        Path("day.py").write_text(source, "utf-8")
        return check(text, sys.executable, "day.py", options=options)

    return run


@pytest.fixture
def only_the_proof(monkeypatch):
    """Make no tables and no reproducer once a cause is proved."""
    monkeypatch.setattr("solvers.check.diagnose._AFTER_PROOF", 0)


@pytest.fixture
def no_experiments(monkeypatch):
    """Leave only the runs that judge, confirm and record, for a test that needs no others."""
    for puzzle in ("jigsaw", "origami", "mirrors"):
        monkeypatch.setattr(f"solvers.check.puzzles.{puzzle}.edits.RUNS", 4)
