"""What the bench says of a user's code. Most cases run the probe here, to spare a process."""

import json
import sys
from pathlib import Path

import pytest

from solvers import Orientation
from solvers.debugger.check.bench.finding import BenchSubject
from solvers.debugger.check.bench.judging import judge
from solvers.debugger.check.bench.say import fields
from solvers.debugger.probe.bench.calling import Way, tried
from solvers.debugger.probe.bench.samples import representations
from tui.viewer.render.snippets import SNIPPETS

SCRIPT = """
SIZE = 10
ORDER = []
for n in range(SIZE):
    ORDER.append(SIZE - 1 - n)

def mirror(cells):
    return {(r, SIZE - 1 - c) for r, c in cells}

def upend(rows):
    return [rows[n] for n in ORDER] or rows

class Tile:
    def __init__(self, rows):
        self.rows, self.step = rows, 0
    def turn(self, times):
        for _ in range(times):
            self.rows = ["".join(row) for row in zip(*self.rows[::-1])]
    def advance(self):
        self.step += 1
        self.rows = self.rows[::-1] if self.step % 2 else [row[::-1] for row in self.rows]

open("ran", "w").close()
rows = open("input.txt").read().split("\\n")[1:11]
upend(rows)
Tile(rows).turn(1)
Tile(rows).turn(3)
tile = Tile(rows)
tile.advance()
tile.advance()
"""


def said(code, *held):
    function, known = (
        eval(f"lambda g: {code}", {"np": sys.modules["numpy"]}),
        dict(representations()),
    )
    ways = [
        tried(Way(function, {"g": known[make]}, ("g",)), "") | {"takes": make}
        for make in held or ["a list of strings"]
    ]
    return fields(judge(BenchSubject(), json.loads(json.dumps(ways))))


@pytest.mark.parametrize("turn", Orientation)
def test_each_orientation_is_named(turn):
    assert said(SNIPPETS["strings"][turn])["orientation"] == turn


@pytest.mark.parametrize(
    "code", ["g[1:-1]", "g[::-1] if len(g) % 2 else g", "[g[-1], *g[1:-1], g[0]]", "len(g)"]
)
def test_a_near_miss_has_no_name(code):
    assert said(code)["orientation"] is None


def test_sorting_is_not_taken_for_the_identity_of_points():
    assert said("sorted(g)", "a list of strings", "a set of points")["orientation"] is None


def test_a_change_in_place_is_named_and_said():
    report = said("g.reverse()")
    assert report["orientation"] == "flip-tb"
    assert report["changes_argument"]


def test_a_search_is_not_named_for_where_it_gave_up():
    assert said("g.reverse() or g[0] == 'an edge'")["orientation"] is None


def test_being_right_on_squares_only_is_no_fault():
    report = said("[[g[c][r] for c in range(len(g))] for r in range(len(g))]")
    assert report["orientation"] == "transpose"
    assert "square grids only" in report["text"]


def test_an_endless_generator_is_cut_short():
    report = said("(np.rot90(g, k) for k in range(10**18))", "an array")
    assert report["missing"] == ["flip-lr", "flip-tb", "transpose", "anti-transpose"]
    assert "may never end" in report["text"]


def test_points_are_named_with_their_other_reading():
    report = said("{(-y, x) for x, y in g}", "a set of points")
    assert report["orientation"] == "cw"
    assert "read as (row, col), it is ccw" in report["text"]


def test_points_that_are_off_by_one_have_no_name():
    report = said("{(max(g)[0] + 1 - x, y) for x, y in g}", "a set of points")
    assert report["orientation"] is None
    assert "moved off" in report["text"]


@pytest.fixture
def script(flipstep):
    Path("day20.py").write_text(SCRIPT)
    return lambda name: flipstep("bench", f"day20.py:{name}", "--json")


def test_a_helper_for_one_size_is_named_as_its_variables_read(script):
    status, out, _ = script("mirror")
    assert (status, json.loads(out)["orientation"]) == (0, "flip-lr")
    assert "10\\u00d710 grids only" in out


