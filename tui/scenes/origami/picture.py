"""The main picture: the sheet, its crease, and the flap that swings over it."""

from math import cos, pi, sin
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.grids import Ints
from solvers.origami.facts import Crease, Folding, staying
from solvers.origami.letters import HEIGHT, PITCH
from solvers.origami.model import Extent
from solvers.steps.step import Step
from tui.drawing.camera import Box, Camera, Size, fit
from tui.drawing.cells import BOLD
from tui.drawing.motion import Floats, phase
from tui.drawing.roles import Role, Roles
from tui.drawing.surface import Surface
from tui.scenes.scene import Moment

READING = ("read", "letter", "done")
_PERSPECTIVE = 0.16  # how much larger the flap's edge looks when it stands upright


def box_of(extent: Extent) -> Box:
    return Box(*extent.low, *extent.size)


def extent_of(step: Step[Folding]) -> Extent:
    """The part of the sheet to show, with room for a far side that will overhang."""
    state = step.state
    if step.kind in READING:
        return Extent.of(state.dots)
    if step.kind in ("crease", "dot"):
        return state.extent.joined(state.extent.folded(state.creases[-1].fold))
    return state.extent


def camera_on(step: Step[Folding], size: Size) -> Camera:
    box, (width, height) = box_of(extent_of(step)), size
    if step.kind in ("crease", "dot") and (fold := step.state.creases[-1].fold).axis == "y":
        tag = min(len(str(fold)) + 3, width // 4)  # which goes beside the sheet, and hides no dot
        camera = fit(box, (width - 2 - tag, height - 4), crisp=False)
        return camera._replace(x=camera.x - tag / 2 / camera.scale)
    return fit(box, (width - 2, height - 4), crisp=step.kind in READING)


def draw(surface: Surface, moment: Moment[Folding]) -> None:
    step, state = moment.step, moment.step.state
    if step.kind in READING:
        _letters(surface, moment)
    elif step.kind in ("start", "error"):
        _paper(surface, box_of(state.extent))
        _dots(surface, state.dots, Role.INK)
    elif step.kind != "fold":
        _creased(surface, moment, state.creases[-1])
    elif moment.t < 0.6:
        moved = moment.before.fields.get("moved", 0)
        _swinging(surface, state.creases[-1], moved, phase(moment.t, 0, 0.6))
    else:
        crease = state.creases[-1]
        _paper(surface, box_of(state.extent))
        _dots(surface, state.dots, Role.INK)
        _landed(surface, crease, len(crease.starts), flash=0.6 <= moment.t < 0.75)


def _dots(surface: Surface, dots: NDArray[Any], role: Role) -> None:
    surface.dots(dots[:, 0], dots[:, 1], role)


def _paper(surface: Surface, box: Box) -> None:
    surface.outline(box, Role.RULE)
    surface.fill(box, Role.PAPER)


def _landed(surface: Surface, crease: Crease, moved: int, flash: bool = False) -> None:
    """The first so many movers, where they landed."""
    landed, merged = crease.ends[:moved], crease.merges[:moved]
    _dots(surface, landed[~merged], Role.LIT)
    if flash:
        halo = 1 / surface.scale
        for offset in ((halo, 0), (-halo, 0), (0, halo), (0, -halo)):
            _dots(surface, landed[merged].astype(np.float64) + offset, Role.MERGED)
    _dots(surface, landed[merged], Role.BRIGHT if flash else Role.MERGED)


def _slab(box: Box, axis: int, start: float, end: float) -> Box:
    """The part of the box between two positions along an axis."""
    values = list(box)
    values[axis], values[axis + 2] = min(start, end), abs(end - start)
    return Box(*values)


def _near_side(surface: Surface, crease: Crease, moved: int) -> None:
    fold, sheet = crease.fold, box_of(crease.extent)
    end = min(fold.at, crease.extent.high[fold.column] + 1)
    _paper(surface, _slab(sheet, fold.column, sheet[fold.column], end))
    _dots(surface, staying(crease), Role.INK)
    _landed(surface, crease, moved)


def _creased(surface: Surface, moment: Moment[Folding], crease: Crease) -> None:
    step, fold, sheet = moment.step, crease.fold, box_of(crease.extent)
    axis, moved = fold.column, step.fields.get("moved", 0)
    drawn = phase(moment.t, 0, 0.6) if step.kind == "crease" else 1
    _paper(surface, sheet)
    end = crease.extent.high[axis] + 1
    if end > fold.at and drawn == 1:
        surface.fill(_slab(sheet, axis, fold.at + 1, end), Role.LIT_PAPER)
    if drawn == 1:
        _dots(surface, crease.ends[moved:], Role.GHOST)

    thin = max(1, surface.density // 2) / surface.scale
    line = _slab(sheet, axis, fold.at + 0.5 - thin / 2, fold.at + 0.5 + thin / 2)
    along = sheet[1 - axis]
    surface.fill(_slab(line, 1 - axis, along, along + sheet[3 - axis] * drawn), Role.LINE)
    _dots(surface, staying(crease), Role.INK)
    _dots(surface, crease.starts[moved:], Role.LIT)
    _landed(surface, crease, moved - (step.kind == "dot" and moment.t < 1))
    _dots(surface, crease.dropped, Role.FAULT)
    shown, pixel = box_of(extent_of(step)), 1 / surface.camera.scale
    x, y = (shown.left - pixel, fold.at + 0.5) if axis else (fold.at + 0.5, shown.top - 2 * pixel)
    surface.label(x, y, f" {fold} ", Role.VOID + BOLD, Role.LINE, anchor=0.5 + axis / 2)
    if step.kind == "dot":
        _flying(surface, crease.starts[moved - 1], crease.ends[moved - 1], phase(moment.t))


def _flying(surface: Surface, start: Ints, end: Ints, t: float) -> None:
    """One dot on its way, with the path behind it."""
    now = start + (end - start) * t
    (left, top), (width, height) = np.minimum(start, now) + 0.5, np.abs(now - start)
    surface.fill(Box(left, top, width, height), Role.TEXT)
    _dots(surface, start[None], Role.GHOST)
    _dots(surface, now[None], Role.BRIGHT)
    pixel = 1 / surface.camera.scale
    surface.outline(Box(now[0], now[1], 1, 1).grown(pixel), Role.BRIGHT)
    for (x, y), shown, side in ((start, True, 1), (end, t == 1, -1)):
        if shown:
            at = x + 0.5, y + 0.5 + side * (0.5 + 3 * pixel)
            surface.label(*at, f"{x},{y}", Role.BRIGHT + BOLD, Role.VOID)


def _swinging(surface: Surface, crease: Crease, moved: int, t: float) -> None:
    """The flap part of the way over, in perspective, with the dots that it still carries."""
    _near_side(surface, crease, moved)
    fold, sheet = crease.fold, box_of(crease.extent)
    axis, hinge = fold.column, fold.at + 0.5
    length = crease.extent.high[axis] + 1 - hinge
    if length <= 0:
        return
    reach, rise = length * cos(pi * t), _PERSPECTIVE * sin(pi * t)
    middle, half = sheet.centre[1 - axis], sheet[3 - axis] / 2
    edge = 1 / surface.scale

    def flap(ys: Floats, xs: Floats) -> Roles:
        along, across = (xs, ys) if axis == 0 else (ys, xs)
        out = ((along - hinge) / (reach or edge)).clip(0, 1)
        margin = half * (1 + rise * out) - abs(across - middle)
        rim = (margin < edge) | (abs(along - hinge - reach) < edge) | (abs(along - hinge) < edge)
        return np.asarray(np.where(rim, Role.LINE, Role.LIT_PAPER) * (margin >= 0), np.uint8)

    tall = _slab(sheet, 1 - axis, middle - half * (1 + rise), middle + half * (1 + rise))
    surface.paint(_slab(tall, axis, hinge, hinge + reach), flap)
    start, end = crease.starts[moved:], crease.ends[moved:]
    carried = start + (end - start) * (1 - cos(pi * t)) / 2
    growth = 1 + rise * abs(start[:, axis] + 0.5 - hinge) / length
    carried[:, 1 - axis] = middle - 0.5 + (carried[:, 1 - axis] + 0.5 - middle) * growth
    _dots(surface, carried, Role.LIT)


def _letters(surface: Surface, moment: Moment[Folding]) -> None:
    step, state = moment.step, moment.step.state
    box = box_of(Extent.of(state.dots))
    surface.fill(box.grown(1 if surface.camera.scale > 1 else 0), Role.PAPER)
    _dots(surface, state.dots, Role.INK)
    below = box.top + HEIGHT + 1 + 1 / surface.camera.scale
    xs, ys = state.dots.T
    plain = Role.LIT
    for n, (char, x, y) in enumerate(state.letters, 1):
        touched = n > 1 and (xs == x - 1).any()  # by a wide letter, so the two need different inks
        plain = Role.GOOD if touched and plain is Role.LIT else Role.LIT
        current = step.kind == "letter" and n == len(state.letters)
        ink = Role.FAULT if char == "?" else Role.BRIGHT if current else plain
        lit = HEIGHT * phase(moment.t, 0, 0.7) if current else HEIGHT
        _dots(surface, state.dots[(xs >= x) & (xs < x + PITCH) & (ys < y + lit)], ink)
        surface.label(x + 2, below, char, ink + BOLD)
