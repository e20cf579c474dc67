"""When the tiles make no board: build the largest piece that they do make, and find the fault."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import count

import numpy as np

from solvers.grids import Cell, Shape
from solvers.jigsaw.edges import EdgeIndex, opposite, tile_of, turn_of
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.search import Fault, Plan, slots
from solvers.jigsaw.typos import mended_boards
from solvers.orientation import OUTWARD, SIDES
from solvers.words import listed, plural

Patch = dict[Cell, int]

_NEIGHBOURS = ("upper", "right", "lower", "left")
_TOO_ALIKE = "too many of the edges are alike to tell where the tiles go"
_CHOICES = 12  # enough for any edge that still tells tiles apart
_SLIP = 2  # a miss by more pixels than this is no typing slip


def partial_board(jigsaw: Jigsaw, edges: EdgeIndex) -> Plan:
    """The moves up to the first slot that cannot be filled, and what is wrong there."""
    patch = _best_mended(jigsaw, edges) or _trimmed(_grow(edges))
    rows, cols = (max(values) + 1 for values in zip(*patch, strict=True))
    if rows * cols > 4 * len(jigsaw.ids):  # a straggle of chance matches
        patch, rows, cols = {(0, 0): next(iter(patch.values()))}, 1, 1
    spare = sorted(set(range(len(jigsaw.ids))) - {tile_of(pose) for pose in patch.values()})

    laid: Patch = {}
    for slot in slots((rows, cols)):
        if slot not in patch:
            fault = _hole(jigsaw, edges, patch, slot, spare, laid)
        elif _misses(edges, laid, slot, patch[slot]):
            fault = Fault(_mistyped(jigsaw, edges, patch, slot, patch[slot]), slot, patch[slot])
        else:
            laid[slot] = patch[slot]
            continue
        return Plan((rows, cols), list(laid.values()), fault)
    return Plan(
        (rows, cols), list(laid.values()), _left_over(jigsaw, edges, patch, (rows, cols), spare)
    )


def _best_mended(jigsaw: Jigsaw, edges: EdgeIndex) -> Patch | None:
    """The squarest board that is only one pixel away, if there is any."""
    plan = max(mended_boards(jigsaw, edges), key=lambda plan: min(plan.shape), default=None)
    return dict(zip(slots(plan.shape), plan.moves, strict=True)) if plan else None


def _around(patch: Patch, slot: Cell) -> Iterator[tuple[int, int]]:
    """Each side of the slot that has a neighbour, with that neighbour's pose."""
    for side, (down, across) in enumerate(OUTWARD):
        if (pose := patch.get((slot[0] + down, slot[1] + across))) is not None:
            yield side, pose


def _misses(edges: EdgeIndex, patch: Patch, slot: Cell, pose: int) -> list[tuple[int, int, int]]:
    """The side, neighbour and offset of each pixel where the pose disagrees with a neighbour."""
    return [
        (side, other, int(offset))
        for side, other in _around(patch, slot)
        if edges.sides[pose, side] != edges.sides[other, opposite(side)]
        for offset in np.flatnonzero(edges.along(pose, side) != edges.along(other, opposite(side)))
    ]


def _fitting(edges: EdgeIndex, pose: int, side: int) -> list[int]:
    return edges.others_with(opposite(side), edges.sides[pose, side], tile_of(pose), _CHOICES)


def _closes_square(edges: EdgeIndex, pose: int, side: int, other: int) -> bool:
    """Whether two more tiles make a 2×2 with this pair, as they seldom do after a chance match."""
    return any(
        edges.sides[third, side] == edges.sides[fourth, opposite(side)]
        for turn in ((side + 1) % 4, (side + 3) % 4)
        for third in _fitting(edges, pose, turn)
        for fourth in _fitting(edges, other, turn)
    )


def _grow(edges: EdgeIndex) -> Patch:
    """Spread from one well-matched tile in all directions, taking the surest fit each time."""
    seed = int((edges.partners == 1).sum(axis=1).argmax())
    patch: Patch = {}
    used: set[int] = set()
    order = count()
    offers = [(0, next(order), (0, 0), 8 * seed)]
    while offers:
        _, _, slot, pose = heapq.heappop(offers)
        if slot in patch or tile_of(pose) in used:
            continue
        if len(_misses(edges, patch, slot, pose)) > _SLIP:
            continue
        patch[slot] = pose
        used.add(tile_of(pose))
        for side, (down, across) in enumerate(OUTWARD):
            beside = (slot[0] + down, slot[1] + across)
            for other in () if beside in patch else _fitting(edges, pose, side):
                agreeing = sum(
                    edges.sides[other, facing] == edges.sides[neighbour, opposite(facing)]
                    for facing, neighbour in _around(patch, beside)
                )
                trust = 2 * int(agreeing) - 1 + _closes_square(edges, pose, side, other)
                heapq.heappush(offers, (-trust, next(order), beside, other))
    return patch


