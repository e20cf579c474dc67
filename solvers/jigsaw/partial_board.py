"""Explain why the tiles make no board, by joining as many as possible and finding what is wrong."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import count, islice
from math import prod
from typing import NamedTuple

from solvers.grids.arrays import Cell, Shape
from solvers.grids.orientation import OUTWARD
from solvers.jigsaw.assembly import Budget, OpenSlot, SearchLimitError, filling_order, slot_at
from solvers.jigsaw.edges import EdgeIndex, opposite
from solvers.jigsaw.model import Board, Jigsaw, Pose, Tile
from solvers.words import listed, plural

Layout = dict[Cell, Pose]  # tiles that are joined together, possibly with holes
FindBoard = Callable[[Sequence[Tile], Budget], Board | None]

_DIRECTIONS = ("upper", "right", "lower", "left")
_TOO_ALIKE = "too many of the edges are alike to tell where the tiles go"
_MOST_MATCHES = 12  # an edge with more matches than this says little about where a tile goes
_TYPO_PIXELS = 2  # edges that differ in more pixels than this are not taken for a typo
# Limits on the search for a one-pixel repair: tiles, pixels to flip, and tries for each flip.
_REPAIR_TILES, _REPAIR_PIXELS, _REPAIR_TRIES = 64, 400, 500


class BoardFault(NamedTuple):
    """Why no board exists: a sentence, the slot at fault, and the pose that most nearly fits it."""

    text: str
    slot: Cell
    nearest: Pose | None


def partial_board(
    jigsaw: Jigsaw, edges: EdgeIndex, find_board: FindBoard
) -> tuple[Shape, list[tuple[OpenSlot, Pose]], BoardFault]:
    """Return a board's shape, its poses up to the first slot that fails, and the fault there."""
    repaired = max(
        _one_pixel_repairs(jigsaw, edges, find_board), key=lambda p: min(_shape(p)), default=None
    )
    layout = repaired or _grow(edges)
    if prod(_shape(layout)) > 4 * len(edges.tiles):  # so sparse that its matches are only chance
        layout = {(0, 0): next(iter(layout.values()))}
    used = {pose.tile for pose in layout.values()}
    spare = [tile for tile in edges.tiles if tile not in used]

    laid: Layout = {}
    for slot in filling_order(_shape(layout)):
        if slot not in layout:
            fault = _explain_hole(jigsaw, edges, layout, slot, spare, laid)
            break
        if _mismatches(edges, laid, slot, layout[slot]):
            fault = _explain_typo(jigsaw, edges, layout, slot, layout[slot])
            break
        laid[slot] = layout[slot]
    else:
        fault = _explain_spare_tiles(edges, layout, spare)
    return _shape(layout), [(slot_at(slot, laid), pose) for slot, pose in laid.items()], fault


def narrowest_board(edges: EdgeIndex) -> int:
    """Return a lower bound on the board's shorter side, from the tiles that clearly join up."""
    if len(edges.owners) < 1.5 * len(edges.tiles):
        return 1
    rows, cols = _shape(_grow(edges))
    return min(rows, cols) - 2 if len(_grow(edges)) >= 0.8 * rows * cols else 1


def _shape(layout: Layout) -> Shape:
    rows, cols = (max(values) + 1 for values in zip(*layout, strict=True))
    return rows, cols


def _neighbours(layout: Layout, slot: Cell) -> Iterator[tuple[int, Pose]]:
    """Yield each side of the slot that has a neighbour, with that neighbour's pose."""
    for side, (down, across) in enumerate(OUTWARD):
        if pose := layout.get((slot[0] + down, slot[1] + across)):
            yield side, pose


def _differences(edge: str, other: str) -> list[int]:
    """Return the offsets at which two edges differ."""
    return [] if edge == other else [n for n, pixel in enumerate(edge) if pixel != other[n]]


def _mismatches(
    edges: EdgeIndex, layout: Layout, slot: Cell, pose: Pose
) -> list[tuple[int, Pose, int]]:
    """Return (side, neighbour, offset) for each pixel where the pose and a neighbour differ."""
    return [
        (side, other, offset)
        for side, other in _neighbours(layout, slot)
        for offset in _differences(edges.along(pose, side), edges.along(other, opposite(side)))
    ]


