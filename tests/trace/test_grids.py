"""A program's grids are found however they are held, and each change gets its true name."""

from pathlib import Path

import pytest

from solvers import Orientation, read
from tests.support import sample

ROWS = ["##..", "#.#.", "#..."]
CLOCKWISE = ["###", "..#", ".#.", "..."]
GIVEN = f"rows = {ROWS}\n"
MARKS = "[(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == '#']"


def grids(steps, **wanted):
    return [s for s in steps if s["kind"] == "grid" and wanted.items() <= s.items()]


@pytest.mark.parametrize(
    ("held", "turn"),
    [
        ("rows", "[''.join(r) for r in zip(*g[::-1])]"),
        ("'\\n'.join(rows)", "'\\n'.join(map(''.join, zip(*g.split()[::-1])))"),
        ("[list(r) for r in rows]", "tuple(zip(*g[::-1]))"),
        ("[[int(c == '#') * 7 for c in r] for r in rows]", "[list(r) for r in zip(*g[::-1])]"),
        ("numpy.array([list(r) for r in rows]) == '#'", "numpy.rot90(g, -1)"),
        (f"set({MARKS})", "{(2 - y, x) for x, y in g}"),
        (f"[P(*p) for p in {MARKS}]", "[P(-p.y, p.x) for p in g]"),
        (f"{{complex(*p) for p in {MARKS}}}", "{p * 1j for p in g}"),
        (
            "{(x, y): c for y, r in enumerate(rows) for x, c in enumerate(r)}",
            "{(2 - y, x): c for (x, y), c in g.items()}",
        ),
        ("Box(rows)", "Box([''.join(r) for r in zip(*g.cells[::-1])])"),
    ],
)
def test_a_turn_is_named_in_every_form(traced, held, turn):
    steps = traced(
        f"import collections{', numpy' * ('numpy' in held)}\n{GIVEN}"
        "P = collections.namedtuple('P', 'x y')\n"
        "class Box:\n    def __init__(self, cells): self.cells = cells\n"
        f"def rotate(g):\n    return {turn}\nresult = rotate({held})"
    )
    step = grids(steps, function="rotate")[-1]
    assert (step["change"], step["orientation"], step["line"]) == ("turn", "cw", 7)
    assert step["text"].startswith("`rotate` turned")


def test_changes_in_place_and_crops(traced):
    steps = traced(
        """
        board = [[0, 1, 2, 0], [3, 0, 0, 1], [0, 0, 5, 0]]
        g = [list("ab.d"), list("e.gh"), list("ij.l")]
        g[1][1] = "@"
        g.reverse()
        inner = [row[1:3] for row in g[1:]]
        """
    )
    told = [(s["change"], s.get("cells") or s.get("orientation")) for s in grids(steps)]
    assert told == [("new", None), ("new", None), ("cells", 1), ("turn", "flip-tb"), ("crop", None)]
    assert grids(steps)[0]["grid"] == [[0, 1, 2, 0], [3, 0, 0, 1], [0, 0, 5, 0]]
    assert grids(steps, row=1, col=1)[0]["grid"] == ["@g", "b."]


def test_a_symmetric_grid_takes_its_functions_name_or_admits_to_several(traced):
    source = "def f(g):\n    return [''.join(r) for r in zip(*g[::-1])]\nf(['###', '.#.', '.#.'])\n"
    [unsure] = grids(traced(source), change="turn")
    assert {unsure["orientation"], *unsure["alike"]} == {"cw", "anti-transpose"}
    assert "symmetry" in unsure["text"]
    sure = grids(traced(source + f"f({ROWS})"), change="turn")
    assert [(s["orientation"], s.get("alike")) for s in sure] == [("cw", None)] * 2
    assert sure[1]["grid"] == CLOCKWISE


def test_every_fold_of_the_sample_is_seen(traced):
    steps = traced("", target=["sample-origami"])
    folds = [(fold.axis, fold.at) for fold in read(sample("origami")).model.folds]
    assert [(s["axis"], s["at"]) for s in grids(steps, change="fold")] == folds


def test_rocks_that_slide_to_their_mirror_images_by_chance_have_not_been_folded(traced):
    steps = traced(
        """
        def tilt(rows):
            return ["OO.O", "..#.", "....", "....", "...."]

        tilt(["....", "..#.", "....", "....", "OO.O"])
        """
    )
    assert grids(steps)
    assert not grids(steps, change="fold")


def test_a_line_is_not_blamed_for_a_turn_that_an_earlier_line_began(traced):
    steps = traced(GIVEN + "rows = [reversed(row) for row in rows]\nturned = list(zip(*rows))")
    [turned] = grids(steps, name="turned")
    assert turned["text"].startswith("`turned` is `rows`, of step")


