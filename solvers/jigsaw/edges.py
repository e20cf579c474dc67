"""The edge index: which tiles share which edges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from solvers.grids.orientation import EDGES, SIDES, Orientation
from solvers.jigsaw.model import Pose, Tile

Labels = Mapping[Orientation, tuple[str, ...]]  # which edges as given lie along T, R, B and L
LABELS: Labels = {turn: turn.inverse.edges for turn in Orientation}


def opposite(side: int) -> int:
    return (side + 2) % 4


class Pairing(NamedTuple):
    """A tile's edge, such as R, and the edge of another that reads the same, such as L'."""

    edge: str
    other: Tile
    other_edge: str

    def __str__(self) -> str:
        return f"{self.edge} = {self.other} {self.other_edge}"


@dataclass(frozen=True, eq=False)
class EdgeIndex:
    """`owners` has, under each edge's `key`, a tile for every copy of it."""

    tiles: Sequence[Tile]
    owners: Mapping[str, Sequence[Tile]] = field(default_factory=dict)
    key: Callable[[str], str] = str
    labels: Labels = field(default_factory=lambda: LABELS)

    @cached_property
    def odd(self) -> int:
        """How many edges cannot pair up, and so need a place on the rim."""
        return sum(len(tiles) % 2 for tiles in self.owners.values())

    @cached_property
    def unmatched(self) -> int:
        return sum(len(tiles) for tiles in self.owners.values() if tiles[0] is tiles[-1])

    @cached_property
    def is_ambiguous(self) -> bool:
        return any(len(tiles) > 2 and tiles[0] is not tiles[-1] for tiles in self.owners.values())

    def along(self, pose: Pose, side: int) -> str:
        return pose.tile.named[self.labels[pose.turn][side]]

    def copies(self, edge: str) -> Sequence[Tile]:
        return self.owners.get(self.key(edge), ())

    def tiles_with(self, edge: str) -> Iterator[Tile]:
        return map(itemgetter(0), groupby(self.copies(edge)))

    def is_unmatched(self, tile: Tile, edge: str) -> bool:
        copies = self.copies(edge)
        return not copies or copies[0] is tile is copies[-1]

    def pairings(self, tile: Tile, most: int = 3) -> tuple[Pairing, ...]:
        """The tile's neighbours, at most so many for each edge."""
        return tuple(
            Pairing(side, other, next(name for name in EDGES if other.named[name] == edge))
            for side, edge in zip(SIDES, tile.edges, strict=True)
            for other in islice((t for t in self.tiles_with(edge) if t is not tile), most)
        )

    def beside(self, pose: Pose, side: int, most: int = 1) -> list[Pose]:
        """A few poses of other tiles that match this side."""
        edge = self.along(pose, side)
        others = (p for tile in self.tiles_with(edge) if tile is not pose.tile for p in tile.poses)
        return list(islice((p for p in others if self.along(p, opposite(side)) == edge), most))
