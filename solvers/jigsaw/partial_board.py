"""When the tiles make no board: grow the largest patch that they do make, and find the fault."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from solvers.grids.arrays import Cell, Shape
from solvers.grids.orientation import OUTWARD
from solvers.jigsaw.assembly import Budget, OverBudgetError, Slot, filling_order, slot_at
from solvers.jigsaw.edges import EdgeIndex, opposite
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.words import listed, plural

Patch = dict[Cell, Pose]
FindBoard = Callable[[Sequence[Tile], Budget], Board | None]

_NEIGHBOURS = ("upper", "right", "lower", "left")
_TOO_ALIKE = "too many of the edges are alike to tell where the tiles go"
_CHOICES = 12  # enough for any edge that still tells tiles apart
_SLIP = 2  # a miss by more pixels than this is no typing slip
_SMALL, _GUESSES, _TRIES = 64, 400, 500


class Fault(NamedTuple):
    """Why no board exists: the slot where it shows, and the pose that misses it most nearly."""

    text: str
    slot: Cell
    nearest: Pose | None


def partial_board(
    jigsaw: Jigsaw, edges: EdgeIndex, find_board: FindBoard
) -> tuple[Shape, list[tuple[Slot, Pose]], Fault]:
    """A shape, the tiles up to its first slot that cannot be filled, and what is wrong there."""
    mended = max(_mended(jigsaw, edges, find_board), key=lambda p: min(_shape(p)), default=None)
    patch = mended or _grow(edges)
    if _shape(patch)[0] * _shape(patch)[1] > 4 * len(edges.tiles):  # a straggle of chance matches
        patch = {(0, 0): next(iter(patch.values()))}
    used = {pose.tile for pose in patch.values()}
    spare = [tile for tile in edges.tiles if tile not in used]

    laid: Patch = {}
    for slot in filling_order(_shape(patch)):
        if slot not in patch:
            fault = _hole(jigsaw, edges, patch, slot, spare, laid)
            break
        if _misses(edges, laid, slot, patch[slot]):
            fault = _mistyped(jigsaw, edges, patch, slot, patch[slot])
            break
        laid[slot] = patch[slot]
    else:
        fault = _left_over(edges, patch, spare)
    return _shape(patch), [(slot_at(slot, laid), pose) for slot, pose in laid.items()], fault


def least_width(edges: EdgeIndex) -> int:
    """No board is much narrower than a solid patch, if the edges tell its tiles apart."""
    if len(edges.owners) < 1.5 * len(edges.tiles):
        return 1
    rows, cols = _shape(_grow(edges))
    return min(rows, cols) - 2 if len(_grow(edges)) >= 0.8 * rows * cols else 1


def _shape(patch: Patch) -> Shape:
    rows, cols = (max(values) + 1 for values in zip(*patch, strict=True))
    return rows, cols


def _around(patch: Patch, slot: Cell) -> Iterator[tuple[int, Pose]]:
    """Each side of the slot that has a neighbour, with that neighbour's pose."""
    for side, (down, across) in enumerate(OUTWARD):
        if pose := patch.get((slot[0] + down, slot[1] + across)):
            yield side, pose


def _differences(edge: str, other: str) -> list[int]:
    return [] if edge == other else [n for n, pixel in enumerate(edge) if pixel != other[n]]


def _misses(edges: EdgeIndex, patch: Patch, slot: Cell, pose: Pose) -> list[tuple[int, Pose, int]]:
    """The side, neighbour and offset of each pixel where the pose disagrees with a neighbour."""
    return [
        (side, other, offset)
        for side, other in _around(patch, slot)
        for offset in _differences(edges.along(pose, side), edges.along(other, opposite(side)))
    ]


def _closes_square(edges: EdgeIndex, pose: Pose, side: int, other: Pose) -> bool:
    """Whether two more tiles make a 2×2 with this pair, as they seldom do after a chance match."""
    return any(
        edges.along(third, side) == edges.along(fourth, opposite(side))
        for turn in ((side + 1) % 4, (side + 3) % 4)
        for third in edges.beside(pose, turn, _CHOICES)
        for fourth in edges.beside(other, turn, _CHOICES)
    )


@lru_cache(1)
def _grow(edges: EdgeIndex) -> Patch:
    """Spread from one well-matched tile in all directions, taking the surest fit each time."""
    seed = max(edges.tiles, key=lambda t: sum(len(edges.copies(edge)) == 2 for edge in t.edges))
    patch: Patch = {}
    used: set[Tile] = set()
    order = count()
    offers = [(0, next(order), (0, 0), Pose(seed))]
    while offers:
        _, _, slot, pose = heapq.heappop(offers)
        if slot in patch or pose.tile in used or len(_misses(edges, patch, slot, pose)) > _SLIP:
            continue
        patch[slot] = pose
        used.add(pose.tile)
        for side, (down, across) in enumerate(OUTWARD):
            beside = (slot[0] + down, slot[1] + across)
            for other in () if beside in patch else edges.beside(pose, side, _CHOICES):
                agreeing = sum(
                    edges.along(other, facing) == edges.along(neighbour, opposite(facing))
                    for facing, neighbour in _around(patch, beside)
                )
                trust = 2 * agreeing - 1 + _closes_square(edges, pose, side, other)
                heapq.heappush(offers, (-trust, next(order), beside, other))
    return _trimmed(patch)