def test_a_slice_that_mirrors_another_grid_by_chance_is_a_crop(traced):
    steps = traced("far = ['#...', '#.#.']\n" + GIVEN + "rows = rows[-len(far):]")
    assert grids(steps, name="rows")[-1]["change"] == "crop"


def test_a_fold_of_a_transposed_sheet_names_the_inputs_fold(traced):
    Path("in.txt").write_text("0,0\n4,1\n3,2\n4,2\n\nfold along x=2\n")
    steps = traced(
        """
        text = open("in.txt").read()
        sheet = ["#..", "...", "...", "..#", ".##"]
        sheet = [sheet[0][0] + sheet[4][1:], sheet[3]]
        """
    )
    [fold] = grids(steps, change="fold")
    assert "along y=2, which is the input's x=2, transposed" in fold["text"]


def test_the_input_tells_that_pairs_are_row_and_column(traced):
    Path("in.txt").write_text("0,0\n4,1\n3,2\n6,2\n\nfold along x=5\n")
    steps = traced(
        """
        dots = {(int(line[2]), int(line[0])) for line in open("in.txt") if "," in line}
        dots = {(r, min(c, 10 - c)) for r, c in dots}
        """
    )
    assert grids(steps, axis="x", at=5)[0]["points"] == [[0, 0], [4, 1], [3, 2], [4, 2]]


def test_a_script_run_by_runpy_is_seen_to_fold_a_sheet_that_it_never_held(traced):
    Path("in.txt").write_text(sample("origami"))
    Path("real.py").write_text(
        "pairs = (map(int, line.split(',')) for line in open('in.txt') if ',' in line)\n"
        "dots = {(min(x, 1310 - x), y) for x, y in pairs}"
    )
    [fold] = grids(traced("import runpy; runpy.run_path('real.py')"), change="fold")
    assert (fold["at"], fold["line"]) == (655, 2)


def test_a_pasted_example_tells_that_keys_are_row_and_column(traced):
    steps = traced(
        f"{GIVEN}g = {{(r, c): v for r, row in enumerate(rows) for c, v in enumerate(row)}}\n"
        "g = {(c, 2 - r): v for (r, c), v in g.items()}"
    )
    assert [(s["orientation"], s["grid"]) for s in grids(steps, change="turn")] == [
        ("cw", CLOCKWISE)
    ]


def test_an_objects_own_grid_is_told_from_those_of_its_neighbours(traced):
    steps = traced(
        f"{GIVEN}class Tile:\n    def __init__(self, n): self.rows = [r * n for r in rows]\n"
        "    def flip(self): self.rows = self.rows[::-1]\n"
        "tile = Tile(1)\ntile.beside = [Tile(2), Tile(3), Tile(4)]\ntile.flip()"
    )
    assert grids(steps, function="flip")[-1]["text"].startswith("`flip` flipped `self.rows`")


def test_a_change_through_one_row_is_a_change_to_its_grid(traced):
    steps = traced("g = [[1, 1, 0], [0, 0, 0], [0, 1, 0]]\nrow = g[1]\nrow[0] = 7")
    assert grids(steps, line=3, cells=1)[0]["grid"] == [[1, 1, 0], [7, 0, 0], [0, 1, 0]]


def test_tiles_are_known_in_any_orientation_and_the_samples_bug_shows(traced):
    steps = traced("", target=["sample-jigsaw"])
    tiles = {tile.id: tile.pixels for tile in read(sample("jigsaw-small")).model.tiles}
    for step in (step for step in grids(steps) if "grid" in step):
        turned = Orientation(step["pose"]).apply(tiles[step["tile"]])
        assert step["grid"] == ["".join(".#"[int(cell)] for cell in row) for row in turned]
    assert {s["orientation"] for s in grids(steps, function="rotate")} == {"transpose"}
    assert "main" in [step["title"] for step in steps if step["kind"] == "call"]


def test_a_loop_over_grids_changes_none_of_them(traced):
    steps = traced(f"for g in ({ROWS}, {ROWS[::-1]}, ['####'] * 3):\n    pass")
    assert len(grids(steps)) == 3
    assert not [s for s in grids(steps) if s["change"] == "cells" or "flipped `g`" in s["text"]]


def test_what_is_left_out_is_a_gap_and_focus_brings_it_back(traced):
    source = (
        f"{GIVEN}def count(n):\n    return [[n, 1, 0], [0, 0, 1]]\nfor n in range(3000): count(n)"
    )
    steps = traced(source)
    assert len(grids(steps)) < 3000
    assert [s for s in steps if s["kind"] == "gap" and "--focus count" in s["text"]]
    assert len(grids(traced(source, "--focus", "count"))) > 3000
