"""Whatever one command reads as a grid, the others read too, and with the same ink."""

import numpy as np
import pytest

from solvers.debugger.check.reading.drawings import drawings
from solvers.debugger.probe.patching import forms
from solvers.debugger.trace.printed import frames_in
from solvers.debugger.views.shapes import grid_in
from solvers.grids.arrays import from_rows
from solvers.grids.text import plain
from solvers.grids.values import read_pairs
from tests.trace.recording import history_of

ROWS = ["##..#.", "#...##", "###...", "#..#.#", "#....#"]
INK = from_rows(ROWS)


def redrawn(ink, blank, between=""):
    return [between.join(ink if cell == "#" else blank for cell in row) for row in ROWS]


PRINTED = {
    "digits": redrawn("1", "0"),
    "ones on dots": redrawn("1", "."),
    "an unusual ink": redrawn("$", "."),
    "letters on spaces": redrawn("X", " "),
    "emoji": redrawn("🟨", "⬛"),
    "spaced": redrawn("#", ".", " "),
    "spaced digits": redrawn("1", "0", " "),
    "tabs": redrawn("#", ".", "\t"),
    "commas": redrawn("1", "0", ","),
    "brackets": redrawn("[#]", "[.]"),
    "bare row numbers": [f"{n} {row}" for n, row in enumerate(ROWS)],
    "logged": [f"INFO:root:{row}" for row in ROWS],
    "timestamped": [f"2021-12-13 06:00:01,5 {row}" for row in ROWS],
    "coloured": redrawn("\x1b[1;31m#\x1b[0m", "."),
    "after a label": [f"Part 2: {ROWS[0]}", *ROWS[1:]],
    "numbered rows": [f"{n}: {row}" for n, row in enumerate(ROWS)],
    "list of strings": [str(ROWS)],
    "tuples": [str(tuple(row)) for row in ROWS],
    "booleans": [str(INK.tolist())],
    "array": [repr(INK.astype(int))],
}


@pytest.mark.parametrize("style", PRINTED)
def test_trace_and_check_read_the_same_printed_grid(style):
    text = "\n".join(["Some words come first.", *PRINTED[style], "Took 0.5 s"])
    assert [frame.members["grid"].ink.tolist() for frame in frames_in(text.encode())] == [
        INK.tolist()
    ]
    readings = (each.ink for drawing in drawings(plain(text)) for each in drawing.narrowings())
    assert any(np.array_equal(ink, INK) for ink in readings)


HELD = [
    "[row.replace('#', '1').replace('.', '0') for row in rows]",
    "[row.replace('#', '🟨').replace('.', '⬛') for row in rows]",
    "[row.encode() for row in rows]",
    "[row + '\\n' for row in rows]",
    "[[1 if cell == '#' else None for cell in row] for row in rows]",
    "[[np.int64(cell == '#') for cell in row] for row in rows]",
    "[np.array([cell == '#' for cell in row]) for row in rows]",
    "np.matrix([[cell == '#' for cell in row] for row in rows])",
    "np.array([list(row) for row in rows], object)",
    "np.array([list(row) for row in rows], 'S')",
    "collections.deque(map(tuple, rows))",
]


@pytest.mark.usefixtures("flipstep")  # for a folder of its own
def test_trace_and_check_read_the_same_value():
    source = f"import collections, numpy as np\nrows = {ROWS}\nheld = [{', '.join(HELD)}]"
    history, variables = history_of(source), {}
    exec(source, variables)
    recorded = history.lookup("held", history.length - 1).items()
    for code, live, value in zip(HELD, variables["held"], recorded, strict=True):
        assert forms.read(live) == tuple(ROWS), code
        assert grid_in(value.copy(3)).ink.tolist() == INK.tolist(), code


def test_water_is_not_blank_beside_sand():
    [frame] = frames_in(b"..~~#\n.#~~#\n.####")
    assert frame.members["grid"].ink.sum() == 11


def test_a_list_that_only_starts_with_a_position_is_not_read_as_positions():
    assert read_pairs([1 + 2j, None, 3j], {}) is None
