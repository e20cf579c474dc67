"""A program's picture as cells to ask about, and as plain characters."""

from typing import Any

import numpy as np

from solvers.debugger.trace.changes import differing
from solvers.debugger.trace.layers import LineLayer
from solvers.debugger.trace.say import subject_of
from solvers.grids.arrays import Cell, Ints
from solvers.steps.step import Step
from tui.draw.roles import SETS, TEXTURE
from tui.scenes.inspector import LETTER_F, Glyphs, Inspector, Specimen
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.program import board
from tui.scenes.program.coats import Coat, map_coat
from tui.scenes.program.stage import stage_at
from tui.scenes.program.story import story
from tui.scenes.program.subject import shown_at

_BENCHED = 200  # cells along a specimen's side
_HEADINGS = {"up": "^", "right": ">", "down": "v", "left": "<", None: "@"}


def lattice(step: Step[Any]) -> Lattice | None:
    if stage := stage_at(step):
        return board.plan_of(stage.board).lattice if stage.board else stage.lattice
    if shown := shown_at(step):
        (top, left), (bottom, right) = shown.grid.extent
        return Lattice(Axis(top, bottom), Axis(left, right))
    return None


def focus(step: Step[Any]) -> Cell:
    stage, shown = stage_at(step), shown_at(step)
    if stage and stage.board:
        plan = board.plan_of(stage.board)
        (row, col), side = stage.action or next(reversed(plan.slots), (0, 0)), plan.side
        # Near the top, where the cursor leaves the tile's id uncovered.
        return plan.lattice.clamp((row * side + side // 8, col * side + side // 2))
    if stage:
        return stage.lattice.clamp(stage.action or stage.newest or (0, 0))
    assert shown, "only a step with a lattice has cells to ask about"
    is_cells = shown.source and shown.change.kind == "cells"
    cells = differing(shown.source.grid, shown.grid) if shown.source and is_cells else None
    row, col = [*([] if cells is None else cells[:1]), *shown.grid.dots[:1], (0, 0)][0]
    return int(row), int(col)


def glyphs(step: Step[Any], rows: Ints, cols: Ints) -> Glyphs:
    """The rows and the columns are each a run without gaps."""
    stage, shown = stage_at(step), shown_at(step)
    if stage and stage.board:
        return board.glyphs(board.plan_of(stage.board), rows, cols)
    codes = np.full((len(rows), len(cols)), ord("."), np.uint32)
    if stage is None:
        assert shown, "only a step with a lattice has cells to ask about"
        _spell(codes, rows, cols, [map_coat("", shown.grid, is_quiet=False)])
        return codes
    _spell(codes, rows, cols, stage.coats)
    for line in stage.composition.layers:
        if isinstance(line, LineLayer) and line.is_crease:
            along = cols == line.at if line.axis == "x" else (rows == line.at)[:, None]
            codes[along & (codes == ord("."))] = ord("|" if line.axis == "x" else "-")
    for marker in stage.markers:
        codes[np.ix_(rows == marker.at[0], cols == marker.at[1])] = ord(_HEADINGS[marker.heading])
    return codes


def _spell(codes: Glyphs, rows: Ints, cols: Ints, coats: list[Coat]) -> None:
    """A set is `#` if it is alone, and else has its own mark. Long numbers become shades."""
    for coat in coats:
        cells, roles = coat.places - (rows[0], cols[0]), coat.roles.ravel()
        wanted = ((cells >= 0) & (cells < codes.shape)).all(axis=1)
        is_spelt = coat.width == 1 or coat.is_lettered
        if not (is_spelt and coat is coats[0]):  # a blank leaves what lies below it
            wanted &= roles > 0
        at, roles = tuple(cells[wanted].T), roles[wanted]
        if coat.values is not None and is_spelt:
            texts = coat.texts(coat.values.ravel()[wanted], 1).astype("U1").view(np.uint32)
            codes[at] = np.where(texts, texts, ord("."))
        else:
            has_mark = coat.width > 1 or (len(coats) > 1 and np.isin(roles, SETS))
            codes[at] = np.where(has_mark, TEXTURE[roles], ord("#"))


def specimen(step: Step[Any], cell: Cell | None) -> Specimen:
    stage, shown = stage_at(step), shown_at(step)
    if stage and stage.board:
        plan = board.plan_of(stage.board)
        if slot := plan.slots.get(plan.slot_at(cell or focus(step))):
            return Specimen(f"tile {slot.tile.id}", slot.tile.pixels, {}, slot.pose)
    if shown is None or max(shown.grid.shape) > _BENCHED:
        return LETTER_F
    return Specimen(subject_of(shown).strip("`"), shown.grid.ink, {})


def dots(step: Step[Any]) -> Ints:
    return shown.grid.dots if (shown := shown_at(step)) else np.zeros((0, 2), np.int64)


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen, dots=dots)