def _closes_square(edges: EdgeIndex, pose: Pose, side: int, other: Pose) -> bool:
    """Return whether two more tiles make a 2×2 with this pair. Chance matches seldom do."""
    return any(
        edges.along(third, side) == edges.along(fourth, opposite(side))
        for turn in ((side + 1) % 4, (side + 3) % 4)
        for third in edges.matching_poses(pose, turn, _MOST_MATCHES)
        for fourth in edges.matching_poses(other, turn, _MOST_MATCHES)
    )


@lru_cache(1)
def _grow(edges: EdgeIndex) -> Layout:
    """Build a layout outward from one well-matched tile, adding the surest fit each time."""
    seed = max(edges.tiles, key=lambda t: sum(len(edges.owners_of(edge)) == 2 for edge in t.edges))
    layout: Layout = {}
    used: set[Tile] = set()
    order = count()
    queue = [(0, next(order), (0, 0), Pose(seed))]
    while queue:
        _, _, slot, pose = heapq.heappop(queue)
        if (
            slot in layout
            or pose.tile in used
            or len(_mismatches(edges, layout, slot, pose)) > _TYPO_PIXELS
        ):
            continue
        layout[slot] = pose
        used.add(pose.tile)
        for side, (down, across) in enumerate(OUTWARD):
            beside = (slot[0] + down, slot[1] + across)
            for other in (
                () if beside in layout else edges.matching_poses(pose, side, _MOST_MATCHES)
            ):
                agreeing = sum(
                    edges.along(other, facing) == edges.along(neighbour, opposite(facing))
                    for facing, neighbour in _neighbours(layout, beside)
                )
                confidence = 2 * agreeing - 1 + _closes_square(edges, pose, side, other)
                heapq.heappush(queue, (-confidence, next(order), beside, other))
    return _trimmed(layout)


def _trimmed(layout: Layout) -> Layout:
    """Return the layout moved to (0, 0), without any single tile that sticks out of it."""
    for axis in (0, 1):
        lengths = Counter(slot[axis] for slot in layout)
        if max(lengths.values()) > 2:
            lone = {end for end in (min(lengths), max(lengths)) if lengths[end] == 1}
            layout = {slot: pose for slot, pose in layout.items() if slot[axis] not in lone}
    top, left = (min(values) for values in zip(*layout, strict=True))
    return {(row - top, col - left): pose for (row, col), pose in layout.items()}


def _one_pixel_repairs(jigsaw: Jigsaw, edges: EdgeIndex, find_board: FindBoard) -> Iterator[Layout]:
    """Yield the full boards that flipping one border pixel makes possible.

    Only small jigsaws need this: on them, chance matches can lead `_grow` away from a typo.
    """
    tiles = edges.tiles
    if len(tiles) > _REPAIR_TILES or jigsaw.side > 32:
        return
    unmatched = {(t, edge) for t in tiles for edge in t.edges if edges.is_unmatched(t, edge)}
    suspects = (
        (tile.index, *_border_cell(side, offsets[0], jigsaw.side))
        for owner, edge in sorted(unmatched, key=lambda pair: (pair[0].index, pair[1]))
        for tile in tiles
        for side, other in enumerate(tile.edges)
        for offsets in (_differences(edge, other), _differences(edge[::-1], other))
        if len(offsets) == 1 and tile is not owner
    )
    for pixel in islice(suspects, _REPAIR_PIXELS):
        pixels = jigsaw.pixels.copy()
        pixels[pixel] ^= True
        with suppress(SearchLimitError):
            if board := find_board(replace(jigsaw, pixels=pixels).tiles, Budget(_REPAIR_TRIES)):
                yield {slot: Pose(tiles[p.tile.index], p.turn) for slot, p in board.poses.items()}


def _nearest_miss(
    edges: EdgeIndex, layout: Layout, slots: Iterable[Cell], tiles: Sequence[Tile]
) -> tuple[int, Pose, Cell]:
    """Return the best fit of any tile in any slot, as (mismatched pixels, pose, slot)."""
    pairs = islice(((pose, slot) for t in tiles for pose in t.poses for slot in slots), 100_000)
    tried = ((len(_mismatches(edges, layout, slot, pose)), pose, slot) for pose, slot in pairs)
    return min(tried, key=lambda each: each[0])


