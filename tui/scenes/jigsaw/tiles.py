"""A grid of tiles, loose in the tray or laid on the board."""

from functools import cache, lru_cache
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np

from solvers.grids import Bits, Cell, Ints, Shape
from solvers.jigsaw.facts import Placement, Table, board_of
from solvers.jigsaw.model import Jigsaw, Pose
from solvers.orientation import TURNS
from tui.drawing.camera import Box
from tui.drawing.motion import Floats, mix
from tui.drawing.roles import PAPER_OF, Role, Roles, inked
from tui.drawing.surface import Surface


class Slots(NamedTuple):
    """For each slot, the index of its tile, or -1 if it is empty; and of its turn, in TURNS."""

    jigsaw: Jigsaw
    tiles: Ints
    turns: Ints

    @property
    def shape(self) -> Shape:
        return len(self.tiles), self.tiles.shape[1]

    def at(self, slot: Cell) -> Pose | None:
        inside = all(0 <= n < size for n, size in zip(slot, self.shape, strict=True))
        if not inside or self.tiles[slot] < 0:
            return None
        return Pose(self.jigsaw.tiles[self.tiles[slot]], TURNS[self.turns[slot]])

    def holding(self, slot: Cell, pose: Pose | None) -> "Slots":
        tiles, turns = self.tiles.copy(), self.turns.copy()
        tiles[slot], turns[slot] = (pose.tile.index, _TURNS[pose.turn]) if pose else (-1, 0)
        return Slots(self.jigsaw, tiles, turns)

    def pixels(self, slots: tuple[Ints, ...], rows: Ints, cols: Ints) -> Bits:
        """The pixel at each row and column of the tile in each slot."""
        given = self.jigsaw.pixels.reshape(len(self.jigsaw.ids), -1)
        sources = _sources(self.jigsaw.side)[self.turns[slots], rows, cols]
        return np.asarray(given[self.tiles[slots], sources])


_TURNS = {turn: index for index, turn in enumerate(TURNS)}


def slots_of(table: Table) -> Slots:
    """The board, or before that the tray, in the input's order."""
    return _board(table.jigsaw, table.placed, table.shape) if table.shape else _tray(table.jigsaw)


@lru_cache(4)
def _board(jigsaw: Jigsaw, placed: Placement | None, shape: Shape) -> Slots:
    tiles, turns = np.full(shape, -1), np.zeros(shape, np.int64)
    for slot, pose in board_of(placed, shape).poses.items():
        tiles[slot], turns[slot] = pose.tile.index, _TURNS[pose.turn]
    return Slots(jigsaw, tiles, turns)


@lru_cache(4)
def _tray(jigsaw: Jigsaw) -> Slots:
    count = len(jigsaw.ids)
    cols = isqrt(count - 1) + 1
    tiles = np.arange(ceil(count / cols) * cols).reshape(-1, cols)
    return Slots(jigsaw, np.where(tiles < count, tiles, -1), np.zeros_like(tiles))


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


def draw_tiles(
    surface: Surface,
    slots: Slots,
    inks: Roles,
    *,
    rims: Roles | None = None,
    worn: float = 0,
    closed: float = 0,
) -> None:
    """Draw each slot's tile in its ink.

    `rims` gives an ink, or CLEAR, for the four sides of each tile. As `worn` goes to 1 the borders
    crumble, and as `closed` goes to 1 what is left moves together.
    """
    side, last, (height, width) = slots.jigsaw.side, slots.jigsaw.side - 1, slots.shape
    pitch = mix(side + 1, side - 2, closed)
    gap = (max(1, 1 / surface.scale) if pitch * surface.scale >= 4 else 0) * (closed == 0)

    def split(at: Floats, count: int) -> tuple[Ints, Ints]:
        slot = (at // pitch).clip(0, count - 1)
        return slot.astype(int), (at - slot * pitch + (closed > 0)).clip(0, side).astype(int)

    def shader(ys: Floats, xs: Floats) -> Roles:
        (row, y), (col, x) = split(ys, height), split(xs, width)
        tile, ink = slots.tiles[row, col], inks[row, col]
        sides = (y == 0, x == last, y == last, x == 0)
        if rims is not None:
            for n, along in enumerate(sides):
                ink = np.maximum(ink, rims[tile, n] * along)
        bits = slots.pixels((row, col), y.clip(0, last), x.clip(0, last))
        shown = (ys - row * pitch < pitch - gap) & (xs - col * pitch < pitch - gap)
        if worn:
            border = sides[0] | sides[1] | sides[2] | sides[3]
            ink = np.where(border, Role.LIT, ink)
            # The top goes first, with a ragged edge.
            lasts = 0.2 + 0.4 * row / height + 0.039 * ((7 * x + 13 * y + 5 * col) % 11)
            shown &= (y < side) & (x < side) & (~border | (lasts > worn))
        empty = np.where((y == side // 2) & (x == side // 2), Role.RULE, PAPER_OF[Role.IDLE])
        return np.asarray(np.where(tile < 0, empty, inked(bits, ink)) * shown, np.uint8)

    surface.paint(Box(0, 0, width * pitch, height * pitch), shader)
