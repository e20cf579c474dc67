"""The mirrors' picture: one pattern, with a gap at the line being tried."""

from collections.abc import Iterator
from functools import lru_cache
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
from tui.draw.motion import mix, phase
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight
from tui.scenes.mirrors import gallery
from tui.scenes.scene import Moment

Starts = tuple[float, ...]  # where each row, or each column, starts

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
    return _camera(step.state.opened.pattern, line_of(step), size)


@lru_cache(4)
def _camera(pattern: Pattern, line: Line | None, size: Size) -> Camera:
    height, width = pattern.cells.shape
    box, room = Box(0, 0, width + 1, height + 1), (size[0] - _LABEL_COLUMNS, size[1] - 2)
    camera = fit(box, room, most=16)
    if camera.scale < 2:  # large cells matter more than labels
        camera = fit(box, (size[0] - 2, size[1] - 2), most=2)
    elif camera.scale > 2:  # a whole number of lines to a row keeps the rows even
        camera = camera._replace(scale=camera.scale // 2 * 2)
    if camera.scale < 1 and line:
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
    tops, lefts = (
        _starts(pattern.size(axis), _gap(axis, previous), _gap(axis, line), slid) for axis in AXES
    )
    roles, differs = (
        _marked(step, pattern, line) if line else (inked(pattern.cells, Role.INK), None)
    )
    if step.kind == "pattern":
        roles[round(len(roles) * phase(moment.t, 0, 0.6)) :] = Role.SLOT
    swing = phase(moment.t, 0.15, 0.5) - phase(moment.t, 0.68, 1) if step.kind in _FOUND else 0
    if line and swing:
        yield from _folded(roles, pattern, line, tops, lefts, swing, sight)
    else:
        is_marked = slid == 1 and sight.scale >= 2
        yield from _cells(roles, tops, lefts, sight, differs if is_marked else None)
    if sight.scale >= 2:
        yield from _numbers(opened, tops, lefts, line and line.axis, sight.scale)
    if line:
        at = mix(previous.at, line.at, slid) if previous and previous.axis == line.axis else line.at
        yield from _line_layers(
            pattern, line, at, Role.GOOD if step.kind in _FOUND else Role.LINE, sight
        )
        if slid == 1 and not swing:
            ink = (Role.LIT if step.kind == "pair" else Role.DIM) + BOLD
            yield from _bracket(line.axis, *pairs_of(step, pattern, line)[-1], ink, sight.scale)
        yield from _mismatch_bars(step, pattern, line, tops, sight)


def signs(step: Step[Scan]) -> dict[str, str]:
    """Return what the marks in a step's picture mean."""
    if step.kind == "pattern":
        return {"=13": "the row as an integer, with # as 1"}
    if not (line := line_of(step)):
        return {}
    found = {"┌─": "the bracket joins the two rows or columns compared last"}
    rows, pairs = (
        step.state.current.integers(line.axis),
        pairs_of(step, step.state.current.pattern, line),
    )
    if any(rows[near] != rows[far] for near, far in pairs):
        found["×"] = "a cell that differs from its mirror image"
    for count in _row_counts(step, line).values():
        if count in (0, step.state.valley.smudges):
            found[f"◄{count}"] = "so few cells differ across that line that it scores"
        else:
            found["▬"] = "a side bar: how many cells differ across that line"
    return found


def _row_counts(step: Step[Scan], line: Line) -> dict[Line, int]:
    """Return the mismatches of each horizontal line so far, while such lines are being tried."""
    counts = step.state.counts.items() if line.axis == "row" else ()
    return {tried: count for tried, count in counts if tried.axis == "row"}


def _gap(axis: str, line: Line | None) -> int | None:
    return line.at if line and line.axis == axis else None


@lru_cache(256)
def _starts(size: int, old_gap: int | None, gap: int | None, slid: float) -> Starts:
    """Return where the rows or columns start, as they slide to make room for a line at the gap."""
    old, new = ([n + (at is not None and n >= at) for n in range(size)] for at in (old_gap, gap))
    return tuple(start * (1.0 - slid) + end * slid for start, end in zip(old, new, strict=True))


def _marked(step: Step[Scan], pattern: Pattern, line: Line) -> tuple[Roles, Bits]:
    """Return the cells' roles, and which of those compared so far differ from their images."""
    grid = pattern.cells if line.axis == "row" else pattern.cells.T
    at, reach, done = line.at, len(pattern.pairs(line)), len(pairs_of(step, pattern, line))
    inks = np.full(grid.shape, Role.IDLE, np.uint8)
    inks[at - reach : at], inks[at : at + reach] = Role.INK, Role.OTHER_INK
    if step.kind in _FOUND or step.fields.get("mismatches") == 0:
        inks[at - reach : at + reach] = Role.GOOD
    if step.kind == "pair":
        inks[at - done] = inks[at + done - 1] = Role.LIT
    compared, differs = slice(at - done, at + done), np.zeros(grid.shape, bool)
    differs[compared] = grid[compared] != grid[compared][::-1]
    if step.kind != "candidate" or step.fields["mismatches"] <= _NEAR_MISS:
        inks[differs] = Role.FAULT
    roles = inked(grid, inks)
    return (roles, differs) if line.axis == "row" else (roles.T, differs.T)


def _cells(
    roles: Roles, tops: Starts, lefts: Starts, sight: Sight, crosses: Bits | None = None
) -> Iterator[Layer]:
    """Yield the grid with its rows and columns at these places, and gaps between large cells."""
    grout = sight.thin if sight.scale >= 4 else 0
    for rows, cols in product(_unbroken_slices(tops), _unbroken_slices(lefts)):
        own = None if crosses is None else crosses[rows, cols]
        yield Bitmap(
            roles[rows, cols], lefts[cols.start], tops[rows.start], grout=grout, crosses=own
        )


@lru_cache(256)
def _unbroken_slices(starts: Starts) -> list[slice]:
    """Return the groups of rows or columns that have no gap within them."""
    gaps = [n for n, (last, start) in enumerate(pairwise(starts), 1) if start - last > 1 + 1e-6]
    return [slice(*ends) for ends in pairwise([0, *gaps, len(starts)])]


def _folded(
    roles: Roles, pattern: Pattern, line: Line, tops: Starts, lefts: Starts, t: float, sight: Sight
) -> Iterator[Layer]:
    """Yield the pattern with its far side swinging over the line, onto the near side."""
    axis, reach = AXES.index(line.axis), len(pattern.pairs(line))
    far = (slice(None),) * axis + (slice(line.at, line.at + reach),)
    flap, rest = roles[far], roles.copy()
    rest[far] = Role.CLEAR
    yield from _cells(rest, tops, lefts, sight)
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
    step: Step[Scan], pattern: Pattern, line: Line, tops: Starts, sight: Sight
) -> Iterator[Layer]:
    """Yield a bar beside each horizontal line tried so far, as long as its mismatches."""
    pixel, width = 1 / sight.scale, pattern.size("column")
    inks = {step.state.valley.smudges: Role.LIT, 0: Role.GOOD}
    if pixel > 0.5:
        return
    for tried, count in _row_counts(step, line).items():
        x, y = width + 3 * pixel, tops[tried.at] - (0.5 if tried == line else 0)
        if count in inks:
            yield Label(x, y - pixel / 2, f"◄{count}", Role.VOID + BOLD, inks[count], anchor=0)
        else:
            bar = Box(x, y - pixel, min(count / 3, 9) * pixel, pixel)
            yield Fill(bar, Role.LINE if tried == line else Role.DIM)


