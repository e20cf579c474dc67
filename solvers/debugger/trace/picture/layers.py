"""The layers of a program's picture. Every position is a row and a column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid, as_json
from solvers.grids.orientation import Orientation
from solvers.jigsaw.model import Tile


@dataclass(frozen=True, eq=False)
class GridLayer:
    """The map. Its top left is row 0, column 0."""

    name: str
    grid: Grid


@dataclass(frozen=True, eq=False)
class CellsLayer:
    """A set, a queue or a dict of positions. `values` are numbers or short texts."""

    name: str
    cells: Ints
    values: Sequence[Any] | None = None


@dataclass(frozen=True)
class MarkerLayer:
    """A position. Its `heading` is up, right, down or left."""

    name: str
    at: Cell
    heading: str | None = None


class Slot(NamedTuple):
    """A tile on a board. It has no `pose` if only its id is held. `bad` sides fit no neighbour."""

    row: int
    col: int
    tile: Tile
    pose: Orientation | None
    bad: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class BoardLayer:
    """The jigsaw tiles that have been placed so far."""

    name: str
    slots: tuple[Slot, ...]


@dataclass(frozen=True)
class LineLayer:
    """A crease, which runs through row or column `at`; or a mirror line, just before it."""

    name: str
    axis: str  # x for an upright line
    at: int
    is_crease: bool


Layer = GridLayer | CellsLayer | MarkerLayer | BoardLayer | LineLayer


class Touch(NamedTuple):
    """The cell, or on a board the slot, that a step reads or writes."""

    at: Cell
    is_write: bool


class Composition(NamedTuple):
    """A picture: its layers, from the bottom up. `others` names what could be drawn too.

    The layers in `stale` may be out of date, since writes to them were left out.
    """

    layers: tuple[Layer, ...] = ()
    touch: Touch | None = None
    others: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()
    #: Whether it is just the grid of the step's `GridEvent`, and not a choice of variables.
    is_alone: bool = False


class Arrangement(NamedTuple):
    """The user's choices in the viewer. With no `shown` names, the layers are chosen for them."""

    shown: tuple[str, ...] = ()
    hidden: frozenset[str] = frozenset()
    pinned: str = ""
    is_swapped: bool = False


def has_mirror_line(composition: Composition) -> bool:
    return any(isinstance(layer, LineLayer) and not layer.is_crease for layer in composition.layers)


def fields_of(layer: Layer) -> dict[str, Any]:
    """Return a layer's fields in the JSON."""
    fields: dict[str, Any]
    match layer:
        case GridLayer():
            kind, fields = "grid", layer.grid.fields
        case CellsLayer():
            kind, fields = "cells", {"cells": layer.cells.tolist()}
            if layer.values is not None:
                fields["values"] = list(map(as_json, layer.values))
        case MarkerLayer():
            kind, fields = "marker", {"at": list(layer.at)}
            if layer.heading:
                fields["heading"] = layer.heading
        case BoardLayer():
            kind, fields = "board", {"slots": [slot_fields(slot) for slot in layer.slots]}
        case LineLayer():
            kind = "crease" if layer.is_crease else "line"
            fields = {"axis": layer.axis, "at": layer.at}
    return {"kind": kind, "name": layer.name} | fields


def slot_fields(slot: Slot) -> dict[str, Any]:
    pose = slot.pose.value if slot.pose else None
    return {"row": slot.row, "col": slot.col, "tile": slot.tile.id, "pose": pose, "bad": slot.bad}
