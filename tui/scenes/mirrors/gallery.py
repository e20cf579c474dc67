"""The first picture, all the patterns side by side; and the last, their totals."""

from collections.abc import Iterator
from functools import lru_cache
from math import isqrt

import numpy as np

from solvers.mirrors.facts import Scan
from solvers.mirrors.model import Valley
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, follow
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Label, Layer
from tui.draw.motion import phase
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight
from tui.scenes.answers import number_bitmap
from tui.scenes.scene import Moment

_PATTERNS, _SIDE = 144, 40  # as many, and as much of each, as any screen can show


@lru_cache(4)
def _wall(valley: Valley) -> Roles:
    grids = [pattern.cells[:_SIDE, :_SIDE] for pattern in valley.patterns[:_PATTERNS]]
    across = isqrt(len(grids) - 1) + 1
    tall, wide = (max(grid.shape[axis] for grid in grids) + 2 for axis in (0, 1))
    wall = np.zeros((-(-len(grids) // across) * tall, across * wide), np.uint8)
    for n, grid in enumerate(grids):
        (row, col), (height, width) = divmod(n, across), grid.shape
        top, left = row * tall + (tall - height) // 2, col * wide + (wide - width) // 2
        ink = Role.OTHER_INK if (row + col) % 2 else Role.INK
        wall[top : top + height, left : left + width] = inked(grid, ink)
    return wall


def camera_on(step: Step[Scan], size: Size) -> Camera:
    height, width = _wall(step.state.valley).shape
    return follow(Box(0, 0, 1, 1), Box(0, 0, width, height), size)


def layers(moment: Moment[Scan], sight: Sight) -> Iterator[Layer]:
    wall = _wall(moment.step.state.valley)
    if moment.step.kind == "start":
        yield Bitmap(wall)
        return
    seen = sight.seen or Box(0, 0, *wall.shape[::-1])
    plaque = seen.grown(-0.03 * min(seen[2:]))
    half, row = plaque.height / 2, 2 / sight.scale
    titles = (("Part 1 · mirrors", Role.GOOD), ("Part 2 · smudged mirrors", Role.LIT))
    for n, (title, ink) in enumerate(titles):
        top = plaque.top + n * half + 0.06 * half
        room = Box(plaque.left, top + 1.3 * row, plaque.width, 0.88 * half - 1.3 * row)
        total = round(moment.step.state.totals[n] * phase(moment.t, 0, 0.8))
        yield number_bitmap(total, room.grown(-0.04 * half), ink, sight)
        yield Label(room.centre[0], top + row / 4, title, Role.TEXT + BOLD, Role.VOID)
