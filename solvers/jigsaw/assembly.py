"""The bookkeeping for a board that is being filled: its next slot, and the tiles that may go there.

Slots are filled one anti-diagonal at a time, so that nearly every tile must match two neighbours
and a wrong guess is caught within a move or two. The rim prunes the search further. Inside the
board edges come in pairs, so an edge that occurs an odd number of times needs a place on the rim,
and an edge that matches no other tile must face outward.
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


class SearchLimitError(Exception):
    """The search has used up its budget."""


@dataclass
class Budget:
    """The number of tiles that a search may still look at."""

    left: int

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise SearchLimitError


class Attempt(NamedTuple):
    """The plan for one try at filling a board."""

    shape: Shape
    #: The poses to try in the top left slot.
    first_poses: Sequence[Pose]
    #: Whether to accept a first pose without testing that it looks like a corner.
    guessing: bool = False
    #: Whether the attempt is likely to succeed. If not, it is only shown when it does.
    likely: bool = True
    #: Whether to backtrack, and to reject a pose that would leave too little rim.
    careful: bool = True


class OpenSlot(NamedTuple):
    """The slot that is to be filled next, and the poses to its left and above it."""

    row: int
    col: int
    left: Pose | None
    above: Pose | None

    @property
    def cell(self) -> Cell:
        return self.row, self.col

    def __str__(self) -> str:
        return f"row {self.row}, column {self.col}"


@lru_cache(4)
def filling_order(shape: Shape) -> list[Cell]:
    """Return a board's slots by anti-diagonal, going up one diagonal and down the next."""
    cells = product(range(shape[0]), range(shape[1]))
    return sorted(cells, key=lambda cell: (sum(cell), cell[1 - sum(cell) % 2]))


def slot_at(cell: Cell, poses: dict[Cell, Pose]) -> OpenSlot:
    row, col = cell
    return OpenSlot(row, col, poses.get((row, col - 1)), poses.get((row - 1, col)))


class Assembly:
    """A partly filled board. `poses` holds the tiles placed so far, and `slot` is the next slot."""

    def __init__(self, edges: EdgeIndex, attempt: Attempt, budget: Budget) -> None:
        self.edges, self.attempt, self._budget = edges, attempt, budget
        self.poses: dict[Cell, Pose] = {}
        self._move_to((0, 0))
        self._order = filling_order(attempt.shape)
        self._used: set[Tile] = set()
        # The places on the rim that are left once every odd edge has had one.
        self._spare_rim = 2 * sum(attempt.shape) - edges.odd_count

    @property
    def is_full(self) -> bool:
        return len(self.poses) == len(self._order)

    def candidates(self) -> Iterator[Pose]:
        """Yield the poses to try in the next slot: those of unused tiles with the wanted edges."""
        if not self.poses:
            for pose in self.attempt.first_poses:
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
        """Return whether the rim can still take every odd edge if this pose is placed next."""
        inward = (self.edges.along(pose, n) for n, on_rim in enumerate(self._on_rim) if not on_rim)
        return not self.attempt.careful or (
            not any(self.edges.is_unmatched(pose.tile, edge) for edge in inward)
            and self._rim_cost(pose) <= self._spare_rim
        )

    def place(self, pose: Pose) -> None:
        """Put the pose in the next slot."""
        self._spare_rim -= self._rim_cost(pose)
        self._used.add(pose.tile)
        self.poses[self.slot.cell] = pose
        self._move_to(self._order[len(self.poses) % len(self._order)])

    def remove_last(self) -> Pose:
        """Undo the latest `place`, and return the pose that it placed."""
        cell, pose = self.poses.popitem()
        self._move_to(cell)
        self._used.remove(pose.tile)
        self._spare_rim += self._rim_cost(pose)
        return pose

    def _move_to(self, cell: Cell) -> None:
        """Make this the next slot."""
        self.slot = row, col, left, above = slot_at(cell, self.poses)
        along, (rows, cols) = self.edges.along, self.attempt.shape
        #: The edges that a tile in this slot must have at its left and its top.
        self.wanted = along(left, RIGHT) if left else None, along(above, BOTTOM) if above else None
        self._on_rim = row == 0, col == cols - 1, row == rows - 1, col == 0  # for each side

    def _rim_cost(self, pose: Pose) -> int:
        """Return how many spare places on the rim the pose would use in the next slot."""
        rim = (self.edges.along(pose, n) for n, on_rim in enumerate(self._on_rim) if on_rim)
        return sum(len(self.edges.owners_of(edge)) % 2 == 0 for edge in rim)
