"""Three slips that are told as facts, and the like code that is none of them."""

import json
from pathlib import Path

import pytest

GRID = 'grid = [list(row) for row in ["#..#", "....", ".##.", "#..."]]\n'
BOTH = "for x, y in [(1, 2), (0, 3)]:\n    grid[y][x] = '#'\nfor x, y in [(1, 2), (0, 3)]:\n"


def notices(steps):
    assert all(step["level"] == 1 for step in steps if step["kind"] == "notice")
    return [(step["notice"], step["line"]) for step in steps if step["kind"] == "notice"]


def marked(traced, source):
    [step] = [step["step"] for step in traced(source) if step["kind"] == "notice"]
    [state] = traced(source, "--state", str(step))
    return [layer["cells"] for layer in state["layers"][1:]]


def test_rows_that_are_one_list(traced):
    source = "grid = [['.'] * 5] * 3\nfor c in range(3):\n    grid[1][c] = '#'"
    assert notices(traced(source)) == [("shared-rows", 3)]
    assert marked(traced, source) == [[[0, 0], [1, 0], [2, 0]]]


def test_an_index_that_first_wraps_late_in_a_run(traced):
    source = (
        GRID + "for n in range(900):\n    r = 0 if n == 777 else 2\n    cell = grid[r - 1][n % 4]"
    )
    assert notices(traced(source)) == [("wrapped-index", 4)]


def test_the_cell_that_a_wrapped_index_reaches_is_marked(traced):
    assert marked(traced, GRID + "r, c = 2, 0\nprint(grid[r][c - 1])") == [[[2, 3]]]


def test_axes_that_are_used_both_ways(traced):
    source = GRID + BOTH + "    print(grid[x][y])"
    [notice] = [step for step in traced(source) if step["kind"] == "notice"]
    assert (notice["notice"], notice["line"], "line 3" in notice["text"]) == (
        "swapped-axes",
        5,
        True,
    )
    assert marked(traced, source) == [[[1, 2]], [[2, 1]]]


@pytest.mark.parametrize(
    "code",
    [
        "rows = [['.'] * 5] * 3\nrows[1] = ['#'] * 5",
        "for r in range(3):\n    print(grid[r][-1], grid[-r - 1][0], grid[~r][r])",
        "sides = [1, 2, 3, 4]\nfor n in range(4):\n    print(sides[n - 2])",
        "cells = {(-1, 0): 1}\nr = 0\nprint(cells[r - 1, r])",
        "r = 0\ntry:\n    grid[r - 9][r]\nexcept IndexError:\n    pass",
        BOTH + "    grid[x][y], grid[y][x] = grid[y][x], grid[x][y]",
        BOTH + "    other = [[grid[x][y] for x in range(4)] for y in range(4)]",
    ],
)
def test_like_code_gets_no_notice(traced, code):
    assert notices(traced(GRID + code)) == []


def test_a_key_of_the_users_own_class_is_not_worked_out_twice(traced):
    source = """
        class Index:
            def __sub__(self, other):
                print("subtracted")
                return 0
        grid, at = ["#.", ".."], Index()
        for _ in range(80):
            grid[at - 1][0]
    """
    assert "".join(step.get("output", "") for step in traced(source)).count("subtracted") == 80


def test_a_saved_trace_with_a_notice_opens(traced, flipstep):
    steps = traced("grid = [['.'] * 5] * 3\ngrid[1][2] = '#'")
    Path("saved.jsonl").write_text("\n".join(map(json.dumps, steps)))
    assert flipstep("trace", "--printed", "saved.jsonl", "--json")[0] == 0
