"""The parsed input: patterns of `#` and `.`, and the lines that may be their mirrors."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Cell, from_rows

AXES = ("row", "column")


class Line(NamedTuple):
    """A line between two rows or two columns, with `at` rows above it or columns to its left."""

    axis: str
    at: int

    @property
    def score(self) -> int:
        return self.at * (100 if self.axis == "row" else 1)

    def __str__(self) -> str:
        return f"between {self.axis}s {self.at - 1} and {self.at}"


def integers(rows: Iterable[str]) -> tuple[int, ...]:
    """Return each row as a binary number, with `#` as 1 and the first cell as the highest bit."""
    return tuple(int(row.replace("#", "1").replace(".", "0"), 2) for row in rows)


@lru_cache(512)
def facing(at: int, size: int) -> tuple[tuple[int, int], ...]:
    """Return the pairs of indices that face each other across a line, from the line outward.

    Of the `size` rows, those whose reflection would fall outside the pattern are in no pair.
    """
    return tuple(zip(range(at)[::-1], range(at, size), strict=False))


@dataclass(frozen=True, eq=False)
class Pattern:
    """One rectangle of the input. `number` counts from 1, and `text` holds its rows."""

    number: int
    text: tuple[str, ...]

    @cached_property
    def cells(self) -> Bits:
        return from_rows(self.text)

    @property
    def transposed(self) -> Iterable[str]:
        """The columns, each as a string."""
        return map("".join, zip(*self.text, strict=True))

    def __str__(self) -> str:
        return f"pattern {self.number}"

    def size(self, axis: str) -> int:
        """Return the number of rows or of columns."""
        return len(self.text) if axis == "row" else len(self.text[0])

    def lines(self, axis: str) -> list[Line]:
        return [Line(axis, at) for at in range(1, self.size(axis))]

    def pairs(self, line: Line) -> tuple[tuple[int, int], ...]:
        """Return the pairs of rows or columns that face each other across the line."""
        return facing(line.at, self.size(line.axis))

    def partner(self, cell: Cell, line: Line) -> Cell | None:
        """Return the cell that faces this one, or None if that would be outside the pattern."""
        row, col = cell
        across = 2 * line.at - 1 - (row if line.axis == "row" else col)
        if not 0 <= across < self.size(line.axis):
            return None
        return (across, col) if line.axis == "row" else (row, across)

    def mismatched(self, line: Line) -> list[tuple[Cell, Cell]]:
        """Return each pair of cells that face each other across the line and differ."""
        by_row = line.axis == "row"
        grid = self.cells if by_row else self.cells.T
        return [
            ((near, n), (far, n)) if by_row else ((n, near), (n, far))
            for near, far in self.pairs(line)
            for n in np.flatnonzero(grid[near] != grid[far]).tolist()
        ]


@dataclass(frozen=True, eq=False)
class Valley:
    """A whole input: every pattern, and the number of mismatches that part 2 looks for."""

    patterns: tuple[Pattern, ...]
    smudges: int = 1


def count_pairs(valley: Valley) -> int:
    """Return how many pairs of rows or columns the solver compares. Each pair is a step."""
    return sum((len(each.text) ** 2 // 4 + len(each.text[0]) ** 2 // 4) for each in valley.patterns)
