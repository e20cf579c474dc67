"""Make the named values of a view into layers. Nothing is guessed here beyond their shapes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from solvers import limits
from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.views.boards import BoardLayout, slots_of
from solvers.debugger.views.evaluator import NamedValue
from solvers.debugger.views.layers import (
    AXES,
    HEADINGS,
    BoardLayer,
    CellsLayer,
    Composition,
    Coordinates,
    GridLayer,
    Layer,
    LineLayer,
    MarkerLayer,
)
from solvers.debugger.views.shapes import Places, Position, Tiles, grid_in
from solvers.debugger.views.shapes import Shape as ValueShape
from solvers.debugger.views.spec import Term, ViewSpec
from solvers.grids.grid import Grid
from solvers.grids.points import Extent
from solvers.grids.values import as_python
from solvers.words import clipped, listed, plural

_ARROWS = {"^": "up", ">": "right", "v": "down", "<": "left"}
_LINES = {"mirror_row": "y", "mirror_col": "x", "fold_y": "y", "fold_x": "x"}
_SWAPPED = {"rc": "xy", "xy": "rc", "xy-up": "rc"}


class Conventions(NamedTuple):
    """What a run has shown of its habits, for a view that does not state them."""

    puzzle_input: PuzzleInput
    axes: str = "rc"
    #: The axes of pairs such as `(r, c)`, whose variables were seen to index a grid.
    axes_of: Mapping[str, str] = {}
    board: BoardLayout = BoardLayout()


def compose(
    values: Sequence[NamedValue], conventions: Conventions, is_swapped: bool = False
) -> Composition:
    """Return the picture of these values. With `is_swapped`, pairs are read the other way round."""
    composer = _Composer(values, conventions, is_swapped)
    for value in sorted(values, key=lambda value: _key_of(value) == "heading"):
        composer.add(value)
    return Composition(
        layers=tuple(composer.layers),
        stale=tuple(it.name for it in values if it.outcome.is_stale),
        ended=tuple(it.name for it in values if it.has_ended),
        problems=tuple(composer.problems),
        variables=tuple(composer.variables),
        caption=composer.words.get("text", ""),
        chapter=composer.words.get("chapter", ""),
        coordinates=composer.coordinates,
    )


def text_of(terms: Iterable[Term], picture: Composition, states_axes: bool) -> str:
    """Return a view as text. If it `states_axes`, they are those that the picture has."""
    if states_axes:
        terms = [
            *(it for it in terms if it.key != "axes"),
            Term(repr(picture.coordinates.axes), "axes"),
        ]
    return str(ViewSpec(tuple(terms)))


def _key_of(value: NamedValue) -> str:
    """Return a value's key. A variable that is called `heading` needs none."""
    return value.term.key or ("heading" if value.name == "heading" else "")


