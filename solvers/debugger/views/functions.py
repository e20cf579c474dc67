"""The functions that a view may call, for grids and boards that are held in other forms."""

from collections.abc import Callable, Iterable, Sequence
from math import isqrt
from typing import Any

import numpy as np

from solvers import limits
from solvers.debugger.history.conditions.read_only import thawed
from solvers.debugger.views.shapes import Places, grid_in, shape_of
from solvers.grids.boards import TileRef
from solvers.grids.grid import Grid
from solvers.grids.orientation import OUTWARD, SIDE_NAMES, Orientation
from solvers.grids.relations import as_bits
from solvers.words import listed


def rows_of(flat: Sequence[Any], width: int = 0) -> list[Any]:
    """Return a flat list or text as rows. Without a width, it is taken for a square."""
    flat, width = thawed(flat), width or isqrt(len(flat))
    return [flat[start : start + width] for start in range(0, len(flat), width)]


def bits_of(numbers: Iterable[int], width: int = 0, low_first: bool = False) -> list[str]:
    """Return integers as rows of `#` and `.`. With `low_first`, the lowest bit is on the left."""
    numbers = list(map(int, numbers))
    width = width or max(numbers).bit_length()
    if width * len(numbers) > limits.PICTURE_CELLS or min(numbers) < 0:
        raise ValueError("these are not rows of bits")
    rows = [as_bits(number, width) for number in numbers]
    return [row[::-1] for row in rows] if low_first else rows


def without(cells: Any, blank: Any) -> Any:
    """Return a grid of numbers, or a dict, less the cells that hold this value."""
    cells = thawed(cells)
    if isinstance(cells, dict):
        return {place: value for place, value in cells.items() if value != blank}
    numbers = np.array(cells, float)
    return np.where(numbers == blank, np.inf, numbers)


def turned(tile: Any, orientation: str, times: int = 1) -> Any:
    """Return a grid, or the input's tile of this id, turned or flipped so many times."""
    turn, tile = Orientation.IDENTITY, thawed(tile)
    if orientation not in list(Orientation):
        raise ValueError(f"the orientations are {listed(Orientation)}")
    for _ in range(int(times) % 4):
        turn = turn.then(Orientation(orientation))
    if type(tile) is TileRef:
        return TileRef(tile.id, (tile.turn or Orientation.IDENTITY).then(turn))
    if type(tile) is int or (type(tile) is str and tile.isdigit()):
        return TileRef(int(tile), turn)
    grid = grid_in(tile)
    if grid is None or grid.cells is None or isinstance(shape_of(tile), Places):
        raise ValueError("only a grid or a tile's id can be turned")
    return Grid(np.ascontiguousarray(turn.apply(grid.cells)), grid.is_text)


def linked(tiles: Iterable[Any], **sides: Callable[[Any], Any]) -> dict[tuple[int, int], Any]:
    """Return the largest group of linked tiles, by row and column.

    Each of `top`, `right`, `bottom` and `left` that is given returns a tile's neighbour there.
    """
    links: dict[Any, list[tuple[Any, int, int]]] = {tile: [] for tile in tiles}
    for tile in list(links):
        for side, neighbour_of in sides.items():
            down, across = OUTWARD[SIDE_NAMES.index(side)]
            if (other := neighbour_of(tile)) is not None:
                links[tile].append((other, down, across))
                links.setdefault(other, []).append((tile, -down, -across))
    largest: dict[Any, tuple[int, int]] = {}
    while links:
        group = {(first := next(iter(links))): (0, 0)}
        waiting = [first]
        for tile in waiting:
            for other, down, across in links.pop(tile):
                if other not in group:
                    group[other] = group[tile][0] + down, group[tile][1] + across
                    waiting.append(other)
        largest = max(largest, group, key=len)
    return {slot: tile for tile, slot in largest.items()}


VIEW_FUNCTIONS = {it.__name__: it for it in (rows_of, bits_of, without, turned, linked)}
