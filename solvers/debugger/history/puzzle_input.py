"""What the program's input says about its grids: its blocks of rows, its tiles and its folds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from solvers.errors import InputError
from solvers.grids.arrays import to_rows
from solvers.grids.boards import TileSet
from solvers.grids.grid import Grid
from solvers.jigsaw.model import Jigsaw, Pose, Tile, tile_set_of
from solvers.origami.model import Fold, Sheet
from solvers.puzzles import Puzzle, read
from solvers.reading import decode


class PuzzleInput:
    """The input, found among the files that the program read: the largest that is a puzzle."""

    def __init__(self, files: Iterable[bytes]) -> None:
        self.puzzle: Puzzle | None = None
        self.blocks: list[list[str]] = []
        for data in sorted(files, key=len):
            with suppress(InputError):
                self.blocks += [
                    block.split("\n")
                    for block in decode(data).strip("\n").split("\n\n")[:200]
                    if block
                ]
                self.puzzle = read(data)
        model = self.puzzle and self.puzzle.model
        self.jigsaw = model if isinstance(model, Jigsaw) else None
        self.sheet = model if isinstance(model, Sheet) else None
        self.creases: Sequence[Fold] = self.sheet.folds if self.sheet else ()

    @cached_property
    def tile_set(self) -> TileSet | None:
        return tile_set_of(self.jigsaw) if self.jigsaw else None

    @cached_property
    def tiles_by_id(self) -> dict[int, Tile]:
        return {tile.id: tile for tile in (self.jigsaw.tiles if self.jigsaw else ())}

    @cached_property
    def _edges(self) -> set[bytes]:
        tiles = self.jigsaw.tiles[:5000] if self.jigsaw else ()
        return {bytes(c == "#" for c in edge) for tile in tiles for edge in tile.named.values()}

    def pose_of(self, grid: Grid, border: bool = True) -> Pose | None:
        """Return the tile that this grid is; or, without `border`, that it is the interior of."""
        tiles = self.tile_set
        if tiles is None or (side := tiles.side - 2 * (not border)) < 4 or len(grid.inks) != 1:
            return None
        if grid.cells is None:
            found = (
                tiles.pose_of_points(grid.dots.tolist(), side)
                if 0 < len(grid.dots) <= side**2
                else None
            )
        else:
            is_sized = grid.shape == (side, side)
            found = next(iter(tiles.poses_of(to_rows(grid.ink))), None) if is_sized else None
        return Pose(self.tiles_by_id[found.id], found.turn) if found and found.turn else None

    def is_joined(self, side: int) -> bool:
        """Return whether a grid with so long a side is several tiles joined."""
        return self.jigsaw is not None and side > 2 * self.jigsaw.side - 4

    def is_edges(self, grid: Grid) -> bool:
        """Return whether this is only a list of edges, which looks like a grid of a few rows."""
        if self.jigsaw is None or grid.cells is None or grid.shape[1] != self.jigsaw.side:
            return False
        is_tile = len(grid.cells) == self.jigsaw.side
        return not is_tile and all(row.tobytes() in self._edges for row in grid.ink)
