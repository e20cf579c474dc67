"""Grids of cells as read-only numpy arrays, and their form as text."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]
Ints = NDArray[np.int64]
Cell = tuple[int, int]  # row, column
Shape = tuple[int, int]  # rows, columns

Array = TypeVar("Array", bound=NDArray[Any])


def frozen(array: Array) -> Array:
    """Return the same array, made read-only so that steps can share it."""
    array.flags.writeable = False
    return array


def from_rows(rows: Sequence[str]) -> Bits:
    """Return the grid that is true where these equally long rows have a `#`."""
    cells: Bits = np.frombuffer("".join(rows).encode("ascii"), np.uint8) == ord("#")
    return frozen(cells.reshape(len(rows), -1))


def to_rows(grid: Bits, marked: Bits | None = None) -> tuple[str, ...]:
    """Return the grid as rows of `#` and `.`, with `O` where it is marked."""
    codes = np.where(grid, np.uint8(ord("#")), np.uint8(ord(".")))
    if marked is not None:
        codes[marked] = ord("O")
    text, width = codes.tobytes().decode(), grid.shape[1]
    return tuple(text[n * width : (n + 1) * width] for n in range(len(grid)))


def cropped(grid: Bits) -> Bits:
    """Return the smallest part of the grid that holds all its true cells."""
    rows, cols = np.nonzero(grid)
    if not len(rows):
        return grid[:0, :0]
    return grid[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
