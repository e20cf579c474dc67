"""Join the tiles into one picture, and find the monsters in it."""

from collections.abc import Callable

import numpy as np

from solvers import limits
from solvers.grids import Bits, Ints, frozen
from solvers.jigsaw.model import Jigsaw, Sea, Sighting
from solvers.orientation import TURNS, Orientation

Paste = Callable[[Bits, Orientation], Bits]


def paste(tiles: Bits, turn: Orientation) -> Bits:
    """What tiles placed with this turn add to the picture: all but their borders."""
    return turn.apply(tiles[:, 1:-1, 1:-1])


def picture_of(jigsaw: Jigsaw, poses: Ints, paste: Paste = paste) -> Bits:
    """The picture that a finished board makes."""
    side = paste(jigsaw.pixels[:1], Orientation.IDENTITY).shape[-1]
    parts = np.zeros((*poses.shape, side, side), bool)
    for index, turn in enumerate(TURNS):
        chosen = poses & 7 == index
        parts[chosen] = paste(jigsaw.pixels[poses[chosen] >> 3], turn)
    return frozen(parts.swapaxes(1, 2).reshape(len(poses) * side, -1))


def find_monsters(picture: Bits, monster: Bits) -> Ints:
    """The top left corner of every monster. Each of its cells tests all positions at once."""
    rows, cols = np.maximum(np.subtract(picture.shape, monster.shape) + 1, 0)
    picture = np.ascontiguousarray(picture)
    possible = np.ones((rows, cols), bool)
    for row, col in np.argwhere(monster):
        possible &= picture[row : row + rows, col : col + cols]
    limits.require(int(np.count_nonzero(possible)), limits.MONSTERS, "monsters")
    return frozen(np.stack(np.divmod(np.flatnonzero(possible), max(cols, 1)), axis=1))


def sightings(picture: Bits, monster: Bits) -> tuple[Sighting, ...]:
    """The monsters in each orientation; a symmetric monster is not found twice."""
    shapes: dict[object, Orientation] = {}
    for turn in TURNS:
        shape = turn.inverse.apply(monster)
        shapes.setdefault((shape.shape, shape.tobytes()), turn)
    return tuple(
        Sighting(turn, find_monsters(turn.apply(picture), monster)) for turn in shapes.values()
    )


def covered(sea: Sea, monster: Bits, count: int) -> Bits:
    """The cells of the unturned picture that its first `count` monsters cover."""
    marks = np.zeros(sea.picture.shape, bool)
    for turn, corners in sea.sightings:
        rows, cols = corners[:count].T
        count -= len(rows)
        for row, col in np.argwhere(monster):
            turn.apply(marks)[rows + row, cols + col] = True
    return marks
