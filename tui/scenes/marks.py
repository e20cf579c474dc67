"""What makes a turn visible: an F on the grid, and a colour, name and direction for each edge."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from solvers.grids.arrays import Bits
from solvers.grids.orientation import OUTWARD, SIDES, Orientation
from tui.draw.camera import Box
from tui.draw.cells import BOLD
from tui.draw.layers import Bitmap, Label
from tui.draw.motion import turning
from tui.draw.roles import Role, Roles, inked
from tui.draw.sight import Sight

Turn = tuple[Orientation, Orientation, float]  # from, to, and how far along

EDGE_INKS = dict(zip(SIDES, (Role.TOP, Role.RIGHT, Role.BOTTOM, Role.LEFT), strict=True))
EDGE_KEY = "T R B L as given, ' reversed"
_ALONG = ((0, 1), (1, 0), (0, 1), (1, 0))  # the way that each edge is read
_SMALLEST = 7  # cells each way, below which marks would be all that there is


def _letter_f(shape: tuple[int, ...]) -> Bits:
    ys, xs = ((np.arange(size) + 0.5) / size for size in shape)

    def bar(top: float, bottom: float, right: float) -> Bits:
        return np.outer((top < ys) & (ys < bottom), (xs > 0.2) & (xs < right))

    return bar(0.1, 0.9, 0.4) | bar(0.1, 0.3, 0.8) | bar(0.4, 0.6, 0.7)


def _edged(cells: Bits, inks: Roles) -> Roles:
    inks[:, -1], inks[:, 0], inks[0], inks[-1] = Role.RIGHT, Role.LEFT, Role.TOP, Role.BOTTOM
    return inked(cells, inks)


def marked(cells: Bits, *, solid: bool = False) -> Roles:
    """The grid as given, with its marks. The F only tints its cells, unless it is `solid`."""
    if min(cells.shape) < _SMALLEST:
        return inked(cells, Role.LIT)
    letter = _letter_f(cells.shape)
    inks = np.where(letter, np.uint8(Role.LETTER), np.uint8(Role.FADED))
    return _edged(cells | (letter & solid), inks)


def marked_bitmap(cells: Bits, turn: Turn, x: float = 0, y: float = 0) -> Bitmap:
    """The grid, whose top left as given is at x, y, part of the way through a turn."""
    return Bitmap(marked(cells, solid=0 < turn[2] < 1), x, y, turning(*turn))


def tile_bitmap(cells: Bits, turn: Turn, x: float = 0, y: float = 0) -> Bitmap:
    """At rest a tile's pixels are there to be read, so it wears the F only while it turns."""
    if 0 < turn[2] < 1 or min(cells.shape) < _SMALLEST:
        return marked_bitmap(cells, turn, x, y)
    return Bitmap(_edged(cells, np.full(cells.shape, Role.LIT, np.uint8)), x, y, turning(*turn))


def letter_bitmap(side: int, turn: Turn) -> Bitmap:
    """The F alone, in a frame of the edges' colours: a diagram of the turn."""
    cells = _letter_f((side, side))
    cells[[0, -1]] = cells[:, [0, -1]] = True
    roles = _edged(cells, np.full(cells.shape, Role.LIT, np.uint8))
    return Bitmap(roles, matrix=turning(*turn))


def edge_tags(
    box: Box, turn: Turn, sight: Sight, margin: float = 0, caption_rows: int = 0
) -> Iterator[Label]:
    """A tag for each edge of the box as given, wherever the turn has carried that."""
    matrix, pixel, seen = turning(*turn), 1 / sight.scale, sight.seen
    for name, outward, along, now in zip(
        SIDES, OUTWARD, _ALONG, (turn[1] if turn[2] > 0.5 else turn[0]).edges, strict=True
    ):
        (down, across), half = matrix @ outward, (box.height if outward[0] else box.width) / 2
        x = box.centre[0] + across * (half + margin + 0.6 * pixel)
        y = box.centre[1] + down * (half + 2 * pixel * ceil(margin / pixel / 2) + 1.1 * pixel)
        way = matrix @ along
        arrow = "↓↑"[int(way[0] < 0)] if abs(way[0]) > abs(way[1]) else "→←"[int(way[1] < 0)]
        text, anchor = name + now[1:] + arrow, 0.5 - 0.5 * round(across)
        if seen:
            x = min(
                max(x, seen.left + (len(text) * anchor + 0.5) * pixel),
                seen.left + seen.width - (len(text) * (1 - anchor) - 0.5) * pixel,
            )
            y = max(y, seen.top + (2 * caption_rows + 1) * pixel)
            y = min(y, seen.top + seen.height - pixel)
        yield Label(x, y, text, Role.VOID + BOLD, EDGE_INKS[name], anchor)
