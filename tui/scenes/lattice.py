"""The mapping between a picture's rows and columns and world coordinates, which may have gaps."""

from math import floor
from typing import NamedTuple

from solvers.grids.arrays import Cell
from tui.draw.camera import Box


class Axis(NamedTuple):
    """The rows or the columns of a picture, from `first` to `last` inclusive."""

    first: int
    last: int
    #: If not 0, there is a gap of one cell after each group of this many.
    every: int = 0
    #: Or else there may be a single gap, before this index.
    split: int | None = None

    def place(self, index: int) -> int:
        """Return the world coordinate at which a row or a column starts."""
        if self.every:
            return index + index // self.every
        return index + 1 if self.split is not None and index >= self.split else index

    def index_at(self, place: float) -> int:
        """Return the row or the column nearest to a world coordinate."""
        at = floor(place)
        if self.every:
            at -= at // (self.every + 1)
        elif self.split is not None and at > self.split:
            at -= 1
        return self.clamp(at)

    def clamp(self, index: int) -> int:
        return min(max(index, self.first), self.last)


class Lattice(NamedTuple):
    """The rows and the columns of a picture's cells."""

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
