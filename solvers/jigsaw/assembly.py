"""A board in the making: its next slot, the tiles worth trying there, and what the rim allows.

Slots are filled one anti-diagonal at a time, so that nearly every tile must match two neighbours
and a wrong guess is caught within a move or two. Inside the board edges come in pairs, so an edge
with an odd number of copies has one on the rim, and one that matches no other must face outward.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from solvers.grids.arrays import Cell, Shape
from solvers.grids.orientation import BOTTOM, RIGHT, TURNS
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Pose, Tile


class OverBudgetError(Exception):
    """The search has looked at as many tiles as it may."""


@dataclass
class Budget:
    left: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OverBudgetError


class Attempt(NamedTuple):
    """A shape to fill, and the poses to try at its top left, which are untested if `guessing`.

    An attempt that is not `careful` neither looks ahead to the rim nor takes a tile back.
    """

    shape: Shape
    seats: Sequence[Pose]
    guessing: bool = False
    likely: bool = True
    careful: bool = True


class Slot(NamedTuple):
    """A place on the board, with the tiles to its left and above it."""

    row: int
    col: int
    left: Pose | None
    above: Pose | None

    def __str__(self) -> str:
        return f"row {self.row}, column {self.col}"


@lru_cache(4)
def filling_order(shape: Shape) -> list[Cell]:
    """Anti-diagonals, in alternate directions."""
    cells = product(range(shape[0]), range(shape[1]))
    return sorted(cells, key=lambda cell: (sum(cell), cell[1 - sum(cell) % 2]))


def slot_at(cell: Cell, poses: dict[Cell, Pose]) -> Slot:
    row, col = cell
    return Slot(row, col, poses.get((row, col - 1)), poses.get((row - 1, col)))


class Assembly:
    def __init__(self, edges: EdgeIndex, attempt: Attempt, budget: Budget) -> None:
        self.edges, self.attempt, self._budget = edges, attempt, budget
        self.poses: dict[Cell, Pose] = {}
        self._turn_to((0, 0))
        self._order = filling_order(attempt.shape)
        self._used: set[Tile] = set()
        self._spare = 2 * sum(attempt.shape) - edges.odd  # rim places for edges that could pair up

    @property
    def is_full(self) -> bool:
        return len(self.poses) == len(self._order)

    def candidates(self) -> Iterator[Pose]:
        """Every pose of each unused tile that has the wanted edges somewhere."""
        if not self.poses:
            for pose in self.attempt.seats:
                self._budget.spend()
                yield pose
            return
        left, top = self.wanted
        for tile in self.edges.tiles_with(left or top or ""):
            self._budget.spend()
            if tile not in self._used and (top is None or top in tile.named.values()):
                for turn in TURNS:
                    yield Pose(tile, turn)

    def rim_allows(self, pose: Pose) -> bool:
        inward = (self.edges.along(pose, n) for n, out in enumerate(self._outward) if not out)
        return not self.attempt.careful or (
            not any(self.edges.is_unmatched(pose.tile, edge) for edge in inward)
            and self._cost(pose) <= self._spare
        )

    def place(self, pose: Pose) -> None:
        self._spare -= self._cost(pose)
        self._used.add(pose.tile)
        self.poses[self.slot[:2]] = pose
        self._turn_to(self._order[len(self.poses) % len(self._order)])

    def lift(self) -> Pose:
        cell, pose = self.poses.popitem()
        self._turn_to(cell)
        self._used.remove(pose.tile)
        self._spare += self._cost(pose)
        return pose

    def _turn_to(self, cell: Cell) -> None:
        self.slot = row, col, left, above = slot_at(cell, self.poses)
        along, (rows, cols) = self.edges.along, self.attempt.shape
        #: The edges that the slot's neighbours offer to its left and its top.
        self.wanted = along(left, RIGHT) if left else None, along(above, BOTTOM) if above else None
        self._outward = row == 0, col == cols - 1, row == rows - 1, col == 0

    def _cost(self, pose: Pose) -> int:
        rim = (self.edges.along(pose, n) for n, out in enumerate(self._outward) if out)
        return sum(len(self.edges.copies(edge)) % 2 == 0 for edge in rim)
