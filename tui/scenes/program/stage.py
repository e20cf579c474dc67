"""Where a program's layers lie, and where the camera looks at them."""

from typing import Any, NamedTuple

import numpy as np

from solvers.caching import run_cache
from solvers.debugger.views.layers import MISSING, BoardLayer, Composition, MarkerLayer
from solvers.grids.arrays import Cell
from solvers.steps.step import Step
from tui.draw.camera import Box, Camera, Size, fit, follow
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.program.painting import PaintedLayer, painted_layers

_NEAR = 6  # cells, within which the camera stays with a marker and ignores what is touched
_TALLEST = 300  # pixels, beyond which a screen is no terminal
_SPARSE = 4  # cells of a sheet to each one that is drawn


class Stage(NamedTuple):
    """A composition, ready to draw. The `lattice` holds all of it, and the `sheet` is its paper."""

    composition: Composition
    painted: list[PaintedLayer]
    markers: list[MarkerLayer]
    board: BoardLayer | None
    lattice: Lattice
    sheet: Box

    @property
    def action(self) -> Cell | None:
        written = self.composition.written
        if not self.markers:
            return written
        at = self.markers[-1].at
        is_far = written and max(abs(written[0] - at[0]), abs(written[1] - at[1])) > _NEAR
        return written if is_far else at

    @property
    def newest(self) -> Cell | None:
        """The last cell of the topmost set."""
        for layer in self.painted[::-1]:
            if layer.cells is not None and len(layer.cells):
                return int(layer.cells[-1, 0]), int(layer.cells[-1, 1])
        return None

    @property
    def legible(self) -> int:
        """The scale at which every cell has room for its text."""
        return room_for(max((layer.width for layer in self.painted), default=0))


def room_for(width: int) -> int:
    """Return an even scale, so that a cell is whole characters, with a column to spare."""
    return width // 2 * 2 + 2


def stage_at(step: Step[Any]) -> Stage | None:
    composition = step.state.composition
    return _stage(composition, step.state.shared.program) if composition.layers else None


@run_cache(8)
def _stage(composition: Composition, program: Any) -> Stage:
    painted = painted_layers(composition, program)
    markers = [layer for layer in composition.layers if isinstance(layer, MarkerLayer)]
    board = next((layer for layer in composition.layers if isinstance(layer, BoardLayer)), None)
    shapes = [layer.roles.shape for layer in painted if layer.cells is None]
    corners = [marker.at for marker in markers]
    corners += [corner for rows, cols in shapes for corner in ((0, 0), (rows - 1, cols - 1))]
    for layer in painted:
        if layer.cells is not None and len(layer.cells):
            rows, cols = layer.cells.T
            corners += [(rows.min(), cols.min()), (rows.max(), cols.max())]
    (top, bottom), (left, right) = np.sort(corners or [(0, 0)], axis=0)[[0, -1]].T.tolist()
    lattice = Lattice(Axis(top, bottom), Axis(left, right))
    if shapes:
        height, width = map(max, zip(*shapes, strict=True))
        # A look just over the map's edge is no reason to move.
        if min(top, left) >= -2 and bottom < height + 2 and right < width + 2:
            return Stage(composition, painted, markers, board, lattice, Box(0, 0, width, height))
    if composition.is_alone:
        return Stage(composition, painted, markers, board, lattice, lattice.box)
    (top, height), (left, width) = _rounded(top, bottom), _rounded(left, right)
    return Stage(composition, painted, markers, board, lattice, Box(left, top, width, height))


def _rounded(first: int, last: int) -> tuple[int, int]:
    """Return the start and length of a span that holds these, and grows in a few large strides."""
    stride = max(1 << (last - first + 1).bit_length() >> 3, 4)
    start = first // stride * stride
    return start, (last // stride + 1) * stride - start


def _is_sparse(stage: Stage) -> bool:
    drawn = sum(layer.roles.size for layer in stage.painted)
    return stage.sheet.width * stage.sheet.height > _SPARSE * drawn


def camera_over(stage: Stage, size: Size, *, is_last: bool) -> Camera:
    sheet = stage.sheet
    for marker in (it for it in stage.markers if it.name == MISSING):
        sheet = sheet.joined(Box(marker.at[1], marker.at[0], 1, 1))
    whole = fit(sheet, size, most=max(8, stage.legible))
    if whole.scale >= 1:
        # An even scale makes each cell whole characters, which an image has no need of.
        return whole if size[1] > _TALLEST else whole._replace(scale=whole.scale // 2 * 2 or 1)
    # Dots on a bare sheet are best seen all together: a window on them could well be empty.
    is_bare = not stage.markers and all(layer.cells is not None for layer in stage.painted)
    focus = stage.action or stage.newest
    if focus is None or is_last or (is_bare and _is_sparse(stage)):
        return whole
    return follow(Box(focus[1], focus[0], 1, 1).grown(1), sheet, size)
