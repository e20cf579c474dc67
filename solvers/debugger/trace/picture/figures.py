"""The variables that can be drawn, each read the right way round."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np

from solvers.debugger.history.history import Frame, History
from solvers.debugger.history.values import Value
from solvers.debugger.trace.picture import shapes
from solvers.debugger.trace.picture.shapes import Positions
from solvers.debugger.trace.picture.usage import Usage
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.grids.points import swapped

_FIELDS_DEEP, _MOST_ROWS, _CACHED = 2, 5000, 512
_WIDTHS = ("w", "W", "width", "WIDTH", "cols", "COLS", "ncols", "columns", "size", "SIZE", "n", "N")
_GRID_WORDS = ("grid", "board", "map", "cells", "field", "tile", "image", "flat", "state")


@dataclass(frozen=True, eq=False)
class Figure:
    """A value that can be drawn: as `rows`, or as `cells`, which may have `values`."""

    rows: Grid | None = None
    cells: Ints = field(default_factory=lambda: shapes.NO_POSITIONS.pairs)
    values: Any = None

    @cached_property
    def grid(self) -> Grid:
        return self.rows or Grid.of_cells(self.cells, self.values)

    @cached_property
    def corner(self) -> Cell:
        """Its top left."""
        top, left = self.cells.min(axis=0).tolist() if len(self.cells) else (0, 0)
        return top, left

    @cached_property
    def shape(self) -> tuple[int, int]:
        if self.rows:
            return self.rows.shape
        height, width = (np.ptp(self.cells, axis=0) + 1).tolist() if len(self.cells) else (0, 0)
        return height, width

    @cached_property
    def map(self) -> Grid | None:
        """Its rows; or a dict's, if that all but fills its rectangle."""
        if self.rows or self.values is None or min(self.shape) < 3:
            return self.rows
        is_full = len(self.cells) >= 0.9 * self.shape[0] * self.shape[1]
        return Grid.of_filled(self.cells, self.values) if is_full else None


