"""Lay out tiles that are held by two indices, which may run in any of eight ways."""

from collections.abc import Mapping
from typing import NamedTuple

from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.views.layers import Slot
from solvers.debugger.views.shapes import Tiles
from solvers.grids.arrays import Bits, Cell
from solvers.grids.boards import TileRef
from solvers.grids.orientation import MATRIX, OUTWARD, SIDE_NAMES, Orientation
from solvers.jigsaw.model import Tile

_PLAINEST_FIRST = ("identity", "transpose", "flip-tb", "ccw", "flip-lr", "cw", "half")
_WAYS = [*map(Orientation, _PLAINEST_FIRST), Orientation.ANTI_TRANSPOSE]
_FEWEST_UNTURNED = 4  # tiles, from which it is no chance that none has been turned


class BoardLayout(NamedTuple):
    """How to show a run's boards: the `way` to turn their indices into rows and columns.

    Unless it `has_poses`, the program keeps orientations apart, so only ids are shown.
    """

    way: Orientation = Orientation.IDENTITY
    has_poses: bool = True


def layout_for(fullest: Tiles, known: PuzzleInput) -> BoardLayout:
    """Return the layout under which most of this board's seams fit."""
    turns = {it.turn if isinstance(it, TileRef) else None for it in fullest.seated.values()}
    if len(fullest.seated) >= _FEWEST_UNTURNED and turns == {Orientation.IDENTITY}:
        return BoardLayout(has_poses=False)
    return min(map(BoardLayout, _WAYS), key=lambda it: misfits(slots_of(fullest, it, known)))


def board_source(tiles: Mapping[Cell, str], layout: BoardLayout) -> str:
    """Return the expression for a board that draws these expressions at these rows and columns."""
    keys = (layout.way.inverse.move(*at, (1, 1)) for at in tiles)
    return f"{{{', '.join(f'{key}: {it}' for key, it in zip(keys, tiles.values(), strict=True))}}}"


def misfits(slots: tuple[Slot, ...]) -> int:
    return sum(len(slot.bad) for slot in slots)


def slots_of(tiles: Tiles, layout: BoardLayout, known: PuzzleInput) -> tuple[Slot, ...]:
    (a, b), (c, d) = MATRIX[layout.way]
    board: dict[Cell, Slot] = {}
    for (first, second), tile in tiles.seated.items():
        row, col = a * first + b * second, c * first + d * second
        if isinstance(tile, TileRef):
            pose = tile.turn if layout.has_poses else None
            board[row, col] = Slot(row, col, known.tiles_by_id[tile.id], pose)
        else:
            board[row, col] = Slot(row, col, Tile(0, 0, tile, {}), Orientation.IDENTITY)
    edges = {at: _edges_of(slot) for at, slot in board.items()}
    return tuple(slot._replace(bad=_bad_sides(edges, board, at)) for at, slot in board.items())


def _edges_of(slot: Slot) -> list[bytes]:
    """Return the top, right, bottom and left edges; with no pose, their reverses too."""
    pixels: Bits = (slot.pose or Orientation.IDENTITY).apply(slot.tile.pixels)
    edges = [edge.tobytes() for edge in (pixels[0], pixels[:, -1], pixels[-1], pixels[:, 0])]
    return edges if slot.pose else edges + [edge[::-1] for edge in edges]


def _bad_sides(
    edges: Mapping[Cell, list[bytes]], board: Mapping[Cell, Slot], at: Cell
) -> tuple[str, ...]:
    sides = []
    for side, (down, across) in enumerate(OUTWARD):
        if (beside := (at[0] + down, at[1] + across)) in board:
            if board[at].pose and board[beside].pose:
                fits = edges[at][side] == edges[beside][(side + 2) % 4]
            else:
                fits = not set(edges[at]).isdisjoint(edges[beside])
            if not fits:
                sides.append(SIDE_NAMES[side])
    return tuple(sides)
