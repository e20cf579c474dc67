"""The main picture: one pattern, parted at the line being tried."""

from math import cos, pi

import numpy as np

from solvers.grids import Bits, Ints
from solvers.mirrors.facts import Opened, Scan
from solvers.mirrors.model import AXES, Line, Pattern
from solvers.steps.step import Step
from tui.drawing.camera import Box, Camera, Size, fit, follow
from tui.drawing.cells import BOLD
from tui.drawing.motion import Floats, mix, phase
from tui.drawing.roles import IS_INK, Role, Roles, inked
from tui.drawing.surface import Surface
from tui.scenes.mirrors import gallery
from tui.scenes.scene import Moment

_FOUND = ("mirror", "smudge")
_NEAR_MISS = 6  # more mismatches than this only get crosses, or play would strobe
_LABELS = 13  # the columns kept beside the pattern, for brackets, numbers and integers


def line_of(step: Step[Scan]) -> Line | None:
    return Line(step.fields["axis"], step.fields["at"]) if "at" in step.fields else None


def pairs_of(step: Step[Scan], pattern: Pattern, line: Line) -> tuple[tuple[int, int], ...]:
    """The facing pairs that have been compared so far."""
    pairs = pattern.pairs(line)
    return pairs[: line.at - step.fields["near"]] if step.kind == "pair" else pairs


