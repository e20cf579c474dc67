"""Of the variables that can be drawn, those that belong together: a map, and what lies on it."""

from math import inf, prod
from typing import NamedTuple

import numpy as np

from solvers.debugger.history.values import Value
from solvers.debugger.trace.picture.figures import Figure, Figures
from solvers.debugger.trace.picture.layers import CellsLayer, GridLayer
from solvers.grids.arrays import Cell
from solvers.grids.points import distinct

_OVERLAYS, _FEW = 5, 20
_SMALL_MAP = 25  # cells, up to which a grid is more likely a window or a table than the map
_INSIDE = 0.8  # the share of a layer that must lie on the map
_COVERING = 0.75  # the share of the map from which a layer would only hide the others


class Variable(NamedTuple):
    """A variable that can be drawn."""

    name: str
    value: Value
    figure: Figure


class Chooser:
    """Chooses the variables to draw together, and makes their layers."""

    def __init__(self, figures: Figures) -> None:
        self._figures, self._history = figures, figures.history
        self._blanks: dict[object, float | None] = {}

    def around(self, subject: Variable, every: list[Variable]) -> list[Variable]:
        """Return the layers for what was last changed, with the map first if there is one."""
        base = self._map_for(subject, every)
        if base is None:
            over = [held for held in every if not held.figure.rows]
        else:
            over = [held for held in every if self._lies_on(held, base)]
        over.sort(key=lambda held: -self._last_changed(held))
        over = self._unhidden(over, prod(base.figure.shape) if base else inf)
        over.sort(key=lambda held: (held is not subject, -prod(held.figure.shape)))
        over = sorted(over[:_OVERLAYS], key=lambda held: (_is_queue(held), held.value.number))
        return [base, *over] if base else over

    def _unhidden(self, over: list[Variable], area: float) -> list[Variable]:
        """Return the overlays, less each that covers the map or repeats the cells of an
        earlier one.
        """
        firsts: dict[bytes, Variable] = {}
        for held in over:
            cells = self.cells(held).cells
            key = b"all" if len(cells) > _COVERING * area else distinct(cells).tobytes()
            firsts.setdefault(key if len(cells) > _FEW else held.name.encode(), held)
        return list(firsts.values())

    def _last_changed(self, held: Variable) -> int:
        return int(self._figures.version_of(held.value)[1])

    def _map_for(self, subject: Variable, every: list[Variable]) -> Variable | None:
        maps = [held for held in every if held.figure.map and not self._is_computed_overlay(held)]
        if under := [held for held in maps if self._lies_on(subject, held)]:
            return max(under, key=self._last_changed)  # a working copy is newer than the input
        if not subject.figure.map:
            return None
        if prod(subject.figure.shape) <= _SMALL_MAP or self._history.log.puzzle_input.patterns:
            return max([subject, *maps], key=lambda held: prod(held.figure.shape))
        return subject

    def _lies_on(self, held: Variable, base: Variable) -> bool:
        figure, shape = held.figure, base.figure.shape
        is_over = self._is_computed_overlay(held) or (_is_mask(held) and not _is_mask(base))
        if held.value.identity == base.value.identity or (figure.map and not is_over):
            return False
        if figure.rows:
            return figure.shape == shape
        cells = figure.cells - base.figure.corner
        inside = ((cells >= -1) & (cells <= shape)).all(axis=1)
        return not len(cells) or bool(inside.mean() >= _INSIDE)

    def _is_computed_overlay(self, held: Variable) -> bool:
        """Return whether it has numbers that the program works out, such as distances, and no
        map's.
        """
        grid = held.figure.map
        if grid is None or grid.is_text or self._history.log.puzzle_input.draws(grid):
            return False
        return self._blank_of(held) is not None

    def _blank_of(self, held: Variable) -> float | None:
        """Return the one number that it was filled with at first.

        A dict that began empty has nan.
        """
        value = held.value
        if value.number and value.identity not in self._blanks:
            born = self._figures.of(held.name, value.at(self._history.first_step_of(value.number)))
            blank: float | None = None if held.figure.rows else np.nan
            if born and born.map and born.map.cells is not None:
                numbers = np.unique(born.map.cells)
                blank = numbers.item(0) if len(numbers) == 1 and not born.map.is_text else None
            self._blanks[value.identity] = blank
        return self._blanks.get(value.identity)

    def layer(self, held: Variable, is_base: bool, origin: Cell) -> GridLayer | CellsLayer:
        if is_base and held.figure.map:
            return GridLayer(held.name, held.figure.map)
        layer = self.cells(held)
        return CellsLayer(held.name, layer.cells - origin, layer.values)

    def cells(self, held: Variable) -> CellsLayer:
        """Return a variable as cells. For a grid, these are the ones that have been changed."""
        figure, values = held.figure, held.figure.values
        if figure.rows is None or figure.rows.cells is None:
            if values and type(values[0]) is bool and set(map(type, values)) == {bool}:
                return CellsLayer(held.name, figure.cells[np.array(values)])
            return CellsLayer(held.name, figure.cells, values)
        cells, blank = figure.rows.cells, self._blank_of(held)
        is_set = figure.rows.ink if blank is None else (cells != blank) & ~np.isnan(cells)
        values = cells[is_set].tolist()
        if figure.rows.is_text:
            values = list(map(chr, values))
        return CellsLayer(held.name, np.argwhere(is_set), None if {*values} <= {1} else values)


def _is_queue(held: Variable) -> bool:
    return held.value.is_sequence and not held.figure.rows


def _is_mask(held: Variable) -> bool:
    return bool(
        held.figure.rows and not held.figure.rows.is_text and held.figure.rows.inks in ([], [1])
    )
