"""Make other jigsaw inputs from the user's: equivalent, smaller and fresh ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from random import Random

import numpy as np

from solvers.debugger.check.puzzles.jigsaw.frames import board_of, upright
from solvers.grids.arrays import Cell
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw import generate
from solvers.jigsaw.model import Board, Jigsaw, Tile
from solvers.jigsaw.sea import picture_of, searched
from solvers.jigsaw.solve import Rules, index_edges
from solvers.steps.solver import finish

RUNS = 250
PASSES = ()  # below 3×3 no monster fits
_CROPS = 12  # runs for each size
_REORIENTATIONS = 8


def _write(tiles: Sequence[Tile], random: Random | None = None) -> str:
    turns = [random.choice(TURNS) if random else Orientation.IDENTITY for _ in tiles]
    pairs = zip(tiles, turns, strict=True)
    return generate.write([(tile.id, turn.apply(tile.pixels)) for tile, turn in pairs])


def _tiles_of(board: Board) -> list[Tile]:
    return sorted((pose.tile for pose in board.poses.values()), key=lambda tile: tile.index)


def write(jigsaw: Jigsaw) -> str:
    return _write(jigsaw.tiles)


def size(jigsaw: Jigsaw) -> str:
    return "a board of {}×{} tiles".format(*board_of(jigsaw).shape)


def sizes(jigsaw: Jigsaw) -> set[int]:
    """Return the numbers by which a program would show that it counts on this size."""
    across = board_of(jigsaw).shape[1]
    return {across, len(jigsaw.ids), across * (jigsaw.side - 2)} - {*range(11)}


def effort(jigsaw: Jigsaw) -> int:
    return 20 * jigsaw.pixels.size


def is_small(jigsaw: Jigsaw) -> bool:
    return len(jigsaw.ids) <= 16


def is_cut_from(small: Jigsaw, jigsaw: Jigsaw) -> bool:
    tiles, others = ({(t.id, t.pixels.sum()) for t in each.tiles} for each in (small, jigsaw))
    return tiles <= others


def smaller(jigsaw: Jigsaw) -> Iterator[Iterator[str]]:
    """Square crops of the board, for one size after another."""
    for side in range(3, min(*board_of(jigsaw).shape, 7) + 1):
        if side * side < len(jigsaw.ids):
            yield (_write(_tiles_of(crop)) for crop in islice(_crops(jigsaw, side), _CROPS))


def tiny(jigsaw: Jigsaw) -> list[str]:
    """Return a few inputs that are much less work than this one."""
    return list(islice(chain.from_iterable(smaller(jigsaw)), 4))


def fresh(jigsaw: Jigsaw, random: Random) -> str:
    return generate.generate(random, size=board_of(jigsaw).shape).text


def in_order(board: Board, needs: Mapping[Cell, Orientation] = {}) -> str:
    """Return every tile upright, but for those that are to need a turn.

    The ids go by slot, so that a program starts from the same one whichever way the board lies.
    """
    ids, slots = sorted(pose.tile.id for pose in board.poses.values()), sorted(board.poses)
    poses = (board.poses[s].then(needs.get(s, Orientation.IDENTITY).inverse) for s in slots)
    return generate.write([(name, pose.pixels) for name, pose in zip(ids, poses, strict=True)])


def frames(jigsaw: Jigsaw) -> list[str]:
    """Return the board in all 8 frames, with its corners needing each turn twice and
    the rest any.
    """
    texts, random = [], Random(0)
    for n, frame in enumerate(TURNS):
        board = board_of(jigsaw, upright(jigsaw).then(frame))
        needs = {slot: random.choice(TURNS) for slot in board.poses}
        texts.append(in_order(board, needs | dict.fromkeys(board.corners, TURNS[(n + n // 4) % 4])))
    return texts


def harmless(jigsaw: Jigsaw, random: Random) -> Iterator[tuple[str, str, str]]:
    """Yield each change, in a word and in words, and the text that it gives."""
    tiles = jigsaw.tiles
    for _ in range(_REORIENTATIONS):
        yield "orientation", "the tiles turned and flipped afresh", _write(tiles, random)
    # A program starts from some corner, so give each of them a turn at coming first.
    for corner in _tiles_of(Board((2, 2), board_of(jigsaw).corners)):
        rest = [tile for tile in random.sample(tiles, len(tiles)) if tile is not corner]
        yield "order", "the tiles in another order", _write([corner, *rest])


def shrink(jigsaw: Jigsaw, fails: Callable[[str], bool]) -> None:
    """A crop that fails is already as small as a board can safely be."""


def _crops(jigsaw: Jigsaw, side: int) -> Iterator[Board]:
    """Yield the crops that keep a real input's promises, each as unlike those before it
    as can be.
    """
    board, inner, left = board_of(jigsaw), jigsaw.side - 2, []
    starts = product(*(range(size - side + 1) for size in board.shape))
    for row, col in islice(starts, 400):
        slots = product(range(side), repeat=2)
        crop = Board((side, side), {(r, c): board.poses[row + r, col + c] for r, c in slots})
        edges = finish(index_edges(_tiles_of(crop), Rules()))
        found = [s for s in searched(picture_of(crop), jigsaw.monster).sightings if len(s.corners)]
        if edges.is_ambiguous or edges.unmatched_count != 4 * side or len(found) != 1:
            continue
        turn, corners = found[0]
        if corners.min() > 0 and (corners + jigsaw.monster.shape).max() < side * inner:
            rows, cols = turn.inverse.move(corners[:, 0], corners[:, 1], (side * inner,) * 2)
            monsters = set(zip(rows + row * inner, cols + col * inner, strict=True))
            crowding = int(np.count_nonzero(np.diff(corners[:, 0]) < len(jigsaw.monster)))
            left.append((crop, set(crop.poses.values()), monsters, crowding))
    tried: set[object] = set()
    while left:
        worth = [
            4 * crowding + 3 * len(m - tried) + len(tiles - tried) for _, tiles, m, crowding in left
        ]
        crop, tiles, monsters, _ = left.pop(int(np.argmax(worth)))
        tried |= tiles | monsters
        yield crop
