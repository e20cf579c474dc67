"""Test whether a value corresponds to the program's input, and which way round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.views.shapes import Places
from solvers.grids.arrays import Ints, Shape
from solvers.grids.grid import Grid
from solvers.grids.points import distinct, swapped

_FEWEST = 6  # places, below which a match may be chance
_MOST_KINDS = 40  # of cell


class BitReading(NamedTuple):
    """How integers are the rows of a grid, or its columns if it `is_transposed`."""

    width: int
    low_first: bool
    is_transposed: bool


class InputMatch(NamedTuple):
    """What of the input some places are, such as "cells of #". `axes` is "" if both orders fit."""

    role: str
    axes: str


def _is_function_of(cells: Ints, source: Ints) -> bool:
    """Return whether the cells vary, and are alike wherever those of the source are."""
    _, first, places = np.unique(source, return_index=True, return_inverse=True)
    flat = np.nan_to_num(cells.ravel())
    return bool((flat == flat[first][places.ravel()]).all() and (flat != flat[0]).any())


class Correspondence:
    """The input's `grids`, and those that the program holds as text, such as a pasted example."""

    def __init__(self, known: PuzzleInput, pasted: Sequence[Grid]) -> None:
        self._known = known
        blocks = (it[1:] if it[0].endswith(":") else it for it in known.blocks)
        even = [it for it in blocks if len(it) > 1 and len({*map(len, it)}) == 1 and len(it[0]) > 1]
        self.grids = [Grid.of_rows(rows) for rows in even]
        self._every = [*self.grids, *pasted]
        self._by_shape: defaultdict[Shape, list[Ints]] = defaultdict(list)
        for grid in self.grids:
            assert grid.cells is not None
            self._by_shape[grid.shape].append(grid.cells)

    @cached_property
    def _sheets(self) -> list[set[tuple[int, ...]]]:
        """The dots of the input's sheet, and those after each fold."""
        stages = [self._known.sheet.dots] if self._known.sheet else []
        for fold in self._known.creases[:_MOST_KINDS]:
            stages.append(fold.applied(stages[-1]))
        return [set(map(tuple, dots.tolist())) for dots in stages]

    def _is_sheet(self, cells: Ints) -> bool:
        sample = set(map(tuple, cells[:200].tolist()))
        return len(sample) > 2 and any(
            10 * len(sample - dots) <= len(sample) for dots in self._sheets
        )

    def is_transposed(self, grid: Grid) -> bool | None:
        """Return whether a grid is one of the input's only if transposed; None if it is none."""
        assert grid.cells is not None
        for is_transposed, cells in enumerate((grid.cells, grid.cells.T)):
            if any(_is_function_of(cells, it) for it in self._by_shape.get(cells.shape, ())):
                return bool(is_transposed)
            if self._sheets and self._is_sheet(swapped(grid.dots) if is_transposed else grid.dots):
                return bool(is_transposed)
        return None

    def widths_for(self, size: int) -> set[int]:
        """Return the width of each of the input's grids that has so many cells."""
        shapes = (grid.shape for grid in self._every)
        return {
            wide
            for high, width in shapes
            for wide in (width, width + 1)
            if high * wide - size in (0, wide - width)
        }

    @cached_property
    def bits(self) -> dict[tuple[int, ...], BitReading]:
        """The reading of each list of integers that would be one of the grids."""
        found: dict[tuple[int, ...], BitReading] = {}
        for is_transposed in (False, True):
            for grid in self._every:
                inks = [grid.ink, *(np.asarray(grid.cells == code) for code in grid.inks[:2])]
                for ink, low_first in product(inks, (False, True)):
                    rows = (ink.T if is_transposed else ink).astype(np.uint8) + ord("0")
                    texts = (row[:: 1 - 2 * low_first].tobytes() for row in rows)
                    reading = BitReading(rows.shape[1], low_first, is_transposed)
                    found.setdefault(tuple(int(text, 2) for text in texts), reading)
        return found

    @cached_property
    def _classes(self) -> dict[bytes, str]:
        """The role of each set of cells that a program might keep of a grid."""
        return {np.argwhere(cells).tobytes(): role for cells, role in self._classes_of_cells()}

    def _classes_of_cells(self) -> Iterator[tuple[Ints, str]]:
        for grid in self._every:
            assert grid.cells is not None
            yield np.ones(grid.shape, np.int64), "all"
            for code in np.unique(grid.cells)[:_MOST_KINDS].tolist():
                yield grid.cells != code, f"not {chr(code)}"
            for code in np.unique(grid.cells)[:_MOST_KINDS].tolist():
                yield grid.cells == code, chr(code)

    def match(self, places: Places) -> InputMatch | None:
        """Return what of the input these places are, if anything."""
        orders = {"rc": places.pairs, "xy": swapped(places.pairs)}
        roles = {axes: self._role_of(cells, places) for axes, cells in orders.items()}
        fitting = [axes for axes, role in roles.items() if role]
        if not fitting:
            return None
        return InputMatch(roles[fitting[0]], fitting[0] if len(fitting) == 1 else "")

    def _role_of(self, cells: Ints, places: Places) -> str:
        if self._sheets:
            return "dots" if self._is_sheet(cells) else ""
        role = self._classes.get(distinct(cells).tobytes(), "") if len(cells) >= _FEWEST else ""
        if places.values is None or len(set(places.values)) == 1:
            return role if role != "all" else ""
        values = np.unique(places.values, return_inverse=True)[1]
        for grid in self._every if len(cells) >= _FEWEST else ():
            assert grid.cells is not None
            is_inside = cells.min() >= 0 and (cells.max(axis=0) < grid.shape).all()
            if is_inside and _is_function_of(values, grid.cells[tuple(cells.T)]):
                return "all"
        return ""
