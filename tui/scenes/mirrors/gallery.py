"""The mirrors' first picture, with all the patterns side by side, and the last, with the totals."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, isqrt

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

_MOST_PATTERNS, _LONGEST_SIDE = 144, 40  # no screen could show more


@lru_cache(4)
def _all_patterns(valley: Valley) -> Roles:
    grids = [
        pattern.cells[:_LONGEST_SIDE, :_LONGEST_SIDE]
        for pattern in valley.patterns[:_MOST_PATTERNS]
    ]
    across = isqrt(len(grids) - 1) + 1
    tall, wide = (max(grid.shape[axis] for grid in grids) + 2 for axis in (0, 1))
    roles = np.zeros((ceil(len(grids) / across) * tall, across * wide), np.uint8)
    for n, grid in enumerate(grids):
        (row, col), (height, width) = divmod(n, across), grid.shape
        top, left = row * tall + (tall - height) // 2, col * wide + (wide - width) // 2
        ink = Role.OTHER_INK if (row + col) % 2 else Role.INK
        roles[top : top + height, left : left + width] = inked(grid, ink)
    return roles


def camera_on(step: Step[Scan], size: Size) -> Camera:
    height, width = _all_patterns(step.state.valley).shape
    return follow(Box(0, 0, 1, 1), Box(0, 0, width, height), size)


def layers(moment: Moment[Scan], sight: Sight) -> Iterator[Layer]:
    roles = _all_patterns(moment.step.state.valley)
    if moment.step.kind == "start":
        yield Bitmap(roles)
        return
    seen = sight.seen or Box(0, 0, *roles.shape[::-1])
    plaque = seen.grown(-0.03 * min(seen[2:]))
    half, row = plaque.height / 2, 2 / sight.scale
    titles = (("Part 1 · mirrors", Role.GOOD), ("Part 2 · smudged mirrors", Role.LIT))
    for n, (title, ink) in enumerate(titles):
        top = plaque.top + n * half + 0.06 * half
        room = Box(plaque.left, top + 1.3 * row, plaque.width, 0.88 * half - 1.3 * row)
        total = round(moment.step.state.totals[n] * phase(moment.t, 0, 0.8))
        yield number_bitmap(total, room.grown(-0.04 * half), ink, sight)
        yield Label(room.centre[0], top + row / 4, title, Role.TEXT + BOLD, Role.VOID)
