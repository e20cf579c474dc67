"""A grid of tiles, loose in the tray or laid on the board."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from math import ceil, isqrt
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Cell, Ints, Shape
from solvers.grids.orientation import TURNS
from solvers.jigsaw.facts import Placement, Table, board_of
from solvers.jigsaw.model import Jigsaw, Pose
from tui.draw.camera import Box
from tui.draw.layers import Bitmap, Fill, Layer
from tui.draw.motion import mix
from tui.draw.roles import IS_INK, Role, Roles, inked
from tui.draw.sight import Sight

_MOST_MOVING = 1000  # tiles that can each be a layer without slowing a frame


class Slots(NamedTuple):
    """A grid of tiles, as arrays.

    For each slot, `tiles` has the index of its tile or -1, and `turns` has its index in TURNS.
    """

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

    def with_pose(self, slot: Cell, pose: Pose | None) -> "Slots":
        tiles, turns = self.tiles.copy(), self.turns.copy()
        tiles[slot], turns[slot] = (pose.tile.index, _TURN_INDEX[pose.turn]) if pose else (-1, 0)
        return Slots(self.jigsaw, tiles, turns)

    def pixels(self, slots: tuple[Ints, ...], rows: Ints, cols: Ints) -> Bits:
        """Return the pixel at each row and column of the tile in each slot."""
        given = self.jigsaw.pixels.reshape(len(self.jigsaw.ids), -1)
        sources = _sources(self.jigsaw.side)[self.turns[slots], rows, cols]
        return np.asarray(given[self.tiles[slots], sources])


_TURN_INDEX = {turn: index for index, turn in enumerate(TURNS)}


def slots_of(state: Table) -> Slots:
    """Return the board; or before there is one, the tray, with the tiles in the input's order."""
    return _board(state.jigsaw, state.placed, state.shape) if state.shape else _tray(state.jigsaw)


@lru_cache(4)
def _board(jigsaw: Jigsaw, placed: Placement | None, shape: Shape) -> Slots:
    tiles, turns = np.full(shape, -1), np.zeros(shape, np.int64)
    for slot, pose in board_of(placed, shape).poses.items():
        tiles[slot], turns[slot] = pose.tile.index, _TURN_INDEX[pose.turn]
    return Slots(jigsaw, tiles, turns)


@lru_cache(4)
def _tray(jigsaw: Jigsaw) -> Slots:
    count = len(jigsaw.ids)
    cols = isqrt(count - 1) + 1
    tiles = np.arange(ceil(count / cols) * cols).reshape(-1, cols)
    return Slots(jigsaw, np.where(tiles < count, tiles, -1), np.zeros_like(tiles))


def slot_box(jigsaw: Jigsaw, slot: Cell) -> Box:
    """Return where a slot lies in the world. One cell of gap keeps tiles apart."""
    side = jigsaw.side
    return Box(slot[1] * (side + 1), slot[0] * (side + 1), side, side)


def grid_box(jigsaw: Jigsaw, shape: tuple[int, ...]) -> Box:
    pitch = jigsaw.side + 1
    return Box(0, 0, shape[1] * pitch - 1, shape[0] * pitch - 1)


def chequered(shape: tuple[int, ...]) -> Roles:
    """Return two alternating inks, so that tiles stay distinct however small they are."""
    odd = np.add.outer(np.arange(shape[0]), np.arange(shape[1])) % 2
    return np.where(odd, Role.OTHER_INK, Role.INK).astype(np.uint8)


@cache
def _sources(side: int) -> Ints:
    """Return, for each turn and each cell of a turned tile, that cell's index in the original."""
    cells = np.arange(side * side).reshape(side, side)
    return np.stack([turn.apply(cells) for turn in TURNS])


