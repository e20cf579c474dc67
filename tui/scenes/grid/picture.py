"""The main picture: the grid, and how it came from the one before."""

from functools import lru_cache
from math import cos, pi
from typing import Any

import numpy as np

from solvers.grids import Ints
from solvers.orientation import Orientation
from solvers.recorder.changes import differing
from solvers.recorder.grid import Grid
from solvers.recorder.say import description_of
from solvers.recorder.state import Shown, Situation
from solvers.steps.step import Step
from tui.drawing.camera import Box, Camera, Size, blend, fit
from tui.drawing.cells import BOLD
from tui.drawing.marks import draw_marked, name_edges
from tui.drawing.motion import phase, turning
from tui.drawing.roles import Role, Roles
from tui.drawing.surface import Surface
from tui.scenes.scene import Moment

_INKS = (Role.GOOD, Role.MERGED, Role.OTHER_INK, Role.LINE, Role.MONSTER, Role.TEXT, Role.WATER)
_PLAIN = (ord("#"), ord("█"), 1)
_MARKED = 200  # cells each way, up to which a turn gets the F and its edges' colours
_LETTERED = 3000  # cells, up to which each shows its character


def shown_at(step: Step[Any]) -> Shown | None:
    if isinstance(step.state, Situation):
        return step.state.shown
    given = () if step.state is None else step.state
    rows = ["".join(c if isinstance(c, str) else ".#"[bool(c)] for c in row) for row in given]
    width = max(map(len, rows), default=0)
    return Shown(Grid.of_rows([row.ljust(width) for row in rows])) if width else None


def is_changing(step: Step[Any], shown: Shown) -> bool:
    """Whether this is the step that made the grid, and not one that only has it in sight."""
    return step.kind == "grid" and any(each is shown for _, each in getattr(step.state, "held", ()))


def box_of(grid: Grid) -> Box:
    return Box(*grid.extent.low, *grid.extent.size)


@lru_cache(64)
def inks_of(grid: Grid) -> dict[int, Role]:
    """A role for each value, which stays the same from one grid to the next where it can."""
    roles: dict[int, Role] = {}
    for value in sorted(grid.inks[:200]):
        free = [role for role in np.roll(_INKS, -value).tolist() if role not in roles.values()]
        is_plain = len(grid.inks) == 1 or value in _PLAIN
        roles[value] = Role.INK if is_plain else Role((free or [_INKS[value % len(_INKS)]])[0])
    return roles


@lru_cache(16)
def _roles(grid: Grid) -> Roles:
    roles = np.where(grid.ink, np.uint8(Role.INK), np.uint8(Role.PAPER))
    for value, role in inks_of(grid).items():
        roles[grid.cells == value] = role
    return roles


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
    if not (shown and shown.source and is_changing(moment.step, shown)):
        return end
    start, kind = _camera(shown.source.grid, size), shown.change.kind
    if kind == "turn":
        return blend(end._replace(scale=start.scale), end, phase(moment.t))
    if kind == "crop":
        row, col = shown.change.fits[0]
        start = start._replace(x=start.x - col, y=start.y - row)
    return blend(start, end, phase(moment.t, 0.6, 1))


def draw(surface: Surface, moment: Moment[Any]) -> None:
    shown, t = shown_at(moment.step), moment.t
    if shown is None:
        surface.label(0, 0, "No grid yet", Role.DIM)
        return
    source = shown.source.grid if shown.source and is_changing(moment.step, shown) else None
    kind = shown.change.kind
    if source and kind == "cells":
        _recoloured(surface, source, shown.grid, t)
    elif source and kind == "turn" and len(source.inks) == 1 and max(source.shape) <= _MARKED:
        _marked(surface, source, shown, phase(t))
    elif source is None or t >= 1:
        _still(surface, shown.grid)
    elif kind == "turn":
        _turning(surface, source, shown, phase(t))
    elif kind == "fold":
        _folding(surface, source, shown, t)
    else:
        row, col = shown.change.fits[0]
        surface.blit(np.where(source.ink, np.uint8(Role.GHOST), np.uint8(Role.SLOT)), -col, -row)
        _still(surface, shown.grid)
        surface.outline(box_of(shown.grid), Role.LINE)
    if isinstance(moment.step.state, Situation):
        title = " · ".join(filter(None, [shown.name, description_of(shown)]))
        surface.write(1, 0, title, Role.DIM, Role.VOID)


