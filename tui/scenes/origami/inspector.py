"""The origami's inspector, which lists the dots that landed on a cell, and their paths."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from solvers.grids.arrays import Cell, Ints
from solvers.grids.points import Extent, distinct
from solvers.origami.facts import Folding, staying
from solvers.origami.letters import picture_of
from solvers.origami.model import Dot, Sheet, dot_text
from solvers.steps.step import Step
from solvers.words import plural
from tui.scenes.inspector import (
    LETTER_F,
    CellChange,
    Glyphs,
    Inspector,
    Specimen,
    Story,
    glyphs_of,
    next_cell,
)
from tui.scenes.lattice import Axis, Lattice
from tui.scenes.origami.picture import extent_of

_SPARSE = 12  # cells per dot, beyond which the cursor hops from dot to dot
_MOST_PATHS, _MOST_FOLDS = 200, 14
_GONE = -(2**61)  # a dropped dot's position; it lies before every crease, so it never moves


def lattice(step: Step[Folding]) -> Lattice:
    (top, left), (bottom, right) = extent_of(step)
    return Lattice(Axis(top, bottom), Axis(left, right))


def dots_at(step: Step[Folding]) -> Ints:
    """Return the dots, counting the moves that the current fold has already made."""
    if step.kind != "dot":
        return step.state.dots
    crease, moved = step.state.creases[-1], step.fields["moved"]
    return np.concatenate([staying(crease), crease.ends[:moved], crease.starts[moved:]])


def focus(step: Step[Folding]) -> Cell:
    if step.kind == "dot":
        return step.fields["to_y"], step.fields["to_x"]
    if step.kind == "letter":
        return step.state.letters[-1].row + 2, step.state.letters[-1].col + 2
    return _nearest(step, lattice(step).cell_at(*lattice(step).box.centre), (0, 0))


def hop(step: Step[Folding], cell: Cell, direction: Cell) -> Cell:
    """Return the cursor's next cell. On a sparse sheet, that is the next dot."""
    height, width = extent_of(step).shape
    sparse = width * height > _SPARSE * len(step.state.dots) and width * height > 400
    return (_nearest if sparse else next_cell)(step, cell, direction)


def _nearest(step: Step[Folding], cell: Cell, direction: Cell) -> Cell:
    """Return the nearest dot in a direction, preferring those straight ahead."""
    dots = dots_at(step)
    offsets = (dots - cell).astype(float)
    ahead = offsets @ direction
    distances = 2 * np.hypot(*offsets.T) - ahead
    if any(direction):
        distances[ahead <= 0] = np.inf
    if not np.isfinite(distances).any():
        return cell
    row, col = dots[distances.argmin()].tolist()
    return row, col


def glyphs(step: Step[Folding], rows: Ints, cols: Ints) -> Glyphs:
    ys, xs = (dots_at(step) - (rows[0], cols[0])).T
    seen = (xs >= 0) & (xs < len(cols)) & (ys >= 0) & (ys < len(rows))
    cells = np.zeros((len(rows), len(cols)), bool)
    cells[ys[seen], xs[seen]] = True
    return glyphs_of(cells)


def _positions(sheet: Sheet, dots: Ints, finished: int, last_moved: Dot | None) -> Iterator[Ints]:
    """Yield where these dots are at first, and after each fold so far."""
    yield dots
    for fold in sheet.folds[: finished + (last_moved is not None)]:
        landed = fold.applied(dots)
        if last_moved and fold.number > finished:  # dots move in reading order
            (ys, xs), (y, x) = dots.T, last_moved
            landed = np.where(((ys < y) | ((ys == y) & (xs <= x)))[:, None], landed, dots)
        landed[dots[:, fold.dimension] == fold.at] = _GONE
        dots = landed
        yield dots


@lru_cache(2)
def _start_and_end(sheet: Sheet, finished: int, last_moved: Dot | None) -> tuple[Ints, Ints]:
    """Return every dot of the input, and where each is now."""
    given = distinct(sheet.dots)
    return given, deque(_positions(sheet, given, finished, last_moved), maxlen=1).pop()


def story(step: Step[Folding], cell: Cell) -> Story:
    (y, x), fields = cell, step.fields
    finished = len(step.state.creases) - (step.kind in ("crease", "dot"))
    last_moved = (fields["y"], fields["x"]) if step.kind == "dot" else None
    given, now = _start_and_end(step.state.sheet, finished, last_moved)
    here = given[(now == cell).all(axis=1)]
    paths = np.stack([*_positions(step.state.sheet, here[:_MOST_PATHS], finished, last_moved)], 1)
    lines, last_fold = [], 0
    for path in paths:
        folds = (np.flatnonzero(np.diff(path, axis=0).any(axis=1)) + 1).tolist()
        moves = "".join(f", fold {n} → {dot_text(path[n])}" for n in folds[:_MOST_FOLDS])
        if len(folds) > _MOST_FOLDS:
            moves += f", and {len(folds) - _MOST_FOLDS} more"
        lines.append(f"• {dot_text(path[0])}{moves or ' has not moved'}")
        last_fold = max([last_fold, *folds])
    landed = f"{plural(len(here), 'input dot')} landed here:"

    def touches(other: Step[Folding]) -> bool:
        at = other.fields
        return other.kind == "dot" and (x, y) in ((at["x"], at["y"]), (at["to_x"], at["to_y"]))

    changes = [
        CellChange(touches, cell),
        CellChange(lambda other: other.kind == "fold" and other.fields["fold"] == last_fold, cell),
    ]
    return Story(f"Cell {x},{y}", [landed, *lines] if lines else ["No dot is here."], changes)


def specimen(step: Step[Folding], _: Cell | None) -> Specimen:
    dots = dots_at(step)
    picture = picture_of(dots) if len(dots) and max(Extent.of(dots).shape) <= 60 else None
    return LETTER_F if picture is None else Specimen("The folded sheet", picture, {})


INSPECTOR = Inspector(lattice, focus, glyphs, story, specimen, hop, dots_at)
