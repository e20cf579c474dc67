"""The parsed input, and the tiles, poses and boards that are made from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Cell, Ints, Shape, from_rows, to_rows
from solvers.grids.boards import TileSet
from solvers.grids.orientation import EDGES, TURNS, Orientation

MONSTER = from_rows(["..................#.", "#....##....##....###", ".#..#..#..#..#..#..."])


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """One tile, in the orientation that the input gives it."""

    index: int  # its position in the input
    id: int
    pixels: Bits = field(repr=False)
    named: Mapping[str, str]  # its edges by name: T, R, B and L, and their reverses T' to L'

    @property
    def poses(self) -> list["Pose"]:
        """The tile in all eight orientations, in the order in which the solver tries them."""
        return [Pose(self, turn) for turn in TURNS]

    @property
    def edges(self) -> tuple[str, ...]:
        """The top, right, bottom and left edges, each read rightward or downward."""
        return tuple(self.named.values())[:4]

    def __str__(self) -> str:
        return str(self.id)


class Pose(NamedTuple):
    """A tile in one orientation."""

    tile: Tile
    turn: Orientation = Orientation.IDENTITY

    @property
    def pixels(self) -> Bits:
        return self.turn.apply(self.tile.pixels)

    def then(self, turn: Orientation) -> "Pose":
        """Return this pose after one more turn."""
        return Pose(self.tile, self.turn.then(turn))

    def __str__(self) -> str:
        return f"{self.tile} {self.turn}"


@dataclass(frozen=True, eq=False)
class Jigsaw:
    """A whole input: every tile's id and pixels, and the monster to look for."""

    ids: tuple[int, ...]
    pixels: Bits  # indexed by tile, row and column
    lines: Ints  # the line of the file that each row of each tile came from
    monster: Bits = field(default_factory=lambda: MONSTER)

    @property
    def side(self) -> int:
        """The width of a tile, in pixels."""
        return int(self.pixels.shape[-1])

    @cached_property
    def tiles(self) -> tuple[Tile, ...]:
        grids = self.pixels
        borders = [grids[:, 0], grids[:, :, -1], grids[:, -1], grids[:, :, 0]]
        edges = zip(*map(to_rows, borders + [border[:, ::-1] for border in borders]), strict=True)
        named = (dict(zip(EDGES, each, strict=True)) for each in edges)
        return tuple(map(Tile, range(len(grids)), self.ids, grids, named))


@dataclass(frozen=True, eq=False)
class Board:
    """A rectangle of slots, some or all of them filled."""

    shape: Shape
    poses: Mapping[Cell, Pose]

    @property
    def rows(self) -> list[list[Pose]]:
        """The poses, row by row. The board must be full."""
        height, width = self.shape
        return [[self.poses[row, col] for col in range(width)] for row in range(height)]

    @property
    def corners(self) -> dict[Cell, Pose]:
        """The poses in the corner slots. The board must be full."""
        bottom, right = self.shape[0] - 1, self.shape[1] - 1
        return {(row, col): self.poses[row, col] for row in (0, bottom) for col in (0, right)}

    def turned(self, turn: Orientation) -> "Board":
        """Return the board turned as a whole, tiles and all."""
        height, width = turn.apply(np.empty(self.shape)).shape
        poses = {turn.move(*slot, self.shape): pose.then(turn) for slot, pose in self.poses.items()}
        return Board((height, width), poses)

    def __str__(self) -> str:
        return f"{len(self.poses)} tiles on {self.shape[0]}×{self.shape[1]}"


def tile_set_of(jigsaw: Jigsaw, interior: Cell = (1, 1)) -> TileSet:
    """Return the tiles as the reader of boards takes them."""
    return TileSet(dict(zip(jigsaw.ids, map(to_rows, jigsaw.pixels), strict=True)), interior)
