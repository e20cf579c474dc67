"""Generate a jigsaw by drawing a sea, cutting it up, and giving the pieces borders."""

from collections.abc import Collection, Sequence
from math import prod
from random import Random

import numpy as np

from solvers import limits
from solvers.answers import Generated
from solvers.errors import InputError
from solvers.grids.arrays import Bits, Shape, to_rows
from solvers.grids.orientation import TURNS, Orientation
from solvers.jigsaw.model import MONSTER
from solvers.jigsaw.sea import covered, searched

AWKWARD = (
    "palindromic-edges",
    "ambiguous-edges",
    "overlapping-monsters",
    "turned-monsters",
    "no-monster",
    "missing-tile",
    "mistyped-pixel",
)
WAVE_SHARE = 0.24  # of the sea's cells that are #
_CELLS_PER_MONSTER = 330


def generate(
    random: Random,
    awkward: Collection[str] = (),
    *,
    size: Shape = (12, 12),
    side: int | None = None,
    monsters: int | None = None,
) -> Generated:
    """Return a random jigsaw of `size` tiles. `side` defaults to 10, or more on a large board."""
    rows, cols = size
    limits.require(rows * cols, limits.TILES, "tiles")
    side = _choose_side(size, side, unique="ambiguous-edges" not in awkward)
    limits.require(rows * cols * (side + 1) * (side + 2), limits.FILE_BYTES, "bytes")
    inner = side - 2
    wanted = 0 if "no-monster" in awkward else monsters
    sea, roughness = _random_sea(random, (rows * inner, cols * inner), wanted, awkward)

    tiles = blank_tiles(random, size, side, awkward)
    tiles[:, :, 1:-1, 1:-1] = sea.reshape(rows, inner, cols, inner).swapaxes(1, 2)
    ids = random.sample(range(1000, max(10_000, 1000 + 2 * rows * cols)), rows * cols)
    corners = prod({ids[0], ids[cols - 1], ids[-cols], ids[-1]})
    pieces = list(zip(ids, tiles.reshape(-1, side, side), strict=True))

    broken = {"missing-tile", "mistyped-pixel"}.intersection(awkward)
    if broken and min(size) < 2:
        raise InputError("expected a board of at least 2x2 to damage")
    if "mistyped-pixel" in awkward:
        tiles[random.randrange(rows), random.randrange(cols - 1), side // 2, -1] ^= True
    if "missing-tile" in awkward:
        del pieces[random.randrange(len(pieces))]
    random.shuffle(pieces)
    text = write([(name, random.choice(TURNS).apply(tile)) for name, tile in pieces])
    return Generated(text, None, None) if broken else Generated(text, corners, roughness)


def write(tiles: Sequence[tuple[int, Bits]]) -> str:
    """Return the text of an input with these (id, pixels) tiles."""
    return "\n".join("\n".join([f"Tile {name}:", *to_rows(tile), ""]) for name, tile in tiles)


def _choose_side(size: Shape, asked: int | None, unique: bool) -> int:
    """Return the width of a tile, checking that it allows enough different edges."""
    edges = 2 * prod(size) + sum(size)
    # About 2 ** (side - 1) edges differ from each other and from their reverses.
    needed = next(side for side in range(5, 64) if edges <= 0.63 * (2 ** (side - 1) - 8))
    if asked is None:
        return max(10, needed) if unique else 10
    limits.require(asked, limits.TILE_SIDE, "cells on a tile's side")
    if asked < (needed if unique else 3):
        why = f"{needed} or more, or --awkward ambiguous-edges" if unique else "3 or more"
        raise InputError(f"--side leaves too few edges: expected {why}", found=str(asked))
    return asked


def noise(random: Random, shape: Shape, share: float) -> Bits:
    """Return a random grid in which about this share of the cells are true."""
    return np.frombuffer(random.randbytes(prod(shape)), np.uint8).reshape(shape) < 256 * share


def _random_sea(
    random: Random, shape: Shape, monsters: int | None, awkward: Collection[str]
) -> tuple[Bits, int]:
    """Return a picture of waves and monsters, and its answer to part 2."""
    planted, taken = np.zeros(shape, bool), np.zeros(shape, bool)
    wanted = max(2, prod(shape) // _CELLS_PER_MONSTER) if monsters is None else monsters
    limits.require(monsters or 0, prod(shape) // MONSTER.size, "monsters")
    upright = Orientation.IDENTITY if shape[1] >= MONSTER.shape[1] + 2 else Orientation.CW
    body = MONSTER
    if "overlapping-monsters" in awkward:
        body = np.pad(MONSTER, ((0, 0), (0, 1))) | np.pad(MONSTER, ((0, 0), (1, 0)))
    count = 0
    for _ in range(50 * wanted):
        turn = TURNS[count % 8] if "turned-monsters" in awkward else upright
        height, width = turn.apply(body).shape
        if count == wanted or height + 2 > shape[0] or width + 2 > shape[1]:
            break
        row, col = random.randrange(1, shape[0] - height), random.randrange(1, shape[1] - width)
        if not taken[row - 1 : row + height + 1, col - 1 : col + width + 1].any():
            taken[row : row + height, col : col + width] = True
            planted[row : row + height, col : col + width] = turn.apply(body)
            count += 1
    if monsters and count < monsters:
        raise InputError(f"only {count} monsters fit on this board; ask for fewer")
    water = noise(random, shape, WAVE_SHARE)
    while True:  # clear any waves that form a monster by chance
        sea = searched(water | planted, MONSTER)
        stray = covered(sea, MONSTER, sea.monsters) & ~planted
        if not stray.any():
            return sea.picture, int(np.count_nonzero(water & ~planted))
        water &= ~stray


def blank_tiles(random: Random, size: Shape, side: int, awkward: Collection[str]) -> Bits:
    """Return tiles with matching borders, indexed by slot. The caller fills their interiors."""
    step = side - 1
    shape = (size[0] * step + 1, size[1] * step + 1)
    while True:
        # Neighbouring tiles overlap by one pixel on this canvas, so they share their edges.
        canvas = noise(random, shape, 0.5)
        across = [(canvas, r, c) for r in range(size[0] + 1) for c in range(size[1])]
        down = [(canvas.T, c, r) for c in range(size[1] + 1) for r in range(size[0])]
        edges = [grid[a * step, b * step : b * step + side] for grid, a, b in across + down]
        if "ambiguous-edges" in awkward or _make_unique(random, edges):
            break
    if "palindromic-edges" in awkward:
        # Only inner edges of one direction, so that every tile still has one right pose.
        inner = edges[size[1] : len(across) - size[1]]
        _make_palindromes([edge for edge in inner if edge[0] == edge[-1]][::2])
    windows = np.lib.stride_tricks.sliding_window_view(canvas, (side, side))
    return windows[::step, ::step].copy()


def _make_unique(random: Random, edges: list[Bits]) -> bool:
    """Redraw edges in place until none repeats or is a palindrome. Return whether it worked."""
    seen: set[bytes] = set()
    for edge in edges:
        for _ in range(200):
            forward, backward = edge.tobytes(), edge[::-1].tobytes()
            if forward != backward and forward not in seen:
                seen |= {forward, backward}
                break
            edge[1:-1] = noise(random, (1, len(edge) - 2), 0.5)[0]
        else:
            return False
    return True


def _make_palindromes(edges: list[Bits]) -> None:
    """Turn edges into palindromes in place, skipping any that would become a duplicate."""
    seen: set[bytes] = set()
    for edge in edges:
        half = len(edge) // 2
        if (start := edge[: len(edge) - half].tobytes()) not in seen:
            seen.add(start)
            edge[-half:] = edge[:half][::-1]
