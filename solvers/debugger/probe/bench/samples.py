"""The grids that a helper is tried on, and the ways that it might want them held."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from ....grids.orientation import Orientation
from ..patching.forms import TextGrid

F = TextGrid(["####", "#...", "###.", "#...", "#..."])
SHAPES = ((10, 10), (8, 8), (7, 7), (24, 24), F.shape, (6, 9))
_OF_A_SHAPE = 3
_BUSY_SIDE, _CELLS = 16, "##OOO@^>v<LSX|-/\\[]+*~0123456789"


def samples(shape: tuple[int, int]) -> list[TextGrid]:
    """Return asymmetric grids of this shape, with ink on every side to bound their points."""
    random, (height, width) = Random(0), shape
    grids = [F] if shape == F.shape else []
    while len(grids) < _OF_A_SHAPE:
        rows = ["".join(random.choices("#.", k=width)) for _ in range(height)]
        poses = {turn.apply(rows) for turn in Orientation}
        if len(poses) == 8 and all("#" in pose[0] for pose in poses):
            grids.append(TextGrid(rows))
    return grids


def busy_grid(like: Any) -> Any:
    """Return a grid that is held like this one, with every usual kind of cell, and a full row."""
    random, first = Random(0), like[0][0]
    is_text = isinstance(first, str)
    kinds: Any = _CELLS + "." * 30 if is_text else [*range(10), *[0] * 5]
    rows = [random.choices(kinds, k=_BUSY_SIDE) for _ in range(_BUSY_SIDE - 2)]
    rows[1:1] = [[cell] * _BUSY_SIDE for cell in ("#." if is_text else (1, 0))]
    if hasattr(like, "dtype"):
        return sys.modules["numpy"].array(rows)
    if type(like) is str:
        return "\n".join(map("".join, rows))
    return type(like)("".join(row) if type(like[0]) is str else type(like[0])(row) for row in rows)


def representations() -> Iterator[tuple[str, Any]]:
    """Yield each way to hold a grid, as its name and an example, commonest first."""
    rows, bits = [*F], [[int(cell == "#") for cell in row] for row in F]
    cells = {(x, y): cell for y, row in enumerate(F) for x, cell in enumerate(row)}
    points = {point for point, cell in cells.items() if cell == "#"}
    yield "a list of strings", rows
    yield "nested lists", [list(row) for row in rows]
    yield "nested lists of numbers", bits
    yield "a tuple of strings", tuple(rows)
    yield "nested tuples", tuple(map(tuple, rows))
    with suppress(ImportError):
        import numpy

        yield "an array", numpy.array(bits)
        yield "an array of characters", numpy.array([list(row) for row in rows])
    yield "a set of points", points
    yield "a dict by point", cells
    yield "a set of complex points", {complex(*point) for point in points}
    yield "a dict by complex point", {complex(*point): cell for point, cell in cells.items()}
    yield "one string of lines", "\n".join(rows)
