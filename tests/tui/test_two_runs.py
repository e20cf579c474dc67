import os
import subprocess
import sys
from pathlib import Path

import pytest

from solvers.debugger.compare.comparison import compare_runs
from solvers.debugger.trace.state import Arrangement
from tests.support import json_lines
from tests.trace.test_differences import traced
from tui.scenes.program.differing import differing_cells
from tui.viewer.recordings.two_runs import recording_against

PAINTING = """
grid = [list("#...."), list("....."), list("....."), list("....#")]
for y in range(1, 4):
    grid[y][y] = "#"
"""
HELPED = "import sys, helper\nn = helper.of(sys.stdin.read())\nopen('out.txt', 'w').write(str(n))\n"


@pytest.fixture(autouse=True)
def own_folder_and_python(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def git(*words):
    who = "-c", "user.name=a", "-c", "user.email=a@example.com"
    subprocess.run(["git", *who, *words], check=True, capture_output=True)


def test_it_opens_at_the_first_difference_with_the_cells_that_differ():
    comparison = compare_runs(traced(PAINTING.replace("[y][y]", "[y][0]")), traced(PAINTING))
    recording = recording_against(comparison, Arrangement(), "HEAD")
    at = recording.opening
    steps = recording.trace.steps[at], recording.versus.comparison.faulty_at(at)
    assert [cells.tolist() for cells in differing_cells(*steps)] == [[[1, 0]], [[1, 1]]]
    assert [origin.line for origin in recording.versus.old_run.origins_at(at)] == [4, 4]


def test_a_revision_has_its_own_modules_and_the_same_stdin_and_changes_nothing():
    Path("day.py").write_text(HELPED)
    Path("helper.py").write_text("def of(text):\n    return len(text)\n")
    for words in (["init"], ["add", "."], ["commit", "-m", "old"]):
        git(*words)
    Path("helper.py").write_text("def of(text):\n    return len(text) + 1\n")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    command = [Path(sys.executable).with_name("flipstep"), "trace", "--json", "--against", "HEAD"]
    done = subprocess.run([*command, "day.py"], input="abc", capture_output=True, text=True)
    first = next(step for step in json_lines(done.stdout) if step["kind"] == "differs")
    assert first["text"] == "`of` returns 4, and returned 3."
    assert Path("out.txt").read_text() == "4"
    assert before == {path: path.read_bytes() for path in before}


def test_no_such_file_or_revision_is_one_error(flipstep):
    Path("day.py").write_text("n = 1\n")
    status, out, err = flipstep("trace", "--json", "--against", "nothing", "day.py")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "no such file or git revision" in err
