"""The cells in which two of a program's pictures differ."""

from typing import Any

import numpy as np

from solvers.debugger.trace.changes import differing
from solvers.debugger.views.layers import (
    CellsLayer,
    GridLayer,
    Layer,
    LineLayer,
    MarkerLayer,
)
from solvers.grids.arrays import Cell, Ints
from solvers.grids.points import as_array
from solvers.steps.step import Step
from tui.scenes.program.board import BoardPlan, plan_of
from tui.scenes.program.stage import stage_at


def differing_cells(step: Step[Any], other: Step[Any]) -> tuple[Ints, Ints]:
    """Return the world's cells in which the first is unlike the other, and those that it lacks."""
    stage, former = stage_at(step), stage_at(other)
    if stage and former and stage.board and former.board:
        pairs = [(_pixels(plan_of(stage.board)), _pixels(plan_of(former.board)))]
    else:
        pairs = [_contents(*layers) for layers in _paired(_layers(step), _layers(other))]
    unlike = {at for mine, theirs in pairs for at, it in mine.items() if theirs.get(at) != it}
    lacked = {at for mine, theirs in pairs for at in theirs.keys() - mine.keys()}
    return as_array(sorted(unlike)), as_array(sorted(lacked - unlike))


def _layers(step: Step[Any]) -> list[Layer]:
    """Return a step's layers, less those that may be out of date."""
    composition = step.state.composition
    return [layer for layer in composition.layers if layer.name not in composition.stale]


def _paired(mine: list[Layer], theirs: list[Layer]) -> list[tuple[Layer, Layer]]:
    """Pair layers by name, or else by kind and order. One that only one side has is left out."""
    pairs = []
    for layer in mine:
        like = [it for it in theirs if type(it) is type(layer)]
        named = [it for it in like if it.name == layer.name]
        renamed = [it for it in like if all(it.name != own.name for own in mine)]
        for twin in (named or renamed)[:1]:
            pairs.append((layer, twin))
            theirs = [it for it in theirs if it is not twin]
    return pairs


def _contents(mine: Layer, theirs: Layer) -> tuple[dict[Cell, Any], dict[Cell, Any]]:
    """Return what each layer has in each cell. Of two maps, only the cells that differ are read."""
    places = None
    if isinstance(mine, GridLayer) and isinstance(theirs, GridLayer):
        places = differing(mine.grid, theirs.grid)
    return _content(mine, places), _content(theirs, places)


def _content(layer: Layer, places: Ints | None) -> dict[Cell, Any]:
    match layer:
        case GridLayer(grid=grid):
            cells = (grid.dots if places is None else places).tolist()
            return {(row, col): grid.text_at(row, col) for row, col in cells if grid.ink[row, col]}
        case CellsLayer(cells=held, values=values):
            texts = [""] * len(held) if values is None else map(str, values)
            return dict(zip(map(tuple, held.tolist()), texts, strict=True))
        case MarkerLayer():
            return {layer.at: str(layer.heading)}
        case LineLayer():
            return {(-1, layer.at) if layer.axis == "x" else (layer.at, -1): layer.axis}
    return {}


def _pixels(plan: BoardPlan) -> dict[Cell, Any]:
    """Return the board's inked cells. A slot with only an id is marked by its top row."""
    found: dict[Cell, Any] = {}
    for at, slot in plan.slots.items():
        box = plan.box_of(at)
        top, left = int(box.top), int(box.left)
        if slot.pose:
            cells = np.argwhere(slot.pose.apply(slot.tile.pixels)).tolist()
            found |= {(top + row, left + col): "#" for row, col in cells}
        else:
            found |= {(top, left + col): slot.tile.id for col in range(plan.side)}
    return found
