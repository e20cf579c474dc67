"""Grids of cells as read-only numpy arrays, and their forms as text and as integers."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]
Ints = NDArray[np.int64]
Cell = tuple[int, int]  # row, column
Shape = tuple[int, int]  # rows, columns

Array = TypeVar("Array", bound=NDArray[Any])

WORD = 62  # the most bits that an int64 holds with room to subtract


def frozen(array: Array) -> Array:
    """The same array, made read-only so that steps can share it."""
    array.flags.writeable = False
    return array


def from_rows(rows: Sequence[str]) -> Bits:
    """The grid that is true where these equally long rows have a `#`."""
    cells: Bits = np.frombuffer("".join(rows).encode("ascii"), np.uint8) == ord("#")
    return frozen(cells.reshape(len(rows), -1))


def to_rows(grid: Bits, marked: Bits | None = None) -> tuple[str, ...]:
    """The grid as rows of `#` and `.`, with `O` where it is marked."""
    codes = np.where(grid, np.uint8(ord("#")), np.uint8(ord(".")))
    if marked is not None:
        codes[marked] = ord("O")
    return tuple(row.tobytes().decode() for row in codes)


def to_integers(bits: Bits) -> NDArray[Any]:
    """Each run along the last axis as an integer, the first cell its highest bit."""
    width = bits.shape[-1]
    kind = np.int64 if width <= WORD else object
    numbers = np.zeros(bits.shape[:-1], kind)
    for start in range(0, width, WORD):
        word = bits[..., start : start + WORD]
        powers = 1 << np.arange(word.shape[-1])[::-1]
        numbers = numbers << word.shape[-1] | (word @ powers).astype(kind)
    return numbers


def cropped(grid: Bits) -> Bits:
    """The smallest part of the grid that holds all its true cells."""
    rows, cols = np.nonzero(grid)
    if not len(rows):
        return grid[:0, :0]
    return grid[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