def _trimmed(patch: Patch) -> Patch:
    """The patch moved to row and column 0, less any lone tile that a chance match hung on it."""
    for axis in (0, 1):
        lengths = Counter(slot[axis] for slot in patch)
        if max(lengths.values()) > 2:
            lone = {end for end in (min(lengths), max(lengths)) if lengths[end] == 1}
            patch = {slot: pose for slot, pose in patch.items() if slot[axis] not in lone}
    top, left = (min(values) for values in zip(*patch, strict=True))
    return {(row - top, col - left): pose for (row, col), pose in patch.items()}


def _mended(jigsaw: Jigsaw, edges: EdgeIndex, find_board: FindBoard) -> Iterator[Patch]:
    """The boards that are one pixel away. On a small board, chance matches can hide a slip."""
    tiles = edges.tiles
    lonely = {(t, edge) for t in tiles for edge in t.edges if edges.is_unmatched(t, edge)}
    suspects = (
        (tile.index, *_border_cell(side, offsets[0], jigsaw.side))
        for owner, edge in sorted(lonely, key=lambda pair: (pair[0].index, pair[1]))
        for tile in tiles
        for side, other in enumerate(tile.edges)
        for offsets in (_differences(edge, other), _differences(edge[::-1], other))
        if len(offsets) == 1 and tile is not owner
    )
    for pixel in islice(suspects, _GUESSES * (len(tiles) <= _SMALL and jigsaw.side <= 32)):
        pixels = jigsaw.pixels.copy()
        pixels[pixel] ^= True
        with suppress(OverBudgetError):
            if board := find_board(replace(jigsaw, pixels=pixels).tiles, Budget(_TRIES)):
                yield {slot: Pose(tiles[p.tile.index], p.turn) for slot, p in board.poses.items()}


def _nearest(
    edges: EdgeIndex, patch: Patch, slots: Iterable[Cell], tiles: Sequence[Tile]
) -> tuple[int, Pose, Cell]:
    """The fewest pixels by which one of these tiles misses one of the slots; its pose; the slot."""
    pairs = islice(((pose, slot) for t in tiles for pose in t.poses for slot in slots), 100_000)
    tried = ((len(_misses(edges, patch, slot, pose)), pose, slot) for pose, slot in pairs)
    return min(tried, key=lambda each: each[0])


def _hole(
    jigsaw: Jigsaw, edges: EdgeIndex, patch: Patch, slot: Cell, spare: list[Tile], laid: Patch
) -> Fault:
    beside = [pose.tile for _, pose in _around(patch, slot)]
    text = f"no tile fits row {slot[0]}, column {slot[1]}"
    if beside:
        text += f", beside {listed(beside)}"
    unlaid = [p.tile for cell, p in patch.items() if cell not in laid and p.tile not in beside]
    if not beside or not (spare or unlaid):
        return Fault(f"{text}: a tile seems to be missing", slot, None)
    misses, pose, _ = _nearest(edges, patch, [slot], spare or unlaid)
    if spare and 0 < misses <= _SLIP:
        return _mistyped(jigsaw, edges, patch, slot, pose)
    if spare and not misses:
        return Fault(_TOO_ALIKE, slot, None)
    cause = "a tile is missing or damaged" if spare else "a tile seems to be missing"
    nearest = f"The nearest miss is tile {pose.tile}, by {plural(misses, 'pixel')}"
    return Fault(f"{text}: {cause}. {nearest}", slot, pose)


def _left_over(edges: EdgeIndex, patch: Patch, spare: list[Tile]) -> Fault:
    if not spare:  # which no tiles can cause, but only a broken search
        return Fault("the search missed a board that these tiles do make", (0, 0), None)
    rim = {(r + down, c + across) for r, c in patch for down, across in OUTWARD} - patch.keys()
    misses, pose, slot = _nearest(edges, patch, sorted(rim), spare)
    if not misses and edges.is_ambiguous:
        return Fault(_TOO_ALIKE, slot, None)
    rows, cols = _shape(patch)
    text = f"a {rows}×{cols} board leaves no place for tile{'s' * (len(spare) > 1)} "
    text += listed(spare, most=4)
    if misses:  # otherwise it matches an edge of the rim, which any stray tile may by chance
        beside, miss = next(_around(patch, slot))[1].tile, plural(misses, "pixel")
        text += f". The nearest miss is tile {pose.tile} beside {beside}, by {miss}"
    return Fault(text, slot, pose)


def _mistyped(jigsaw: Jigsaw, edges: EdgeIndex, patch: Patch, slot: Cell, pose: Pose) -> Fault:
    misses = _misses(edges, patch, slot, pose)
    side, other, offset = misses[0]
    text = (
        f"tile {pose.tile} misses its {_NEIGHBOURS[side]} neighbour {other.tile} by "
        f"{plural(sum(miss[0] == side for miss in misses), 'pixel')}, so one of them is mistyped: "
        f"{_pixel(jigsaw, pose, side, offset)}, but {_pixel(jigsaw, other, opposite(side), offset)}"
    )
    return Fault(text, slot, pose)


def _border_cell(side: int, offset: int, size: int) -> Cell:
    return ((0, offset), (offset, size - 1), (size - 1, offset), (offset, 0))[side]


def _pixel(jigsaw: Jigsaw, pose: Pose, side: int, offset: int) -> str:
    """A border pixel of a posed tile, named as it stands in the file."""
    tile = pose.tile
    row, col = pose.turn.inverse.move(*_border_cell(side, offset, jigsaw.side), tile.pixels.shape)
    char, line = "#" if tile.pixels[row, col] else ".", jigsaw.lines[tile.index, row]
    return f'{tile} has "{char}" at row {row}, column {col} (line {line})'
