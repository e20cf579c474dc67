"""Recognise the tiles in a user's picture of the board, or in their layout of ids."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.reading.drawings import (
    BLANK,
    INK,
    MARK,
    SPACE,
    Drawing,
    drawings,
    stacked,
)
from solvers.grids.arrays import Bits, Cell, to_rows
from solvers.grids.boards import TileSet
from solvers.grids.text import lists_in
from solvers.jigsaw.model import Jigsaw, Pose, tile_set_of

_ID_ROW = re.compile(r"[\s|,]*(?:(?:[0-9]{1,16}|[.?_-]+|None)(?:[\s|,]+|$))++")
_RULE = re.compile(r"[-+=|\s]*")


class Piece(NamedTuple):
    """What lies in one slot: the poses that it could be, and its interior if it was drawn."""

    poses: tuple[Pose, ...]
    interior: Bits | None = None
    border_wrong: bool = False


class PrintedBoard(NamedTuple):
    """A board as the user printed it. `marked` counts its cells marked as monster."""

    pieces: dict[Cell, Piece]
    line: int
    style: str
    marked: int = 0

    @property
    def known(self) -> int:
        return len({piece.poses[0].tile for piece in self.pieces.values() if piece.poses})


def picture_in(text: str, jigsaw: Jigsaw, offset: Cell = (1, 1)) -> PrintedBoard | None:
    """Return the picture in the text in which most tiles can be told, however it is cut into slots.

    `offset` is where in a tile its interior is taken to start.
    """
    if not (found := drawings(text)):
        return None
    tiles, inner = tile_set_of(jigsaw, offset), jigsaw.side - 2
    found = sorted(
        [*found, *stacked(found)], key=lambda drawing: (drawing.kinds.size, drawing.line)
    )[-12:]
    cuts = (
        _cut(each, jigsaw, tiles, size, size + gap)
        for drawing in found[::-1]
        for each in _readings(drawing)
        for size in ((inner, jigsaw.side) if offset == (1, 1) else (inner,))
        for gap in (0, 1)
    )
    best = max(cuts, key=lambda laid: (laid.known, -len(laid.pieces)), default=None)
    # If most slots hold no tile, it is the cutting that is wrong.
    return best if best and best.known and 2 * best.known >= len(best.pieces) else None


def _readings(drawing: Drawing) -> Iterator[Drawing]:
    """Yield the drawing with or without its indentation, its spacing and its gaps."""
    kinds = drawing.kinds
    used = (kinds != SPACE).any(axis=0)
    shapes = [kinds, kinds[:, used.argmax() :], kinds[(kinds != SPACE).any(axis=1)][:, used]]
    if not (kinds == BLANK).any():  # on spaces, a blank first row or column leaves no trace
        shapes += [np.pad(kinds, ((1, 0), (0, 0))), kinds[:, max(used.argmax() - 1, 0) :]]
    for shape in {each.shape: each for each in shapes}.values():
        yield from drawing._replace(kinds=shape).narrowings()


def _cut(drawing: Drawing, jigsaw: Jigsaw, tiles: TileSet, size: int, pitch: int) -> PrintedBoard:
    bordered, pieces = size == jigsaw.side, {}
    by_id = {tile.id: tile for tile in jigsaw.tiles}
    ink = np.pad(drawing.ink, ((0, pitch), (0, pitch)))
    slots = [range(-(-(length - (pitch > size)) // pitch) or 1) for length in drawing.kinds.shape]
    for row, col in product(*slots) if len(slots[0]) * len(slots[1]) <= 9 * len(jigsaw.ids) else ():
        block = ink[row * pitch :, col * pitch :][:size, :size]
        interior = block[1:-1, 1:-1] if bordered else block
        fitting = [Pose(by_id[n], turn) for n, turn in tiles.poses_of(to_rows(interior)) if turn]
        whole = [p for p in fitting if not bordered or np.array_equal(p.pixels, block)]
        if block.any() or (fitting and not bordered):
            pieces[row, col] = Piece(tuple(whole or fitting), interior, bool(fitting and not whole))
    style = f"{'with' if bordered else 'without'} borders{' and with gaps' * (pitch > size)}"
    marks = drawing.kinds == MARK
    return PrintedBoard(
        pieces, drawing.line, f"a picture {style}", int(marks.sum() * (drawing.kinds == INK).any())
    )


def layout_in(text: str, jigsaw: Jigsaw) -> PrintedBoard | None:
    """Return the largest grid of ids in the text."""
    tiles = {str(tile): tile for tile in jigsaw.tiles}
    lines = [(n, line) for n, line in enumerate(text.split("\n"), 1) if not _RULE.fullmatch(line)]
    grids = [(listed.rows, listed.line) for listed in deque(lists_in(text), 500)]
    for is_ids, group in groupby(lines, lambda pair: _ID_ROW.fullmatch(pair[1][:5000]) is not None):
        rows = [(n, re.split(r"[\s|,]+", line.strip(" |,"))) for n, line in group] if is_ids else []
        if rows := [(n, row) for n, row in rows if tiles.keys() & set(row)]:
            grids.append(([row for _, row in rows], rows[0][0]))
    found = [
        PrintedBoard(
            {
                (row, col): Piece(tuple(tiles[name].poses))
                for row, names in enumerate(grid)
                for col, name in enumerate(names)
                if name in tiles
            },
            line,
            "a layout of ids",
        )
        for grid, line in grids
    ]
    best = max(found, key=lambda laid: (laid.known, laid.line), default=None)
    return best if best and best.known >= min(2, len(tiles)) else None