@lru_cache(4)
def _numbers(
    opened: PatternOpened, tops: Starts, lefts: Starts, axis: str | None, scale: float
) -> list[Label]:
    """Return row and column numbers, and each row's integer until a line on some axis is tried."""
    labels, width = [], len(opened.columns)
    for row, top in enumerate(tops):
        labels.append(_number(-1.5 / scale, top + 0.45, str(row), 1))
        if axis is None and width <= 19:
            labels.append(_number(width + 2 / scale, top + 0.45, f"={opened.rows[row]}", 0))
    y = len(opened.rows) + 1.5 / scale if axis == "column" else -1.5 / scale
    columns = list(enumerate(lefts))[:: 1 if scale > 2 or width < 11 else 2]
    return labels + [_number(left + 0.45, y, str(col), 0.4) for col, left in columns]


def _number(x: float, y: float, text: str, anchor: float) -> Label:
    return Label(x, y, text, Role.DIM, anchor=anchor)


@lru_cache(256)
def _bracket(axis: str, near: int, far: int, ink: int, scale: float) -> list[Label]:
    """Return a bracket over a pair of rows or columns."""
    if axis == "column":
        first, last = (floor(x * scale) for x in (near + 0.5, far + 1.5))
        text = f"┌{'─' * (last - first - 1)}┐"
        return [Label((first + 0.5) / scale, -1.5 / scale, text, ink, anchor=0)]
    first, last = (floor(y * scale / 2) for y in (near + 0.45, far + 1.45))  # rows of text
    texts = dict.fromkeys(range(first, last), "│") | {last: "└─", first: "┌─"}
    return [Label(-5.5 / scale, (2 * n + 1) / scale, it, ink, anchor=0) for n, it in texts.items()]
