"""What the program's input says about its grids: which are tiles, and which way pairs run."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np

from solvers.errors import InputError
from solvers.jigsaw.model import Jigsaw, Pose
from solvers.origami.model import Fold, Sheet
from solvers.puzzles import Puzzle, read
from solvers.reading import decode
from solvers.recorder.grid import Grid


class Known:
    """From the files that the program read. Of several puzzles, the largest is the real one."""

    def __init__(self, files: Iterable[bytes]) -> None:
        self.puzzle: Puzzle | None = None
        self.blocks: list[list[str]] = []
        for data in sorted(files, key=len):
            with suppress(InputError):
                self.blocks += [block.split("\n") for block in decode(data).split("\n\n")[:200]]
                self.puzzle = read(data)
        model = self.puzzle and self.puzzle.model
        self.jigsaw = model if isinstance(model, Jigsaw) else None
        self.sheet = model if isinstance(model, Sheet) else None
        self.creases: Sequence[Fold] = self.sheet.folds if self.sheet else ()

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
        ink[tuple((grid.dots - (0 if inside else np.array(grid.extent.low))).T[::-1])] = True
        return self._poses.get(ink.tobytes())

    def is_edges(self, grid: Grid) -> bool:
        """Whether this is only a list of edges, which looks like a grid of a few rows."""
        if self.jigsaw is None or grid.cells is None or grid.shape[1] != self.jigsaw.side:
            return False
        is_tile = len(grid.cells) in (self.jigsaw.side, self.jigsaw.side - 2)
        return not is_tile and all(row.tobytes() in self._edges for row in grid.ink)

    def swaps(self, snapshots: Sequence[tuple[Any, ...]], form: str) -> bool:
        """Whether pairs of this form are row and column, going by the first few that tell."""
        dots = {*map(tuple, self.sheet.dots.tolist())} if self.sheet else None
        drawn = [dots] if dots else []
        held = [each[1] for each in snapshots if each[0] == "text"][:20]  # such as a pasted example
        for block in () if dots else [*self.blocks, *held]:
            rows = block[1:] if block[0].endswith(":") else block
            cells = [(x, y, c) for y, row in enumerate(rows[:300]) for x, c in enumerate(row[:300])]
            chars = {char for *_, char in cells}
            drawn += [{(x, y) for x, y, c in cells if c == char} for char in list(chars)[:12]]
            drawn += [set(cells), {cell for cell in cells if cell[2] != "."}]
            drawn += [{(x, y, int(c)) for x, y, c in cells if c in "0123456789"}]
            drawn += [{(x, y, c == "#") for x, y, c in cells}]
        known = set(map(frozenset, filter(None, drawn)))
        for entries in [each[1] for each in snapshots if each[0] == form][:2000]:
            pairs = frozenset(entry[:2] for entry in entries)
            swapped = frozenset((entry[1], entry[0], *entry[2:]) for entry in entries)
            as_given = entries in known or pairs in known
            if as_given != (swapped in known or frozenset(e[:2] for e in swapped) in known):
                return not as_given
        return False
