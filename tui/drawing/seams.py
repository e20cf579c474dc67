"""A tile at the origin, turning between strips of its neighbours, with its edges named."""

from math import ceil

import numpy as np

from solvers.grids import Bits
from solvers.orientation import OUTWARD, SIDES, Orientation
from tui.drawing.camera import Box
from tui.drawing.cells import BOLD
from tui.drawing.motion import turning
from tui.drawing.roles import Role, inked
from tui.drawing.surface import Surface

_STRIP = 2  # how many rows of each neighbour show
MARGIN = _STRIP + 1

Turn = tuple[Orientation, Orientation, float]  # from, to, and how far along


def edge_of(cells: Bits, side: int) -> Bits:
    return np.asarray((cells[0], cells[:, -1], cells[-1], cells[:, 0])[side % 4])


def draw_turned(surface: Surface, cells: Bits, turn: Turn, margin: float) -> None:
    """The tile, and the name of each of its edges wherever the turn has carried that."""
    matrix, (height, width) = turning(*turn), cells.shape
    surface.blit(inked(cells, Role.LIT), 0, 0, matrix)
    pixel, seen = 1 / surface.scale, surface.seen
    for name, outward, now in zip(SIDES, OUTWARD, turn[1].edges, strict=True):
        (down, across), half = matrix @ outward, (height if outward[0] else width) / 2
        x = width / 2 + across * (half + margin + 1.6 * pixel)
        y = height / 2 + down * (half + 2 * pixel * ceil(margin / pixel / 2) + 0.9 * pixel)
        x = min(max(x, seen.left + 1.5 * pixel), seen.left + seen.width - 1.5 * pixel)
        y = min(max(y, seen.top + pixel), seen.top + seen.height - pixel)
        surface.label(x, y, name + now[1:], Role.BRIGHT + BOLD, anchor=0.5 * (across < 0.5))


def draw_seam(surface: Surface, side: int, neighbour: Bits, tile: Bits | None) -> None:
    """A strip of the neighbour; and, once the tile is at rest, where their edges disagree."""
    size, (down, across) = len(neighbour), OUTWARD[side]
    part = {-1: slice(-_STRIP, None), 0: slice(None), 1: slice(_STRIP)}
    start, gap = {-1: -MARGIN, 0: 0, 1: size + 1}, {-1: -1, 1: size}
    surface.blit(inked(neighbour[part[down], part[across]], Role.INK), start[across], start[down])
    if tile is None:
        return
    wrong = edge_of(tile, side) != edge_of(neighbour, side + 2)
    for n in np.flatnonzero(wrong).tolist():
        x, y = gap.get(across, n), gap.get(down, n)
        surface.fill(Box(x, y, 1, 1), Role.FAULT)
        if surface.scale >= 2:
            surface.label(x + 0.5, y + 0.5, "×" * int(surface.scale), Role.VOID + BOLD, Role.FAULT)
    if not wrong.any():
        seam = Box(gap.get(across, 0), gap.get(down, 0), 1 if across else size, 1 if down else size)
        surface.fill(seam, Role.GOOD)
