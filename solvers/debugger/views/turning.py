"""Flip or transpose a whole picture, as the user's keys ask."""

from dataclasses import replace

import numpy as np

from solvers.debugger.views.layers import (
    HEADINGS,
    BoardLayer,
    CellsLayer,
    Composition,
    GridLayer,
    Layer,
    LineLayer,
    MarkerLayer,
    Slot,
)
from solvers.grids.arrays import Cell, Shape
from solvers.grids.grid import Grid
from solvers.grids.orientation import MATRIX, OUTWARD, SIDE_NAMES, Orientation

_ABOUT_ZERO = (1, 1)  # the shape with which `Orientation.move` only swaps and negates


def map_shape(composition: Composition) -> Shape:
    """Return the shape about which the cells move: the map's, or else a point's."""
    maps = (it for it in composition.layers if isinstance(it, GridLayer) and not it.is_beside)
    return next((layer.grid.shape for layer in maps), _ABOUT_ZERO)


def turned_picture(composition: Composition, turn: Orientation) -> Composition:
    if turn is Orientation.IDENTITY:
        return composition
    shape, written = map_shape(composition), composition.written
    return composition._replace(
        layers=tuple(_turned(layer, turn, shape) for layer in composition.layers),
        written=written and turn.move(*written, shape),
        is_alone=False,
        marks=tuple(it._replace(side=_side(it.side, turn)) for it in composition.marks),
        turn=turn,
    )


def _turned(layer: Layer, turn: Orientation, shape: Shape) -> Layer:
    match layer:
        case GridLayer(grid=grid):
            assert grid.cells is not None
            return replace(
                layer, grid=Grid(np.ascontiguousarray(turn.apply(grid.cells)), grid.is_text)
            )
        case CellsLayer(cells=cells):
            return replace(layer, cells=np.stack(turn.move(cells[:, 0], cells[:, 1], shape), 1))
        case MarkerLayer():
            ways = (way for way, name in HEADINGS.items() if name == layer.heading)
            heading = next((HEADINGS[_direction(way, turn)] for way in ways), None)
            return MarkerLayer(layer.name, turn.move(*layer.at, shape), heading)
        case BoardLayer():
            return BoardLayer(layer.name, tuple(_turned_slot(slot, turn) for slot in layer.slots))
        case LineLayer():
            was_upright = layer.axis == "x"
            is_upright = was_upright != bool(MATRIX[turn][0][1])
            # A mirror line lies between two cells, and is given by the later of them.
            beside = (layer.at,) if layer.is_crease else (layer.at - 1, layer.at)
            at = max(turn.move(index, index, shape)[is_upright] for index in beside)
            return replace(layer, axis="x" if is_upright else "y", at=at)


def _direction(way: Cell, turn: Orientation) -> Cell:
    return turn.move(*way, _ABOUT_ZERO)


def _side(side: int, turn: Orientation) -> int:
    return OUTWARD.index(_direction(OUTWARD[side], turn))


def _turned_slot(slot: Slot, turn: Orientation) -> Slot:
    bad = tuple(SIDE_NAMES[_side(SIDE_NAMES.index(side), turn)] for side in slot.bad)
    return Slot(*_direction(slot[:2], turn), slot.tile, slot.pose and slot.pose.then(turn), bad)
