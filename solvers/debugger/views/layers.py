"""The layers of a program's picture. Every position is a row and a column."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solvers.grids.arrays import Cell, Ints, to_rows
from solvers.grids.grid import Grid, as_json
from solvers.grids.orientation import SIDE_NAMES, Orientation
from solvers.jigsaw.model import Tile

AXES = ("rc", "xy", "xy-up")
MISSING = "missing"  # the marker of a place that a crashing line could not find
HEADINGS = {(-1, 0): "up", (0, 1): "right", (1, 0): "down", (0, -1): "left"}


@dataclass(frozen=True, eq=False)
class GridLayer:
    """The map, whose top left is row 0, column 0; or a grid that `is_beside` the picture."""

    name: str
    grid: Grid
    is_beside: bool = False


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
    """A tile on a board. It has no `pose` if only its id is held. `bad` sides fit no neighbour.

    A tile that is none of the input's has the id 0.
    """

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


class Coordinates(NamedTuple):
    """Where the program's pairs lie in a picture. `origin` is its top left, as a row and column."""

    axes: str = "rc"
    origin: Cell = (0, 0)

    def cell_of(self, pair: Cell) -> Cell:
        first, second = pair
        row, col = pair if self.axes == "rc" else (second if self.axes == "xy" else -second, first)
        return row - self.origin[0], col - self.origin[1]

    def cells_of(self, pairs: Ints) -> Ints:
        if self == Coordinates():
            return pairs
        return np.stack(self.cell_of((pairs[:, 0], pairs[:, 1])), axis=1)  # type: ignore[arg-type]


class EdgeMark(NamedTuple):
    """A mark on one `side` of a tile: it was compared, or its stored edge has this `fault`."""

    tile: int
    side: int
    fault: str = ""


class Composition(NamedTuple):
    """A picture: its layers from the bottom up, and what else its view says."""

    layers: tuple[Layer, ...] = ()
    #: The cell, or on a board the slot, that the step writes.
    written: Cell | None = None
    #: The layers that may be out of date, since writes to them were left out.
    stale: tuple[str, ...] = ()
    #: The layers whose variables belong to a call that is over.
    ended: tuple[str, ...] = ()
    #: Why some part of the view is not drawn.
    problems: tuple[str, ...] = ()
    #: The name and text of each value that cannot be drawn.
    variables: tuple[tuple[str, str], ...] = ()
    caption: str = ""
    chapter: str = ""
    #: The view as text, which draws these same layers.
    view: str = ""
    coordinates: Coordinates = Coordinates()
    #: How the user has flipped the whole picture.
    turn: Orientation = Orientation.IDENTITY
    #: Whether it is just the grid of the step's `GridEvent`.
    is_alone: bool = False
    marks: tuple[EdgeMark, ...] = ()


def fields_of(layer: Layer) -> dict[str, Any]:
    """Return a layer's fields in the JSON."""
    fields: dict[str, Any]
    match layer:
        case GridLayer():
            kind, fields = "grid", layer.grid.fields | ({"beside": True} if layer.is_beside else {})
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


def layer_from(fields: Mapping[str, Any]) -> Layer:
    """Return the layer of `saved_fields`. Damaged ones raise a built-in error."""
    name, kind = str(fields["name"]), fields["kind"]
    if kind == "grid":
        return GridLayer(name, Grid.of_rows(fields["grid"]), bool(fields.get("beside")))
    if kind == "cells":
        cells, values = np.array(fields["cells"], np.int64).reshape(-1, 2), fields.get("values")
        if values is not None:
            values = [np.nan if it is None else it for it, _ in zip(values, cells, strict=True)]
        return CellsLayer(name, cells, values)
    if kind == "marker":
        row, col = map(int, fields["at"])
        heading = fields.get("heading")
        return MarkerLayer(name, (row, col), heading if heading in HEADINGS.values() else None)
    if kind == "board":
        return BoardLayer(name, tuple(map(_slot_from, fields["slots"])))
    return LineLayer(
        name, "x" if fields["axis"] == "x" else "y", int(fields["at"]), kind == "crease"
    )


def _slot_from(fields: Mapping[str, Any]) -> Slot:
    tile = Tile(0, int(fields["tile"] or 0), Grid.of_rows(fields.get("rows", ["."])).ink, {})
    pose = Orientation(fields["pose"] or "identity") if "rows" in fields else None
    bad = tuple(side for side in SIDE_NAMES if side in fields["bad"])
    return Slot(int(fields["row"]), int(fields["col"]), tile, pose, bad)


def saved_fields(layer: Layer) -> dict[str, Any]:
    """Return a layer's fields, with all that is needed to draw it again."""
    fields = fields_of(layer)
    if isinstance(layer, BoardLayer):
        for slot, saved in zip(layer.slots, fields["slots"], strict=True):
            saved |= {"rows": to_rows(slot.tile.pixels)} if slot.pose else {}
    return fields


def slot_fields(slot: Slot) -> dict[str, Any]:
    tile, pose = slot.tile.id or None, slot.pose.value if slot.pose and slot.tile.id else None
    return {"row": slot.row, "col": slot.col, "tile": tile, "pose": pose, "bad": slot.bad}
