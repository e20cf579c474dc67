"""The hypothesis that a program misses the monsters in one kind of place."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Lab
from solvers.debugger.check.proof import Hypothesis, pair
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, upright
from solvers.grids.arrays import Cell
from solvers.grids.orientation import SIDE_NAMES
from solvers.jigsaw import generate
from solvers.jigsaw.model import Jigsaw
from solvers.jigsaw.sea import find_monsters, picture_of
from solvers.words import plural

_NEAR = 10  # cells from an edge


class MissedMonsters(NamedTuple):
    """The claim that a program misses the monsters that lie within `gap` cells of one `side`.

    With no `side`, it misses those that share rows with another.
    """

    missed: int
    tiles: list[int]
    side: int | None = None
    gap: int = 0

    @property
    def finding(self) -> Finding:
        where = "that share rows with another"
        if self.side is not None:
            reach = f"within {plural(self.gap, 'cell')} of" if self.gap else "against"
            where = f"{reach} the picture's {SIDE_NAMES[self.side]} edge, as they swim"
        text = f"It misses monsters {where}: {self.missed} here. Without them it is right."
        return Finding("monsters", text, {"missed": self.missed, "tiles": self.tiles})


def _with_monsters(jigsaw: Jigsaw, old: Sequence[Cell], new: Sequence[Cell] = ()) -> str:
    """Return the same tiles, less the heads of the `old` monsters, and with `new` ones drawn on
    them.
    """
    board, side, pixels = board_of(jigsaw, upright(jigsaw)), jigsaw.side - 2, jigsaw.pixels.copy()
    body = np.argwhere(jigsaw.monster)
    changes = [(place + body[0], False) for place in old]
    changes += [(place + cell, True) for place in new for cell in body]
    for (row, col), is_inked in changes:
        pose = board.poses[row // side, col // side]
        pose.turn.apply(pixels[pose.tile.index])[row % side + 1, col % side + 1] = is_inked
    return generate.write(list(zip(jigsaw.ids, pixels, strict=True)))


def _places(jigsaw: Jigsaw) -> list[Cell]:
    picture = picture_of(board_of(jigsaw, upright(jigsaw)))
    return [(row, col) for row, col in find_monsters(picture, jigsaw.monster).tolist()]


def hypotheses(lab: Lab) -> Iterator[Hypothesis]:
    jigsaw: Jigsaw = lab.case.model
    count, rest = divmod(lab.first.error(2) or 0, int(jigsaw.monster.sum()))
    places, board = _places(jigsaw), board_of(jigsaw, upright(jigsaw))
    fresh = lab.case_of(lab.saved(lab.case.edits.fresh(jigsaw, Random(0))))
    if rest or not 0 < count < len(places) or fresh is None:
        return
    (height, width), inner = jigsaw.monster.shape, jigsaw.side - 2
    last_row, last_col = np.subtract(picture_of(board).shape, (height, width)).tolist()
    row, col = last_row // 2, last_col // 2

    def hypothesis(
        missed: list[Cell], bad: Cell, side: int | None = None, gap: int = 0
    ) -> Hypothesis:
        tiles = sorted({board.poses[r // inner, c // inner].tile.id for r, c in missed})
        found, apart = (row, col // 4), (row + 2 * height, col)
        others = _places(fresh.model)
        pairs = [
            (_with_monsters(jigsaw, []), _with_monsters(jigsaw, missed)),
            (
                _with_monsters(fresh.model, others, [found, bad]),
                _with_monsters(fresh.model, others, [found, apart]),
            ),
        ]
        return pair(lab, MissedMonsters(count, tiles, side, gap), pairs)

    if (
        last_row < 5 * height
        or last_col < 2 * width
        or picture_of(board_of(fresh.model, upright(fresh.model))).shape != picture_of(board).shape
    ):
        return
    for side in range(4):
        gaps = {(r, c): (r, last_col - c, last_row - r, c)[side] for r, c in places}
        gap = sorted(gaps.values())[count - 1]
        missed = [place for place in places if gaps[place] <= gap]
        if gap <= _NEAR and len(missed) == count:
            at = (
                (gap, col),
                (row - 2 * height, last_col - gap),
                (last_row - gap, col),
                (row - 2 * height, gap),
            )
            yield hypothesis(missed, at[side], side, gap)
    crowded = [p for n, p in enumerate(places) if any(p[0] - q[0] < height for q in places[:n])]
    if len(crowded) >= count:
        yield hypothesis(crowded, (row, last_col - col // 4))
