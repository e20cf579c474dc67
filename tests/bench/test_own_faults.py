"""An error in the bench's own hooks is not reported as the program's."""

import sys
from pathlib import Path

BREAKING = """
import sys
sys.modules["_flipstep_bench.bench.recorded"].tried = None

def turn(grid, times):
    return grid[::-1]

turn(["##..", "#...", "..#.", "...#"], 1)
"""


def test_it_says_that_flipstep_could_not_look_inside(flipstep, monkeypatch):
    monkeypatch.setattr("solvers.debugger.check.bench.trial.users_python", lambda: sys.executable)
    Path("day.py").write_text(BREAKING)
    status, _, err = flipstep("bench", "day.py:turn")
    assert status == 2
    assert "flipstep could not look inside (TypeError: " in err
    assert "the program raised" not in err
