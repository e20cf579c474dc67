"""A failing origami solver is told why it fails."""

import sys
from pathlib import Path

import pytest

from solvers import read
from tests.check.running import found
from tests.support import generate, sample

SPARSE = '"██" if (x, y) in dots else "  "', '"#" if (x, y) in dots else " "'
HALVES = """
import numpy
points, folds = open("input.txt").read().split("\\n\\n")
sheet = numpy.zeros((55, 41), bool)
for x, y in (map(int, line.split(",")) for line in points.split()):
    sheet[y, x] = True
def fold_x(sheet, at):
    near, far = sheet[:, :at], sheet[:, at + 1 :]
    flipped = far[::-1]
    return FOLDED
print("Part 1:", fold_x(sheet, 20).sum() + 1)
"""
IN_PLACE = """
points, folds = open("input.txt").read().split("\\n\\n")
dots = [tuple(map(int, line.split(","))) for line in points.split()]
width, height = (max(values) + 1 for values in zip(*dots))
sheet = [[int((x, y) in dots) for y in range(height)] for x in range(width)]
for number, fold in enumerate(folds.splitlines()):
    at = int(fold[13:])
    for x, y in [(x, y) for x, column in enumerate(sheet) for y, dot in enumerate(column) if dot]:
        if fold[11] == "x" and x > at:
            sheet[2 * at - x][y] ^= 1
        elif fold[11] == "y" and y > at:
            sheet[x][2 * at - y] ^= 1
    sheet = sheet[:at] if fold[11] == "x" else [column[:at] for column in sheet]
    if number == 0:
        print("Part 1:", sum(map(sum, sheet)))
"""


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("else near | far", "else dots | far"), "keeps the far side too"),
        (("else near | far", "else far"), "keeps only the dots that move"),
        (("else near | far", "else near"), "drops the far side"),
        (("(last - x, y)", "(x - at - 1, y)"), "slides the far side along, unmirrored"),
        (("(last - x, y)", "(-x, y)"), "lands the far side 1310 cells off"),
        (("int(fold[13:])", "int(fold[14:])"), "is made along x=55 instead"),
    ],
)
def test_a_wrong_fold_is_told_by_what_it_does(broken, no_experiments, edit, words):
    report = broken("origami", sample("origami"), edit)
    assert words in found(report, "code")[0]["text"]
    assert found(report, "code")[0]["text"].startswith("Fold 1 (x=655)")


def test_a_sheet_that_is_folded_in_place_is_judged_before_its_next_fold(check, no_experiments):
    Path("day.py").write_text(IN_PLACE)
    report = check(sample("origami-small"), sys.executable, "day.py")
    assert "on which another lands" in found(report, "code")[0]["text"]


@pytest.mark.parametrize(
    ("folded", "words"),
    [
        ("(sheet.T[:at] | sheet.T[:at:-1])", "gives the right sheet, but leaves it transposed"),
        ("near | flipped", "gives the first wrong sheet"),
    ],
)
def test_a_folding_function_is_judged_by_what_it_returns(check, no_experiments, folded, words):
    Path("day.py").write_text(HALVES.replace("FOLDED", folded))
    [code] = found(check(sample("origami-small"), sys.executable, "day.py"), "code")
    assert (code["function"], words in code["text"]) == ("fold_x", True)


def test_a_sheet_that_is_read_wrongly_is_not_blamed_on_a_fold(broken, no_experiments):
    edit = 'line.split(",")', '(word[-3:] for word in line.split(","))'
    report = broken("origami", sample("origami"), edit)
    assert report["cause"].startswith("The sheet is read wrongly: before any fold it lacks")


def test_letters_without_their_first_row(broken, no_experiments):
    report = broken("origami", sample("origami"), ("range(size[1])", "range(1, 7)"))
    assert report["cause"] == "The letters are right, but their first row is missing."


def test_letters_that_are_left_blank_on_inked_paper_are_right(broken):
    edit = '"██" if (x, y) in dots else "  "', '"." if (x, y) in dots else "#"'
    report = broken("origami", sample("origami"), edit)
    assert (report["verdict"], report["parts"]) == ("right", [1, 2])


def test_a_program_that_stops_a_fold_short(broken, no_experiments):
    report = broken("origami", sample("origami"), ("splitlines()", "splitlines()[:-1]"))
    assert "after 11 folds of 12, dot for dot: it lacks the folding along y=6" in report["cause"]


@pytest.mark.parametrize(
    "edits",
    [
        [("    dots, size", "    near = near if axis == 0 else set()\n    dots, size"), SPARSE],
        [("(x, last - y)", "(x, y)"), ("range(size[1])", "range(895)"), SPARSE],
    ],
)
def test_a_wrong_picture_is_judged_however_few_its_dots_or_large_its_sheet(
    broken, no_experiments, edits
):
    report = broken("origami", sample("origami"), *edits, options=["--no-trace"])
    assert (report["verdict"], report["parts"]) == ("wrong", [1, 2])


def test_a_fold_that_slips_on_one_axis(broken):
    report = broken("origami", sample("origami"), ("(x, last - y)", "(x, last - y + 1)"))
    assert found(report, "when")[0]["when"] == "y-folds"
    assert "Fold 2 (y=447) lands the far side 1 cell off" in report["cause"]


def test_a_fold_that_loses_merged_dots(broken):
    report = broken("origami", sample("origami"), bug="cancel")
    assert found(report, "when")[0]["when"] == "merging"
    assert "loses the" in found(report, "code")[0]["text"]


def test_a_sheet_sized_from_its_dots_is_named_when_it_crashes_and_shrunk_to_one_fold(broken):
    text = generate("origami", 1, "short-of-edge").text
    report = broken(
        "origami", text, ("    near =", "    assert size[axis] == 2 * at + 1\n    near =")
    )
    assert (report["verdict"], report["mistakes"]) == ("crashed", ["sized-from-dots"])
    assert found(report, "code")[0]["source"].startswith("size =")
    small = read(report["reproducer"]).model
    assert (len(small.dots), len(small.folds), small.dots.max() < 10) == (2, 1, True)
