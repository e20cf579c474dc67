"""The patterns as given, and the lines through them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Cell, from_rows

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


def integers(rows: Iterable[str]) -> tuple[int, ...]:
    """Each row read as bits, with `#` as 1 and its first cell highest."""
    return tuple(int(row.replace("#", "1").replace(".", "0"), 2) for row in rows)


@lru_cache(512)
def facing(at: int, size: int) -> tuple[tuple[int, int], ...]:
    """The rows that face each other across a line, outward as far as the nearer edge."""
    return tuple(zip(range(at)[::-1], range(at, size), strict=False))


@dataclass(frozen=True, eq=False)
class Pattern:
    number: int
    text: tuple[str, ...]

    @cached_property
    def cells(self) -> Bits:
        return from_rows(self.text)

    @property
    def transposed(self) -> Iterable[str]:
        return map("".join, zip(*self.text, strict=True))

    def __str__(self) -> str:
        return f"pattern {self.number}"

    def size(self, axis: str) -> int:
        """How many rows or columns there are."""
        return len(self.text) if axis == "row" else len(self.text[0])

    def lines(self, axis: str) -> list[Line]:
        return [Line(axis, at) for at in range(1, self.size(axis))]

    def pairs(self, line: Line) -> tuple[tuple[int, int], ...]:
        return facing(line.at, self.size(line.axis))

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


def fewest_pairs(valley: Valley) -> int:
    """How many pairs of rows or columns face each other, in all. Each pair is a step."""
    return sum((len(each.text) ** 2 // 4 + len(each.text[0]) ** 2 // 4) for each in valley.patterns)
