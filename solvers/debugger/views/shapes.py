"""What a value can be drawn as, going only by its shape: a grid, places, one place, or tiles."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Cell, Ints
from solvers.grids.boards import TileRef, TileSet
from solvers.grids.grid import Grid
from solvers.grids.points import Extent, distinct
from solvers.grids.values import cell_of, read_pairs, read_position, read_rows

FIRST_TWO = dict.fromkeys(range(3, 9), 0)  # where the pair starts in a longer tuple, by its length
_CELLS = {str, int, bool, float}
_WIDEST_PADDED = 5000
_FULL = 0.9  # of its rectangle, from which a dict is a map
_PAIR_AS_TEXT = re.compile(r"[(\[]?(-?\d{1,9}), ?(-?\d{1,9})[)\]]?")  # as a key in JSON


@dataclass(frozen=True, eq=False)
class Places:
    """Pairs in the program's own order. A dict's have `values`, if those can be drawn."""

    pairs: Ints
    values: Sequence[Any] | None = None

    @cached_property
    def is_map(self) -> bool:
        """Whether it has a value for nearly every cell of its rectangle."""
        height, width = Extent.of(self.pairs).shape
        is_full = min(height, width) > 2 and len(self.pairs) >= _FULL * height * width
        return (
            self.values is not None
            and is_full
            and len(distinct(self.pairs)) >= _FULL * height * width
        )


class Position(NamedTuple):
    """One pair, in the program's own order."""

    pair: Cell


@dataclass(frozen=True, eq=False)
class Tiles:
    """Tiles by the program's own two indices. One that is not from the input is just its ink."""

    seated: dict[Cell, TileRef | Bits]


Shape = Grid | Places | Position | Tiles


def shape_of(data: Any, tiles: TileSet | None = None) -> Shape | None:
    """Return what a plain Python value can be drawn as, if anything."""
    if isinstance(data, Grid | Places):
        return data
    if type(data) is dict and data and all(map(_is_pair_as_text, data)):
        data = {tuple(map(int, re.findall(r"-?\d+", key))): value for key, value in data.items()}
    if seated := _tiles_in(data, tiles):
        return Tiles(seated)
    if pair := read_position(data):
        return Position(pair)
    return places_in(data, {}) or grid_in(data) or places_in(data, FIRST_TWO)


def _is_pair_as_text(key: Any) -> bool:
    return type(key) is str and _PAIR_AS_TEXT.fullmatch(key) is not None


def grid_in(data: Any) -> Grid | None:
    """Return the grid of a value that has rows. Rows of text may have lost their last blanks."""
    while type(data) is list and len(data) > 1 and type(data[-1]) is list and not data[-1]:
        data = data[:-1]  # what a file's last line break leaves
    rows = None if type(data) is str and "\n" not in data.strip("\n") else read_rows(data)
    if rows is None or len(rows) * len(rows[0]) > limits.PICTURE_CELLS:
        return None
    if type(rows) is not list:
        return Grid.of_array(np.array(rows))
    while len(rows) > 1 and not rows[-1]:
        rows.pop()
    width = max(map(len, rows))
    if type(rows[0]) is str:
        is_padded = min(map(len, rows)) < width
        if not width or (is_padded and (width > _WIDEST_PADDED or not all(rows))):
            return None
        return Grid.of_rows([row.ljust(width) for row in rows])
    with suppress(OverflowError):
        return Grid.of_array(np.array(rows, float)) if min(map(len, rows)) == width else None
    return None


def places_in(data: Any, offsets: dict[int, int]) -> Places | None:
    """Return a collection's positions. `offsets` is as for `position_holder`."""
    is_array = isinstance(data, np.ndarray)
    if is_array and (data.dtype.kind not in "iuf" or data.ndim != 2 or len(data) > limits.DOTS):
        return None
    if (pairs := read_pairs(data, offsets)) is None:
        return None
    numbers = np.fromiter(chain.from_iterable(pairs), np.int64, 2 * len(pairs)).reshape(-1, 2)
    return Places(numbers, cell_values(list(data.values())) if isinstance(data, dict) else None)


def cell_values(values: list[Any]) -> Sequence[Any] | None:
    """Return a dict's values if they can be drawn: if they are numbers, or single characters."""
    kinds = set(map(type, values))
    if not kinds <= _CELLS and type(cell_of(values[0])) in _CELLS:
        values = list(map(cell_of, values))
        kinds = set(map(type, values))
    if kinds == {str}:
        return values if set(map(len, values)) == {1} else None
    if kinds and kinds <= {int, bool, float}:
        with suppress(OverflowError):
            np.array(values, float)
            return values
    return None


def _is_only_cells(data: Any, tiles: TileSet) -> bool:
    """Return quickly whether a value is a plain grid, in which no number can be a tile's id."""
    rows = read_rows(data)
    if rows is None or type(rows[0]) is str or getattr(rows, "dtype", np.dtype(int)).kind in "US":
        return rows is not None
    cells = [rows.max()] if type(rows) is not list else set().union(*rows) - {None}
    return bool(max(cells, default=0) < min(tiles.tiles))


def _tiles_in(data: Any, tiles: TileSet | None) -> dict[Cell, TileRef | Bits]:
    is_dict = isinstance(data, dict)
    found: dict[Cell, TileRef | Bits] = {}
    if tiles and (is_dict or (not _is_only_cells(data, tiles) and tiles.is_nested(data))):
        found |= tiles.read_board(data)
    for key, member in islice(data.items(), limits.TILES) if is_dict else ():
        if (slot := read_position(key)) in found or member is None:
            continue
        grid = grid_in(member) if slot and not isinstance(member, int | float) else None
        if not (slot and grid and min(grid.shape) > 2):
            return found if tiles and found else {}
        found[slot] = grid.ink
    return found
