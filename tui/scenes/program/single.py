"""One grid alone, and how it came from the one before."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi
from typing import Any

import numpy as np

from solvers.debugger.trace.changes import differing
from solvers.debugger.trace.say import description_of
from solvers.debugger.trace.state import Shown
from solvers.grids.arrays import Ints
from solvers.grids.grid import Grid
from solvers.grids.orientation import Orientation
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, blend, fit
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Fill, Label, Layer, Outline, Points
from tui.draw.motion import phase, turning
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight
from tui.scenes.marks import edge_tags, marked_bitmap
from tui.scenes.program.coats import map_coat
from tui.scenes.program.inks import inks_of, kind_roles
from tui.scenes.program.subject import is_changing, shown_at
from tui.scenes.scene import Moment

_MARKED = 200  # cells each way, up to which a turn gets the F and its edges' colours
_LETTERED = 3000  # cells, up to which each shows its character


def box_of(grid: Grid) -> Box:
    return Box.of(grid.extent)


@lru_cache(16)
def _roles(grid: Grid) -> Roles:
    if grid.cells is None:
        return inked(grid.ink, Role.INK)
    if grid.is_text:
        roles = kind_roles(grid.cells, inks_of(grid.inks))
    else:
        roles = map_coat("", grid, is_quiet=False).roles
    return np.where(roles, roles, np.uint8(Role.PAPER))


def _is_lettered(grid: Grid) -> bool:
    return grid.cells is not None and grid.cells.size <= _LETTERED and len(grid.inks) > 1


def _camera(grid: Grid, size: Size) -> Camera:
    camera = fit(box_of(grid), (size[0] - 2, size[1] - 2), most=8)
    is_odd = _is_lettered(grid) and camera.scale > 2 and camera.scale % 2
    return camera._replace(y=camera.y - 1 / camera.scale, scale=camera.scale - bool(is_odd))


def camera_on(step: Step[Any], size: Size) -> Camera:
    shown = shown_at(step)
    return _camera(shown.grid, size) if shown else Camera(0, 0, 1)


def camera_during(moment: Moment[Any], size: Size) -> Camera:
    """From the grid that was changed, which need not be the one that was last in sight."""
    shown, end = shown_at(moment.step), camera_on(moment.step, size)
    if not (shown and shown.source and is_changing(moment.step)):
        return end
    start, kind = _camera(shown.source.grid, size), shown.change.kind
    if kind == "turn":
        return blend(end._replace(scale=start.scale), end, phase(moment.t))
    if kind == "crop":
        row, col = shown.change.fits[0]
        start = start._replace(x=start.x - col, y=start.y - row)
    return blend(start, end, phase(moment.t, 0.6, 1))


def layers(moment: Moment[Any], sight: Sight) -> Iterator[Layer]:
    shown, t = shown_at(moment.step), moment.t
    if shown is None:
        yield Label(0, 0, "No grid yet", Role.DIM)
        return
    source = shown.source.grid if shown.source and is_changing(moment.step) else None
    kind = shown.change.kind
    if source and kind == "cells":
        yield from _recoloured(source, shown.grid, t, sight)
    elif source and kind == "turn" and len(source.inks) == 1 and max(source.shape) <= _MARKED:
        yield from _marked(source, shown, phase(t), sight)
    elif source is None or t >= 1:
        yield from _still(shown.grid, sight)
    elif kind == "turn":
        yield from _turning(source, shown, phase(t))
    elif kind == "fold":
        yield from _folding(source, shown, t, sight)
    else:
        row, col = shown.change.fits[0]
        yield Bitmap(np.where(source.ink, np.uint8(Role.GHOST), np.uint8(Role.SLOT)), -col, -row)
        yield from _still(shown.grid, sight)
        yield Outline(box_of(shown.grid), Role.LINE)


def caption(step: Step[Any]) -> str:
    if shown := step.state.shown:
        return " · ".join(filter(None, [shown.name, description_of(shown)]))
    return ""


def _still(grid: Grid, sight: Sight) -> Iterator[Layer]:
    if grid.cells is None or (sight.resolution < 1 and len(grid.dots) * 8 < grid.cells.size):
        yield Fill(box_of(grid), Role.PAPER)
        yield Points(grid.dots, Role.INK)
        return
    yield Bitmap(_roles(grid))
    if _is_lettered(grid) and sight.scale >= 2:
        for y, x in grid.dots.tolist():
            if len(text := grid.spelt(y, x)) <= sight.scale and text not in "#█":
                yield Label(
                    x + 0.49, y + 0.49, text, Role.VOID + BOLD, _roles(grid)[y, x], anchor=0.4
                )


def _recoloured(old: Grid, new: Grid, t: float, sight: Sight) -> Iterator[Layer]:
    cells: Ints | None = differing(old, new)
    yield from _still(old if t < 0.3 else new, sight)
    if cells is None or not len(cells):
        return
    if 0.3 <= t < 0.6:
        yield Points(cells, Role.BRIGHT)
    elif t >= 0.6:
        is_inked = new.has_ink(cells)
        yield Points(cells[~is_inked], Role.LIT_PAPER)
        if len(new.inks) == 1:
            yield Points(cells[is_inked], Role.LIT)


def _marked(old: Grid, shown: Shown, t: float, sight: Sight) -> Iterator[Layer]:
    """A tile keeps the marks that it was given with; any other grid gets them from its source."""
    turn, cells, start = shown.change.fits[0], old.ink, Orientation.IDENTITY
    if shown.pose and old.cells is not None:
        cells, start = shown.pose.tile.pixels, shown.pose.turn.then(turn.inverse)
    (x, y), (height, width) = box_of(shown.grid).centre, cells.shape
    box, way = Box(x - width / 2, y - height / 2, width, height), (start, start.then(turn), t)
    yield marked_bitmap(cells, way, box.left, box.top)
    yield from edge_tags(box, way, sight, caption_rows=1)


def _turning(old: Grid, shown: Shown, t: float) -> Iterator[Layer]:
    matrix = turning(Orientation.IDENTITY, shown.change.fits[0], t)
    (x, y), (height, width) = box_of(shown.grid).centre, old.shape
    if old.cells is not None:
        yield Bitmap(_roles(old), x - width / 2, y - height / 2, matrix)
    else:
        old_x, old_y = box_of(old).centre
        offsets = (old.dots + 0.5 - (old_y, old_x)) @ matrix.T
        yield Points(offsets + np.array((y - 0.5, x - 0.5)), Role.LIT)


def _folding(old: Grid, shown: Shown, t: float, sight: Sight) -> Iterator[Layer]:
    fold, sheet = shown.change.fits[0], box_of(old)
    if t >= 0.6:
        yield from _still(shown.grid, sight)
        return
    yield Fill(sheet, Role.PAPER)
    dots, dim = old.dots.astype(float), fold.dimension
    moves = dots[:, dim] > fold.at
    dots[moves, dim] = fold.at + (dots[moves, dim] - fold.at) * cos(pi * phase(t, 0, 0.6))
    start, thin = fold.at + 0.5 - 0.5 / sight.resolution, 1 / sight.resolution
    if fold.axis == "x":
        yield Fill(sheet._replace(left=start, width=thin), Role.LINE)
    else:
        yield Fill(sheet._replace(top=start, height=thin), Role.LINE)
    yield Points(dots[~moves], Role.INK)
    yield Points(dots[moves], Role.LIT)
