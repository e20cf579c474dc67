"""A failing jigsaw solver is told why it fails."""

import json

import pytest

from solvers import Orientation, read
from solvers.check.puzzles.jigsaw.frames import board_of
from solvers.jigsaw.generate import write
from tests.check.running import found
from tests.support import sample

CLOCKWISE = "zip(*grid[::-1], strict=True)"
TIMED = "import sys\nfrom time import time_ns"


def test_six_orientations_fail_just_for_the_two_transposes(broken):
    kept = "[g for n, g in enumerate(turns(block[2:])) if n not in (5, 7)]"
    tops = "grid[0] for block in blocks for grid in turns(block[2:])"
    report = broken(
        "jigsaw",
        sample("jigsaw-small"),
        ("list(turns(block[2:]))", kept),
        ("grid[0] for poses in tiles.values() for grid in poses", tops),
        ("[n for n, poses in tiles.items() if", "[n for n, (poses, *_) in tiles.items() if"),
        ("== 1 for grid in poses", "== 1 for grid in turns(poses)"),
        options=["--no-trace"],
    )
    tile = found(report, "turns")[0]
    assert (tile["of"], tile["fails"]) == ("tile", ["transpose", "anti-transpose"])
    assert "only 6 of a tile's 8" in report["cause"]
    assert not found(report, "code")
    assert report["runs"] <= 100


def test_a_corner_seated_by_one_edge_is_found_on_its_line(broken):
    loop = "first = next(turns(seats[0]))\nwhile tops[column(first, 0)] > 1:\n    pass\n"
    first = 'next(grid for grid in seats if "half-seated" in bugs or tops[grid[0]] == 1)'
    edits = ("board = [[", loop + "board = [["), (first, "first")
    report = broken("jigsaw", sample("jigsaw-traps"), *edits)
    assert [table["of"] for table in found(report, "turns")] == ["corner"]
    assert found(report, "code")[0]["source"].startswith("while")
    assert "facing inward" in report["cause"]


def test_a_picture_that_is_never_turned_names_no_known_mistake(broken):
    report = broken("jigsaw", sample("jigsaw-small"), ("in turns(picture)", "in [picture]"))
    [table] = found(report, "turns")
    assert (table["of"], len(table["fails"]), report["mistakes"]) == ("picture", 7, [])
    assert found(report, "monsters")[0]["missed"] == 2
    assert "No monster was found" in report["cause"]


def test_missed_monsters_are_counted_and_placed(broken):
    report = broken("jigsaw", sample("jigsaw-traps"), ("len(sea) - 19", "len(sea) - 27"))
    [monsters] = found(report, "monsters")
    assert 0 < len(monsters["tiles"]) <= monsters["missed"]
    assert "right edge" in report["cause"]


def test_tiles_cut_from_the_wrong_offset(broken, no_experiments):
    edits = ("[y][1:-1]", "[y][:-2]"), ("cells = [", "print(*picture, sep='\\n')\ncells = [")
    report = broken("jigsaw", sample("jigsaw-small"), *edits)
    assert [(crop["row"], crop["col"]) for crop in found(report, "crop")] == [(1, 0)]
    assert "placed and turned rightly" in report["cause"]
    assert found(report, "code")[0]["source"].startswith("picture =")


@pytest.mark.parametrize(
    ("turned", "words"),
    [("zip(*grid)", "transposed every time"), ("zip(*grid[:0:-1], grid[1])", "no orientation")],
)
def test_a_faulty_turning_helper_is_named(broken, no_experiments, turned, words):
    helper = f"def rotate(grid):\n    return [''.join(r) for r in {turned}]\ndef turns("
    edits = ("def turns(", helper), (f'["".join(row) for row in {CLOCKWISE}]', "rotate(grid)")
    code = found(broken("jigsaw", sample("jigsaw-small"), *edits), "code")
    assert (code[0]["function"], words in code[0]["text"]) == ("rotate", True)
    assert len(code) <= 3


@pytest.mark.parametrize(
    ("edit", "function", "words"),
    [
        (("[row[::-1] for row in self.rows]", "self.rows[::-1]"), "flip", "gives flip-tb where"),
        (("self.rows = [row[::-1]", "rows = [row[::-1]"), "flip", "gives identity where"),
        (("*self.rows[::-1], strict=True)]", "*self.rows)][::-1]"), "rotate", "gives ccw where"),
    ],
)
def test_a_helper_whose_pixels_and_edges_turn_differently(
    broken, no_experiments, edit, function, words
):
    report = broken("linked_tiles", sample("jigsaw-traps"), edit)
    assert found(report, "code")[0]["function"] == function
    assert words in report["cause"]
    assert "identity" in words or found(report, "code")[0]["source"].startswith("self.rows =")
    assert ("expects cw" if function == "rotate" else "expects flip-lr") in report["cause"]


