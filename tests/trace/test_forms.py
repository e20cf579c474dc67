"""The probe reads a value however it is held, and gives one back that is held the same way."""

from collections import namedtuple
from random import Random

import numpy as np
import pytest

from solvers import Orientation
from solvers.debugger.probe.patching.forms import (
    TextGrid,
    Unread,
    grid_in,
    grid_of,
    points_of,
    read,
)
from solvers.debugger.probe.patching.putting import copy_with, held_like, overwrite
from solvers.debugger.probe.patching.rules import turned
from solvers.grids.arrays import from_rows, to_rows

Point = namedtuple("Point", "x y")


def cells(rows):
    return {(x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}


def dots(rows):
    return sorted(place for place, cell in cells(rows).items() if cell == "#")


def bits(rows):
    return [[cell == "#" for cell in row] for row in rows]


GRIDS = {
    "strings": list,
    "tuple of strings": tuple,
    "one string": "\n".join,
    "lists": lambda rows: [list(row) for row in rows],
    "tuples": lambda rows: tuple(map(tuple, rows)),
    "digits": lambda rows: [row.replace("#", "1").replace(".", "0") for row in rows],
    "blocks": lambda rows: [row.replace("#", "█").replace(".", " ") for row in rows],
    "booleans": bits,
    "numbers": lambda rows: [[*map(int, row)] for row in bits(rows)],
    "array of booleans": lambda rows: np.array(bits(rows)),
    "array of bytes": lambda rows: np.array(bits(rows), np.uint8),
    "array of floats": lambda rows: np.array(bits(rows), float),
    "array of characters": lambda rows: np.array([list(row) for row in rows]),
}
POINTS = {
    "set": lambda rows: set(dots(rows)),
    "frozenset": lambda rows: frozenset(dots(rows)),
    "list of pairs": dots,
    "list of lists": lambda rows: [list(dot) for dot in dots(rows)],
    "complex": lambda rows: {complex(*dot) for dot in dots(rows)},
    "named": lambda rows: {Point(*dot) for dot in dots(rows)},
    "dict of dots": lambda rows: dict.fromkeys(dots(rows), "#"),
    "array of pairs": lambda rows: np.array(dots(rows)),
}
WAYS = GRIDS | POINTS


def rows_of(seed):
    random = Random(seed)
    height, width = random.randint(5, 10), random.randint(5, 10)
    return ["".join(random.choices("#.", k=width)) for _ in range(height)]


def assert_same(value, expected):
    assert type(value) is type(expected)
    if isinstance(value, np.ndarray):
        assert value.dtype == expected.dtype
        assert value.tolist() == expected.tolist()
    else:
        assert value == expected
        assert sorted(map(repr, value)) == sorted(map(repr, expected))


@pytest.mark.parametrize("way", GRIDS)
def test_a_grid_is_read_as_its_rows(way):
    assert read(GRIDS[way](rows_of(0))) == TextGrid(rows_of(0))


@pytest.mark.parametrize("way", POINTS)
def test_points_are_read_as_x_and_y(way):
    assert list(read(POINTS[way](rows_of(0)))) == dots(rows_of(0))


@pytest.mark.parametrize("way", WAYS)
def test_what_is_read_is_given_back_the_same(way):
    for seed in range(10):
        value = WAYS[way](rows_of(seed))
        assert_same(held_like(read(value), value), value)


@pytest.mark.parametrize("way", [*WAYS, "dict of cells"])
def test_another_grid_is_held_as_the_first_was(way):
    hold = WAYS.get(way, cells)
    for seed in range(10):
        assert_same(held_like(TextGrid(rows_of(seed)), hold(rows_of(99))), hold(rows_of(seed)))


def test_a_tile_is_copied_with_its_new_grid_and_is_itself_unchanged():
    class Tile:
        def __init__(self):
            self.number, self.rows = 2311, rows_of(0)

    tile = Tile()
    copy = copy_with(TextGrid(rows_of(1)), tile)
    assert grid_in(copy)[1] == TextGrid(rows_of(1))
    assert copy.number == 2311
    assert tile.rows == rows_of(0)


@pytest.mark.parametrize("hold", [list, cells, POINTS["set"]])
def test_a_container_is_overwritten_in_place(hold):
    overwrite(target := hold(rows_of(0)), hold(rows_of(1)))
    assert target == hold(rows_of(1))


@pytest.mark.parametrize("value", [object(), 1.5, {"a": 1}, "prose " * 20, [None, None, None]])
def test_anything_else_is_unread(value):
    assert read(value) is Unread


def test_a_grids_shape_is_its_height_and_width():
    assert TextGrid(["#..", "..#"]).shape == (2, 3)
    assert grid_of(points_of(TextGrid(["#..", "..#"]))) == ("#..", "..#")


@pytest.mark.parametrize("turn", Orientation)
def test_the_probe_turns_a_grid_as_orientation_does(turn):
    for rows in map(rows_of, range(5)):
        assert list(turned(TextGrid(rows), turn.value)) == list(
            to_rows(turn.apply(from_rows(rows)))
        )