def _explain_hole(
    jigsaw: Jigsaw, edges: EdgeIndex, layout: Layout, slot: Cell, spare: list[Tile], laid: Layout
) -> BoardFault:
    """Describe a slot inside the layout that no tile fills."""
    beside = [pose.tile for _, pose in _neighbours(layout, slot)]
    text = f"no tile fits row {slot[0]}, column {slot[1]}"
    if beside:
        text += f", beside {listed(beside)}"
    unlaid = [p.tile for cell, p in layout.items() if cell not in laid and p.tile not in beside]
    if not beside or not (spare or unlaid):
        return BoardFault(f"{text}: a tile seems to be missing", slot, None)
    mismatches, pose, _ = _nearest_miss(edges, layout, [slot], spare or unlaid)
    if spare and 0 < mismatches <= _TYPO_PIXELS:
        return _explain_typo(jigsaw, edges, layout, slot, pose)
    if spare and not mismatches:
        return BoardFault(_TOO_ALIKE, slot, None)
    cause = "a tile is missing or damaged" if spare else "a tile seems to be missing"
    nearest = f"The nearest miss is tile {pose.tile}, by {plural(mismatches, 'pixel')}"
    return BoardFault(f"{text}: {cause}. {nearest}", slot, pose)


def _explain_spare_tiles(edges: EdgeIndex, layout: Layout, spare: list[Tile]) -> BoardFault:
    """Describe a full rectangle that leaves some tiles unused."""
    if not spare:  # no input can cause this, only a bug in the search
        return BoardFault("the search missed a board that these tiles do make", (0, 0), None)
    rim = {(r + down, c + across) for r, c in layout for down, across in OUTWARD} - layout.keys()
    mismatches, pose, slot = _nearest_miss(edges, layout, sorted(rim), spare)
    if not mismatches and edges.is_ambiguous:
        return BoardFault(_TOO_ALIKE, slot, None)
    rows, cols = _shape(layout)
    text = f"a {rows}×{cols} board leaves no place for tile{'s' * (len(spare) > 1)} "
    text += listed(spare, most=4)
    if mismatches:  # otherwise it matches an edge of the rim, which any stray tile may by chance
        beside, miss = next(_neighbours(layout, slot))[1].tile, plural(mismatches, "pixel")
        text += f". The nearest miss is tile {pose.tile} beside {beside}, by {miss}"
    return BoardFault(text, slot, pose)


def _explain_typo(
    jigsaw: Jigsaw, edges: EdgeIndex, layout: Layout, slot: Cell, pose: Pose
) -> BoardFault:
    """Describe a pose that differs from a neighbour by only a pixel or two."""
    mismatches = _mismatches(edges, layout, slot, pose)
    side, other, offset = mismatches[0]
    pixels = plural(sum(miss[0] == side for miss in mismatches), "pixel")
    text = (
        f"tile {pose.tile} misses its {_DIRECTIONS[side]} neighbour {other.tile} by "
        f"{pixels}, so one of them is mistyped: "
        f"{_describe_pixel(jigsaw, pose, side, offset)}, "
        f"but {_describe_pixel(jigsaw, other, opposite(side), offset)}"
    )
    return BoardFault(text, slot, pose)


def _border_cell(side: int, offset: int, size: int) -> Cell:
    """Return the (row, column) at this offset along one side of a tile."""
    return ((0, offset), (offset, size - 1), (size - 1, offset), (offset, 0))[side]


def _describe_pixel(jigsaw: Jigsaw, pose: Pose, side: int, offset: int) -> str:
    """Describe a border pixel of a pose by its position in the input file."""
    tile = pose.tile
    row, col = pose.turn.inverse.move(*_border_cell(side, offset, jigsaw.side), tile.pixels.shape)
    char, line = "#" if tile.pixels[row, col] else ".", jigsaw.lines[tile.index, row]
    return f'{tile} has "{char}" at row {row}, column {col} (line {line})'
