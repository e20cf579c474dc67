"""A failing jigsaw solver in Python gets its cause proved, however it holds its tiles."""

import json

import pytest

from solvers import read
from tests.check.running import found, patch_in
from tests.support import sample

SMALL = sample("jigsaw-small")
TURNED = '["".join(row) for row in zip(*grid[::-1], strict=True)]'
TURNS = ("cw", "ccw")


def with_helper(body, call="spin(grid)"):
    return (f"grid = {TURNED}", f"grid = {call}"), (
        "def turns(",
        f"def spin(grid):\n    {body}\ndef turns(",
    )


@pytest.mark.parametrize(
    ("turned", "words"), [("zip(*grid)", "transposes"), ("zip(*grid[:0:-1], grid[1])", "`grid[0]`")]
)
def test_a_faulty_turning_function_is_patched(broken, turned, words):
    report = broken("jigsaw", SMALL, *with_helper(f"return [''.join(r) for r in {turned}]"))
    patch = patch_in(report)
    assert patch["function"] == "spin"
    assert patch["file"].endswith("day.py")
    assert patch["with"] in TURNS
    assert words in report["cause"]


def test_a_helper_that_changes_its_argument_in_place_is_patched(broken, no_edits):
    helper = "def spin(grid):\n    grid[:] = map(''.join, zip(*grid))\ndef turns("
    edits = (
        (f"grid = {TURNED}", "spin(grid)"),
        ("yield grid", "yield [*grid]"),
        ("def turns(", helper),
    )
    patch = patch_in(broken("jigsaw", SMALL, *edits))
    assert patch["function"] == "spin"
    assert patch["with"] in TURNS


def test_a_helper_on_numpy_arrays_is_patched(broken, no_edits):
    call = "[*map(''.join, spin(numpy.array([[*row] for row in grid])))]"
    edits = *with_helper("return grid.T", call), ("import sys", "import sys, numpy")
    patch = patch_in(broken("jigsaw", SMALL, *edits))
    assert patch["function"] == "spin"
    assert patch["with"] in TURNS


def test_a_method_whose_stored_edges_are_not_reversed_is_patched(broken, no_edits):
    edit = "[left[::-1], top, right[::-1], bottom]", "[left, top, right, bottom]"
    patch = patch_in(broken("linked_tiles", SMALL, edit))
    assert patch["function"].endswith("rotate")
    assert patch["with"] == "edges"


def test_a_method_whose_pixels_flip_otherwise_than_its_edges_is_patched(broken, no_edits):
    edit = "[row[::-1] for row in self.rows]", "self.rows[::-1]"
    assert patch_in(broken("linked_tiles", SMALL, edit))["function"].endswith("flip")


def test_a_generator_that_never_flips_is_patched(broken, no_edits):
    report = broken("jigsaw", SMALL, ("        grid = grid[::-1]\n", ""))
    patch = patch_in(report)
    assert patch["function"] == "turns"
    assert patch["with"] == "orientations"


def test_tiles_cut_from_the_wrong_offset(broken, edits_with):
    edits_with("grid[y]")
    edits = ("[y][1:-1]", "[y][:-2]"), ("cells = [", "print(*picture, sep='\\n')\ncells = [")
    report = broken("jigsaw", SMALL, *edits)
    assert [(crop["row"], crop["col"]) for crop in found(report, "crop")] == [(1, 0)]
    assert "grid[y][1:-1]" in patch_in(report)["fixed"]


def test_a_first_corner_that_is_turned_by_one_edge_is_patched(broken, population, no_edits):
    population(16)
    edit = "corners[0].shares(0) or corners[0].shares(3)", "corners[0].shares(3)"
    report = broken("linked_tiles", sample("jigsaw-traps"), edit)
    assert "corners[0]" in patch_in(report)["source"]


def test_a_helper_is_not_blamed_for_its_name(broken, edits_with):
    edits_with("grid[y]")
    unused = "def rotate(grid):\n    return grid[1:]\nrotate(['#..#', '##..', '....', '.#..'])\n"
    edits = ("[y][1:-1]", "[y][:-2]"), ("def turns(", unused + "def turns(")
    report = broken("jigsaw", SMALL, *edits)
    assert patch_in(report)["source"].startswith("picture =")
    assert "rotate" not in report["cause"]


def test_two_bugs_are_both_told(broken, edits_with):
    edits_with("grid[y]")
    edits = *with_helper("return [''.join(r) for r in zip(*grid)]"), ("[y][1:-1]", "[y][:-2]")
    first, second = found(broken("jigsaw", SMALL, *edits), "mend")
    assert first["function"] == "spin"
    assert "grid[y][1:-1]" in second["fixed"]


def test_a_program_that_prints_none_is_patched(broken, no_edits):
    edits = (
        ("[row[::-1] for row in self.rows]", "[row[::-1] for row in self.rows[::-1]]"),
        ("[top[::-1], left, bottom[::-1], right]", "[e[::-1] for e in (bottom, left, top, right)]"),
        ("raise ValueError(edge)", "print('Part 2:', None)\n        sys.exit()"),
    )
    report = broken("linked_tiles", SMALL, *edits)
    assert report["verdict"] == "wrong"
    assert report["complete"] is False
    assert report["proof"]["function"].endswith("flip")


UNFINISHED = ("while len(board[-1]) < side or len(board) < side:", "for _ in range(4):")
STOPPED = ("picture = [", "sys.exit()\npicture = [")


def test_an_unfinished_board_that_is_right_so_far_is_not_called_wrong(broken, no_edits):
    report = broken("jigsaw", SMALL, UNFINISHED, STOPPED)
    assert report["verdict"] == "right"
    assert report["complete"] is False
    assert report["cause"] is None
    assert "6 of 9 tiles" in " ".join(report["seen"])


def test_an_impossible_board_is_wrong_though_there_is_no_answer_yet(broken, no_edits):
    spoilt = "picture = [", "board[1][1] = board[1][1][::-1]\npicture = ["
    report = broken("jigsaw", SMALL, UNFINISHED, spoilt, STOPPED)
    assert report["verdict"] == "wrong"
    assert report["complete"] is False
    assert "no true" in " ".join(report["seen"])


def test_a_picture_that_is_never_turned_is_proved_from_outside(broken, population):
    population(10)
    report = broken("jigsaw", SMALL, ("in turns(picture)", "in [picture]"), options=["--no-trace"])
    assert report["instead"]["text"] == "It finds no monster, and counts every #."
    assert found(report, "monsters")[0]["missed"] == 2
    assert not found(report, "code")


def test_a_wrong_product_is_split_into_its_tiles(flipstep):
    (a, other, b), _, (c, _, d) = read(SMALL).answers().extras["layout"]
    out = flipstep("check", "jigsaw-small", "--part1", a * b * c * other, "--json")[1]
    assert f"{other} is no corner and corner {d} is left out" in json.loads(out)["cause"]