class Figures:
    """Reads values as figures. `is_swapped` reads pairs in the other order than they seem meant."""

    def __init__(self, history: History, usage: Usage, is_swapped: bool = False) -> None:
        self.history, self.usage, self.is_swapped = history, usage, is_swapped
        self._cache: dict[Any, Figure | None] = {}
        self._offsets = {length: at for (name, length), at in usage.offsets.items() if not name}

    @cached_property
    def rows_first(self) -> dict[str, bool]:
        """For each form of position, whether the row comes first: by the input, or else by use."""
        history, positions, grids = self.history, [], []
        for number, site in enumerate(history.log.sites):
            entries = history.entries_of(number)
            if not len(entries):
                continue
            for entry in {entries.item(0), entries.item(-1)}:
                for value in history.given_by(entry) if site.kind != "write" else ():
                    for _, inner in with_fields("", value, _FIELDS_DEEP):
                        if rows := shapes.rows_in(inner):
                            grids.append(rows)
                        elif inner.size > 2 and (found := shapes.positions_in(inner, {})):
                            positions.append(found)
            if site.kind == "write":
                target = history.log.target.item(entries.item(-1))
                value = history.object_at(target, entries.item(-1))
                if value.size > 2 and (found := shapes.positions_in(value, {})):
                    positions.append(found)
        orders = {}
        for form in ("pairs", "complex"):
            matched = history.log.puzzle_input.rows_first(
                [(p.pairs, p.values) for p in positions if p.form == form], grids
            )
            orders[form] = self.usage.rows_first(form) if matched is None else matched
        return orders

    def cell_of(self, form: str, pair: Cell) -> Cell:
        return pair if self.rows_first[form] != self.is_swapped else (pair[1], pair[0])

    def position_of(self, value: Value) -> Cell | None:
        found = shapes.position_in(value)
        return found and self.cell_of(*found)

    def position_within(self, value: Value) -> Cell | None:
        found = shapes.position_within(value, self._offsets)
        return found and self.cell_of(*found)

    def of(self, name: str, value: Value, sure: bool = False) -> Figure | None:
        """Return a value's figure. If `sure`, it is meant as a grid, however small or odd."""
        if value.kind == "atom" and not isinstance(value.atom, str):
            return None
        key = self.version_of(value), name.rpartition(".")[2], sure
        if key not in self._cache:
            if len(self._cache) > _CACHED:
                del self._cache[next(iter(self._cache))]
            self._cache[key] = self._read(key[1], value, sure)
        return self._cache[key]

    def version_of(self, value: Value) -> tuple[Any, ...]:
        """Return what is equal for two values only if they, and their rows, hold the same."""
        last_write, entry = self.history.last_write, value.entry
        rows = value.item_numbers()
        if len(rows) > _MOST_ROWS:
            return value.identity, entry
        writes = (last_write(number, entry) for number in (value.number, *rows) if number)
        return value.identity, max(writes, default=-1)

    def _read(self, name: str, value: Value, sure: bool) -> Figure | None:
        width = value.items(1)[0].size if value.is_sequence and value.size else 0
        at = self.usage.offsets.get((name, width))
        if at is None and (rows := shapes.rows_in(value, sure) or self._flat(name, value)):
            return Figure(rows)
        offsets = self._offsets if at is None else {width: at}
        found = shapes.positions_in(value, offsets)
        if found is None or (not sure and self._is_constant(value, found)):
            return None
        if not len(found.pairs):
            return Figure()
        is_thin = 50 * len(found.pairs) < np.prod(np.ptp(found.pairs, axis=0), dtype=float)
        if is_thin and self.history.log.puzzle_input.jigsaw:  # such as pairs of ids, or of edges
            return None
        is_row_first = self.cell_of(found.form, (0, 1)) == (0, 1)
        return Figure(None, found.pairs if is_row_first else swapped(found.pairs), found.values)

    def _is_constant(self, value: Value, found: Positions) -> bool:
        """Return whether it is only a table of directions, or a tuple such as a position and a
        heading.
        """
        if value.kind == "tuple" and not value.number and value.size < 5:
            return True
        is_changed = bool(value.number) and len(self.history.writes_to(value.number)) > 1
        return not is_changed and bool(len(found.pairs)) and np.abs(found.pairs).max() <= 1

    def _flat(self, name: str, value: Value) -> Grid | None:
        """Return a flat list or text, if its name says that it is a grid and something says how
        wide.
        """
        size = len(value.atom) if isinstance(value.atom, str) else value.size
        if size < 9 or not any(word in name.lower() for word in _GRID_WORDS):
            return None
        held = self.variables(self.history.in_scope(value.entry), value.entry)
        named = {label.rpartition(".")[2]: inner.atom for label, inner in held}
        widths = [named[key] for key in _WIDTHS if type(named.get(key)) is int]
        if isqrt(size) ** 2 == size:
            widths.append(isqrt(size))
        return next(filter(None, (shapes.flat_rows_in(value, width) for width in widths)), None)

    def variables(self, frames: Iterable[Frame], entry: int) -> Iterator[tuple[str, Value]]:
        """Yield each variable, and each field of one, under its innermost name."""
        names, objects = set(), set()
        for frame in frames:
            for variable, held in self.history.variables(frame, entry).items():
                for name, value in with_fields(variable, held, _FIELDS_DEEP):
                    if name not in names and not (value.number and value.identity in objects):
                        names.add(name)
                        if value.number:
                            objects.add(value.identity)
                        yield name, value

    def holds(self, value: Value, number: int) -> bool:
        """Return whether a write to that object is a write to this value, or to one of its rows."""
        return value.number == number or (
            value.size <= _MOST_ROWS and number in value.item_numbers()
        )


def with_fields(
    name: str, value: Value, depth: int, owner: str = ""
) -> Iterator[tuple[str, Value]]:
    """Yield a value and its attributes, but not others of its class, such as neighbours."""
    if value.kind not in ("object", "record"):
        yield name, value
        return
    if (kind := value.type_name) != owner:
        yield name, value
        for part, inner in list(value.members()) if depth else ():
            yield from with_fields(name + part, inner, depth - 1, kind)
