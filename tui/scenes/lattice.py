"""A picture's cells by row and column, and where each lies in the world."""

from math import floor
from typing import NamedTuple

from solvers.grids.arrays import Cell
from tui.draw.camera import Box


class Axis(NamedTuple):
    """Indices from `first` to `last`, with a gap after `every` so many, or before `split`."""

    first: int
    last: int
    every: int = 0
    split: int | None = None

    def place(self, index: int) -> int:
        gaps = index // self.every if self.every else self.split is not None and index >= self.split
        return index + gaps

    def index_at(self, place: float) -> int:
        """The index at a place in the world, or the nearest."""
        at = floor(place)
        gaps = at // (self.every + 1) if self.every else self.split is not None and at > self.split
        return self.clamp(at - gaps)

    def clamp(self, index: int) -> int:
        return min(max(index, self.first), self.last)


class Lattice(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def box(self) -> Box:
        left, top = self.cols.place(self.cols.first), self.rows.place(self.rows.first)
        right, bottom = self.cols.place(self.cols.last), self.rows.place(self.rows.last)
        return Box(left, top, right - left + 1, bottom - top + 1)

    def box_of(self, cell: Cell) -> Box:
        return Box(self.cols.place(cell[1]), self.rows.place(cell[0]), 1, 1)

    def cell_at(self, x: float, y: float) -> Cell:
        return self.rows.index_at(y), self.cols.index_at(x)

    def clamp(self, cell: Cell) -> Cell:
        return self.rows.clamp(cell[0]), self.cols.clamp(cell[1])
