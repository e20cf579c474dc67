"""Any grid: a step whose state is rows of characters, or an array of truth values."""

from typing import Any

import numpy as np

from solvers.grids import Bits, Cell
from solvers.steps.step import Step
from tui.drawing.camera import Box, Camera, Size, fit
from tui.drawing.roles import Role, inked
from tui.scenes.inspector import Inspector, Specimen, Story, glyphs_of
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.scene import Scene


def _cells(step: Step[Any]) -> Bits:
    rows = [list(row) for row in (() if step.state is None else step.state)]
    cells = np.zeros((max(len(rows), 1), max([1, *map(len, rows)])), bool)
    for n, row in enumerate(rows):
        cells[n, : len(row)] = [cell not in (".", " ", 0) for cell in row]
    return cells


def _camera_on(step: Step[Any], size: Size) -> Camera:
    return fit(Box(0, 0, *_cells(step).shape[::-1]).grown(1), size)


def _story(step: Step[Any], cell: Cell) -> Story:
    return Story("Row {}, column {}".format(*cell), ["Set." if _cells(step)[cell] else "Blank."])


SCENE = Scene[Any](
    camera_on=_camera_on,
    draw=lambda surface, moment: surface.blit(inked(_cells(moment.step), Role.INK), 0, 0),
    panels=lambda *_: [],
    inspector=Inspector(
        lattice=lambda step: Lattice(*(Axis(0, size - 1) for size in _cells(step).shape)),
        focus=lambda _: (0, 0),
        glyphs=lambda step, rows, cols: glyphs_of(_cells(step)[np.ix_(rows, cols)]),
        story=_story,
        specimen=lambda step, _: Specimen("The grid", _cells(step), {}),
    ),
    briefs={},
    seconds={},
    cover="grid",
)
