"""What the program's input says about its grids: which are tiles, and which way pairs run."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

import numpy as np

from solvers.debugger.trace.picture.shapes import Positions
from solvers.errors import InputError
from solvers.grids.grid import Grid
from solvers.grids.points import distinct, swapped
from solvers.jigsaw.model import Jigsaw, Pose
from solvers.origami.model import Fold, Sheet
from solvers.puzzles import Puzzle, read
from solvers.reading import decode


class Known:
    """From the files that the program read. Of several puzzles, the largest is the real one."""

    def __init__(self, files: Iterable[bytes]) -> None:
        self.puzzle: Puzzle | None = None
        self.blocks: list[list[str]] = []
        for data in sorted(files, key=len):
            with suppress(InputError):
                self.blocks += [
                    block.split("\n") for block in decode(data).strip("\n").split("\n\n")[:200]
                ]
                self.puzzle = read(data)
        model = self.puzzle and self.puzzle.model
        self.jigsaw = model if isinstance(model, Jigsaw) else None
        self.sheet = model if isinstance(model, Sheet) else None
        self.creases: Sequence[Fold] = self.sheet.folds if self.sheet else ()
        # A single picture of # and . reads as mirrors too, but is more likely another day's map.
        self.patterns = bool(self.puzzle and self.puzzle.name == "mirrors" and len(self.blocks) > 1)
        self.has_own_picture = bool(self.jigsaw or self.sheet or self.patterns)

    @cached_property
    def _poses(self) -> dict[bytes, Pose]:
        """Each tile and each tile's inside, in every orientation; of equals, the plainest."""
        tiles = self.jigsaw.tiles[:5000] if self.jigsaw else ()
        poses = [pose for tile in tiles for pose in tile.poses][::-1]
        insides = {pose.pixels[1:-1, 1:-1].tobytes(): pose for pose in poses}
        return insides | {pose.pixels.tobytes(): pose for pose in poses}

    @cached_property
    def _edges(self) -> set[bytes]:
        tiles = self.jigsaw.tiles[:5000] if self.jigsaw else ()
        return {bytes(c == "#" for c in edge) for tile in tiles for edge in tile.named.values()}

    def pose_of(self, grid: Grid, border: bool = True) -> Pose | None:
        """The tile that this grid is; or, without `border`, that it is the inside of."""
        if self.jigsaw is None:
            return None
        side = self.jigsaw.side - 2 * (not border)
        if grid.cells is not None:
            fits = grid.shape == (side, side) and side > 3 and len(grid.inks) == 1
            return self._poses.get(grid.ink.tobytes()) if fits else None
        if max(grid.shape) > side or side < 4:
            return None
        ink = np.zeros((side, side), bool)
        inside = min(grid.extent.low) >= 0 and max(grid.extent.high) < side
        ink[tuple((grid.dots - (0 if inside else np.array(grid.extent.low))).T)] = True
        return self._poses.get(ink.tobytes())

    def is_joined(self, side: int) -> bool:
        """Whether a grid with so long a side is several tiles joined."""
        return self.jigsaw is not None and side > 2 * self.jigsaw.side - 4

    def is_edges(self, grid: Grid) -> bool:
        """Whether this is only a list of edges, which looks like a grid of a few rows."""
        if self.jigsaw is None or grid.cells is None or grid.shape[1] != self.jigsaw.side:
            return False
        is_tile = len(grid.cells) in (self.jigsaw.side, self.jigsaw.side - 2)
        return not is_tile and all(row.tobytes() in self._edges for row in grid.ink)

    def draws(self, grid: Grid) -> bool:
        """Whether a grid has the height and the first row of one of the input's blocks."""
        height, width = grid.shape
        first = "".join(grid.spelt(0, col) for col in range(width))
        return any(len(rows) == height and rows[0] == first for rows in self.blocks)

    def rows_first(self, held: Sequence[Positions], grids: Sequence[Grid]) -> bool | None:
        """Whether these pairs are a row and a column, if some are the input's cells one way only.

        The program's own `grids` count too, since one may be a pasted example.
        """
        if not held:
            return None
        drawn = set(self._drawn([grid for grid in grids if grid.is_text][:20]))
        for positions in held:
            pairs, values = positions.pairs, positions.values
            parts = [pairs]
            if values is not None:
                parts.append(pairs[np.array(values) == values[0]])
                parts.append(pairs[np.array(values) != values[0]])
            for part in parts:
                fits, fits_swapped = (distinct(p).tobytes() in drawn for p in (part, swapped(part)))
                if fits != fits_swapped:
                    return fits
        return None

    def _drawn(self, grids: list[Grid]) -> Iterator[bytes]:
        """Each set of the input's cells that a program might keep."""
        if self.sheet:
            yield distinct(self.sheet.dots).tobytes()
            return
        for block in self.blocks:
            rows = block[1:] if block[0].endswith(":") else block
            if rows and rows[0] and set(map(len, rows)) == {len(rows[0])}:
                grids.append(Grid.of_rows(rows))
        for grid in grids:
            assert grid.cells is not None
            kinds = [grid.cells == char for char in np.unique(grid.cells)[:40]]
            for cells in (*kinds, *(~kind for kind in kinds), np.ones(grid.shape, bool)):
                yield np.argwhere(cells).tobytes()