def camera_on(step: Step[Scan], size: Size) -> Camera:
    if step.state.opened is None:
        return gallery.camera_on(step, size)
    height, width = step.state.opened.pattern.cells.shape
    box, room = Box(0, 0, width + 1, height + 1), (size[0] - _LABELS, size[1] - 2)
    camera = fit(box, room, most=16)
    if camera.scale < 2:  # large cells matter more than labels
        camera = fit(box, (size[0] - 2, size[1] - 2), most=2)
    elif camera.scale > 2:  # a whole number of lines to a row keeps the rows even
        camera = camera._replace(scale=camera.scale // 2 * 2)
    if camera.scale < 1 and (line := line_of(step)):
        focus = Box(0, line.at, 1, 1) if line.axis == "row" else Box(line.at, 0, 1, 1)
        camera = follow(focus.grown(8), box.grown(2), size)
    return camera._replace(x=camera.x + 0.5 / camera.scale, y=camera.y - 1 / camera.scale)


def draw(surface: Surface, moment: Moment[Scan]) -> None:
    step, opened = moment.step, moment.step.state.opened
    if opened is None:
        gallery.draw(surface, moment)
        return
    pattern, line = opened.pattern, line_of(step)
    was = line_of(moment.before) if moment.before.state.opened is opened else None
    slid = phase(moment.t, 0, 0.15 if step.kind in _FOUND else 0.8)
    starts = [
        _starts(pattern, axis, was) * (1 - slid) + _starts(pattern, axis, line) * slid
        for axis in AXES
    ]
    roles = _roles(step, pattern, line)
    if step.kind == "pattern":
        roles[round(len(roles) * phase(moment.t, 0, 0.6)) :] = Role.SLOT
    swing = phase(moment.t, 0.15, 0.5) - phase(moment.t, 0.68, 1) if step.kind in _FOUND else 0
    if line and swing:
        _folded(surface, roles, pattern, line, starts, swing)
    else:
        _cells(surface, roles, starts[0], starts[1])
    _numbers(surface, opened, starts, line)
    if line:
        at = mix(was.at, line.at, slid) if was and was.axis == line.axis else line.at
        _line(surface, pattern, line, at, Role.GOOD if step.kind in _FOUND else Role.LINE)
        if slid == 1 and not swing:
            _marks(surface, step, pattern, line, starts, roles)
        _chart(surface, step, pattern, line, starts[0])


def _starts(pattern: Pattern, axis: str, line: Line | None) -> Floats:
    """Where each row or column starts: those beyond the line make room for it."""
    places = np.arange(pattern.size(axis), dtype=float)
    return places + (places >= line.at) if line and line.axis == axis else places


def _roles(step: Step[Scan], pattern: Pattern, line: Line | None) -> Roles:
    if line is None:
        return inked(pattern.cells, Role.INK)
    grid = pattern.cells if line.axis == "row" else pattern.cells.T
    inks = np.full(grid.shape, Role.IDLE, np.uint8)
    near, far = np.array(pattern.pairs(line)).T
    inks[near], inks[far] = Role.INK, Role.OTHER_INK
    if step.kind in _FOUND or step.fields.get("mismatches") == 0:
        inks[near] = inks[far] = Role.GOOD
    near, far = np.array(pairs_of(step, pattern, line)).T
    if step.kind == "pair":
        inks[[near[-1], far[-1]]] = Role.LIT
    far_off = step.kind == "candidate" and step.fields["mismatches"] > _NEAR_MISS
    wrong = (grid[near] != grid[far]) * np.uint8(Role.CLEAR if far_off else Role.FAULT)
    inks[near], inks[far] = np.maximum(inks[near], wrong), np.maximum(inks[far], wrong)
    roles = inked(grid, inks)
    return roles if line.axis == "row" else roles.T


def _cells(surface: Surface, roles: Roles, tops: Floats, lefts: Floats) -> None:
    """The grid with its rows and columns at these places, and grout where cells are large."""
    solid = 1 - max(1, surface.density // 2) / surface.scale if surface.camera.scale >= 4 else 1

    def locate(at: Floats, starts: Floats) -> tuple[Ints, Bits]:
        index = (np.searchsorted(starts, at, "right") - 1).clip(0)
        return index, at - starts[index] < solid

    def shader(ys: Floats, xs: Floats) -> Roles:
        (row, in_row), (col, in_col) = locate(ys, tops), locate(xs, lefts)
        return np.asarray(roles[row, col] * (in_row & in_col))

    surface.paint(Box(0, 0, lefts[-1] + 1, tops[-1] + 1), shader)


def _folded(
    surface: Surface, roles: Roles, pattern: Pattern, line: Line, starts: list[Floats], t: float
) -> None:
    """The far side swinging over the line, to lie on the near side."""
    axis, reach = AXES.index(line.axis), len(pattern.pairs(line))
    far = (slice(None),) * axis + (slice(line.at, line.at + reach),)
    flap, rest = roles[far], roles.copy()
    rest[far] = Role.CLEAR
    _cells(surface, rest, starts[0], starts[1])
    squash, corner = np.eye(2), [0.0, 0.0]
    squash[axis, axis] = cos(pi * t)
    corner[axis] = line.at + 0.5 + (reach + 1) / 2 * cos(pi * t) - reach / 2
    flap = np.where(flap == Role.GOOD, Role.LIT, flap)
    flap = np.where(flap == Role.GOOD_PAPER, Role.LIT_PAPER, flap)
    surface.blit(flap.astype(np.uint8), corner[1], corner[0], squash)


def _line(surface: Surface, pattern: Pattern, line: Line, at: float, ink: Role) -> None:
    thick = max(1, round(surface.scale / 3)) / surface.scale
    start, over = at + 0.5 - thick / 2, 1 / surface.camera.scale
    height, width = pattern.cells.shape
    if line.axis == "row":
        surface.fill(Box(-over, start, width + 2 * over, thick), ink)
    else:
        surface.fill(Box(start, -over, thick, height + 2 * over), ink)


def _chart(surface: Surface, step: Step[Scan], pattern: Pattern, line: Line, tops: Floats) -> None:
    """Beside each line between rows that has been tried, a bar as long as its mismatches."""
    pixel, width = 1 / surface.camera.scale, pattern.size("column")
    inks = {step.state.valley.smudges: Role.LIT, 0: Role.GOOD}
    counts = {each: count for each, count in step.state.counts.items() if each.axis == "row"}
    for each, count in counts.items() if line.axis == "row" and pixel <= 0.5 else ():
        x, y = width + 3 * pixel, tops[each.at] - (0.5 if each == line else 0)
        if count in inks:
            surface.label(x, y - pixel / 2, f"◄{count}", Role.VOID + BOLD, inks[count], anchor=0)
        else:
            bar = Box(x, y - pixel, min(count / 3, 9) * pixel, pixel)
            surface.fill(bar, Role.LINE if each == line else Role.DIM)


def _numbers(surface: Surface, opened: Opened, starts: list[Floats], line: Line | None) -> None:
    """Row and column numbers, and each row's integer until a line is tried."""
    scale, width = surface.camera.scale, len(opened.columns)
    if scale < 2:
        return
    by_row = line is None or line.axis == "row"
    for row, top in enumerate(starts[0].tolist()):
        surface.label(-1.5 / scale, top + 0.45, str(row), Role.DIM, anchor=1)
        if line is None and width <= 19:
            surface.label(width + 2 / scale, top + 0.45, f"={opened.rows[row]}", Role.DIM, anchor=0)
    y = -1.5 / scale if by_row else len(opened.rows) + 1.5 / scale
    for col, left in list(enumerate(starts[1].tolist()))[:: 1 if scale > 2 or width < 11 else 2]:
        surface.label(left + 0.45, y, str(col), Role.DIM, anchor=0.4)


def _marks(
    surface: Surface,
    step: Step[Scan],
    pattern: Pattern,
    line: Line,
    starts: list[Floats],
    roles: Roles,
) -> None:
    """A bracket over the pair compared last, and a cross on each cell that differs."""
    near, far = pairs_of(step, pattern, line)[-1]
    scale, ink = surface.camera.scale, (Role.LIT if step.kind == "pair" else Role.DIM) + BOLD
    if line.axis == "row":
        x, first = surface.character_at(-6 / scale, near + 0.45)
        last = surface.character_at(0, far + 1.45)[1]
        for y in range(max(first, 0), min(last, len(surface.pixels)) + 1):
            surface.write(x, y, "┌─" if y == first else "└─" if y == last else "│", ink)
    else:
        first, y = surface.character_at(near + 0.5, -1.5 / scale)
        last = surface.character_at(far + 1.5, 0)[0]
        surface.write(first, y, f"┌{'─' * (last - first - 1)}┐", ink)
    if scale < 2:
        return
    for pair in pattern.mismatched(line):
        if pair[0][AXES.index(line.axis)] >= near:
            for row, col in pair:
                paper = roles[row, col]
                x, y = starts[1][col] + 0.45, starts[0][row] + 0.45
                cross = Role.VOID if IS_INK[paper] else Role.BRIGHT
                surface.label(x, y, "×", cross + BOLD, paper)
