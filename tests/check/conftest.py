import compileall
import json
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from solvers.debugger import probe
from solvers.debugger.check.case import Case
from solvers.debugger.check.search.proposals import POSSIBLE, proposals
from tests.check.running import PROGRAMS, contents
from tests.support import generate


@pytest.fixture(scope="session", autouse=True)
def compiled_probe():
    """A checked program writes no bytecode, so each of its runs would compile the probe again."""
    compileall.compile_dir(Path(probe.__file__).parent, quiet=2)


@pytest.fixture(scope="session", autouse=True)
def shared_suspects():
    """Make each known mistake once for an input, however many tests check that input."""
    replayed, make = {}, Case.suspects.func

    def suspects(case):
        key = case.edits.write(case.model), repr(case.expected), case.is_vast
        if key not in replayed:
            replayed[key] = make(case)
        return replayed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Case.suspects, "func", suspects)
        yield


@pytest.fixture(autouse=True)
def few_fresh_patterns(monkeypatch):
    def fresh(_, random):
        return generate("mirrors", 1 + random.randrange(1000), patterns=20).text

    monkeypatch.setattr("solvers.debugger.check.puzzles.mirrors.edits.fresh", fresh)


@pytest.fixture
def check(flipstep, tmp_path, tmp_path_factory, monkeypatch):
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
def only_the_proof(monkeypatch):
    """Make no tables and no reproducer once a cause is proved."""
    monkeypatch.setattr("solvers.debugger.check.search.diagnose._AFTER_PROOF", 0)


@pytest.fixture
def only_likely_patches(monkeypatch):
    """For a test in which the search would otherwise go through a hundred that cure nothing."""

    def likely(*arguments):
        return [proposal for proposal in proposals(*arguments) if proposal.rank < POSSIBLE]

    monkeypatch.setattr("solvers.debugger.check.search.interventions.proposals", likely)


@pytest.fixture
def no_experiments(monkeypatch):
    """Leave only the runs that judge, confirm and record, for a test that needs no others."""
    for puzzle in ("jigsaw", "origami", "mirrors"):
        monkeypatch.setattr(f"solvers.debugger.check.puzzles.{puzzle}.edits.RUNS", 4)