def _trimmed(patch: Patch) -> Patch:
    """The piece moved to row and column 0, less any lone tile that a chance match hung on it."""
    for axis in (0, 1):
        lengths = Counter(slot[axis] for slot in patch)
        if max(lengths.values()) > 2:
            lone = {end for end in (min(lengths), max(lengths)) if lengths[end] == 1}
            patch = {slot: pose for slot, pose in patch.items() if slot[axis] not in lone}
    top, left = (min(values) for values in zip(*patch, strict=True))
    return {(row - top, col - left): pose for (row, col), pose in patch.items()}


def _nearest(edges: EdgeIndex, patch: Patch, slot: Cell, tiles: list[int]) -> tuple[int, int]:
    """The fewest pixels by which one of these tiles misses the slot, and its pose."""
    poses = np.add.outer(8 * np.array(tiles), np.arange(8)).ravel()
    misses = sum(
        (edges.along(poses, side) != edges.along(other, opposite(side))).sum(axis=1)
        for side, other in _around(patch, slot)
    ) + np.zeros(len(poses), int)
    return int(misses.min()), int(poses[misses.argmin()])


def _hole(
    jigsaw: Jigsaw, edges: EdgeIndex, patch: Patch, slot: Cell, spare: list[int], laid: Patch
) -> Fault:
    beside = [jigsaw.id_of(pose) for _, pose in _around(patch, slot)]
    text = f"no tile fits row {slot[0]}, column {slot[1]}"
    if beside:
        text += f", beside {listed(beside)}"
    unlaid = [
        tile_of(p) for c, p in patch.items() if c not in laid and jigsaw.id_of(p) not in beside
    ]
    if not beside or not (spare or unlaid):
        return Fault(f"{text}: a tile seems to be missing", slot, None)
    misses, pose = _nearest(edges, patch, slot, spare or unlaid)
    if spare and 0 < misses <= _SLIP:
        return Fault(_mistyped(jigsaw, edges, patch, slot, pose), slot, pose)
    if spare and not misses:
        return Fault(_TOO_ALIKE, slot, None)
    cause = "a tile is missing or damaged" if spare else "a tile seems to be missing"
    nearest = f"The nearest miss is tile {jigsaw.id_of(pose)}, by {plural(misses, 'pixel')}"
    return Fault(f"{text}: {cause}. {nearest}", slot, pose)


def _left_over(
    jigsaw: Jigsaw, edges: EdgeIndex, patch: Patch, shape: Shape, spare: list[int]
) -> Fault:
    rim = {(r + down, c + across) for r, c in patch for down, across in OUTWARD} - patch.keys()
    names = listed((jigsaw.ids[tile] for tile in spare), most=4)
    text = f"a {shape[0]}×{shape[1]} board leaves no place for tile{'s' * (len(spare) > 1)} {names}"
    misfits = ((*_nearest(edges, patch, slot, spare[:1000]), slot) for slot in rim if spare)
    misses, pose, slot = min(misfits, default=(0, 0, (0, 0)))
    if not misses and edges.ambiguous:
        return Fault(_TOO_ALIKE, slot, None)
    beside = jigsaw.id_of(next(_around(patch, slot))[1])
    nearest = f"tile {jigsaw.id_of(pose)} beside {beside}, by {plural(misses, 'pixel')}"
    return Fault(f"{text}. The nearest miss is {nearest}", slot, pose)


def _mistyped(jigsaw: Jigsaw, edges: EdgeIndex, patch: Patch, slot: Cell, pose: int) -> str:
    misses = _misses(edges, patch, slot, pose)
    side, other, offset = misses[0]
    pixels = sum(miss[0] == side for miss in misses)
    return (
        f"tile {jigsaw.id_of(pose)} misses its {_NEIGHBOURS[side]} neighbour "
        f"{jigsaw.id_of(other)} by {plural(pixels, 'pixel')}, so one of them is mistyped: "
        f"{_pixel(jigsaw, pose, side, offset)}, but {_pixel(jigsaw, other, opposite(side), offset)}"
    )


def _pixel(jigsaw: Jigsaw, pose: int, side: int, offset: int) -> str:
    """A border pixel of a posed tile, named as it stands in the file."""
    last, tile = jigsaw.side - 1, tile_of(pose)
    posed = {"T": (0, offset), "R": (offset, last), "B": (last, offset), "L": (offset, 0)}
    row, col = turn_of(pose).inverse.move(*posed[SIDES[side]], (jigsaw.side, jigsaw.side))
    char = "#" if jigsaw.pixels[tile, row, col] else "."
    line = jigsaw.lines[tile, row]
    return f'{jigsaw.ids[tile]} has "{char}" at row {row}, column {col} (line {line})'
