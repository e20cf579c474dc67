"""Marks that show an orientation: an F on the grid, and a colour and a tag for each edge."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits
from solvers.grids.orientation import OUTWARD, SIDES, Orientation
from tui.draw.camera import Box
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Label
from tui.draw.motion import Floats, turning
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight

EDGE_INKS = dict(zip(SIDES, (Role.TOP, Role.RIGHT, Role.BOTTOM, Role.LEFT), strict=True))
EDGE_KEY = "T R B L as given, ' reversed"
EDGE_MEANINGS = {
    Role.TOP: "top edge as given",
    Role.RIGHT: "right edge",
    Role.BOTTOM: "bottom edge",
    Role.LEFT: "left edge",
}
TAG_MEANING = {"T→": "an edge, by its name as given, and the way that it first read"}
_ALONG = ((0, 1), (1, 0), (0, 1), (1, 0))  # the direction in which each edge is read
_SMALLEST = 7  # cells each direction; on a smaller grid the marks would hide everything


class Turning(NamedTuple):
    """A grid on its direction from one orientation to another, as `t` goes from 0 to 1."""

    start: Orientation
    end: Orientation
    t: float

    @property
    def matrix(self) -> Floats:
        return turning(*self)

    @property
    def is_under_way(self) -> bool:
        return 0 < self.t < 1


def _letter_f(shape: tuple[int, ...]) -> Bits:
    ys, xs = ((np.arange(size) + 0.5) / size for size in shape)

    def bar(top: float, bottom: float, right: float) -> Bits:
        return np.outer((top < ys) & (ys < bottom), (xs > 0.2) & (xs < right))

    return bar(0.1, 0.9, 0.4) | bar(0.1, 0.3, 0.8) | bar(0.4, 0.6, 0.7)


def _edged(cells: Bits, inks: Roles) -> Roles:
    """Return the cells in these inks, after giving each edge of `inks` its own colour in place."""
    inks[:, -1], inks[:, 0], inks[0], inks[-1] = Role.RIGHT, Role.LEFT, Role.TOP, Role.BOTTOM
    return inked(cells, inks)


def marked(cells: Bits, *, solid: bool = False) -> Roles:
    """Return the grid with its marks. The F only tints its cells, unless it is `solid`."""
    if min(cells.shape) < _SMALLEST:
        return inked(cells, Role.LIT)
    letter = _letter_f(cells.shape)
    inks = np.where(letter, np.uint8(Role.LETTER), np.uint8(Role.FADED))
    return _edged(cells | (letter & solid), inks)


def marked_bitmap(cells: Bits, turn: Turning, x: float = 0, y: float = 0) -> Bitmap:
    """Return the marked grid as it turns. Unturned, its top left is at x, y."""
    return Bitmap(marked(cells, solid=turn.is_under_way), x, y, turn.matrix)


def tile_bitmap(cells: Bits, turn: Turning, x: float = 0, y: float = 0) -> Bitmap:
    """Return a tile with coloured edges. It has the F only while turning, to stay legible."""
    if turn.is_under_way or min(cells.shape) < _SMALLEST:
        return marked_bitmap(cells, turn, x, y)
    return Bitmap(_edged(cells, np.full(cells.shape, Role.LIT, np.uint8)), x, y, turn.matrix)


def letter_bitmap(side: int, turn: Turning) -> Bitmap:
    """Return a diagram of an orientation: the F alone, within the edges' colours."""
    cells = _letter_f((side, side))
    cells[[0, -1]] = cells[:, [0, -1]] = True
    roles = _edged(cells, np.full(cells.shape, Role.LIT, np.uint8))
    return Bitmap(roles, matrix=turn.matrix)


def edge_tags(
    box: Box, turn: Turning, sight: Sight, margin: float = 0, caption_rows: int = 0
) -> Iterator[Label]:
    """Yield a tag for each edge of the box, wherever the turn has taken that edge."""
    matrix, pixel, seen = turn.matrix, 1 / sight.scale, sight.seen
    nearest = turn.end if turn.t > 0.5 else turn.start
    for name, outward, along, now in zip(SIDES, OUTWARD, _ALONG, nearest.edges, strict=True):
        (down, across), half = matrix @ outward, (box.height if outward[0] else box.width) / 2
        x = box.centre[0] + across * (half + margin + 0.6 * pixel)
        y = box.centre[1] + down * (half + 2 * pixel * ceil(margin / pixel / 2) + 1.1 * pixel)
        direction = matrix @ along
        arrow = (
            "↓↑"[int(direction[0] < 0)]
            if abs(direction[0]) > abs(direction[1])
            else "→←"[int(direction[1] < 0)]
        )
        text, anchor = name + now[1:] + arrow, 0.5 - 0.5 * round(across)
        if seen:  # keep the whole tag on screen
            x = min(
                max(x, seen.left + (len(text) * anchor + 0.5) * pixel),
                seen.left + seen.width - (len(text) * (1 - anchor) - 0.5) * pixel,
            )
            y = max(y, seen.top + (2 * caption_rows + 1) * pixel)
            y = min(y, seen.top + seen.height - pixel)
        yield Label(x, y, text, Role.VOID + BOLD, EDGE_INKS[name], anchor)
