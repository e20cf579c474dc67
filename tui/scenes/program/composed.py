"""Draw a program's map, with its sets, numbers, lines and markers over it."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

import numpy as np

from solvers.debugger.trace.changes import differing
from solvers.debugger.views.layers import LineLayer
from solvers.grids.arrays import Bits, Ints
from solvers.grids.orientation import Orientation
from solvers.steps.step import Step
from tui.draw.camera import Box
from tui.draw.layers import Bitmap, Fill, Label, Layer, Outline, Points, Writing
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.program import pointers
from tui.scenes.program.painting import PaintedLayer
from tui.scenes.program.stage import Stage, room_for, stage_at
from tui.scenes.scene import Moment

_CHANGED = "•"  # as beside a variable that has changed
_MOST_FRAMED = 200  # changed cells


def layers(moment: Moment[Any], stage: Stage, sight: Sight) -> Iterator[Layer]:
    before = stage_at(moment.before) if moment.t < 1 else None
    markers = pointers.sliding(stage.markers, before.markers if before else [], moment.t)
    lines = [layer for layer in stage.composition.layers if isinstance(layer, LineLayer)]
    yield Fill(stage.sheet, Role.SLOT)
    if markers:
        yield from pointers.sights(markers[-1], stage.sheet, sight)
    creases = [_crease(line, stage.sheet) for line in lines if line.is_crease]
    yield from creases
    for layer in stage.painted:
        yield from _filled(layer, sight, is_alone=len(stage.painted) == 1)
    if sight.resolution < 1:  # dots that are only near a crease would cover it
        yield from creases
    changed = changed_cells(moment.step, stage)
    yield from _texts(stage.painted, changed, sight)
    if not markers and not any(layer.roles.size for layer in stage.painted):
        yield Label(*stage.sheet.centre, "empty", Role.DIM)
    yield from _change_marks(changed, stage.sheet, moment.t, sight)
    for line in lines:
        if not line.is_crease:
            yield from _mirror(line, stage.sheet, sight)
    if markers:
        yield from pointers.ticks(markers[-1], stage.sheet, sight)
    if cell := stage.composition.written:
        yield from pointers.written(cell, sight)
    for marker in markers:
        yield from pointers.marked(marker, sight)


def _filled(layer: PaintedLayer, sight: Sight, *, is_alone: bool) -> Iterator[Layer]:
    is_far = is_alone and sight.resolution < 1
    if layer.cells is not None:
        yield from _points(layer.cells, layer.roles)
    elif (
        is_far and 8 * np.count_nonzero(layer.roles) < layer.roles.size
    ):  # a sample would miss them
        yield from _points(np.argwhere(layer.roles), layer.roles[layer.roles > 0])
    else:
        yield Bitmap(layer.roles)


def _points(cells: Ints, roles: Any) -> Iterator[Points]:
    for role in np.flatnonzero(np.bincount(roles)).tolist():
        if role:
            yield Points(cells.compress(roles == role, axis=0), Role(role))


def _texts(painted: list[PaintedLayer], changed: Ints, sight: Sight) -> Iterator[Writing]:
    """Yield the values that are in sight. A cell shaded by one layer never shows another's."""
    written, columns = [], int(sight.scale)
    for n, layer in enumerate(painted):
        if not layer.width or sight.scale < room_for(layer.width):
            continue
        assert layer.values is not None
        cells, values = layer.places, layer.values.ravel()
        # A number that is off the scale has no ink, but is still worth reading.
        wanted = ((layer.roles.ravel() > 0) | (values.dtype.kind == "f")) & _in_sight(cells, sight)
        cells, values, above = cells[wanted], values[wanted], painted[n + 1 :]
        own = ~_covered(cells, [other for other in above if other.width], sight)
        written.append(Writing(cells[own], layer.texts(values[own], columns - 1)))
        if sight.density <= 2:  # without colour, a value would be lost in its own cell's texture
            bare = cells[~_covered(cells, above, sight)]
            yield Writing(bare, np.full(len(bare), " " * columns))
    if len(changed) and sight.scale >= 2:
        # In the column that a value leaves spare.
        cells = changed[_in_sight(changed, sight)]
        yield Writing(cells, np.full(len(cells), _CHANGED.rjust(columns)))
    yield from written


