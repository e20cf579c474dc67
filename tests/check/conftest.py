import compileall
import json
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

import pytest

from solvers.debugger import probe
from solvers.debugger.check.case import Case
from solvers.debugger.check.lab import Setup
from solvers.debugger.check.search.source_edits import Coverage
from tests.check.running import PROGRAMS, contents
from tests.support import PUZZLES


@pytest.fixture(scope="session", autouse=True)
def compiled_probe():
    """A checked program writes no bytecode, so each of its runs would compile the probe again."""
    compileall.compile_dir(Path(probe.__file__).parent, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def shared_suspects():
    """Make each known mistake once for an input, however many tests check that input."""
    replayed, make = {}, Case.suspects.func

    def suspects(case):
        key = case.inputs.write(case.model), repr(case.expected), case.is_vast
        if key not in replayed:
            replayed[key] = make(case)
        return replayed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Case.suspects, "func", suspects)
        yield


@pytest.fixture
def population(monkeypatch):
    """Set how many small inputs are run. The clock stands still, so a slow machine runs as many."""
    monkeypatch.setattr("tui.cli.check.session.Setup", partial(Setup, clock=lambda: 0))
    monkeypatch.setattr("solvers.debugger.check.search.population._VARIATIONS", 2)

    def resize(count):
        monkeypatch.setattr("solvers.debugger.check.search.population._FIRST", count)
        for puzzle in PUZZLES:
            monkeypatch.setattr(f"solvers.debugger.check.puzzles.{puzzle}.inputs.POPULATION", count)

    resize(6)
    return resize


@pytest.fixture
def check(flipstep, population, tmp_path, tmp_path_factory, monkeypatch):
    """Check a command on a text saved as input.txt, in a folder that holds the test programs.

    Nothing in that folder or beside it may change, and no scratch folder may be left.
    The program is not recorded: only a step's number needs that, and the tests of `--open` have it.
    """
    monkeypatch.setattr("solvers.debugger.check.search.diagnose.recorded", lambda *_: None)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a pool in every run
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
def no_edits(monkeypatch):
    """Try only true values, for a test in which thousands of edits would cure nothing."""
    monkeypatch.setattr(Coverage, "edits", lambda *_: [])


@pytest.fixture
def edits_with(monkeypatch):
    """Try only the edits that are told with some text, which spares a thousand runs."""
    every = Coverage.edits

    def keep(text):
        monkeypatch.setattr(
            Coverage, "edits", lambda *it: [e for e in every(*it) if text in e.words]
        )

    return keep
