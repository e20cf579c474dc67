"""The origami's picture: the sheet, its crease, and the flap that swings over it."""

from collections.abc import Iterator
from math import cos, pi, sin

import numpy as np

from solvers.grids.arrays import Ints
from solvers.grids.points import Extent
from solvers.origami.facts import Crease, Folding, staying
from solvers.origami.letters import HEIGHT, PITCH
from solvers.origami.model import extent_after
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, fit
from tui.draw.cells import BOLD
from tui.draw.layers import Fill, Label, Layer, Outline, Points, Polygon
from tui.draw.motion import phase
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.scenes.scene import Moment

READING = ("read", "letter", "done")  # the kinds of step after the last fold
_PERSPECTIVE = 0.16  # how much larger the flap's edge looks when it stands upright


def extent_of(step: Step[Folding]) -> Extent:
    """Return the part of the sheet to show, with room for a flap that will overhang."""
    state = step.state
    if step.kind in READING:
        return Extent.of(state.dots)
    if step.kind in ("crease", "dot"):
        return state.extent.joined(extent_after(state.extent, state.creases[-1].fold))
    return state.extent


def camera_on(step: Step[Folding], size: Size) -> Camera:
    box, (width, height) = Box.of(extent_of(step)), size
    if step.kind in ("crease", "dot") and (fold := step.state.creases[-1].fold).axis == "y":
        tag = min(len(str(fold)) + 3, width // 4)  # columns beside the sheet, for the fold's tag
        camera = fit(box, (width - 2 - tag, height - 4), crisp=False)
        return camera._replace(x=camera.x - tag / 2 / camera.scale)
    return fit(box, (width - 2, height - 4), crisp=step.kind in READING)


def layers(moment: Moment[Folding], sight: Sight) -> Iterator[Layer]:
    step, state = moment.step, moment.step.state
    if step.kind in READING:
        yield from _letters(moment, sight)
    elif step.kind in ("start", "error"):
        yield from _paper(Box.of(state.extent))
        yield Points(state.dots, Role.INK)
    elif step.kind != "fold":
        yield from _creased(moment, state.creases[-1], sight)
    elif moment.t < 0.6:
        moved = moment.before.fields.get("moved", 0)
        yield from _swinging(state.creases[-1], moved, phase(moment.t, 0, 0.6), sight)
    else:
        crease = state.creases[-1]
        yield from _paper(Box.of(state.extent))
        yield Points(state.dots, Role.INK)
        yield from _landed(crease, len(crease.starts), sight, flash=0.6 <= moment.t < 0.75)


def _paper(box: Box) -> Iterator[Layer]:
    yield Outline(box, Role.RULE)
    yield Fill(box, Role.PAPER)


def _landed(crease: Crease, moved: int, sight: Sight, flash: bool = False) -> Iterator[Layer]:
    """Yield the first `moved` dots of the flap, where they landed."""
    landed, merged = crease.ends[:moved], crease.merges[:moved]
    yield Points(landed[~merged], Role.LIT)
    if flash:
        halo = 1 / sight.resolution
        for offset in ((halo, 0), (-halo, 0), (0, halo), (0, -halo)):
            yield Points(landed[merged].astype(np.float64) + offset, Role.MERGED)
    yield Points(landed[merged], Role.BRIGHT if flash else Role.MERGED)


def _span(box: Box, dim: int) -> tuple[float, float]:
    """Return a box's start and length: downward for dimension 0, and across for 1."""
    return (box.left, box.width) if dim else (box.top, box.height)


def _slab(box: Box, dim: int, start: float, end: float) -> Box:
    """Return the part of a box between two rows, for dimension 0, or between two columns."""
    low, length = min(start, end), abs(end - start)
    return box._replace(left=low, width=length) if dim else box._replace(top=low, height=length)


def _near_side(crease: Crease, moved: int, sight: Sight) -> Iterator[Layer]:
    fold, sheet = crease.fold, Box.of(crease.extent)
    end = min(fold.at, crease.extent.high[fold.dimension] + 1)
    yield from _paper(_slab(sheet, fold.dimension, crease.extent.low[fold.dimension], end))
    yield Points(staying(crease), Role.INK)
    yield from _landed(crease, moved, sight)


def _creased(moment: Moment[Folding], crease: Crease, sight: Sight) -> Iterator[Layer]:
    """Yield the sheet before it is folded, as the crease is drawn or single dots move."""
    step, fold, sheet = moment.step, crease.fold, Box.of(crease.extent)
    dim, moved = fold.dimension, step.fields.get("moved", 0)
    drawn = phase(moment.t, 0, 0.6) if step.kind == "crease" else 1
    yield from _paper(sheet)
    end = crease.extent.high[dim] + 1
    if end > fold.at and drawn == 1:
        yield Fill(_slab(sheet, dim, fold.at + 1, end), Role.LIT_PAPER)
    if drawn == 1:
        yield Points(crease.ends[moved:], Role.GHOST)

    thin = sight.thin
    line = _slab(sheet, dim, fold.at + 0.5 - thin / 2, fold.at + 0.5 + thin / 2)
    along, length = _span(sheet, 1 - dim)
    yield Fill(_slab(line, 1 - dim, along, along + length * drawn), Role.LINE)
    yield Points(staying(crease), Role.INK)
    yield Points(crease.starts[moved:], Role.LIT)
    yield from _landed(crease, moved - (step.kind == "dot" and moment.t < 1), sight)
    yield Points(crease.dropped, Role.FAULT)
    shown, pixel = Box.of(extent_of(step)), 1 / sight.scale
    if fold.axis == "x":
        x, y, anchor = fold.at + 0.5, shown.top - 2 * pixel, 0.5
    else:
        x, y, anchor = shown.left - pixel, fold.at + 0.5, 1.0
    yield Label(x, y, f" {fold} ", Role.VOID + BOLD, Role.LINE, anchor=anchor)
    if step.kind == "dot":
        yield from _flying(crease.starts[moved - 1], crease.ends[moved - 1], phase(moment.t), sight)


def _flying(start: Ints, end: Ints, t: float, sight: Sight) -> Iterator[Layer]:
    """Yield one dot on its way, with its path behind it."""
    now = start + (end - start) * t
    (top, left), (height, width) = np.minimum(start, now) + 0.5, np.abs(now - start)
    yield Fill(Box(left, top, width, height), Role.TEXT)
    yield Points(start[None], Role.GHOST)
    yield Points(now[None], Role.BRIGHT)
    pixel = 1 / sight.scale
    yield Outline(Box(now[1], now[0], 1, 1).grown(pixel), Role.BRIGHT)
    for (y, x), shown, side in ((start, True, 1), (end, t == 1, -1)):
        if shown:
            at = x + 0.5, y + 0.5 + side * (0.5 + 3 * pixel)
            yield Label(*at, f"{x},{y}", Role.BRIGHT + BOLD, Role.VOID)


def _swinging(crease: Crease, moved: int, t: float, sight: Sight) -> Iterator[Layer]:
    """Yield the flap part of the way over, in perspective, with the dots that it carries."""
    yield from _near_side(crease, moved, sight)
    fold, sheet = crease.fold, Box.of(crease.extent)
    dim, hinge = fold.dimension, fold.at + 0.5
    length = crease.extent.high[dim] + 1 - hinge
    if length <= 0:
        return
    reach, rise = length * cos(pi * t), _PERSPECTIVE * sin(pi * t)
    side, breadth = _span(sheet, 1 - dim)
    middle, half = side + breadth / 2, breadth / 2
    edge = 1 / sight.resolution

    def flap(inset: float, role: Role) -> Polygon:
        share = inset / abs(reach)
        ends = [
            (hinge + reach * out, half * (1 + rise * out) - inset) for out in (share, 1 - share)
        ]
        corners = [(along, middle - wide) for along, wide in ends]
        corners += [(along, middle + wide) for along, wide in reversed(ends)]
        return Polygon(tuple((a, b) if dim else (b, a) for a, b in corners), role)

    if abs(reach) < edge:  # edge-on, a polygon could miss every pixel
        tall = _slab(sheet, 1 - dim, middle - half * (1 + rise), middle + half * (1 + rise))
        yield Fill(_slab(tall, dim, hinge, hinge + reach), Role.LINE)
    else:
        yield flap(0, Role.LINE)
    if abs(reach) > 2 * edge and half > edge:
        yield flap(edge, Role.LIT_PAPER)
    start, end = crease.starts[moved:], crease.ends[moved:]
    carried = start + (end - start) * (1 - cos(pi * t)) / 2
    growth = 1 + rise * abs(start[:, dim] + 0.5 - hinge) / length
    carried[:, 1 - dim] = middle - 0.5 + (carried[:, 1 - dim] + 0.5 - middle) * growth
    yield Points(carried, Role.LIT)


def _letters(moment: Moment[Folding], sight: Sight) -> Iterator[Layer]:
    step, state = moment.step, moment.step.state
    box = Box.of(Extent.of(state.dots))
    yield Fill(box.grown(1 if sight.scale > 1 else 0), Role.PAPER)
    yield Points(state.dots, Role.INK)
    below = box.top + HEIGHT + 1 + 1 / sight.scale
    ys, xs = state.dots.T
    plain = Role.LIT
    for n, (char, y, x) in enumerate(state.letters, 1):
        touched = n > 1 and (xs == x - 1).any()  # by the last letter, so it needs another ink
        plain = Role.GOOD if touched and plain is Role.LIT else Role.LIT
        current = step.kind == "letter" and n == len(state.letters)
        ink = Role.FAULT if char == "?" else Role.BRIGHT if current else plain
        lit = HEIGHT * phase(moment.t, 0, 0.7) if current else HEIGHT
        yield Points(state.dots[(xs >= x) & (xs < x + PITCH) & (ys < y + lit)], ink)
        yield Label(x + 2, below, char, ink + BOLD)
