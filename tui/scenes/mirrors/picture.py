"""The mirrors' picture: one pattern, with a gap at the line being tried."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import cos, floor, pi

import numpy as np

from solvers.grids.arrays import Bits
from solvers.mirrors.facts import PatternOpened, Scan
from solvers.mirrors.model import AXES, Line, Pattern
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, fit, follow
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Fill, Label, Layer
from tui.draw.motion import Floats, mix, phase
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight
from tui.scenes.mirrors import gallery
from tui.scenes.scene import Moment

_FOUND = ("mirror", "smudge")
_NEAR_MISS = 6  # more mismatches than this get crosses but no colour, or play would flicker
_LABEL_COLUMNS = 13  # the columns kept beside the pattern, for brackets, numbers and integers


def line_of(step: Step[Scan]) -> Line | None:
    return Line(step.fields["axis"], step.fields["at"]) if "at" in step.fields else None


def pairs_of(step: Step[Scan], pattern: Pattern, line: Line) -> tuple[tuple[int, int], ...]:
    """Return the facing pairs of rows or columns that have been compared so far."""
    pairs = pattern.pairs(line)
    return pairs[: line.at - step.fields["near"]] if step.kind == "pair" else pairs


def camera_on(step: Step[Scan], size: Size) -> Camera:
    if step.state.opened is None:
        return gallery.camera_on(step, size)
    height, width = step.state.opened.pattern.cells.shape
    box, room = Box(0, 0, width + 1, height + 1), (size[0] - _LABEL_COLUMNS, size[1] - 2)
    camera = fit(box, room, most=16)
    if camera.scale < 2:  # large cells matter more than labels
        camera = fit(box, (size[0] - 2, size[1] - 2), most=2)
    elif camera.scale > 2:  # a whole number of lines to a row keeps the rows even
        camera = camera._replace(scale=camera.scale // 2 * 2)
    if camera.scale < 1 and (line := line_of(step)):
        focus = Box(0, line.at, 1, 1) if line.axis == "row" else Box(line.at, 0, 1, 1)
        camera = follow(focus.grown(8), box.grown(2), size)
    return camera._replace(x=camera.x + 0.5 / camera.scale, y=camera.y - 1 / camera.scale)


def layers(moment: Moment[Scan], sight: Sight) -> Iterator[Layer]:
    step, opened = moment.step, moment.step.state.opened
    if opened is None:
        yield from gallery.layers(moment, sight)
        return
    pattern, line = opened.pattern, line_of(step)
    previous = line_of(moment.before) if moment.before.state.opened is opened else None
    slid = phase(moment.t, 0, 0.15 if step.kind in _FOUND else 0.8)
    starts = [
        _starts(pattern, axis, previous) * (1 - slid) + _starts(pattern, axis, line) * slid
        for axis in AXES
    ]
    roles = _roles(step, pattern, line)
    if step.kind == "pattern":
        roles[round(len(roles) * phase(moment.t, 0, 0.6)) :] = Role.SLOT
    swing = phase(moment.t, 0.15, 0.5) - phase(moment.t, 0.68, 1) if step.kind in _FOUND else 0
    if line and swing:
        yield from _folded(roles, pattern, line, starts, swing, sight)
    else:
        is_marked = slid == 1 and sight.scale >= 2
        crosses = _differing(step, pattern, line) if line and is_marked else None
        yield from _cells(roles, starts[0], starts[1], sight, crosses)
    yield from _numbers(opened, starts, line, sight)
    if line:
        at = mix(previous.at, line.at, slid) if previous and previous.axis == line.axis else line.at
        yield from _line_layers(
            pattern, line, at, Role.GOOD if step.kind in _FOUND else Role.LINE, sight
        )
        if slid == 1 and not swing:
            yield from _bracket(step, pattern, line, sight)
        yield from _mismatch_bars(step, pattern, line, starts[0], sight)


def _starts(pattern: Pattern, axis: str, line: Line | None) -> Floats:
    """Return where each row or column starts. Those beyond the line move to make room for it."""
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
    is_far_miss = step.kind == "candidate" and step.fields["mismatches"] > _NEAR_MISS
    wrong = (grid[near] != grid[far]) * np.uint8(Role.CLEAR if is_far_miss else Role.FAULT)
    inks[near], inks[far] = np.maximum(inks[near], wrong), np.maximum(inks[far], wrong)
    roles = inked(grid, inks)
    return roles if line.axis == "row" else roles.T


def _differing(step: Step[Scan], pattern: Pattern, line: Line) -> Bits:
    """Return the cells that differ from their mirror images, in the pairs compared so far."""
    grid = pattern.cells if line.axis == "row" else pattern.cells.T
    near, far = np.array(pairs_of(step, pattern, line)).T
    differs = np.zeros(grid.shape, bool)
    differs[near] = differs[far] = grid[near] != grid[far]
    return differs if line.axis == "row" else differs.T


def _cells(
    roles: Roles, tops: Floats, lefts: Floats, sight: Sight, crosses: Bits | None = None
) -> Iterator[Layer]:
    """Yield the grid with its rows and columns at these places, and gaps between large cells."""
    grout = sight.thin if sight.scale >= 4 else 0
    for rows, cols in product(_unbroken_slices(tops), _unbroken_slices(lefts)):
        own = None if crosses is None else crosses[rows, cols]
        yield Bitmap(
            roles[rows, cols], lefts[cols.start], tops[rows.start], grout=grout, crosses=own
        )


def _unbroken_slices(starts: Floats) -> list[slice]:
    """Return the groups of rows or columns that have no gap within them."""
    gaps = np.flatnonzero(np.diff(starts) > 1 + 1e-6) + 1
    return [slice(*ends) for ends in pairwise([0, *gaps.tolist(), len(starts)])]


def _folded(
    roles: Roles, pattern: Pattern, line: Line, starts: list[Floats], t: float, sight: Sight
) -> Iterator[Layer]:
    """Yield the pattern with its far side swinging over the line, onto the near side."""
    axis, reach = AXES.index(line.axis), len(pattern.pairs(line))
    far = (slice(None),) * axis + (slice(line.at, line.at + reach),)
    flap, rest = roles[far], roles.copy()
    rest[far] = Role.CLEAR
    yield from _cells(rest, starts[0], starts[1], sight)
    squash, corner = np.eye(2), [0.0, 0.0]
    squash[axis, axis] = cos(pi * t)
    corner[axis] = line.at + 0.5 + (reach + 1) / 2 * cos(pi * t) - reach / 2
    flap = np.where(flap == Role.GOOD, Role.LIT, flap)
    flap = np.where(flap == Role.GOOD_PAPER, Role.LIT_PAPER, flap)
    yield Bitmap(flap.astype(np.uint8), corner[1], corner[0], squash)


def _line_layers(
    pattern: Pattern, line: Line, at: float, ink: Role, sight: Sight
) -> Iterator[Layer]:
    thick = max(1, round(sight.resolution / 3)) / sight.resolution
    start, over = at + 0.5 - thick / 2, 1 / sight.scale
    height, width = pattern.cells.shape
    if line.axis == "row":
        yield Fill(Box(-over, start, width + 2 * over, thick), ink)
    else:
        yield Fill(Box(start, -over, thick, height + 2 * over), ink)


def _mismatch_bars(
    step: Step[Scan], pattern: Pattern, line: Line, tops: Floats, sight: Sight
) -> Iterator[Layer]:
    """Yield a bar beside each horizontal line tried so far, as long as its mismatches."""
    pixel, width = 1 / sight.scale, pattern.size("column")
    inks = {step.state.valley.smudges: Role.LIT, 0: Role.GOOD}
    if line.axis != "row" or pixel > 0.5:
        return
    counts = {tried: count for tried, count in step.state.counts.items() if tried.axis == "row"}
    for tried, count in counts.items():
        x, y = width + 3 * pixel, tops[tried.at] - (0.5 if tried == line else 0)
        if count in inks:
            yield Label(x, y - pixel / 2, f"◄{count}", Role.VOID + BOLD, inks[count], anchor=0)
        else:
            bar = Box(x, y - pixel, min(count / 3, 9) * pixel, pixel)
            yield Fill(bar, Role.LINE if tried == line else Role.DIM)


def _numbers(
    opened: PatternOpened, starts: list[Floats], line: Line | None, sight: Sight
) -> Iterator[Layer]:
    """Yield row and column numbers, and each row's integer until a line is tried."""
    scale, width = sight.scale, len(opened.columns)
    if scale < 2:
        return
    by_row = line is None or line.axis == "row"
    for row, top in enumerate(starts[0].tolist()):
        yield Label(-1.5 / scale, top + 0.45, str(row), Role.DIM, anchor=1)
        if line is None and width <= 19:
            yield Label(width + 2 / scale, top + 0.45, f"={opened.rows[row]}", Role.DIM, anchor=0)
    y = -1.5 / scale if by_row else len(opened.rows) + 1.5 / scale
    for col, left in list(enumerate(starts[1].tolist()))[:: 1 if scale > 2 or width < 11 else 2]:
        yield Label(left + 0.45, y, str(col), Role.DIM, anchor=0.4)


def _bracket(step: Step[Scan], pattern: Pattern, line: Line, sight: Sight) -> Iterator[Layer]:
    """Yield a bracket over the pair compared last."""
    near, far = pairs_of(step, pattern, line)[-1]
    scale, ink = sight.scale, (Role.LIT if step.kind == "pair" else Role.DIM) + BOLD
    if line.axis == "row":
        first, last = (floor(y * scale / 2) for y in (near + 0.45, far + 1.45))
        for row in range(first, last + 1):  # of text
            text = "┌─" if row == first else "└─" if row == last else "│"
            yield Label(-5.5 / scale, (2 * row + 1) / scale, text, ink, anchor=0)
    else:
        first, last = (floor(x * scale) for x in (near + 0.5, far + 1.5))
        text = f"┌{'─' * (last - first - 1)}┐"
        yield Label((first + 0.5) / scale, -1.5 / scale, text, ink, anchor=0)
