"""The sheet as given. Its dots are always sparse: a set of (x, y), or an array of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Ints, frozen

Dot = tuple[int, int]


class Fold(NamedTuple):
    number: int
    axis: str
    at: int

    @property
    def column(self) -> int:
        """Which of a dot's two coordinates this fold changes."""
        return "xy".index(self.axis)

    def applied(self, dots: Ints) -> Ints:
        """Where each of many dots lands, in the same order and with none merged."""
        landed, values = dots.copy(), dots[:, self.column]
        landed[:, self.column] = np.minimum(values, 2 * self.at - values)
        return landed

    def __str__(self) -> str:
        return f"{self.axis}={self.at}"


class Extent(NamedTuple):
    """A rectangle of the sheet, ends included: `low` and `high` are (x, y)."""

    low: tuple[int, int]
    high: tuple[int, int]

    @classmethod
    def of(cls, dots: Ints) -> "Extent":
        if not len(dots):
            return cls((0, 0), (0, 0))
        xs, ys = dots.T
        return cls((int(xs.min()), int(ys.min())), (int(xs.max()), int(ys.max())))

    @property
    def size(self) -> tuple[int, int]:
        return self.high[0] - self.low[0] + 1, self.high[1] - self.low[1] + 1

    def joined(self, other: "Extent") -> "Extent":
        left, top = map(min, self.low, other.low)
        right, bottom = map(max, self.high, other.high)
        return Extent((left, top), (right, bottom))

    def folded(self, fold: Fold) -> "Extent":
        """What is left after the fold: the near side, and any of the far side that overhangs."""
        low, high, axis = list(self.low), list(self.high), fold.column
        low[axis] = min(low[axis], 2 * fold.at - high[axis])
        high[axis] = max(low[axis], min(high[axis], fold.at - 1))
        return Extent((low[0], low[1]), (high[0], high[1]))


@dataclass(frozen=True, eq=False)
class Sheet:
    dots: Ints
    folds: tuple[Fold, ...]

    @cached_property
    def extent(self) -> Extent:
        """The whole sheet. The first folds give its size, since dots may stop short of its edge."""
        x, y = (next((2 * f.at for f in self.folds if f.axis == axis), 0) for axis in "xy")
        return Extent((0, 0), (x, y)).joined(Extent.of(self.dots))


def keys_of(dots: Ints) -> Ints:
    """One integer for each dot, equal where the dots are and sorting in reading order."""
    extent = Extent.of(dots)
    width, height = extent.size
    xs, ys = dots[:, 0], dots[:, 1]
    if width * height < 2**62:
        return (ys - extent.low[1]) * width + (xs - extent.low[0])
    # On a vast sheet the product would overflow, so use each coordinate's rank.
    xs, ys = (np.unique(values, return_inverse=True)[1] for values in (xs, ys))
    return ys * len(dots) + xs


def distinct(dots: Ints) -> Ints:
    """The dots without repeats, in reading order."""
    keys = keys_of(dots)
    order = keys.argsort()
    first = np.ones(len(dots), bool)
    first[1:] = np.diff(keys[order]) != 0
    return frozen(dots.take(order[first], axis=0))


def in_reading_order(dots: Iterable[Dot]) -> list[Dot]:
    return sorted(sorted(dots, key=itemgetter(0)), key=itemgetter(1))


def as_array(dots: Iterable[Dot]) -> Ints:
    return frozen(np.fromiter(chain.from_iterable(dots), np.int64).reshape(-1, 2))


def count_moves(sheet: Sheet) -> int:
    """How many dots move, in all; or 0 if they are plainly few. Each move is a step."""
    dots, moves = sheet.dots, 0
    for fold in sheet.folds if len(dots) * len(sheet.folds) > limits.STEPS else ():
        dots = distinct(dots[dots[:, fold.column] != fold.at])
        moves += int(np.count_nonzero(dots[:, fold.column] > fold.at))
        dots = fold.applied(dots)
    return moves
