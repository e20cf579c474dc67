"""Join the tiles into one picture, and find the monsters in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Ints, frozen
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw.model import Board, Pose


class Sighting(NamedTuple):
    """The top left corners of the monsters that show when the picture is turned this way."""

    turn: Orientation
    corners: Ints


@dataclass(frozen=True, eq=False)
class Sea:
    """The picture without its borders, and the monsters in the orientations searched so far."""

    picture: Bits
    sightings: tuple[Sighting, ...]

    @property
    def monsters(self) -> int:
        return sum(len(sighting.corners) for sighting in self.sightings)


def interior(pose: Pose) -> Bits:
    return pose.pixels[1:-1, 1:-1]


def picture_of(board: Board, paste: Callable[[Pose], Bits] = interior) -> Bits:
    return frozen(np.vstack([np.hstack([paste(pose) for pose in row]) for row in board.rows]))


def find_monsters(picture: Bits, monster: Bits) -> Ints:
    """The top left corner of every monster. Each of its cells tests all positions at once."""
    rows, cols = np.maximum(np.subtract(picture.shape, monster.shape) + 1, 0)
    picture = np.ascontiguousarray(picture)
    possible = np.ones((rows, cols), bool)
    for row, col in np.argwhere(monster):
        possible &= picture[row : row + rows, col : col + cols]
    limits.require(int(np.count_nonzero(possible)), limits.MONSTERS, "monsters")
    return frozen(np.stack(np.divmod(np.flatnonzero(possible), max(cols, 1)), axis=1))


def distinct_turns(monster: Bits) -> list[Orientation]:
    """The orientations to search, such that a symmetric monster is not found twice."""
    shapes: dict[object, Orientation] = {}
    for turn in TURNS:
        shape = turn.inverse.apply(monster)
        shapes.setdefault((shape.shape, shape.tobytes()), turn)
    return list(shapes.values())


def searched(picture: Bits, monster: Bits) -> Sea:
    turns = distinct_turns(monster)
    return Sea(picture, tuple(Sighting(t, find_monsters(t.apply(picture), monster)) for t in turns))


def covered(sea: Sea, monster: Bits, count: int) -> Bits:
    """The cells of the unturned picture that its first `count` monsters cover."""
    marks = np.zeros(sea.picture.shape, bool)
    for turn, corners in sea.sightings:
        rows, cols = corners[:count].T
        count -= len(rows)
        for row, col in np.argwhere(monster):
            turn.apply(marks)[rows + row, cols + col] = True
    return marks
