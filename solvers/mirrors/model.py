"""The patterns as given, and the state of the search for their mirrors."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids import Bits, Cell, from_rows

AXES = ("row", "column")


class Line(NamedTuple):
    """A candidate mirror, with `at` rows above it or columns to its left."""

    axis: str
    at: int

    @property
    def score(self) -> int:
        return self.at * (100 if self.axis == "row" else 1)

    def __str__(self) -> str:
        return f"between {self.axis}s {self.at - 1} and {self.at}"


_line = cache(Line)


@lru_cache(512)
def _pairs(at: int, size: int) -> tuple[tuple[int, int], ...]:
    return tuple(zip(range(at)[::-1], range(at, size), strict=False))


@dataclass(frozen=True, eq=False)
class Pattern:
    number: int
    text: tuple[str, ...]

    @cached_property
    def cells(self) -> Bits:
        return from_rows(self.text)

    def size(self, axis: str) -> int:
        """How many rows or columns there are."""
        return len(self.text) if axis == "row" else len(self.text[0])

    def line(self, index: int) -> Line:
        """The candidate at this place in the order of trying: rows first, then columns."""
        gaps = len(self.text) - 1
        return _line("row", index + 1) if index < gaps else _line("column", index - gaps + 1)

    def pairs(self, line: Line) -> tuple[tuple[int, int], ...]:
        """The rows or columns that face each other, outward as far as the nearer edge."""
        return _pairs(line.at, self.size(line.axis))

    def partner(self, cell: Cell, line: Line) -> Cell | None:
        """The cell that faces this one, if the pattern reaches that far."""
        row, col = cell
        across = 2 * line.at - 1 - (row if line.axis == "row" else col)
        if not 0 <= across < self.size(line.axis):
            return None
        return (across, col) if line.axis == "row" else (row, across)

    def mismatched(self, line: Line) -> list[tuple[Cell, Cell]]:
        """Each pair of cells that face each other and differ."""
        by_row = line.axis == "row"
        grid = self.cells if by_row else self.cells.T
        return [
            ((near, n), (far, n)) if by_row else ((n, near), (n, far))
            for near, far in self.pairs(line)
            for n in np.flatnonzero(grid[near] != grid[far]).tolist()
        ]


@dataclass(frozen=True, eq=False)
class Valley:
    """Every pattern, and how many mismatched cells part 2 looks for."""

    patterns: tuple[Pattern, ...]
    smudges: int = 1


class Survey(NamedTuple):
    """A pattern's rows and columns as integers, and each candidate line's mismatch count."""

    pattern: Pattern
    rows: tuple[int, ...]
    columns: tuple[int, ...]
    mismatches: tuple[int, ...]

    def integers(self, axis: str) -> tuple[int, ...]:
        return self.rows if axis == "row" else self.columns

    def lines_with(self, mismatches: int) -> list[Line]:
        """The lines with exactly this many mismatched cells, rows before columns."""
        return [self.pattern.line(n) for n, m in enumerate(self.mismatches) if m == mismatches]


class Scan(NamedTuple):
    """The state: the pattern in hand, how many of its lines are counted, and both totals."""

    valley: Valley
    survey: Survey | None = None
    counted: int = 0
    totals: tuple[int, int] = (0, 0)
