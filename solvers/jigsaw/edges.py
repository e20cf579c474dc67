"""The edge index: which tiles share which edges.

A pose is a tile in an orientation, as one integer: 8 × the tile + its place in TURNS.
"""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from solvers.grids import Bits, Ints, frozen, to_integers
from solvers.orientation import EDGES, LEFT, TOP, TURNS, Orientation

# For each turn, which edge of the tile as given lies along T, R, B and L.
_ALONG = np.array([[EDGES.index(edge) for edge in turn.inverse.edges] for turn in TURNS])


def pose_of(tile: int, turn: Orientation = Orientation.IDENTITY) -> int:
    return 8 * tile + TURNS.index(turn)


def tile_of(pose: int) -> int:
    return pose >> 3


def turn_of(pose: int) -> Orientation:
    return TURNS[pose & 7]


def opposite(side: int) -> int:
    return (side + 2) % 4


class Pairing(NamedTuple):
    """A tile's edge, such as R, and the edge of another that reads the same, such as L'."""

    edge: str
    other: int
    other_edge: str


class EdgeIndex:
    """Every edge's content as a small number, and from that number back to the poses."""

    def __init__(self, pixels: Bits) -> None:
        borders = np.stack([pixels[:, 0], pixels[:, :, -1], pixels[:, -1], pixels[:, :, 0]], 1)
        #: For each tile, the cells of T, R, B, L and then of their primes.
        self.bits: Bits = frozen(np.concatenate([borders, borders[..., ::-1]], axis=1))
        contents, numbers = np.unique(to_integers(self.bits).ravel(), return_inverse=True)
        self._numbers = numbers.reshape(-1, 8)
        #: For each pose, the content of its four sides.
        self.sides: Ints = frozen(self._numbers[:, _ALONG].reshape(-1, 4))

        either_way = self.filed_under(self._numbers[:, :4], self._numbers[:, 4:])
        everywhere = np.bincount(either_way.ravel())
        on_own_tile = (either_way[:, :, None] == either_way[:, None, :]).sum(axis=2)
        #: For each tile and edge, how many edges of other tiles match it.
        self.partners: Ints = frozen(everywhere[either_way] - on_own_tile)
        #: The same for each pose and side.
        self.posed_partners: Ints = frozen(self.partners[:, _ALONG % 4].reshape(-1, 4))
        #: For each pose and side, how many edges of any tile have that content.
        self.posed_copies: Ints = frozen(everywhere[either_way][:, _ALONG % 4].reshape(-1, 4))
        self.odd = int(np.count_nonzero(everywhere % 2))
        self.distinct = int(np.count_nonzero(everywhere))
        self.lonely = int(np.count_nonzero(self.partners == 0))
        self.ambiguous = bool((self.partners > 1).any())

        # Every content lies along each side equally often, so one table of starts serves all.
        counts = np.bincount(self.sides[:, LEFT], minlength=len(contents))
        self._starts: list[int] = [0, *np.cumsum(counts).tolist()]
        self._sorted: dict[int, memoryview] = {}

    @staticmethod
    def filed_under(forward: Ints, backward: Ints) -> Ints:
        """One key for an edge and its reverse, since a flip turns one into the other."""
        return np.minimum(forward, backward)

    def poses_with(self, side: int, content: int) -> Sequence[int]:
        """The poses that show this content along this side; a view, since it may be all of them."""
        if side not in self._sorted:
            self._sorted[side] = self.sides[:, side].argsort(kind="stable").data
        return self._sorted[side][self._starts[content] : self._starts[content + 1]]

    def others_with(self, side: int, content: int, tile: int, most: int) -> list[int]:
        """A few such poses, of any tile but this one."""
        return list(islice((p for p in self.poses_with(side, content) if p >> 3 != tile), most))

    def along(self, pose: int | Ints, side: int) -> Bits:
        """The cells along one side of a pose, or of many."""
        return np.asarray(self.bits[pose >> 3, _ALONG[pose & 7, side]])

    def pairings(self, tile: int, most: int = 3) -> list[Pairing]:
        """The tile's neighbours, at most so many for each edge."""
        found = []
        for side in range(4):
            others = self.others_with(TOP, self._numbers[tile, side], tile, most)
            found += [
                Pairing(EDGES[side], tile_of(p), turn_of(p).inverse.edges[TOP]) for p in others
            ]
        return found

    def corners(self) -> list[int]:
        """The tiles with neighbours on just two sides."""
        return np.flatnonzero((self.partners > 0).sum(axis=1) == 2).tolist()