def tile_layers(
    slots: Slots, inks: Roles, sight: Sight, *, rims: Roles | None = None, crumbled: float = 0
) -> Iterator[Layer]:
    """Yield the tiles, each in its slot's ink.

    `rims` gives an ink, or CLEAR, for the four sides of each tile. The borders vanish as `crumbled`
    goes to 1. Each bitmap is a band of about a row of tiles, so there are few, and a step changes
    only one.
    """
    (height, width), pitch = slots.shape, slots.jigsaw.side + 1
    is_spaced = pitch * sight.resolution >= 4  # or the gaps would be most of what is seen
    count = isqrt(height * width - 1) + 1
    tall, wide = max(count // width, 1), min(count, width)
    sides = np.zeros((height, width, 4), np.uint8) if rims is None else rims[slots.tiles]
    slot_data = np.dstack([slots.tiles, slots.turns, inks, sides]).astype(np.int64)
    for row, col in product(range(0, height, tall), range(0, width, wide)):
        if sight.shows(Box(col * pitch, row * pitch, wide * pitch, tall * pitch)):
            part = np.s_[row : row + tall, col : col + wide]
            own = slot_data[part]
            roles = _band(slots.jigsaw, own.shape[:2], own.tobytes(), is_spaced)
            if crumbled:
                roles = _crumble(roles, slots, (row, col), crumbled)
            yield Bitmap(roles, col * pitch, row * pitch)
    if is_spaced and (gap := 1 / sight.resolution) > 1:  # a gap of one cell could miss every pixel
        boxes = [Box(0, n * pitch - gap, width * pitch, gap) for n in range(1, height + 1)]
        boxes += [Box(n * pitch - gap, 0, gap, height * pitch) for n in range(1, width + 1)]
        yield from (Fill(box, Role.VOID) for box in boxes if sight.shows(box))


@lru_cache(512)
def _band(jigsaw: Jigsaw, shape: Shape, slot_data: bytes, is_spaced: bool) -> Roles:
    """Return the roles for a band of tiles.

    `slot_data` has each slot's tile, turn, ink and four rims, as bytes so that it can be cached.
    """
    tiles, turns, inks, *rims = np.frombuffer(slot_data, np.int64).reshape(-1, 7).T
    side, last = jigsaw.side, jigsaw.side - 1
    y, x = np.ogrid[: side + 1, : side + 1]
    ink = inks[:, None, None].astype(np.uint8)
    for rim, along in zip(rims, (y == 0, x == last, y == last, x == 0), strict=True):
        ink = np.maximum(ink, rim[:, None, None].astype(np.uint8) * along)
    sources = _sources(side)[:, y.clip(0, last), x.clip(0, last)]
    roles = inked(jigsaw.pixels.ravel()[tiles[:, None, None] * side**2 + sources[turns]], ink)
    roles[tiles < 0] = np.where((y == side // 2) & (x == side // 2), Role.RULE, Role.SLOT)
    if is_spaced:
        roles[:, side] = roles[:, :, side] = Role.CLEAR
    rows = roles.reshape(*shape, side + 1, side + 1).swapaxes(1, 2)
    return rows.reshape(shape[0] * (side + 1), -1)


def _crumble(roles: Roles, slots: Slots, first: Cell, crumbled: float) -> Roles:
    """Return a band that starts at this slot, with its tiles' borders lit and partly gone."""
    side = slots.jigsaw.side
    row, y = np.divmod(np.arange(len(roles))[:, None], side + 1)
    col, x = np.divmod(np.arange(roles.shape[1]), side + 1)
    border = (y % (side - 1) == 0) | (x % (side - 1) == 0)
    # The top goes first, with a ragged edge.
    ragged = (7 * x + 13 * y + 5 * (col + first[1])) % 11
    lifetime = 0.2 + 0.4 * (row + first[0]) / slots.shape[0] + 0.039 * ragged
    shown = (y < side) & (x < side) & (~border | (lifetime > crumbled))
    return np.asarray(np.where(border, inked(IS_INK[roles], Role.LIT), roles) * shown, np.uint8)


def closing_layers(slots: Slots, closed: float, sight: Sight) -> Iterator[Layer]:
    """Yield the tiles without their borders, moving together as `closed` goes to 1."""
    side, inks = slots.jigsaw.side, chequered(slots.shape)
    pitch = mix(side + 1, side - 2, closed)
    rows, cols = _visible_slots(slots.shape, pitch, sight)
    if len(rows) * len(cols) > _MOST_MOVING:  # too small to follow, so they arrive at once
        inner = side - 2
        row, y = np.divmod(np.arange(slots.shape[0] * inner)[:, None], inner)
        col, x = np.divmod(np.arange(slots.shape[1] * inner), inner)
        yield Bitmap(inked(slots.pixels((row, col), y + 1, x + 1), inks[row, col]))
        return
    for slot in product(rows, cols):
        if pose := slots.at(slot):
            roles = inked(pose.pixels[1:-1, 1:-1], inks[slot])
            yield Bitmap(roles, slot[1] * pitch, slot[0] * pitch)


def _visible_slots(shape: Shape, pitch: float, sight: Sight) -> tuple[range, range]:
    """Return the rows and the columns of slots that are on screen."""
    left, top, width, height = sight.seen or Box(0, 0, shape[1] * pitch, shape[0] * pitch)
    return (
        range(max(int(top / pitch), 0), min(ceil((top + height) / pitch), shape[0])),
        range(max(int(left / pitch), 0), min(ceil((left + width) / pitch), shape[1])),
    )
