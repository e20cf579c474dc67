"""Join the tiles into one picture, and find the monsters in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from solvers import limits
from solvers.grids.arrays import Bits, Ints, frozen
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw.model import Board, Pose


class MonsterMatches(NamedTuple):
    """The monsters that were found in one orientation of the picture."""

    turn: Orientation
    corners: Ints  # each monster's top left (row, column), in the turned picture


@dataclass(frozen=True, eq=False)
class Sea:
    """The joined picture, and the monsters found in each orientation searched so far."""

    picture: Bits
    sightings: tuple[MonsterMatches, ...]

    @property
    def monsters(self) -> int:
        return sum(len(sighting.corners) for sighting in self.sightings)


def interior(pose: Pose) -> Bits:
    """Return the pose's pixels without their border."""
    return pose.pixels[1:-1, 1:-1]


def picture_of(board: Board, paste: Callable[[Pose], Bits] = interior) -> Bits:
    """Join a full board into one picture. `paste` returns the pixels to use for each pose."""
    return frozen(np.vstack([np.hstack([paste(pose) for pose in row]) for row in board.rows]))


def find_monsters(picture: Bits, monster: Bits) -> Ints:
    """Return the top left (row, column) of every monster in the picture, in reading order."""
    rows, cols = np.maximum(np.subtract(picture.shape, monster.shape) + 1, 0)
    picture = np.ascontiguousarray(picture)
    possible = np.ones((rows, cols), bool)
    for row, col in np.argwhere(monster):  # test one cell of the monster at every position at once
        possible &= picture[row : row + rows, col : col + cols]
    limits.require(int(np.count_nonzero(possible)), limits.MONSTERS, "monsters")
    return frozen(np.stack(np.divmod(np.flatnonzero(possible), max(cols, 1)), axis=1))


def distinct_turns(monster: Bits) -> list[Orientation]:
    """Return the orientations to search, leaving out any that would find a monster twice."""
    shapes: dict[object, Orientation] = {}
    for turn in TURNS:
        shape = turn.inverse.apply(monster)
        shapes.setdefault((shape.shape, shape.tobytes()), turn)
    return list(shapes.values())


def searched(picture: Bits, monster: Bits) -> Sea:
    """Return the sea with every orientation searched."""
    turns = distinct_turns(monster)
    return Sea(
        picture, tuple(MonsterMatches(t, find_monsters(t.apply(picture), monster)) for t in turns)
    )


def covered(sea: Sea, monster: Bits, count: int) -> Bits:
    """Return a mask of the unturned picture's cells that the first `count` monsters cover."""
    marks = np.zeros(sea.picture.shape, bool)
    for turn, corners in sea.sightings:
        rows, cols = corners[:count].T
        count -= len(rows)
        for row, col in np.argwhere(monster):
            turn.apply(marks)[rows + row, cols + col] = True
    return marks
