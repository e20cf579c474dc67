"""A failing origami solver gets its cause proved. Its folding and printing are judged apart."""

import numpy as np
import pytest

from solvers.debugger.check.puzzles.origami.folding import WrongFold
from solvers.origami.model import Fold
from tests.check.running import patch_in, said
from tests.support import sample

SMALL = sample("origami-small")
CELL = '"██" if (x, y) in dots else "  "'
SPARSE = CELL, '"#" if (x, y) in dots else " "'
HALVES = """
import numpy
points, folds = open("input.txt").read().split("\\n\\n")
creases = [(fold[11], int(fold[13:])) for fold in folds.splitlines()]
sheet = numpy.zeros([2 * max(at for a, at in creases if a == axis) + 1 for axis in "yx"], bool)
for x, y in (map(int, line.split(",")) for line in points.split()):
    sheet[y, x] = True
def across(sheet, at):
    return sheet[:, :at] | sheet[::-1, at + 1 :]
for number, (axis, at) in enumerate(creases):
    sheet = across(sheet, at) if axis == "x" else sheet[:at] | sheet[:at:-1]
    if number == 0:
        print("Part 1:", sheet.sum())
for row in sheet:
    print("".join(".#"[int(cell)] for cell in row))
"""


@pytest.mark.parametrize(
    ("edit", "source"),
    [
        (("(x, last - y)", "(x, last - y + 1)"), "far ="),
        ((' if "cancel" in bugs else near | far', ""), "dots, size"),
        (("points.split()", "points.split()[:-2]"), "dots ="),
    ],
    ids=["one off", "cancelled", "misread"],
)
def test_a_wrong_fold_is_patched_on_its_line(broken, edit, source):
    patch = patch_in(broken("origami", SMALL, edit))
    assert patch["source"].startswith(source)


@pytest.mark.parametrize(
    "edit", [("else near | far", "else near"), ("(last - x, y)", "(x - at - 1, y)")]
)
def test_a_wrong_fold_that_no_edit_cures_is_given_its_true_value(broken, no_edits, edit):
    patch = patch_in(broken("origami", SMALL, edit))
    assert patch["with"] == "fold"
    assert patch["source"].startswith(("near =", "far =", "dots, size"))


def test_a_folding_function_on_numpy_arrays_is_patched(written, no_edits):
    patch = patch_in(written(HALVES, SMALL))
    assert patch["function"] == "across"
    assert patch["with"] in ("fold", "flip-lr")


def test_a_wrong_fold_of_a_transposed_sheet_is_told_in_the_inputs_own_axes(written, no_edits):
    program = HALVES.replace('in "yx"', 'in "xy"').replace("sheet[y, x]", "sheet[x, y]")
    program = program.replace('axis == "x"', 'axis == "y"').replace("in sheet:", "in sheet.T:")
    program = program.replace("sheet[::-1, at + 1 :]", "numpy.roll(sheet[:, :at:-1], 1, 1)")
    assert "when folding along y=" in patch_in(written(program, SMALL))["text"]


def test_a_program_that_stops_a_fold_short(broken):
    report = broken("origami", SMALL, ("splitlines()", "splitlines()[:-1]"))
    assert "splitlines" in patch_in(report)["source"]
    assert "after 3 folds of 4" in " ".join(report["seen"])


def test_letters_without_their_first_row(broken, no_edits):
    report = broken("origami", SMALL, ("range(size[1])", "range(1, 7)"))
    assert report["verdict"] == "wrong"
    assert "first row is missing" in " ".join(report["seen"])


@pytest.mark.parametrize(
    "cell",
    [
        '"." if (x, y) in dots else "#"',
        '"🟨" if (x, y) in dots else "⬛"',
        '".#"[(x, y) in dots] + ("  " if x % 5 == 4 else "")',
    ],
    ids=["blank on ink", "emoji", "grouped"],
)
def test_letters_that_are_only_printed_in_another_style_are_right(broken, cell):
    report = broken("origami", SMALL, (CELL, cell))
    assert report["verdict"] == "right"
    assert report["parts"] == [1, 2]


def test_numbers_that_echo_the_input_are_no_part_1(broken):
    edits = ("if number == 0:", "if True:"), ("print(len(dots))", "print('folding at', at)")
    report = broken("origami", sample("origami"), *edits)
    assert report["verdict"] == "right"
    assert report["parts"] == [2]
    assert "--read1 " not in said(report).replace("--read1 PATTERN", "")


@pytest.mark.parametrize(
    "edits",
    [
        [("    dots, size", "    near = near if axis == 0 else set()\n    dots, size"), SPARSE],
        [("(x, last - y)", "(x, y)"), ("range(size[1])", "range(895)"), SPARSE],
    ],
)
def test_a_wrong_picture_is_judged_however_few_its_dots_or_large_its_sheet(broken, no_edits, edits):
    report = broken("origami", sample("origami"), *edits, options=["--no-trace"])
    assert report["verdict"] == "wrong"
    assert report["parts"] == [1, 2]


def test_dots_that_a_fold_leaves_where_they_were_are_not_said_to_slide():
    before = np.array([[0, 0], [5, 1], [6, 2], [6, 3]])
    told = str(WrongFold(Fold(0, "y", 3), before, {(0, 0), (1, 1), (6, 2), (6, 3)}))
    assert told == "leaves 2 dots on the far side, as at 2,6."


def test_a_fold_that_is_never_right_is_named_though_its_true_value_cures_nothing(written, no_edits):
    source = (
        "def left(dots, at):\n"
        "    return {(2 * at - x if x < at else x, y) for x, y in dots}\n"
        "points, folds = open('input.txt').read().split('\\n\\n')\n"
        "dots = {tuple(map(int, it.split(','))) for it in points.split()}\n"
        "for at in (int(it[2:]) for it in folds.split() if it.startswith('x=')):\n"
        "    dots = left(dots, at)\n"
        "print('Part 1:', len(dots) + 1000)\n"
    )
    assert "`left` moves the near side" in said(written(source, SMALL))
