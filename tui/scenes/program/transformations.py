"""Animate a grid as it is turned, folded or cropped from the one that it came from."""

from collections.abc import Iterator
from math import cos, pi

import numpy as np

from solvers.debugger.trace.state import GridEvent
from solvers.grids.grid import Grid
from solvers.grids.orientation import Orientation
from tui.draw.camera import Box, Camera, Size, blend, fit
from tui.draw.layers import Bitmap, Fill, Layer, Outline, Points
from tui.draw.motion import phase, turning
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.marks import Turning, edge_tags, marked_bitmap
from tui.scenes.program.painting import painted_map

_LARGEST_MARKED = 200  # cells each way, up to which a turn gets the F and its edges' colours
_LANDED = 0.6  # the time at which a fold has landed, and the camera starts to close in


def _source_of(event: GridEvent) -> Grid:
    assert event.source
    return event.source.grid


def is_marked(event: GridEvent) -> bool:
    """Return whether this is a turn that is drawn with its edges marked, even once it is over."""
    old = _source_of(event)
    return event.change.kind == "turn" and len(old.inks) == 1 and max(old.shape) <= _LARGEST_MARKED


def camera_on(grid: Grid, size: Size) -> Camera:
    """Return a camera on the whole grid, with room for the tags on its edges."""
    return fit(Box.of(grid.extent), (size[0] - 2, size[1]), most=8)


def camera_during(event: GridEvent, end: Camera, t: float, size: Size) -> Camera:
    """Return the camera on its way from the source, which need not have been the last in sight."""
    start = camera_on(_source_of(event), size)
    if event.change.kind == "turn":
        return blend(end._replace(scale=start.scale), end, phase(t))
    if event.change.kind == "crop":
        row, col = event.change.fits[0]
        start = start._replace(x=start.x - col, y=start.y - row)
    return blend(start, end, phase(t, _LANDED, 1))


def layers(event: GridEvent, t: float, result: Iterator[Layer], sight: Sight) -> Iterator[Layer]:
    """Yield the picture at a time from 0 to 1. `result` is the new grid, as any grid is drawn."""
    old, kind = _source_of(event), event.change.kind
    if is_marked(event):
        yield from _marked(old, event, phase(t), sight)
    elif t >= 1 or (kind == "fold" and t >= _LANDED):
        yield from result
    elif kind == "turn":
        yield _turning(old, event, phase(t))
    elif kind == "fold":
        yield from _folding(old, event, phase(t, 0, _LANDED), sight)
    else:
        row, col = event.change.fits[0]
        yield Bitmap(np.where(old.ink, np.uint8(Role.GHOST), np.uint8(Role.SLOT)), -col, -row)
        yield from result
        yield Outline(Box.of(event.grid.extent), Role.LINE)


def _marked(old: Grid, event: GridEvent, t: float, sight: Sight) -> Iterator[Layer]:
    """Yield a marked turn. A tile is marked as in the input, any other grid as its source."""
    turn, cells, start = event.change.fits[0], old.ink, Orientation.IDENTITY
    if event.pose and old.cells is not None:
        cells, start = event.pose.tile.pixels, event.pose.turn.then(turn.inverse)
    (x, y), (height, width) = Box.of(event.grid.extent).centre, cells.shape
    box = Box(x - width / 2, y - height / 2, width, height)
    way = Turning(start, start.then(turn), t)
    yield marked_bitmap(cells, way, box.left, box.top)
    yield from edge_tags(box, way, sight, caption_rows=1)


def _turning(old: Grid, event: GridEvent, t: float) -> Layer:
    matrix = turning(Orientation.IDENTITY, event.change.fits[0], t)
    (x, y), (height, width) = Box.of(event.grid.extent).centre, old.shape
    if old.cells is not None:
        roles = painted_map("", old, is_quiet=False).roles
        return Bitmap(
            np.where(roles, roles, np.uint8(Role.SLOT)), x - width / 2, y - height / 2, matrix
        )
    old_x, old_y = Box.of(old.extent).centre
    offsets = (old.dots + 0.5 - (old_y, old_x)) @ matrix.T
    return Points(offsets + np.array((y - 0.5, x - 0.5)), Role.LIT)


def _folding(old: Grid, event: GridEvent, t: float, sight: Sight) -> Iterator[Layer]:
    fold, sheet = event.change.fits[0], Box.of(old.extent)
    yield Fill(sheet, Role.SLOT)
    dots, dim = old.dots.astype(float), fold.dimension
    moves = dots[:, dim] > fold.at
    dots[moves, dim] = fold.at + (dots[moves, dim] - fold.at) * cos(pi * t)
    start, thin = fold.at + 0.5 - 0.5 / sight.resolution, 1 / sight.resolution
    if fold.axis == "x":
        yield Fill(sheet._replace(left=start, width=thin), Role.LINE)
    else:
        yield Fill(sheet._replace(top=start, height=thin), Role.LINE)
    yield Points(dots[~moves], Role.INK)
    yield Points(dots[moves], Role.LIT)