class _Composer:
    """Collects the layers of one picture. The first layer is the map, if it can be one."""

    def __init__(
        self, values: Sequence[NamedValue], conventions: Conventions, is_swapped: bool
    ) -> None:
        self._conventions, self._is_swapped = conventions, is_swapped
        stated = (it.outcome.data for it in values if it.term.key == "axes")
        self._stated_axes = next((it for it in stated if type(it) is str and it in AXES), "")
        self._map: Grid | None = None
        self.coordinates = Coordinates(self._axes_of(""))
        self.layers: list[Layer] = []
        self.problems: list[str] = []
        self.variables: list[tuple[str, str]] = []
        self.words: dict[str, str] = {}

    def _axes_of(self, source: str) -> str:
        axes = self._stated_axes or self._conventions.axes_of.get(source, self._conventions.axes)
        return _SWAPPED[axes] if self._is_swapped else axes

    def _coordinates_of(self, value: NamedValue) -> Coordinates:
        is_points = value.name == "points" and value.term.key and not self._is_swapped
        return self.coordinates._replace(
            axes="xy" if is_points else self._axes_of(value.term.source)
        )

    def add(self, value: NamedValue) -> None:
        key, outcome = _key_of(value), value.outcome
        if outcome.problem:
            self._refuse(value, outcome.problem)
        elif key and outcome.data is None:
            return
        elif key in ("text", "chapter"):
            self.words[key] = outcome.data if type(outcome.data) is str else outcome.text
        elif key == "axes":
            if not self._stated_axes:
                self._refuse(value, f"{outcome.text} is none of {listed(AXES, last='or')}")
        elif key == "heading":
            self._add_heading(value)
        elif key in _LINES:
            self._add_line(value, key)
        elif key == "at" and not isinstance(outcome.shape, Position):
            self._refuse(value, f"{outcome.text} is no position")
        elif (shape := self._shape_of(value)) is None:
            self.variables.append((value.name, outcome.text))
        else:
            self._add_layer(value, shape)

    def _refuse(self, value: NamedValue, why: str) -> None:
        self.problems.append(f"{clipped(value.name, 30)}: {clipped(why, 100)}")

    def _shape_of(self, value: NamedValue) -> ValueShape | None:
        """Return a value's shape. Rows of two numbers are positions, unless named `grid`."""
        shape = value.outcome.shape
        if isinstance(shape, Places) and value.name == "grid" and type(value.outcome.data) is list:
            is_rows = all(type(row) is list for row in value.outcome.data)
            return (grid_in(value.outcome.data) if is_rows else None) or shape
        return shape

    def _add_layer(self, value: NamedValue, shape: ValueShape) -> None:
        name, coordinates = value.name, self._coordinates_of(value)
        match shape:
            case Position():
                self.layers.append(MarkerLayer(name, coordinates.cell_of(shape.pair)))
            case Tiles():
                known, layout = self._conventions.puzzle_input, self._conventions.board
                self.layers.append(BoardLayer(name, slots_of(shape, layout, known)))
            case Grid(cells=None):
                self.layers.append(CellsLayer(name, shape.dots - coordinates.origin))
            case Grid() if value.term.key == "beside" and self._map:
                self.layers.append(GridLayer(value.term.source, shape, is_beside=True))
            case Grid():
                self._add_grid(name, shape)
            case Places() if shape.is_map and not self.layers and shape.values is not None:
                cells = coordinates.cells_of(shape.pairs)
                self._map = Grid.of_filled(cells, shape.values)
                self.coordinates = self.coordinates._replace(origin=Extent.of(cells).low)
                self.layers.append(GridLayer(name, self._map))
            case Places():
                self._add_cells(value, shape, coordinates)

    def _add_grid(self, name: str, grid: Grid) -> None:
        if not any(isinstance(it, GridLayer | CellsLayer | BoardLayer) for it in self.layers):
            self._map = grid
            if self.coordinates.axes == "xy-up":  # so that y = 0 is the bottom row
                self.coordinates = self.coordinates._replace(origin=(1 - grid.shape[0], 0))
            self.layers.insert(0, GridLayer(name, grid))
        elif self._map and self._map.shape == grid.shape:
            self.layers.append(_overlay(name, grid, self._map))
        else:
            self.layers.append(GridLayer(name, grid, is_beside=True))

    def _add_cells(self, value: NamedValue, places: Places, coordinates: Coordinates) -> None:
        cells, values = coordinates.cells_of(places.pairs), places.values
        if values and type(values[0]) is bool and set(map(type, values)) == {bool}:
            cells, values = cells[np.array(values)], None
        self.layers.append(CellsLayer(value.name, cells, values))
        if self._map and len(cells) <= 100:
            outside = int(((cells < 0) | (cells >= self._map.shape)).any(axis=1).sum())
            if outside and 4 * outside >= len(cells):
                self._refuse(value, f"{outside} of its {plural(len(cells), 'cell')} off the map")

    def _add_heading(self, value: NamedValue) -> None:
        data, shape, heading = value.outcome.data, value.outcome.shape, None
        if isinstance(shape, Position):
            down, across = Coordinates(self._axes_of(value.term.source)).cell_of(shape.pair)
            heading = HEADINGS.get((int(np.sign(down)), int(np.sign(across))))
        elif type(data) is str and (data in _ARROWS or data in _ARROWS.values()):
            heading = _ARROWS.get(data, data)
        else:
            self._refuse(value, f"{value.outcome.text} is no pair, and none of ^ > v <")
        markers = [layer for layer in self.layers if isinstance(layer, MarkerLayer)]
        for marker in ([it for it in markers if it.name == "at"] or markers)[-1:]:
            self.layers[self.layers.index(marker)] = MarkerLayer(marker.name, marker.at, heading)

    def _add_line(self, value: NamedValue, key: str) -> None:
        at, axis = value.outcome.data, _LINES[key]
        at = as_python(at)
        if type(at) is not int or abs(at) > limits.COORDINATE:
            self._refuse(value, f"{value.outcome.text} is no row or column")
            return
        at -= self.coordinates.origin[axis == "x"] * (self.coordinates.axes != "xy-up")
        self.layers.append(LineLayer(key, axis, at, is_crease=key.startswith("fold")))


def _overlay(name: str, grid: Grid, under: Grid) -> CellsLayer:
    """Return a grid as cells over a map of its size: those that are not blank, and not the same."""
    assert grid.cells is not None
    is_shown = grid.ink
    if grid.is_text and under.is_text:
        is_shown = is_shown & (grid.cells != under.cells)
    elif grid.cells.dtype.kind == "f" and not np.isfinite(grid.cells).all():
        is_shown = np.isfinite(grid.cells)  # where infinity is the blank, 0 is a value
        return CellsLayer(name, np.argwhere(is_shown), grid.cells[is_shown].tolist())
    values: list[Any] = grid.cells[is_shown].tolist()
    values = list(map(chr, values)) if grid.is_text else values
    return CellsLayer(name, np.argwhere(is_shown), None if {*values} <= {1} else values)
