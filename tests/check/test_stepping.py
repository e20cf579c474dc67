"""The step that shows a line is found in a long trace without making every step."""

import numpy as np
import pytest

from solvers.debugger.check.search.divergence import CodeLine
from solvers.debugger.check.search.stepping import step_at
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import DETAIL, MOVE
from solvers.steps.trace import Column, Origin, Trace

COUNT = 100_000
SITES = [Origin("day.py", 3, "turn", 2), Origin("day.py", 7, "<listcomp>", 7)]


def long_trace(made):
    """It is at its second site, but for steps 501 to 600, of which only 591 is a move."""
    codes, levels = np.ones(COUNT, int), np.full(COUNT, DETAIL, np.uint8)
    codes[500:600], levels[590] = 0, MOVE

    def origin(index):
        made.append(index)
        return SITES[codes[index]]

    def column(name):
        return lambda: Column(codes, [getattr(site, name) for site in SITES], np.array([], int))

    columns = {name: column(name) for name in ("file", "line", "function")}
    numbers = range(1, COUNT + 1)
    return Trace(numbers, numbers, levels.tobytes(), OnDemand(origin, COUNT), (), (), columns)


@pytest.mark.parametrize(("first", "step"), [(True, 591), (False, 600)])
def test_the_nearest_line_of_the_same_function_is_found_from_the_columns(first, step):
    made = []
    assert step_at(CodeLine("day.py", 6, "turn", ""), long_trace(made), first) == step
    assert len(made) < 100


def test_a_comprehension_on_the_very_line_is_nearer_than_the_rest_of_its_function():
    assert step_at(CodeLine("day.py", 7, "turn", ""), long_trace([]), first=False) == COUNT
