"""The edge index: which tiles share which edges."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple

from solvers.grids.orientation import EDGES, SIDES, Orientation
from solvers.jigsaw.model import Pose, Tile

#: For each turn, the names of the input edges that it puts at the top, right, bottom and left.
Labels = Mapping[Orientation, tuple[str, ...]]
LABELS: Labels = {turn: turn.inverse.edges for turn in Orientation}


def opposite(side: int) -> int:
    """Return the side that faces this one: BOTTOM for TOP, and so on."""
    return (side + 2) % 4


class EdgeMatch(NamedTuple):
    """A match between a tile's edge, such as R, and an edge of another tile, such as L'."""

    edge: str
    other: Tile
    other_edge: str

    def __str__(self) -> str:
        return f"{self.edge} = {self.other} {self.other_edge}"


@dataclass(frozen=True, eq=False)
class EdgeIndex:
    """A lookup from each edge to the tiles that have it."""

    tiles: Sequence[Tile]
    #: For each key, the tiles with that edge. A tile that has the edge twice is listed twice.
    owners: Mapping[str, Sequence[Tile]] = field(default_factory=dict)
    #: Returns an edge's key, which it shares with every edge that it can match.
    key: Callable[[str], str] = str
    labels: Labels = field(default_factory=lambda: LABELS)

    @cached_property
    def odd_count(self) -> int:
        """How many edges occur an odd number of times. Each must have a copy on the rim."""
        return sum(len(tiles) % 2 for tiles in self.owners.values())

    @cached_property
    def unmatched_count(self) -> int:
        """How many edges match no other tile."""
        return sum(len(tiles) for tiles in self.owners.values() if tiles[0] is tiles[-1])

    @cached_property
    def is_ambiguous(self) -> bool:
        """Whether some edge occurs more than twice, so that a tile has a choice of neighbours."""
        return any(len(tiles) > 2 and tiles[0] is not tiles[-1] for tiles in self.owners.values())

    def along(self, pose: Pose, side: int) -> str:
        """Return the edge that lies along this side of the pose."""
        return pose.tile.named[self.labels[pose.turn][side]]

    def owners_of(self, edge: str) -> Sequence[Tile]:
        """Return a tile for each occurrence of the edge."""
        return self.owners.get(self.key(edge), ())

    def tiles_with(self, edge: str) -> Iterator[Tile]:
        """Yield each tile that has the edge, once."""
        return map(itemgetter(0), groupby(self.owners_of(edge)))

    def is_unmatched(self, tile: Tile, edge: str) -> bool:
        """Return whether no tile but this one has the edge."""
        owners = self.owners_of(edge)
        return not owners or owners[0] is tile is owners[-1]

    def pairings(self, tile: Tile, most: int = 3) -> tuple[EdgeMatch, ...]:
        """Return the tile's matches with other tiles, up to `most` for each edge."""
        return tuple(
            EdgeMatch(side, other, next(name for name in EDGES if other.named[name] == edge))
            for side, edge in zip(SIDES, tile.edges, strict=True)
            for other in islice((t for t in self.tiles_with(edge) if t is not tile), most)
        )

    def matching_poses(self, pose: Pose, side: int, most: int = 1) -> list[Pose]:
        """Return up to `most` poses of other tiles that fit against this side of the pose."""
        edge = self.along(pose, side)
        others = (p for tile in self.tiles_with(edge) if tile is not pose.tile for p in tile.poses)
        return list(islice((p for p in others if self.along(p, opposite(side)) == edge), most))