def test_tiles_that_need_few_orientations_are_not_said_to_lack_the_others(broken, no_experiments):
    """Each tile is given a quarter turn or none from its place, and the bug is elsewhere."""
    board = board_of(read(sample("jigsaw-traps")).model)
    poses = [board.poses[slot] for slot in sorted(board.poses)]
    turned = [pose.then(Orientation.CCW) if n % 3 == 1 else pose for n, pose in enumerate(poses)]
    text = write([(pose.tile.id, pose.pixels) for pose in turned])
    report = broken("linked_tiles", text, ("15 * monsters", "14 * monsters"))
    assert (report["cause"][:16], found(report, "code")) == ("It takes away 14", [])


@pytest.mark.parametrize(("turned", "named"), [("grid", ["rotate"]), ("grid[::-1]", [])])
def test_a_helper_that_is_told_how_far_to_turn_may_turn_twice(
    broken, no_experiments, turned, named
):
    helper = (
        "def rotate(grid, times):\n    for _ in range(times):\n"
        f"        grid = [''.join(r) for r in zip(*{turned})]\n    return grid\n"
        f"for times in (2, {1 if named else 2}):\n"
        "    rotate(['##..', '#...', '#.#.', '....'], times)\n"
        "raise ValueError\n"
    )
    code = found(
        broken("jigsaw", sample("jigsaw-small"), ("def turns(", helper + "def turns(")), "code"
    )
    assert [each["function"] for each in code if "despite" in each["text"]] == named


def test_a_cause_comes_before_a_helper_that_only_changes_its_argument(broken, no_experiments):
    flip = "def flip(grid):\n    grid.reverse()\n    return grid\n"
    flip += "flip(['#..#', '##..', '....', '.#..'])\n"
    edits = ("[y][1:-1]", "[y][:-2]"), ("def turns(", flip + "def turns(")
    code = found(broken("jigsaw", sample("jigsaw-small"), *edits), "code")
    assert [each["function"] for each in code] == ["<module>", "flip"]


def test_tiles_pasted_by_column_are_not_blamed_on_a_helper(broken, no_experiments):
    trim = "def trim(rows):\n    return [row[1:-1] for row in rows[1:-1]]\n"
    edits = (
        ("tile.rows[y][1:-1]", "trim(tile.rows)[y - 1]"),
        ("for row in board for y", "for row in zip(*board) for y"),
        ("class Tile:", f"{trim}class Tile:"),
    )
    report = broken("linked_tiles", sample("jigsaw-traps"), *edits)
    assert [each["function"] for each in found(report, "code")] == ["<module>"]
    assert "Exchanging their rows and columns" in report["cause"]


@pytest.mark.parametrize(
    ("name", "point", "words"),
    [("rotate", "(n - y, x)", "from 1 to 10"), ("flip", "(n - 1 - x, n - 1 - y)", "halfway round")],
)
def test_a_helper_that_moves_a_tiles_points_wrongly(broken, no_experiments, name, point, words):
    helper = (
        f"def {name}(points, n):\n    return {{{point} for x, y in points}}\n"
        "rows = blocks[0][2:]\n"
        f"{name}({{(x, y) for y in range(10) for x in range(10) if rows[y][x] == '#'}}, 10)\n"
        "raise ValueError\n"
    )
    report = broken("jigsaw", sample("jigsaw-small"), ("tiles = {", helper + "tiles = {"))
    assert (found(report, "code")[0]["function"], words in report["cause"]) == (name, True)


def test_a_wrong_product_is_split_into_its_tiles(flipstep):
    (a, other, b), _, (c, _, d) = read(sample("jigsaw-small")).answers().extras["layout"]
    out = flipstep("check", "jigsaw-small", "--part1", a * b * c * other, "--json")[1]
    assert f"{other} is no corner and corner {d} is left out" in json.loads(out)["cause"]


def test_a_faulty_helper_is_named_though_the_results_vary(broken):
    edits = ("[row[::-1] for row in self.rows]", "self.rows[::-1]"), ("15 * monsters", "time_ns()")
    report = broken("linked_tiles", sample("jigsaw-traps"), *edits, ("import sys", TIMED))
    assert (report["reason"], found(report, "code")[0]["function"]) == ("varies", "flip")
