"""Find the board, by backtracking.

Slots are filled one anti-diagonal at a time, so that nearly every tile must match two neighbours
and a wrong guess is caught within a move or two. Inside the board edges come in pairs, so a
content with an odd number of copies has one on the rim, and an edge that matches no other can only
face outward. That rules out most shapes and starts before any tile is laid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isqrt

import numpy as np

from solvers.grids import Cell, Ints, Shape
from solvers.jigsaw.edges import EdgeIndex
from solvers.orientation import BOTTOM, LEFT, RIGHT, TOP

UNDO = -1


@dataclass(frozen=True)
class Fault:
    """Why no board exists: the slot where it shows, and the pose that misses it most nearly."""

    text: str
    slot: Cell
    nearest: int | None


@dataclass(frozen=True)
class Plan:
    """The moves that fill a board: each is a pose for the next slot, or UNDO."""

    shape: Shape
    moves: list[int]
    fault: Fault | None = None


class OverBudgetError(Exception):
    """The search has tried as many poses as it may."""


def shapes(tiles: int) -> list[Shape]:
    """Every rectangle of this many tiles, the squarest first."""
    return [(rows, tiles // rows) for rows in range(isqrt(tiles), 0, -1) if tiles % rows == 0]


def _diagonals(shape: Shape) -> tuple[Ints, Ints]:
    rows, cols = np.indices(shape).reshape(2, -1)
    order = np.lexsort((np.where((rows + cols) % 2, rows, cols), rows + cols))
    return rows[order], cols[order]


def slots(shape: Shape) -> list[Cell]:
    """The order of filling: anti-diagonals, in alternate directions."""
    rows, cols = _diagonals(shape)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def seats(edges: EdgeIndex) -> Sequence[int]:
    """Every pose, those likeliest to be the top left corner first."""
    copies = edges.posed_copies[:, [TOP, LEFT]]
    # One of an odd number of copies is on the rim; of an even number, hardly ever any.
    odds_against: Ints = (copies * np.where(copies % 2, 1, 50)).prod(axis=1)
    return odds_against.argsort(kind="stable").data


class Search:
    """A search over one set of tiles, with one budget for all the shapes that it tries."""

    def __init__(self, edges: EdgeIndex, budget: int) -> None:
        self.edges = edges
        self.budget = budget
        # For each pose, one bit for each side.
        self.lonely: list[int] = ((edges.posed_partners == 0) @ (1 << np.arange(4))).tolist()
        self.even: list[int] = ((edges.posed_copies % 2 == 0) @ (1 << np.arange(4))).tolist()
        self.sides = [side.data for side in edges.sides.T]  # these give plain ints, and copy none

    def plan(self) -> Plan | None:
        """The first board that the tiles make, if they make any."""
        starts = seats(self.edges)
        for rows, cols in shapes(len(self.edges.partners)):
            if rows != cols:
                # The first corner is as likely to suit the board lying as standing.
                quick = self.fill((rows, cols), starts[:1]) or self.fill((cols, rows), starts[:1])
                if quick:
                    return quick
            if plan := self.fill((rows, cols), starts):
                return plan
        return None

    def fill(self, shape: Shape, starts: Sequence[int]) -> Plan | None:
        """Fill a board of this shape, with one of these poses at its top left."""
        spare = [2 * sum(shape) - self.edges.odd]  # rim places left for contents that pair up
        if spare[0] < 0:
            return None
        lefts, aboves, rims = _neighbourhoods(shape)
        lonely, even = self.lonely, self.even
        top, right, bottom, _ = self.sides
        used = [False] * len(rims)
        board: list[int] = []
        moves: list[int] = []
        tried = [0]  # for each slot so far, how many of its choices
        while True:
            left, above, rim = lefts[len(board)], aboves[len(board)], rims[len(board)]
            if left >= 0:
                choices = self.edges.poses_with(LEFT, right[board[left]])
            elif above >= 0:
                choices = self.edges.poses_with(TOP, bottom[board[above]])
            else:
                choices = starts
            for pose in choices[tried[-1] :]:
                tried[-1] += 1
                self.budget -= 1
                if used[pose >> 3] or (above >= 0 and top[pose] != bottom[board[above]]):
                    continue
                cost = (rim & even[pose]).bit_count()
                if not lonely[pose] & ~rim and cost <= spare[-1]:
                    break
            else:
                if not board:
                    return None
                used[board.pop() >> 3] = False
                del tried[-1], spare[-1]
                moves.append(UNDO)
                continue
            used[pose >> 3] = True
            board.append(pose)
            moves.append(pose)
            if len(board) == len(rims):
                return Plan(shape, moves)
            if self.budget < 0:
                raise OverBudgetError
            spare.append(spare[-1] - cost)
            tried.append(0)


def _neighbourhoods(shape: Shape) -> tuple[list[int], list[int], list[int]]:
    """For each slot: when its left and upper neighbours were filled, and its sides on the rim."""
    rows, cols = _diagonals(shape)
    when = np.full((shape[0] + 1, shape[1] + 1), -1)  # index -1 is off the board
    when[rows, cols] = np.arange(len(rows))
    rim = (rows == 0) << TOP | (cols == shape[1] - 1) << RIGHT
    rim |= (rows == shape[0] - 1) << BOTTOM | (cols == 0) << LEFT
    return when[rows, cols - 1].tolist(), when[rows - 1, cols].tolist(), rim.tolist()
