"""Where a cell of any grid came from, back through its turns, folds and crops."""

from typing import Any

import numpy as np

from solvers.grids import Cell, Ints
from solvers.orientation import PHRASE
from solvers.recorder.changes import differing
from solvers.recorder.say import subject_of
from solvers.recorder.state import Shown
from solvers.steps.step import Step
from tui.drawing.cells import width_of
from tui.scenes.grid.picture import is_changing, shown_at
from tui.scenes.inspector import LETTER_F, Change, Glyphs, Inspector, Specimen, Story, glyphs_of
from tui.scenes.lattice import Axis, Lattice

_TOLD, _BENCHED = 8, 200  # links in a story, and cells along a specimen's side


def _shown(step: Step[Any]) -> Shown:
    shown = shown_at(step)
    assert shown, "only a step with a lattice has cells to ask about"
    return shown


def lattice(step: Step[Any]) -> Lattice | None:
    if shown := shown_at(step):
        (left, top), (right, bottom) = shown.grid.extent
        return Lattice(Axis(top, bottom), Axis(left, right))
    return None


def focus(step: Step[Any]) -> Cell:
    shown = _shown(step)
    is_cells = shown.source and shown.change.kind == "cells"
    cells = differing(shown.source.grid, shown.grid) if shown.source and is_cells else None
    x, y = [*([] if cells is None else cells[:1]), *shown.grid.dots[:1], (0, 0)][0]
    return int(y), int(x)


def glyphs(step: Step[Any], rows: Ints, cols: Ints) -> Glyphs:
    grid = _shown(step).grid
    if grid.cells is None:
        places = np.stack(np.meshgrid(cols, rows), -1)
        return glyphs_of(grid.has_ink(places.reshape(-1, 2)).reshape(places.shape[:2]))
    cells = grid.cells[np.ix_(rows, cols)].astype(np.int64)
    if not grid.is_text:
        digits = np.where((cells < 0) | (cells > 9), ord("+"), cells + ord("0"))
        return glyphs_of(cells != 0) if grid.inks == [1] else digits.astype(np.uint32)
    for value in np.unique(cells).tolist():
        if width_of(chr(value)) != 1:  # it would break the columns, or be obeyed
            cells[cells == value] = ord("?")
    return cells.astype(np.uint32)


def _earlier(shown: Shown, source: Shown, cell: Cell) -> tuple[Cell, str]:
    """Where the cell was in the source, and what happened to it, if anything did."""
    (row, col), change, old = cell, shown.change, source.grid
    if change.kind == "turn":
        (left, top), (old_left, old_top) = shown.grid.extent.low, old.extent.low
        row, col = change.fits[0].inverse.move(row - top, col - left, shown.grid.shape)
        told = " or ".join(PHRASE[turn] for turn in change.fits)
        return (row + old_top, col + old_left), told
    if change.kind == "crop":
        return (row + change.fits[0][0], col + change.fits[0][1]), "cropped"
    if change.kind == "fold":
        fold = change.fits[0]
        far = (row, 2 * fold.at - col) if fold.axis == "x" else (2 * fold.at - row, col)
        stays, lands = old.has_ink(np.array([cell[::-1], far[::-1]]))
        told = f"{'merged' if stays else 'folded'} over {fold}"
        return (far, told) if lands and far != cell else (cell, "")
    was, now = old.spelt(*cell), shown.grid.spelt(*cell)
    return cell, f"changed from {was!r} to {now!r}" * (was != now)


def story(step: Step[Any], cell: Cell) -> Story:
    shown, title = _shown(step), "Row {}, column {}".format(*cell)
    lines = [f"It holds {shown.grid.spelt(*cell)!r}."]
    changes: list[Change] = []

    def link(target: Shown, at: Cell) -> Change:
        return Change(lambda step: shown_at(step) is target and is_changing(step, target), at)

    while (source := shown.source) and len(changes) < _TOLD:
        before, told = _earlier(shown, source, cell)
        if told:
            place = ", from row {}, column {}".format(*before) * (before != cell)
            lines.append(f"Step {shown.step}: {told}{place}.")
            changes.append(link(shown, cell))
        shown, cell = source, before
    if shown.source is None and shown.step:
        place = "row {}, column {}".format(*cell)
        lines.append(f"Step {shown.step}: first seen, at {place} of {subject_of(shown)}.")
        changes.append(link(shown, cell))
    return Story(title, lines, changes)


def specimen(step: Step[Any], _: Cell | None) -> Specimen:
    shown = shown_at(step)
    if shown is None or max(shown.grid.shape) > _BENCHED:
        return LETTER_F
    return Specimen(subject_of(shown).strip("`"), shown.grid.ink, {})


def dots(step: Step[Any]) -> Ints:
    return shown.grid.dots if (shown := shown_at(step)) else np.zeros((0, 2), np.int64)


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen, dots=dots)
