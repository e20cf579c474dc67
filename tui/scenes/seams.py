"""Seams: where a tile meets its neighbours, and whether their edges agree."""

from collections.abc import Iterator

import numpy as np

from solvers.grids.arrays import Bits
from solvers.grids.orientation import OUTWARD
from tui.draw.camera import Box
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Fill, Label, Layer
from tui.draw.roles import Role, inked
from tui.draw.sight import Sight

_STRIP = 2  # how many rows of each neighbour show
MARGIN = _STRIP + 1


def edge_of(cells: Bits, side: int) -> Bits:
    return np.asarray((cells[0], cells[:, -1], cells[-1], cells[:, 0])[side % 4])


def neighbour_strip(side: int, neighbour: Bits, tile: Bits | None, sight: Sight) -> Iterator[Layer]:
    """Yield the near rows of a neighbour of a tile at the origin, and any seam with `tile`."""
    size, (down, across) = len(neighbour), OUTWARD[side]
    part = {-1: slice(-_STRIP, None), 0: slice(None), 1: slice(_STRIP)}
    start = {-1: -MARGIN, 0: 0, 1: size + 1}
    yield Bitmap(inked(neighbour[part[down], part[across]], Role.INK), start[across], start[down])
    if tile is not None:
        yield from seam(side, neighbour, tile, Box(0, 0, size, size), sight)


def seam(side: int, neighbour: Bits, tile: Bits, box: Box, sight: Sight) -> Iterator[Layer]:
    """Yield marks in the gap beside the tile: a cross where the edges differ, or else a bar."""
    size, (down, across) = len(neighbour), OUTWARD[side]
    wrong = edge_of(tile, side) != edge_of(neighbour, side + 2)
    fits = not wrong.any()
    gap = {-1: -1, 1: size}  # the offset of the gap, by its direction from the tile
    for n in range(size) if fits else np.flatnonzero(wrong).tolist():
        x, y = box.left + gap.get(across, n), box.top + gap.get(down, n)
        yield Fill(Box(x, y, 1, 1), Role.GOOD if fits else Role.FAULT)
        if not fits and sight.scale >= 2:
            crosses = "×" * int(sight.scale)
            yield Label(x + 0.5, y + 0.5, crosses, Role.VOID + BOLD, Role.FAULT)
