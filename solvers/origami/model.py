"""A parsed origami input: a sheet of dots, and its folds.

A dot is a (row, column), though the input, the sentences and the JSON all give it as x,y. The
sheet is never built as a grid: its dots are held in a set, or in an array.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Cell, Ints
from solvers.grids.points import Extent, distinct

Dot = Cell


def as_xy(dot: Dot) -> tuple[int, int]:
    """Return a dot's coordinates in the order that users know."""
    row, col = dot
    return col, row


def dot_text(dot: Iterable[int]) -> str:
    """Return a dot as the input writes it: "x,y"."""
    row, col = dot
    return f"{col},{row}"


class Fold(NamedTuple):
    """One line of the input, such as "fold along x=5". The first has the `number` 1."""

    number: int
    axis: str  # "x" or "y"
    at: int

    @property
    def dimension(self) -> int:
        """The index of the coordinate that this fold changes: 0 for a row, 1 for a column."""
        return "yx".index(self.axis)

    def applied(self, dots: Ints) -> Ints:
        """Return where each dot lands, in the same order and with none merged."""
        landed, values = dots.copy(), dots[:, self.dimension]
        landed[:, self.dimension] = np.minimum(values, 2 * self.at - values)
        return landed

    def __str__(self) -> str:
        return f"{self.axis}={self.at}"


def extent_after(extent: Extent, fold: Fold) -> Extent:
    """Return what a fold leaves of a sheet: the near side, and any overhang of the far side."""
    low, high, dimension = list(extent.low), list(extent.high), fold.dimension
    low[dimension] = min(low[dimension], 2 * fold.at - high[dimension])
    high[dimension] = max(low[dimension], min(high[dimension], fold.at - 1))
    return Extent((low[0], low[1]), (high[0], high[1]))


@dataclass(frozen=True, eq=False)
class Sheet:
    """The whole input. The dots are in the input's order, with any repeats."""

    dots: Ints
    folds: tuple[Fold, ...]

    @cached_property
    def extent(self) -> Extent:
        """The flat sheet. The first folds give its size, since dots may stop short of its edge."""
        bottom, right = (
            next((2 * fold.at for fold in self.folds if fold.axis == axis), 0) for axis in "yx"
        )
        return Extent((0, 0), (bottom, right)).joined(Extent.of(self.dots))

    @cached_property
    def folded_extent(self) -> Extent:
        """The sheet after every fold."""
        return reduce(extent_after, self.folds, self.extent)


def count_moves(sheet: Sheet) -> int:
    """Return how many times a dot moves, or 0 if that is plainly within the limit on steps."""
    if len(sheet.dots) * len(sheet.folds) <= limits.STEPS:
        return 0
    dots, moves = sheet.dots, 0
    for fold in sheet.folds:
        dots = distinct(dots[dots[:, fold.dimension] != fold.at])
        moves += int(np.count_nonzero(dots[:, fold.dimension] > fold.at))
        dots = fold.applied(dots)
    return moves
