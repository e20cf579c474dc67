"""Other inputs made from the user's: harmless changes, and smaller ones."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from random import Random

import numpy as np

from solvers.check.jigsaw.frames import board_of
from solvers.grids import Ints
from solvers.jigsaw import generate
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import picture_of, sightings
from solvers.orientation import TURNS, Orientation

RUNS = 60
_CROPS = 16  # runs for each size
_REORIENTATIONS = 8


def _write(jigsaw: Jigsaw, tiles: Sequence[int], random: Random | None = None) -> str:
    turns = [random.choice(TURNS) if random else Orientation.IDENTITY for _ in tiles]
    pairs = zip(tiles, turns, strict=True)
    return generate.write([(jigsaw.ids[n], turn.apply(jigsaw.pixels[n])) for n, turn in pairs])


def write(jigsaw: Jigsaw) -> str:
    return _write(jigsaw, range(len(jigsaw.ids)))


def size(jigsaw: Jigsaw) -> str:
    return "a board of {}×{} tiles".format(*board_of(jigsaw).shape)


def is_small(jigsaw: Jigsaw) -> bool:
    return len(jigsaw.ids) <= 16


def harmless(jigsaw: Jigsaw, random: Random) -> Iterator[tuple[str, str, str]]:
    """Each change, in a word and in words, and the text that it gives."""
    tiles = range(len(jigsaw.ids))
    for _ in range(_REORIENTATIONS):
        yield "orientation", "the tiles turned and flipped afresh", _write(jigsaw, tiles, random)
    # A program starts from some corner, so give each of them a turn at coming first.
    for corner in sorted(set((board_of(jigsaw)[[0, 0, -1, -1], [0, -1, 0, -1]] >> 3).tolist())):
        rest = [tile for tile in random.sample(tiles, len(tiles)) if tile != corner]
        yield "order", "the tiles in another order", _write(jigsaw, [corner, *rest])


def shrink(jigsaw: Jigsaw, fails: Callable[[str], bool | None]) -> None:
    """Try square crops of the board, smaller first, until one fails."""
    for side in range(3, min(*board_of(jigsaw).shape, 7) + 1):
        if side * side < len(jigsaw.ids):
            texts = (
                _write(jigsaw, np.sort(crop.ravel() >> 3).tolist()) for crop in _crops(jigsaw, side)
            )
            if any(islice((failed for failed in map(fails, texts) if failed is not None), _CROPS)):
                return


def _crops(jigsaw: Jigsaw, side: int) -> Iterator[Ints]:
    """The crops that keep a real input's promises, each as unlike those before it as can be."""
    board, inner, left = board_of(jigsaw), jigsaw.side - 2, []
    starts = product(*(range(size - side + 1) for size in board.shape))
    for row, col in islice(starts, 400):
        crop = board[row : row + side, col : col + side]
        edges = EdgeIndex(jigsaw.pixels[crop.ravel() >> 3])
        found = [s for s in sightings(picture_of(jigsaw, crop), jigsaw.monster) if len(s.corners)]
        if edges.ambiguous or edges.lonely != 4 * side or len(found) != 1:
            continue
        turn, corners = found[0]
        if corners.min() > 0 and (corners + jigsaw.monster.shape).max() < side * inner:
            rows, cols = turn.inverse.move(corners[:, 0], corners[:, 1], (side * inner,) * 2)
            monsters = set(zip(rows + row * inner, cols + col * inner, strict=True))
            crowding = int(np.count_nonzero(np.diff(corners[:, 0]) < len(jigsaw.monster)))
            left.append((crop, set(crop.ravel().tolist()), monsters, crowding))
    tried: set[object] = set()
    while left:
        worth = [
            4 * crowding + 3 * len(m - tried) + len(tiles - tried) for _, tiles, m, crowding in left
        ]
        crop, tiles, monsters, _ = left.pop(int(np.argmax(worth)))
        tried |= tiles | monsters
        yield crop
