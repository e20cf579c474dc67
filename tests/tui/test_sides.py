"""Of two runs, each side marks what it alone has, and what it lacks."""

from solvers.debugger.compare.comparison import compare_runs
from solvers.debugger.trace.state import Arrangement
from tests.trace.test_differences import traced
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.viewer.recordings.sides import sides_of
from tui.viewer.recordings.two_runs import recording_against

PAINTING = """
grid = [list("#...."), list("....."), list("....."), list("....#")]
for y in range(1, 4):
    grid[y][3] = "#"
"""


def test_a_cell_that_moved_is_strong_where_it_is_and_faint_on_the_other_side(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    comparison = compare_runs(traced(PAINTING.replace("[y][3]", "[y][0]")), traced(PAINTING))
    recording = recording_against(comparison, Arrangement(), "HEAD")
    marks = {
        side.name: {
            layer.role: layer.cells.tolist()
            for layer in side.marks_at(recording.opening, Sight(1)).layers
        }
        for side in sides_of(recording)
    }
    assert marks == {
        "Old: HEAD": {Role.FAULT: [[1, 3]], Role.FAULT_PAPER: [[1, 0]]},
        "New": {Role.FAULT: [[1, 0]], Role.FAULT_PAPER: [[1, 3]]},
    }
