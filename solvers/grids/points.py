"""Sparse grids: arrays of points, each a (row, column)."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Cell, Ints, Shape, frozen
from solvers.grids.orientation import Orientation


class Extent(NamedTuple):
    """A rectangle of cells, from its top left to its bottom right, both included."""

    low: Cell
    high: Cell

    @classmethod
    def of(cls, points: Ints) -> "Extent":
        """Return the smallest rectangle that holds the points."""
        if not len(points):
            return cls((0, 0), (0, 0))
        rows, cols = points.T
        return cls((int(rows.min()), int(cols.min())), (int(rows.max()), int(cols.max())))

    @property
    def height(self) -> int:
        return self.high[0] - self.low[0] + 1

    @property
    def width(self) -> int:
        return self.high[1] - self.low[1] + 1

    @property
    def shape(self) -> Shape:
        return self.height, self.width

    def joined(self, other: "Extent") -> "Extent":
        """Return the smallest rectangle that holds both."""
        top, left = map(min, self.low, other.low)
        bottom, right = map(max, self.high, other.high)
        return Extent((top, left), (bottom, right))


def as_array(points: Iterable[Cell]) -> Ints:
    """Return the points as a read-only array, in the same order."""
    return frozen(np.fromiter(chain.from_iterable(points), np.int64).reshape(-1, 2))


def swapped(pairs: Ints) -> Ints:
    """Return a view with each pair reversed: (x, y) as (row, column), or the other way round."""
    return pairs[:, ::-1]


def keys_of(points: Ints) -> Ints:
    """Return an integer for each point. They are equal and sorted just as the points are."""
    extent = Extent.of(points)
    rows, cols = points[:, 0], points[:, 1]
    if extent.height * extent.width < 2**62:
        return (rows - extent.low[0]) * extent.width + (cols - extent.low[1])
    # Over a vast extent that would overflow, so use each coordinate's rank.
    rows, cols = (np.unique(values, return_inverse=True)[1] for values in (rows, cols))
    return rows * len(points) + cols


def distinct(points: Ints) -> Ints:
    """Return the points without repeats, in reading order."""
    keys = keys_of(points)
    order = keys.argsort()
    is_first = np.ones(len(points), bool)
    is_first[1:] = np.diff(keys[order]) != 0
    return frozen(points.take(order[is_first], axis=0))


def turns_between_points(before: Ints, after: Ints) -> tuple[Orientation, ...]:
    """Do as `turns_between`, for two sets of points, wherever they lie."""
    if len(before) != len(after):
        return ()
    extent, wanted = Extent.of(before), distinct(after - Extent.of(after).low)
    rows, cols = (before - extent.low).T
    moved = ((turn, np.stack(turn.move(rows, cols, extent.shape), 1)) for turn in Orientation)
    return tuple(turn for turn, points in moved if np.array_equal(distinct(points), wanted))
