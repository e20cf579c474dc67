"""A program's map, with its sets, numbers, lines and markers over it."""

from collections.abc import Iterator
from math import ceil, floor
from typing import Any

import numpy as np

from solvers.grids import Ints
from solvers.recorder.changes import differing
from solvers.recorder.layers import LineLayer
from tui.drawing.camera import Box
from tui.drawing.roles import Role
from tui.picture.layers import Bitmap, Fill, Label, Layer, Points, Writing
from tui.picture.sight import Sight
from tui.scenes.program import pointers
from tui.scenes.program.coats import Coat
from tui.scenes.program.stage import Stage, room_for, stage_at
from tui.scenes.program.subject import is_changing, shown_at
from tui.scenes.scene import Moment


def layers(moment: Moment[Any], stage: Stage, sight: Sight) -> Iterator[Layer]:
    before = stage_at(moment.before) if moment.t < 1 else None
    markers = pointers.sliding(stage.markers, before.markers if before else [], moment.t)
    lines = [layer for layer in stage.composition.layers if isinstance(layer, LineLayer)]
    yield Fill(stage.sheet, Role.SLOT)
    if markers:
        yield from pointers.sights(markers[-1], stage.sheet, sight)
    yield from (_crease(line, stage.sheet) for line in lines if line.is_crease)
    for coat in stage.coats:
        yield from _painted(coat, sight, is_alone=len(stage.coats) == 1)
    if not markers and not any(coat.roles.size for coat in stage.coats):
        yield Label(*stage.sheet.centre, "empty", Role.DIM)
    yield from _flash(moment, stage)
    for line in lines:
        if not line.is_crease:
            yield from _mirror(line, stage.sheet, sight)
    if markers:
        yield from pointers.ticks(markers[-1], stage.sheet, sight)
    if touch := stage.composition.touch:
        yield from pointers.touched(touch, sight)
    for marker in markers:
        yield from pointers.marked(marker, sight)


def _painted(coat: Coat, sight: Sight, *, is_alone: bool) -> Iterator[Layer]:
    is_far = is_alone and sight.resolution < 1
    if coat.cells is not None:
        yield from _points(coat.cells, coat.roles)
    elif is_far and 8 * np.count_nonzero(coat.roles) < coat.roles.size:  # a sample would miss them
        yield from _points(np.argwhere(coat.roles), coat.roles[coat.roles > 0])
    else:
        yield Bitmap(coat.roles)
    if coat.width and sight.scale >= room_for(coat.width):
        yield _written(coat, sight)


def _points(cells: Ints, roles: Any) -> Iterator[Points]:
    for role in np.flatnonzero(np.bincount(roles)).tolist():
        if role:
            yield Points(cells.compress(roles == role, axis=0)[:, ::-1], Role(role))


def _written(coat: Coat, sight: Sight) -> Writing:
    """The values of the cells in sight."""
    assert coat.values is not None
    cells, values = coat.places, coat.values.ravel()
    # A number that is off the scale has no ink, but is still worth reading.
    wanted = (coat.roles.ravel() > 0) | (values.dtype.kind == "f")
    if seen := sight.seen:
        rows, cols = cells.T
        wanted &= (rows >= floor(seen.top)) & (rows < ceil(seen.top + seen.height))
        wanted &= (cols >= floor(seen.left)) & (cols < ceil(seen.left + seen.width))
    return Writing(cells[wanted, ::-1], coat.texts(values[wanted], int(sight.scale) - 1))


def _flash(moment: Moment[Any], stage: Stage) -> Iterator[Layer]:
    """When a step changes many of a map's cells at once, they light up on the way."""
    shown = shown_at(moment.step)
    if not (moment.t < 0.5 and is_changing(moment.step) and shown and shown.source):
        return
    is_drawn = any(
        coat.name == shown.name and coat.roles.shape == shown.grid.shape for coat in stage.coats
    )
    cells = differing(shown.source.grid, shown.grid) if is_drawn else None
    if cells is not None and 4 * len(cells) < shown.grid.ink.size:
        yield Points(cells, Role.BRIGHT)


def _across(line: LineLayer, at: float, thickness: float, start: float, length: float) -> Fill:
    is_upright = line.axis == "x"
    box = Box(at, start, thickness, length) if is_upright else Box(start, at, length, thickness)
    return Fill(box, Role.LINE)


def _span(line: LineLayer, sheet: Box) -> tuple[float, float]:
    return (sheet.top, sheet.height) if line.axis == "x" else (sheet.left, sheet.width)


def _crease(line: LineLayer, sheet: Box) -> Fill:
    return _across(line, line.at, 1, *_span(line, sheet))


def _mirror(line: LineLayer, sheet: Box, sight: Sight) -> Iterator[Layer]:
    """Where it would hide a whole row of cells, only its ends are drawn."""
    (start, length), thin, tip = _span(line, sheet), sight.thin, 2 / sight.scale
    if sight.resolution >= 2:
        yield _across(line, line.at - thin, thin, start - tip, length + 2 * tip)
    else:
        for end in (start - tip, start + length):
            yield _across(line, line.at - thin, 2 * thin, end, tip)
