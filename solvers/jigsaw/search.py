"""Find the board, by backtracking.

Slots are filled one anti-diagonal at a time, so that nearly every tile must match two neighbours
and a wrong guess is caught within a move or two. An edge that matches no other can only face
outward, which rules out most shapes and starts before any tile is laid.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

import numpy as np

from solvers import limits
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


def slots(shape: Shape) -> list[Cell]:
    """The order of filling: anti-diagonals, in alternate directions."""
    rows, cols = np.indices(shape).reshape(2, -1)
    order = np.lexsort((np.where((rows + cols) % 2, rows, cols), rows + cols))
    return list(zip(rows[order].tolist(), cols[order].tolist(), strict=True))


def seats(edges: EdgeIndex) -> list[int]:
    """Every pose, those likeliest to be the top left corner first."""
    partners = edges.posed_partners
    order: Ints = (partners[:, TOP] + partners[:, LEFT]).argsort(kind="stable")
    return list(order.tolist())


class Search:
    """A search over one set of tiles, with one budget for all the shapes that it tries."""

    def __init__(self, edges: EdgeIndex) -> None:
        self.edges = edges
        self.budget = limits.SEARCH_TRIES
        self.lonely: list[int] = ((edges.posed_partners == 0) @ (1 << np.arange(4))).tolist()
        self.sides: list[list[int]] = edges.sides.T.tolist()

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

    def fill(self, shape: Shape, starts: list[int]) -> Plan | None:
        """Fill a board of this shape, with one of these poses at its top left."""
        spare = [2 * sum(shape) - self.edges.lonely]  # rim places left for edges that do match
        if spare[0] < 0:
            return None
        order, lonely = _neighbourhoods(shape), self.lonely
        top, right, bottom, _ = self.sides
        used = [False] * len(order)
        board: list[int] = []
        moves: list[int] = []
        choices: list[Iterator[int]] = [iter(starts)]
        while True:
            _, above, rim = order[len(board)]
            for pose in choices[-1]:
                self.budget -= 1
                if used[pose >> 3] or (above >= 0 and top[pose] != bottom[board[above]]):
                    continue
                cost = (rim & ~lonely[pose]).bit_count()
                if not lonely[pose] & ~rim and cost <= spare[-1]:
                    break
            else:
                if not board:
                    return None
                used[board.pop() >> 3] = False
                del choices[-1], spare[-1]
                moves.append(UNDO)
                continue
            used[pose >> 3] = True
            board.append(pose)
            moves.append(pose)
            if len(board) == len(order):
                return Plan(shape, moves)
            if self.budget < 0:
                raise OverBudgetError
            spare.append(spare[-1] - cost)
            left, above, _ = order[len(board)]
            if left >= 0:
                choices.append(iter(self.edges.poses_with(LEFT, right[board[left]])))
            else:
                choices.append(iter(self.edges.poses_with(TOP, bottom[board[above]])))


def _neighbourhoods(shape: Shape) -> list[tuple[int, int, int]]:
    """For each slot: when its left and upper neighbours were filled, and its sides on the rim."""
    when = {slot: n for n, slot in enumerate(slots(shape))}
    last_row, last_col = shape[0] - 1, shape[1] - 1
    return [
        (
            when.get((row, col - 1), -1),
            when.get((row - 1, col), -1),
            (row == 0) << TOP
            | (col == last_col) << RIGHT
            | (row == last_row) << BOTTOM
            | (col == 0) << LEFT,
        )
        for row, col in when
    ]
