"""The tiles as given, and the state of their assembly."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from solvers.grids import Bits, Cell, Ints, Shape, from_rows
from solvers.jigsaw.edges import EdgeIndex, tile_of, turn_of
from solvers.orientation import Orientation

MONSTER = from_rows(["..................#.", "#....##....##....###", ".#..#..#..#..#..#..."])


@dataclass(frozen=True, eq=False)
class Jigsaw:
    """Tiles are known by their place in the input; `lines` holds each row's line in the file."""

    ids: tuple[int, ...]
    pixels: Bits
    lines: Ints
    monster: Bits = field(default_factory=lambda: MONSTER)

    @property
    def side(self) -> int:
        return int(self.pixels.shape[-1])

    def id_of(self, pose: int) -> int:
        return self.ids[tile_of(pose)]

    def posed(self, pose: int) -> Bits:
        return turn_of(pose).apply(self.pixels[tile_of(pose)])


@dataclass(frozen=True, slots=True, eq=False)
class Placement:
    """A posed tile in a slot. With those before it, it is a whole board that steps can share."""

    slot: Cell
    pose: int
    before: "Placement | None" = field(repr=False)

    def __iter__(self) -> Iterator["Placement"]:
        placement: Placement | None = self
        while placement:
            yield placement
            placement = placement.before


class Sighting(NamedTuple):
    """The top left corners of the monsters that show when the picture is turned this way."""

    turn: Orientation
    corners: Ints


@dataclass(frozen=True, eq=False)
class Sea:
    """The picture without its borders, and every monster in it."""

    picture: Bits
    sightings: tuple[Sighting, ...]

    @property
    def monsters(self) -> int:
        return sum(len(sighting.corners) for sighting in self.sightings)


class Table(NamedTuple):
    """The state: the board so far, the tile in hand, and later the sea, turned, with its finds."""

    jigsaw: Jigsaw
    edges: EdgeIndex
    shape: Shape | None = None
    board: Placement | None = None
    held: int | None = None
    sea: Sea | None = None
    turn: Orientation = Orientation.IDENTITY
    found: int = 0


def poses_on(board: Placement | None, shape: Shape) -> Ints:
    """The pose in each slot, or -1 where it is empty."""
    poses = np.full(shape, -1)
    for placement in board or ():
        poses[placement.slot] = placement.pose
    return poses
