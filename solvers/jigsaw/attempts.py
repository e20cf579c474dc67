"""Which shapes of board to try, and from which first tiles."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isqrt, prod

from solvers.grids.arrays import Shape
from solvers.grids.orientation import LEFT, RIGHT, TOP
from solvers.jigsaw.assembly import Attempt
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Pose, Tile
from solvers.jigsaw.partial_board import least_width


def attempts(edges: EdgeIndex, corners: Sequence[Tile]) -> Iterator[Attempt]:
    """Each rectangle with rim enough for the odd edges. Only the squarest is likely."""
    count = len(edges.tiles)
    shapes = [(rows, count // rows) for rows in range(isqrt(count), 0, -1) if count % rows == 0]
    for nth, shape in enumerate(shape for shape in shapes if 2 * sum(shape) >= edges.odd):
        for attempt in _at_shape(edges, corners, shape, likely=not nth):
            if attempt.likely or shape[0] >= least_width(edges):
                yield attempt


def is_seated(edges: EdgeIndex, pose: Pose) -> bool:
    return all(edges.is_unmatched(pose.tile, edges.along(pose, side)) for side in (LEFT, TOP))


def _at_shape(
    edges: EdgeIndex, corners: Sequence[Tile], shape: Shape, likely: bool
) -> Iterator[Attempt]:
    rows, cols = shape
    if rows == 1:  # a strip has ends, not corners
        corners = [tile for tile in edges.tiles if len(edges.pairings(tile, 1)) < 2]
    seats = [pose for tile in corners for pose in tile.poses]
    first = next((n for n, pose in enumerate(seats) if is_seated(edges, pose)), None)
    if rows != cols and first is not None:
        # The first corner is as likely to suit the board lying as standing. Its top row tells.
        width = _row_length(edges, seats[first])
        for way in sorted((shape, (cols, rows)), key=lambda way: way[1] != width):
            yield Attempt(way, seats[: first + 1], likely=likely and way[1] == width)
    if seats:
        yield Attempt(shape, seats, likely=likely and rows == cols)
    tested = {pose for pose in seats if is_seated(edges, pose)}
    guesses = [pose for pose in _by_odds(edges) if pose not in tested]
    yield Attempt(shape, guesses, guessing=True, likely=likely and rows == cols)


def _row_length(edges: EdgeIndex, pose: Pose) -> int:
    length = 1
    while length <= len(edges.tiles) and (found := edges.beside(pose, RIGHT)):
        pose, length = found[0], length + 1
    return length


@lru_cache(1)
def _by_odds(edges: EdgeIndex) -> list[Pose]:
    """Every pose, those likeliest to be the top left corner first."""

    def odds_against(pose: Pose) -> int:
        copies = (len(edges.copies(edges.along(pose, side))) for side in (TOP, LEFT))
        # One of an odd number of copies is on the rim; of an even number, hardly ever any.
        return prod(count if count % 2 else 50 * count for count in copies)

    return sorted((pose for tile in edges.tiles for pose in tile.poses), key=odds_against)
