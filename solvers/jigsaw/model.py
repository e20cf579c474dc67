"""The tiles as given, a tile in an orientation, and a board of those."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solvers.grids.arrays import Bits, Cell, Ints, Shape, from_rows, to_rows
from solvers.grids.orientation import EDGES, TURNS, Orientation

MONSTER = from_rows(["..................#.", "#....##....##....###", ".#..#..#..#..#..#..."])


@dataclass(frozen=True, slots=True, eq=False)
class Tile:
    """`index` is its place in the input, and `named` has its edges: T, R, B, L, T', R', B', L'."""

    index: int
    id: int
    pixels: Bits = field(repr=False)
    named: Mapping[str, str]

    @property
    def poses(self) -> list["Pose"]:
        return [Pose(self, turn) for turn in TURNS]

    @property
    def edges(self) -> tuple[str, ...]:
        return tuple(self.named.values())[:4]

    def __str__(self) -> str:
        return str(self.id)


class Pose(NamedTuple):
    tile: Tile
    turn: Orientation = Orientation.IDENTITY

    @property
    def pixels(self) -> Bits:
        return self.turn.apply(self.tile.pixels)

    def then(self, turn: Orientation) -> "Pose":
        return Pose(self.tile, self.turn.then(turn))

    def __str__(self) -> str:
        return f"{self.tile} {self.turn}"


@dataclass(frozen=True, eq=False)
class Jigsaw:
    """`lines` holds the line of the file that each row of each tile came from."""

    ids: tuple[int, ...]
    pixels: Bits
    lines: Ints
    monster: Bits = field(default_factory=lambda: MONSTER)

    @property
    def side(self) -> int:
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
        """A full board, row by row."""
        height, width = self.shape
        return [[self.poses[row, col] for col in range(width)] for row in range(height)]

    @property
    def corners(self) -> dict[Cell, Pose]:
        bottom, right = self.shape[0] - 1, self.shape[1] - 1
        return {(row, col): self.poses[row, col] for row in (0, bottom) for col in (0, right)}

    def turned(self, turn: Orientation) -> "Board":
        """The board, turned as a whole."""
        height, width = turn.apply(np.empty(self.shape)).shape
        poses = {turn.move(*slot, self.shape): pose.then(turn) for slot, pose in self.poses.items()}
        return Board((height, width), poses)

    def __str__(self) -> str:
        return f"{len(self.poses)} tiles on {self.shape[0]}×{self.shape[1]}"