def _dots(surface: Surface, dots: Any, role: Role) -> None:
    surface.dots(dots[:, 0], dots[:, 1], role)


def _still(surface: Surface, grid: Grid) -> None:
    if grid.cells is None or (surface.scale < 1 and len(grid.dots) * 8 < grid.cells.size):
        surface.fill(box_of(grid), Role.PAPER)
        _dots(surface, grid.dots, Role.INK)
        return
    surface.blit(_roles(grid), 0, 0)
    if _is_lettered(grid) and surface.camera.scale >= 2:
        for x, y in grid.dots.tolist():
            if len(text := grid.spelt(y, x)) <= surface.camera.scale and text not in "#█":
                surface.label(
                    x + 0.49, y + 0.49, text, Role.VOID + BOLD, _roles(grid)[y, x], anchor=0.4
                )


def _recoloured(surface: Surface, old: Grid, new: Grid, t: float) -> None:
    cells: Ints | None = differing(old, new)
    _still(surface, old if t < 0.3 else new)
    if cells is None or not len(cells):
        return
    if 0.3 <= t < 0.6:
        _dots(surface, cells, Role.BRIGHT)
    elif t >= 0.6:
        is_inked = new.has_ink(cells)
        _dots(surface, cells[~is_inked], Role.LIT_PAPER)
        if len(new.inks) == 1:
            _dots(surface, cells[is_inked], Role.LIT)


def _marked(surface: Surface, old: Grid, shown: Shown, t: float) -> None:
    """A tile keeps the marks that it was given with; any other grid gets them from its source."""
    turn, cells, start = shown.change.fits[0], old.ink, Orientation.IDENTITY
    if shown.pose and old.cells is not None:
        cells, start = shown.pose.tile.pixels, shown.pose.turn.then(turn.inverse)
    (x, y), (height, width) = box_of(shown.grid).centre, cells.shape
    box, way = Box(x - width / 2, y - height / 2, width, height), (start, start.then(turn), t)
    draw_marked(surface, cells, way, box.left, box.top)
    name_edges(surface, box, way, caption_rows=1)


def _turning(surface: Surface, old: Grid, shown: Shown, t: float) -> None:
    matrix = turning(Orientation.IDENTITY, shown.change.fits[0], t)
    (x, y), (height, width) = box_of(shown.grid).centre, old.shape
    if old.cells is not None:
        surface.blit(_roles(old), x - width / 2, y - height / 2, matrix)
    else:
        offsets = (old.dots + 0.5 - box_of(old).centre)[:, ::-1] @ matrix.T
        _dots(surface, offsets[:, ::-1] + (x - 0.5, y - 0.5), Role.LIT)


def _folding(surface: Surface, old: Grid, shown: Shown, t: float) -> None:
    fold, sheet = shown.change.fits[0], box_of(old)
    if t >= 0.6:
        _still(surface, shown.grid)
        return
    surface.fill(sheet, Role.PAPER)
    dots, axis = old.dots.astype(float), fold.column
    moves = dots[:, axis] > fold.at
    dots[moves, axis] = fold.at + (dots[moves, axis] - fold.at) * cos(pi * phase(t, 0, 0.6))
    crease = list(sheet)
    crease[axis], crease[axis + 2] = fold.at + 0.5 - 0.5 / surface.scale, 1 / surface.scale
    surface.fill(Box(*crease), Role.LINE)
    _dots(surface, dots[~moves], Role.INK)
    _dots(surface, dots[moves], Role.LIT)
