"""A grid of tiles, loose in the tray or laid on the board."""

from functools import cache, lru_cache
from math import ceil, isqrt

import numpy as np

from solvers.grids import Bits, Cell, Ints, Shape
from solvers.jigsaw.model import Jigsaw, Placement, Table, poses_on
from solvers.orientation import TURNS
from tui.drawing.camera import Box
from tui.drawing.motion import Floats, mix
from tui.drawing.roles import PAPER_OF, Role, Roles, inked
from tui.drawing.surface import Surface


def poses_of(table: Table) -> Ints:
    """The pose in each slot: of the board, or before that of the tray, in the input's order."""
    return _tray(len(table.jigsaw.ids)) if table.shape is None else _board(table.board, table.shape)


@lru_cache(4)
def _board(board: Placement | None, shape: Shape) -> Ints:
    return poses_on(board, shape)


@lru_cache(4)
def _tray(tiles: int) -> Ints:
    cols = isqrt(tiles - 1) + 1
    poses = np.full(ceil(tiles / cols) * cols, -1)
    poses[:tiles] = 8 * np.arange(tiles)
    return poses.reshape(-1, cols)


def slot_box(jigsaw: Jigsaw, slot: Cell) -> Box:
    """Where a slot lies in the world. One cell of gap keeps tiles apart."""
    side = jigsaw.side
    return Box(slot[1] * (side + 1), slot[0] * (side + 1), side, side)


def grid_box(jigsaw: Jigsaw, shape: tuple[int, ...]) -> Box:
    pitch = jigsaw.side + 1
    return Box(0, 0, shape[1] * pitch - 1, shape[0] * pitch - 1)


def chequered(shape: tuple[int, ...]) -> Roles:
    """Two inks in turn, so that tiles stay distinct however small they are drawn."""
    odd = np.add.outer(np.arange(shape[0]), np.arange(shape[1])) % 2
    return np.where(odd, Role.OTHER_INK, Role.INK).astype(np.uint8)


@cache
def _sources(side: int) -> Ints:
    """For each turn and each cell of a turned tile, the cell of the tile as given."""
    cells = np.arange(side * side).reshape(side, side)
    return np.stack([turn.apply(cells) for turn in TURNS])


def pixels_at(jigsaw: Jigsaw, poses: Ints, rows: Ints, cols: Ints) -> Bits:
    """The pixel at each row and column of each posed tile."""
    pixels = jigsaw.pixels.reshape(len(jigsaw.ids), -1)
    return np.asarray(pixels[poses >> 3, _sources(jigsaw.side)[poses & 7, rows, cols]])


def draw_tiles(
    surface: Surface,
    jigsaw: Jigsaw,
    poses: Ints,
    inks: Roles,
    *,
    rims: Roles | None = None,
    worn: float = 0,
    closed: float = 0,
) -> None:
    """Draw each slot's tile in its ink.

    `rims` gives an ink, or CLEAR, for the four sides of each pose. As `worn` goes to 1 the borders
    crumble, and as `closed` goes to 1 what is left moves together.
    """
    side, last = jigsaw.side, jigsaw.side - 1
    pitch = mix(side + 1, side - 2, closed)
    gap = (max(1, 1 / surface.scale) if pitch * surface.scale >= 4 else 0) * (closed == 0)

    def split(at: Floats, count: int) -> tuple[Ints, Ints]:
        slot = (at // pitch).clip(0, count - 1)
        return slot.astype(int), (at - slot * pitch + (closed > 0)).clip(0, side).astype(int)

    def shader(ys: Floats, xs: Floats) -> Roles:
        (row, y), (col, x) = split(ys, len(poses)), split(xs, poses.shape[1])
        pose, ink = poses[row, col], inks[row, col]
        sides = (y == 0, x == last, y == last, x == 0)
        if rims is not None:
            for n, along in enumerate(sides):
                ink = np.maximum(ink, rims[pose, n] * along)
        bits = pixels_at(jigsaw, pose, y.clip(0, last), x.clip(0, last))
        shown = (ys - row * pitch < pitch - gap) & (xs - col * pitch < pitch - gap)
        if worn:
            border = sides[0] | sides[1] | sides[2] | sides[3]
            ink = np.where(border, Role.LIT, ink)
            # The top goes first, with a ragged edge.
            lasts = 0.2 + 0.4 * row / len(poses) + 0.039 * ((7 * x + 13 * y + 5 * col) % 11)
            shown &= (y < side) & (x < side) & (~border | (lasts > worn))
        empty = np.where((y == side // 2) & (x == side // 2), Role.RULE, PAPER_OF[Role.IDLE])
        return np.asarray(np.where(pose < 0, empty, inked(bits, ink)) * shown, np.uint8)

    surface.paint(Box(0, 0, poses.shape[1] * pitch, len(poses) * pitch), shader)