def _in_sight(cells: Ints, sight: Sight) -> Bits:
    if not (seen := sight.seen):
        return np.ones(len(cells), bool)
    rows, cols = cells.T
    inside = (rows >= floor(seen.top)) & (rows < ceil(seen.top + seen.height))
    return np.asarray(inside & (cols >= floor(seen.left)) & (cols < ceil(seen.left + seen.width)))


def _covered(cells: Ints, painted: list[PaintedLayer], sight: Sight) -> Bits:
    """Return which of these cells any of the layers paints."""
    covered = np.zeros(len(cells), bool)
    for layer in painted:
        places = layer.places
        inked = places[(layer.roles.ravel() > 0) & _in_sight(places, sight)]
        covered |= np.isin(cells @ (1, 1j), inked @ (1, 1j))
    return covered


def changed_cells(step: Step[Any], stage: Stage) -> Ints:
    """Return the cells of a map, or of a grid that is alone, that the step says have changed."""
    event = step.state.grid_event if step.state.is_grid_step else None
    is_upright = stage.composition.turn is Orientation.IDENTITY
    if event and is_upright and event.source and event.change.kind == "cells":
        is_drawn = stage.composition.is_alone or any(
            layer.name == event.name and layer.roles.shape == event.grid.shape
            for layer in stage.painted
        )
        if is_drawn and (cells := differing(event.source.grid, event.grid)) is not None:
            return cells
    return np.zeros((0, 2), np.int64)


def _change_marks(changed: Ints, sheet: Box, t: float, sight: Sight) -> Iterator[Layer]:
    """Flash the changed cells. With no room for a dot they stay lit, if that hides little."""
    if not len(changed):
        return
    share, has_dots = len(changed) / (sheet.width * sheet.height), sight.scale >= 2
    stays_lit = not has_dots and share < 1 / 16
    if stays_lit or (t < 0.5 and share < 1 / 4):
        yield Points(changed, Role.BRIGHT)
    if sight.scale >= 4 and share < 1 / 4:
        for row, col in changed[_in_sight(changed, sight)][:_MOST_FRAMED].tolist():
            yield Outline(Box(col, row, 1, 1), Role.LIT)
    if (seen := sight.seen) and (has_dots or stays_lit):
        pixel, key = 1 / sight.scale, f"{_CHANGED if has_dots else '█'} changed"
        x, y = seen.left + 1.5 * pixel, seen.top + seen.height - pixel
        yield Label(x, y, key, Role.BRIGHT, Role.VOID, anchor=0)


def _across(line: LineLayer, at: float, thickness: float, start: float, length: float) -> Fill:
    is_upright = line.axis == "x"
    box = Box(at, start, thickness, length) if is_upright else Box(start, at, length, thickness)
    return Fill(box, Role.LINE)


def _span(line: LineLayer, sheet: Box) -> tuple[float, float]:
    return (sheet.top, sheet.height) if line.axis == "x" else (sheet.left, sheet.width)


def _crease(line: LineLayer, sheet: Box) -> Fill:
    return _across(line, line.at, 1, *_span(line, sheet))


def _mirror(line: LineLayer, sheet: Box, sight: Sight) -> Iterator[Layer]:
    """Yield a mirror line; or only its ends, where it would hide a whole row of cells."""
    (start, length), thin, tip = _span(line, sheet), sight.thin, 2 / sight.scale
    if sight.resolution >= 2:
        yield _across(line, line.at - thin, thin, start - tip, length + 2 * tip)
    else:
        for end in (start - tip, start + length):
            yield _across(line, line.at - thin, 2 * thin, end, tip)
