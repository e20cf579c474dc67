"""An error in the bench's own code is not reported as the program's."""

from pathlib import Path

# The bench runs a script's imports, so this one breaks it from the inside.
BREAKING = """
import sys
if task := sys.modules.get("flipstep solvers.debugger.probe.bench.task"):
    task.tried = None
"""


def test_it_says_that_flipstep_could_not_look_inside(flipstep, monkeypatch):
    monkeypatch.delenv("FLIPSTEP_STRICT")
    Path("breaking.py").write_text(BREAKING)
    Path("day.py").write_text("import breaking\ndef turn(grid):\n    return grid[::-1]\n")
    status, _, err = flipstep("bench", "day.py:turn")
    assert status == 2
    assert "flipstep could not look inside (TypeError: " in err
