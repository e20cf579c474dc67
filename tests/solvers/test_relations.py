"""How one value is made from another, and what a function does to positions, headings and bits."""

import numpy as np
import pytest

from solvers.grids.motions import Call, motion_of
from solvers.grids.orientation import PHRASE, Orientation
from solvers.grids.relations import relation

GRID = ["##...", "#..#.", "....#", ".##.#"]
POINTS = [(0, 0), (1, 0), (0, 2), (3, 1)]


@pytest.mark.parametrize("turn", list(Orientation)[1:])
def test_a_turned_grid_is_named_however_it_is_held(turn):
    array = np.array([[cell == "#" for cell in row] for row in GRID])
    assert relation(turn.apply(GRID), GRID) == relation(turn.apply(array), array) == PHRASE[turn]


@pytest.mark.parametrize(
    ("value", "source", "width", "how"),
    [
        (943, 983, 10, "reversed"),
        (943, 983, 0, ""),
        (0b1101, 0b0001011, 7, "reversed, but without its leading zeros"),
        (0b1101010, 0b0110101, 7, "shifted by one"),
        (943, 944, 10, ""),
        ("##.#..", "..#.##", 0, "reversed"),
        ([1, 0, 0, 1, 1], [1, 1, 0, 0, 1], 0, "reversed"),
        ((3, 7), (7, 3), 0, "with x and y swapped"),
        ((3, 7), (3, 8), 0, "shifted by one"),
        ((0, 1), (0, -1), 0, "reversed"),
        (1j, 1 + 0j, 0, "turned by a quarter"),
        ([row[1:] + "." for row in GRID], GRID, 0, "shifted by one column"),
        ([".....", *GRID[:-1]], GRID, 0, "shifted by one row"),
        (GRID, GRID, 0, ""),
        (GRID, None, 0, ""),
    ],
)
def test_a_relation_is_named_only_if_it_holds(value, source, width, how):
    assert relation(value, source, width) == how


def named(function, samples):
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    motion = motion_of([Call(dict(zip(names, it, strict=True)), function(*it)) for it in samples])
    return motion and str(motion)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda dx, dy: (dy, -dx), "turns left on screen: up → left"),
        (lambda dr, dc: (dc, -dr), "turns right on screen: up → right"),
        (lambda x, y: (-x, y), "flips left and right on screen: right → left"),
        (lambda r, c: (c, 9 - r), "clockwise"),
        (lambda x, y: (x + 1, y), None),
        (lambda x, y: (x, y), None),
        (lambda a, b: (b, a), None),
    ],
)
def test_a_function_of_two_coordinates(function, words):
    assert named(function, POINTS) == words


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda r, c, n: (c, n - 1 - r), "clockwise"),
        (lambda r, c, n: (c, n - r), "clockwise, but one column too far"),
        (lambda r, c, n: (n - 2 - c, r), "anticlockwise, but one row short"),
        (lambda r, c, last: (c, last - r), "clockwise"),
        (lambda x, y, crease: (2 * crease - x, y), None),
    ],
)
def test_a_function_that_is_given_the_size(function, words):
    assert named(function, [(*point, size) for point in POINTS for size in (5, 8)]) == words


def test_a_size_that_a_position_reaches_is_the_last_index():
    assert named(lambda r, c, n: (c, n - r), [(*point, 3) for point in POINTS]) == "clockwise"


def test_two_calls_are_too_few():
    assert named(lambda dx, dy: (dy, -dx), [(0, 1), (1, 0)]) is None


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda n: int(f"{n:010b}"[::-1], 2), "reverses 10 bits"),
        (lambda n: int(f"{n:b}"[::-1], 2), "reverses the bits, but drops leading zeros"),
        (lambda n: n ^ 1023, None),
    ],
)
def test_a_function_of_bits(function, words):
    assert named(function, [(n,) for n in (6, 22, 180, 590, 943)]) == words