def test_a_table_that_the_script_fills_is_not_taken_empty(script):
    assert json.loads(script("upend")[1])["orientation"] == "flip-tb"


def test_a_method_gets_its_arguments_from_a_run_in_a_copy(script):
    status, out, _ = script("Tile.turn")
    assert status == 1
    assert "times=1: cw; times=3: ccw" in out
    assert not Path("ran").exists()


def test_a_method_that_varies_with_its_objects_state_has_no_name(script):
    assert json.loads(script("Tile.advance")[1])["orientation"] is None


HELD_IN_A_RUN = """
from collections import namedtuple
from dataclasses import dataclass
from enum import Enum, IntEnum
import numpy as np

Way = Enum("Way", "LEFT RIGHT")
Piece = namedtuple("Piece", "number rows")

@dataclass
class Tile:
    pixels: np.matrix
    neighbours: list
    def spin(self, way):
        self.pixels = np.rot90(self.pixels, 1 if way is Way.LEFT else -1)
    def unused(self):
        self.pixels = self.pixels.T
    @classmethod
    def upended(cls, piece, *, times=1):
        return piece._replace(rows=piece.rows[::-1]) if cls is Tile else None

Times = IntEnum("Times", "ONCE TWICE")

def helper_for(span):
    def spun(grid, times):
        return [[grid[9 - c][r] for c in span] for r in span] if times is Times.ONCE else grid
    return spun

def main():
    rows = open("input.txt").read().split("\\n")[1:11]
    helper_for(range(10))(rows, Times.ONCE)
    step = -1
    def mirrored(grid, _):
        return [row[::step] for row in grid]
    mirrored(rows, 0)
    tile = Tile(np.matrix([[cell == "#" for cell in row] for row in rows]), [])
    tile.neighbours.append(tile)
    tile.spin(Way.LEFT)
    Tile.upended(Piece(1, rows))

main()
"""


@pytest.mark.parametrize(
    ("name", "turn"),
    [
        ("Tile.spin", "ccw"),
        ("Tile.unused", "transpose"),
        ("Tile.upended", "flip-tb"),
        ("mirrored", "flip-lr"),
        ("spun", "cw"),
    ],
)
def test_recorded_arguments_are_rebuilt_with_their_own_classes(flipstep, monkeypatch, name, turn):
    monkeypatch.setattr("solvers.debugger.check.bench.trial.users_python", lambda: sys.executable)
    Path("day20.py").write_text(HELD_IN_A_RUN)
    _, out, err = flipstep("bench", f"day20.py:{name}", "--json")
    assert (err, json.loads(out or "{}").get("orientation")) == ("", turn)


def test_without_a_terminal_it_prints_the_f_before_and_after(flipstep):
    status, out, _ = flipstep("bench", "-e", "a.T")
    assert status == 0
    assert "after: transpose\n####                #####\n" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["g[99]"], "IndexError"), (["any(iter(int, 1))", "--timeout", "0.05"], "still running")],
)
def test_code_that_cannot_be_called_is_one_line(flipstep, words, cause):
    status, _, err = flipstep("bench", "-e", *words)
    assert status == 2
    assert cause in err
    assert err.count("\n") == 1


def test_a_tiles_four_edges_are_not_taken_for_its_grid(flipstep, monkeypatch):
    monkeypatch.setattr("solvers.debugger.check.bench.trial.users_python", lambda: sys.executable)
    Path("day20.py").write_text(
        "class Tile:\n"
        "    def flip(self):\n"
        "        top, right, bottom, left = self.edges\n"
        "        self.edges = [top[::-1], left, bottom[::-1], right]\n"
        "tile = Tile()\n"
        "tile.edges = ['##..#....#', '#.#....##.', '..###..#..', '#...#.#...']\n"
        "tile.flip()\n"
    )
    status, _, err = flipstep("bench", "day20.py:Tile.flip")
    assert (status, "no grid was found" in err) == (2, True)
