from itertools import product

import numpy as np
import pytest

from solvers import Orientation
from solvers.grids.orientation import NUMPY, TURNS

GRID = np.arange(15).reshape(3, 5)
BECOME = {
    "identity": "T R B L",
    "cw": "R B' L T'",
    "half": "B' L' T' R'",
    "ccw": "L' T R' B",
    "flip-lr": "T' L B' R",
    "flip-tb": "B R' T L'",
    "transpose": "L B R T",
    "anti-transpose": "R' T' L' B'",
}


@pytest.mark.parametrize(("first", "second"), list(product(Orientation, repeat=2)))
def test_composition_does_what_the_two_do_in_turn(first, second):
    assert np.array_equal(first.then(second).apply(GRID), second.apply(first.apply(GRID)))


@pytest.mark.parametrize("turn", Orientation)
def test_pixels_follow_the_numpy_spelling(turn):
    assert np.array_equal(turn.apply(GRID), eval(NUMPY[turn], vars(np) | {"a": GRID}))


@pytest.mark.parametrize("turn", Orientation)
def test_edge_labels(turn):
    assert " ".join(turn.edges) == BECOME[turn]


@pytest.mark.parametrize("turn", Orientation)
def test_a_cell_moves_with_its_pixel_and_the_inverse_brings_it_back(turn):
    turned = turn.apply(GRID)
    for cell in np.ndindex(GRID.shape):
        landed = turn.move(*cell, GRID.shape)
        assert turned[landed] == GRID[cell]
        assert turn.inverse.move(*landed, turned.shape) == cell


def test_turning_by_hand_reaches_all_eight():
    assert sorted(TURNS) == sorted(Orientation)
