"""Recording a solver that the source knows nothing of: sand that falls."""

import linecache

from solvers.steps.record import record
from solvers.steps.solver import Solver
from solvers.steps.step import MOVE


def sand(depth, breaks_at=None):
    def facts():
        speeds = []
        for row in range(1, depth + 1):
            speeds.append(depth // (row != breaks_at))
            yield row

    narration = {int: (MOVE, lambda _, row: ("fall", f"It falls to row {row}.", {}))}
    return record(Solver(facts, 0, lambda _, row: row, narration))


def line_of(origin):
    return linecache.getline(origin.file, origin.line).strip()


def test_a_step_has_its_line_and_the_variables_that_cannot_have_changed_since():
    trace = sand(3)
    assert line_of(trace.origins[1]) == "yield row"
    assert trace.values[1] == {"row": "2", "depth": "3", "breaks_at": "None"}


def test_a_solver_that_raises_keeps_its_steps_and_ends_on_the_line():
    trace = sand(5, breaks_at=3)
    assert [step.kind for step in trace.steps] == ["fall", "fall", "error"]
    assert trace.steps[-1].fields["error"].startswith("ZeroDivisionError")
    assert line_of(trace.origins[-1]).startswith("speeds.append")
