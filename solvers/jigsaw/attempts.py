"""Choose the board shapes to try, and the tiles to start each from."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isqrt, prod

from solvers.grids.arrays import Shape
from solvers.grids.orientation import LEFT, RIGHT, TOP
from solvers.jigsaw.assembly import Attempt
from solvers.jigsaw.edges import EdgeIndex
from solvers.jigsaw.model import Pose, Tile
from solvers.jigsaw.partial_board import narrowest_board


def attempts(edges: EdgeIndex, corners: Sequence[Tile]) -> Iterator[Attempt]:
    """Yield the attempts for each rectangle with enough rim for the odd edges, squarest first."""
    count = len(edges.tiles)
    shapes = [(rows, count // rows) for rows in range(isqrt(count), 0, -1) if count % rows == 0]
    for nth, shape in enumerate(shape for shape in shapes if 2 * sum(shape) >= edges.odd_count):
        for attempt in _attempts_at(edges, corners, shape, likely=not nth):
            if attempt.likely or shape[0] >= narrowest_board(edges):
                yield attempt


def is_seated(edges: EdgeIndex, pose: Pose) -> bool:
    """Return whether the pose suits the top left corner: its top and left edges are unmatched."""
    return all(edges.is_unmatched(pose.tile, edges.along(pose, side)) for side in (LEFT, TOP))


def _attempts_at(
    edges: EdgeIndex, corners: Sequence[Tile], shape: Shape, likely: bool
) -> Iterator[Attempt]:
    """Yield the attempts at one shape: from the corners that were found, then from any tile."""
    rows, cols = shape
    if rows == 1:  # a strip has ends, not corners
        corners = [tile for tile in edges.tiles if len(edges.pairings(tile, 1)) < 2]
    poses = [pose for tile in corners for pose in tile.poses]
    first = next((n for n, pose in enumerate(poses) if is_seated(edges, pose)), None)
    if rows != cols and first is not None:
        # From this corner the board may be wide or tall. Follow its top row to see which.
        width = _row_length(edges, poses[first])
        for option in sorted((shape, (cols, rows)), key=lambda option: option[1] != width):
            yield Attempt(option, poses[: first + 1], likely=likely and option[1] == width)
    if poses:
        yield Attempt(shape, poses, likely=likely and rows == cols)
    tested = {pose for pose in poses if is_seated(edges, pose)}
    guesses = [pose for pose in _poses_by_corner_odds(edges) if pose not in tested]
    yield Attempt(shape, guesses, guessing=True, likely=likely and rows == cols)


def _row_length(edges: EdgeIndex, pose: Pose) -> int:
    """Return how many tiles can be chained rightward from this one, itself included."""
    length = 1
    while length <= len(edges.tiles) and (found := edges.matching_poses(pose, RIGHT)):
        pose, length = found[0], length + 1
    return length


@lru_cache(1)
def _poses_by_corner_odds(edges: EdgeIndex) -> list[Pose]:
    """Return every pose, starting with those likeliest to be the top left corner."""

    def odds_against(pose: Pose) -> int:
        copies = (len(edges.owners_of(edges.along(pose, side))) for side in (TOP, LEFT))
        # An edge that occurs an odd number of times has one copy on the rim. Others seldom do.
        return prod(count if count % 2 else 50 * count for count in copies)

    return sorted((pose for tile in edges.tiles for pose in tile.poses), key=odds_against)
