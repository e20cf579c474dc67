"""The recorder's budgets are as large as the docs say, and it says where they run out."""

import numpy as np
import pytest

from solvers.debugger.history.values import UNRECORDED
from solvers.debugger.probe.tasks import generator
from tests.trace.recording import history_of, pools, with_budget

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

NEW_GRID = "[format(n, '0{0}b').replace('1', '#').replace('0', '.')] * {0}"
COUNTING = """
def count(cells, stop):
    for n in range(stop):
        cells[n % 50] = n
cells = [0] * 50
count(cells, {})
after = 1
"""
IDLE = """
def add(stop):
    total = 0
    for n in range(stop):
        total += n
    return total
add(100_000)
"""


def entries(history, kind):
    return np.flatnonzero(history.entries_where([kind])).tolist()


def test_a_million_writes_are_all_kept():
    history = history_of(
        """
        cells, seen = [0] * 50, set()
        for n in range(500_000):
            cells[n % 50] = n
            seen.add(n % 7)
        """
    )
    writes = entries(history, "write")
    assert len(writes) == 1_000_000
    assert history.lookup("cells", writes[-2]).copy(1)[-1] == 499_999


def test_a_write_of_a_small_new_object_counts_only_as_a_write():
    source = "rows = []\nfor n in range(5000):\n    rows.append([n, n])"
    history = history_of(with_budget(POOLS=pools(5000)) + source)
    assert len(entries(history, "write")) == 5000


def test_past_the_budget_there_is_a_gap(traced):
    steps = traced(with_budget(POOLS=pools(1000)) + COUNTING.format(5000))
    assert any("writes to `cells` on line 5" in s["text"] for s in steps if s["kind"] == "gap")


def test_past_the_budget_checkpoints_give_true_values():
    history = history_of(with_budget(POOLS=pools(1000)) + COUNTING.format(200_000))
    checkpoints = [history.lookup("cells", entry) for entry in entries(history, "checkpoint")]
    assert len(checkpoints) == 3
    for cells in checkpoints:
        last = max(cells.copy(1))
        assert sorted(cells.copy(1)) == list(range(last - 49, last + 1))
        assert not cells.is_stale
        assert cells.at(cells.entry + 1).is_stale
    cells = history.lookup("cells", history.length - 1)
    assert (cells.copy(1), cells.is_stale) == (list(range(199_950, 200_000)), False)


def test_code_that_begins_past_the_budget_is_still_recorded():
    history = history_of(with_budget(POOLS=pools(1000)) + COUNTING.format(5000) + "cells[0] = -1")
    assert history.log.written[entries(history, "write")[-1]][1:] == (0, -1)


def test_an_idle_loop_is_let_go_and_its_variables_are_read_after_it():
    history = history_of(IDLE)
    [result] = entries(history, "return")
    assert 15_000 <= len(entries(history, "iteration")) <= 20_000
    assert history.lookup("total", result).raw == sum(range(100_000))


def test_a_variable_of_a_loop_that_is_let_go_is_said_to_be_unknown():
    history = history_of(IDLE.replace("total += n", "total += n\n        if n == 90_000: print(n)"))
    assert history.lookup("total", entries(history, "print")[0]).raw == UNRECORDED


def test_focus_keeps_all_the_iterations_of_an_idle_loop():
    assert len(entries(history_of(IDLE, focus=["add"]), "iteration")) == 100_000


def test_focus_keeps_more_writes():
    history = history_of(with_budget(POOLS=pools(1000)) + COUNTING.format(5000), focus=["count"])
    assert len(entries(history, "write")) == 5000


def test_an_object_that_the_program_has_let_go_is_freed():
    history_of(
        """
        import weakref
        class Tile: pass
        tile = Tile()
        gone = weakref.ref(tile)
        for tile in range(100): pass
        assert gone() is None
        """
    )


def named_grids(traced, source, *options):
    steps = traced(source, *options)
    gap = next((n for n, step in enumerate(steps) if "not named" in step["text"]), len(steps))
    return sum(step["kind"] == "grid" for step in steps[:gap])


def test_one_line_has_400_grids(traced):
    assert named_grids(traced, f"for n in range(450):\n    g = {NEW_GRID.format(12)}") == 400


def test_one_line_has_400_000_cells(traced):
    source = f"for n in range(200):\n    g = {NEW_GRID.format(50)}"
    assert 160 <= named_grids(traced, source) <= 162


def test_focus_names_more_grids(traced):
    source = f"for n in range(200):\n    g = {NEW_GRID.format(50)}"
    assert named_grids(traced, source, "--focus", "<module>") == 200


def test_one_line_is_read_for_200_runs_without_news(traced):
    source = "for n in range({}):\n    g = ['#..', '.#.', '##.']"
    gaps = [[s for s in traced(source.format(n)) if s["kind"] == "gap"] for n in (195, 205)]
    assert list(map(len, gaps)) == [0, 1]


def test_a_generator_has_10_000_frames():
    assert generator.FRAMES == 10_000


def test_a_grids_size_is_stated_exactly(traced):
    steps = traced("g = ['#.#..', '..##.', '##..#', '#...#']\nh = [row[1:] for row in g[1:]]")
    whole, cropped = (step["text"] for step in steps if step["kind"] == "grid")
    assert "5 wide and 4 high" in whole
    assert "4 wide and 3 high" in cropped
