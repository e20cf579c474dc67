"""The bench names helpers of positions, headings and bits, and calls nothing idle the identity."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.support import sample
from tests.trace.test_orientation_bugs import STALE

SCRIPT = """
RIGHT_OF = {"^": ">", ">": "v", "v": "<", "<": "^"}
def spin(row, col, size): return col, size - row
def veer(way): return RIGHT_OF[way]
def left(way):
    dr, dc = way
    return -dc, dr
def backward(n): return int(bin(n)[2:][::-1], 2)
def shift(x, y): return x + 1, y
def melt(rows): return [row.replace("O", ".") for row in rows]
def inside(points): return {(x, y) for x, y in points if x < 100}
def edge(row): return "".join(reversed(row))
def chain(way): return {"N": "E", "E": "S", "S": "W", "W": "N"}.get(str(way), way)
def bare(way): return way[1], -way[0]
def main():
    def back(way): return -way[0], -way[1]
    return (row, col), (r, c), (dr, dc), (nr, nc)
import enum, typing
class Point(typing.NamedTuple):
    x: int
    y: int
    def opposite(self, way): return -way[0], -way[1]
    def swap(self): return Point(self.y, self.x)
class Way(enum.Enum):
    NORTH, EAST, SOUTH, WEST = range(4)
    def next(self): return Way((self.value + 1) % 4)
"""


@pytest.fixture
def bench(flipstep, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run(*arguments, script=SCRIPT):
        Path("day.py").write_text(script, "utf-8")
        status, out, _ = flipstep("bench", "--json", *arguments)
        report = json.loads(out)
        return status, report["orientation"], report["text"]

    return run


@pytest.mark.parametrize("code", ["(-dy, dx)", "(dc, -dr)", "z * 1j", "(c, h - 1 - r)"])
def test_an_expression_of_coordinates_is_named_as_it_looks_on_screen(bench, code):
    status, orientation, text = bench("-e", code)
    assert (status, orientation) == (0, "cw")
    assert text.endswith("Where y grows upward, it is ccw.")


@pytest.mark.parametrize(
    ("name", "orientation", "words"),
    [
        ("spin", None, "clockwise, but one column too far"),
        ("veer", "cw", "turns right on screen: up → right"),
        ("left", "ccw", "read as (row, col)"),
        ("edge", "flip-lr", "reverses a row"),
        ("chain", "cw", "up → right"),
        ("Point.opposite", "half", "up → down"),
        ("bare", "cw", "read as (row, col)"),
        ("back", "half", "up → down"),
        ("Point.swap", "transpose", "read as (x, y)"),
        ("Way.next", "cw", "up → right"),
        ("backward", None, "drops leading zeros"),
        ("shift", None, "no orientation"),
        ("melt", None, "no orientation"),
        ("inside", None, "may hold nothing that it acts on"),
    ],
)
def test_a_function_is_named_or_its_fault_is(bench, name, orientation, words):
    status, named, text = bench(f"day.py:{name}")
    assert (status, named, words in text) == (int(not orientation), orientation, True)


def test_a_turn_that_leaves_stored_edges_reversed_is_not_sound(bench):
    Path("input.txt").write_text(sample("jigsaw-small"))
    status, orientation, text = bench("day.py:Tile.rotate", script=STALE)
    assert (status, orientation) == (1, "cw")
    assert "but it leaves `edges[0]` and `edges[2]` reversed" in text
    assert bench("day.py:Tile.flip", script=STALE)[:2] == (0, "flip-lr")
