"""The inspector of a program's picture: its cells, and the picture as plain characters."""

from typing import Any

import numpy as np

from solvers.debugger.trace.say import subject_of
from solvers.debugger.views.layers import LineLayer
from solvers.grids.arrays import Cell, Ints
from solvers.steps.step import Step
from tui.draw.roles import SETS, TEXTURE
from tui.scenes.inspector import LETTER_F, Glyphs, Inspector, Specimen
from tui.scenes.lattice import Lattice
from tui.scenes.program import board
from tui.scenes.program.composed import changed_cells
from tui.scenes.program.painting import PaintedLayer
from tui.scenes.program.stage import stage_at
from tui.scenes.program.story import story

_BENCHED = 200  # cells along a specimen's side
_HEADINGS = {"up": "^", "right": ">", "down": "v", "left": "<", None: "@"}


def lattice(step: Step[Any]) -> Lattice | None:
    if stage := stage_at(step):
        return board.plan_of(stage.board).lattice if stage.board else stage.lattice
    return None


def focus(step: Step[Any]) -> Cell:
    """Return the cell on which the cursor starts."""
    stage = stage_at(step)
    assert stage, "only a step with a lattice has cells to ask about"
    if stage.board:
        plan = board.plan_of(stage.board)
        (row, col), side = stage.action or next(reversed(plan.slots), (0, 0)), plan.side
        # Near the top, where the cursor leaves the tile's id uncovered.
        return plan.lattice.clamp((row * side + side // 8, col * side + side // 2))
    if stage.composition.is_alone:
        row, col = [*changed_cells(step, stage)[:1], *dots(step)[:1], (0, 0)][0]
        return int(row), int(col)
    return stage.lattice.clamp(stage.action or stage.newest or (0, 0))


def glyphs(step: Step[Any], rows: Ints, cols: Ints) -> Glyphs:
    """Return the picture as characters, for a run of rows and a run of columns."""
    stage = stage_at(step)
    assert stage, "only a step with a lattice has cells to ask about"
    if stage.board:
        return board.glyphs(board.plan_of(stage.board), rows, cols)
    codes = np.full((len(rows), len(cols)), ord("."), np.uint32)
    _write_layers(codes, rows, cols, stage.painted)
    for line in stage.composition.layers:
        if isinstance(line, LineLayer) and line.is_crease:
            along = cols == line.at if line.axis == "x" else (rows == line.at)[:, None]
            codes[along & (codes == ord("."))] = ord("|" if line.axis == "x" else "-")
    for marker in stage.markers:
        codes[np.ix_(rows == marker.at[0], cols == marker.at[1])] = ord(_HEADINGS[marker.heading])
    return codes


def _write_layers(codes: Glyphs, rows: Ints, cols: Ints, painted: list[PaintedLayer]) -> None:
    """Write the layers into `codes`. A lone set is `#`, and long numbers become shades."""
    for layer in painted:
        cells, roles = layer.places - (rows[0], cols[0]), layer.roles.ravel()
        wanted = ((cells >= 0) & (cells < codes.shape)).all(axis=1)
        is_written = layer.width == 1 or layer.is_lettered
        if not (is_written and layer is painted[0]):  # a blank leaves what lies below it
            wanted &= roles > 0
        at, roles = tuple(cells[wanted].T), roles[wanted]
        if layer.values is not None and is_written:
            texts = layer.texts(layer.values.ravel()[wanted], 1).astype("U1").view(np.uint32)
            codes[at] = np.where(texts, texts, ord("."))
        else:
            has_mark = layer.width > 1 or (len(painted) > 1 and np.isin(roles, SETS))
            codes[at] = np.where(has_mark, TEXTURE[roles], ord("#"))


def specimen(step: Step[Any], cell: Cell | None) -> Specimen:
    stage, event = stage_at(step), step.state.grid_event
    if stage and stage.board:
        plan = board.plan_of(stage.board)
        if slot := plan.slots.get(plan.slot_at(cell or focus(step))):
            return Specimen(f"tile {slot.tile.id}", slot.tile.pixels, {}, slot.pose)
    if event is None or max(event.grid.shape) > _BENCHED:
        return LETTER_F
    return Specimen(subject_of(event).strip("`"), event.grid.ink, {})


def dots(step: Step[Any]) -> Ints:
    return event.grid.dots if (event := step.state.grid_event) else np.zeros((0, 2), np.int64)


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen, dots=dots)
