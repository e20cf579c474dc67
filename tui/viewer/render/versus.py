"""Draw the two sides of a comparison. `recordings/sides.py` says what each side shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from solvers.grids.arrays import Ints
from solvers.steps.step import Step
from tui.draw.camera import Size
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.raster import Raster, rasterise
from tui.draw.roles import Role
from tui.scenes.scene import Moment, still
from tui.viewer.recordings.recording import Versus
from tui.viewer.recordings.sides import DifferenceMarks, RecordingSide, sides_of
from tui.viewer.render.bars import highlight_numbers, wrapped
from tui.viewer.render.layout import Layout
from tui.viewer.render.picture import draw_raster, lens_of, picture_of
from tui.viewer.render.view import View


class PlacedSide(NamedTuple):
    """A side's picture, rasterised for its area, with a note above it and a sentence below it."""

    side: RecordingSide
    view: View
    area: Area
    raster: Raster
    note: str
    sentence: str


def placed_sides(view: View, layout: Layout, density: int | None = None) -> Iterator[PlacedSide]:
    """Yield each side that the layout has room for."""
    other, main = sides_of(view.recording)
    differing = np.vstack(other.differing_cells_at(view.index))
    for side, opposite, area in (
        (other, main, layout.other_picture),
        (main, other, layout.picture),
    ):
        if not area.width:
            continue
        own, size = _view_of(side, view), (area.width, 2 * area.height)
        is_aimed = not view.zoom.centre and side.shares_camera_at(view.index)
        lens = lens_of(_aimed(own, view, differing, size) if is_aimed else own, size, density)
        picture = picture_of(own, lens)
        if view.moment.t < 1:  # marks would lag behind a moving picture, so only count the cells
            marks = side.cell_marks_at(view.index, lens.sight)
        else:
            marks = side.marks_at(view.index, lens.sight)
            picture = picture.with_layers(*marks.layers)
        note, sentence = _note_and_sentence(side, opposite, view.index, marks)
        yield PlacedSide(side, own, area, rasterise(picture, lens), note, sentence)


def _view_of(side: RecordingSide, view: View) -> View:
    """Return the view with this side's steps in its picture."""
    if not side.is_other:
        return view
    before, after, now = map(side.step_at, (*view.between, view.index))
    is_moving = view.moment.t < 1 and before is not after
    moment = Moment(after, before, view.moment.t) if is_moving else still(now)
    return replace(view, moment=moment, step_override=now)


def _aimed(own: View, main: View, differing: Ints, size: Size) -> View:
    """Return a side's view with the main camera, panned to a difference if none is visible."""
    lens = lens_of(main, size)
    seen, camera = lens.seen, lens.camera
    top_left, bottom_right = (seen.top, seen.left), (seen.top + seen.height, seen.left + seen.width)
    is_visible = ((differing >= top_left) & (differing < bottom_right)).all(axis=1)
    if differing.size and not is_visible.any() and main.moment.t >= 1 and not main.cursor:
        row, col = differing[0].tolist()
        centre = float(col), float(row)
        return replace(own, zoom=own.zoom._replace(scale=camera.scale, centre=centre))
    return replace(own, camera_override=camera)


def _note_and_sentence(
    side: RecordingSide, opposite: RecordingSide, index: int, marks: DifferenceMarks
) -> tuple[str, str]:
    """Fit a side's words into the little room that a terminal has for them."""
    step, opposite_step = side.step_at(index), opposite.step_at(index)
    if not side.is_faulty:
        return marks.counted or _differing_answers(step, opposite_step), side.sentence_at(index)
    if marks.cells and step.text == opposite_step.text:  # the words agree, so explain the picture
        return "", f"{marks.summary}."
    return _differing_answers(step, opposite_step) or marks.meaning, side.sentence_at(index)


def _differing_answers(step: Step[Any], opposite: Step[Any]) -> str:
    """Return the answers that differ, if both solves are at their last step."""
    if not step.kind == opposite.kind == "done":
        return ""
    answers = [(n, step.fields.get(f"part{n}"), opposite.fields.get(f"part{n}")) for n in (1, 2)]
    return "  ".join(
        f"Part {n}: {'none' if own is None else own}" for n, own, theirs in answers if own != theirs
    )


def side_title(side: RecordingSide) -> str:
    return f"× {side.name}" if side.is_faulty else side.name


def draw_versus(screen: Cells, layout: Layout, view: View, versus: Versus) -> None:
    for placed in placed_sides(view, layout):
        x, y, width, height = placed.area
        draw_raster(screen.part(*placed.area), placed.view, placed.raster)
        _draw_heading(screen.part(x, y - 1, width, 1), placed.side, placed.note)
        below = screen.part(x, y + height, width, layout.sentence_rows)
        below.fill(Role.PANEL)
        ink = placed.side.ink if versus.differs_at(view.index) else Role.DIM
        for row, line in enumerate(wrapped(placed.sentence, width - 2, layout.sentence_rows)):
            below.spans(1, row, highlight_numbers(line, ink))
    if layout.picture.x:
        rows = layout.picture.height + 1 + layout.sentence_rows
        screen.part(layout.picture.x - 1, 1, 1, rows).fill(Role.PANEL, "│", Role.RULE)


def _draw_heading(cells: Cells, side: RecordingSide, note: str) -> None:
    cells.fill(Role.PANEL, "─", Role.RULE)
    start = cells.width - len(note) - 2
    if cells.write(1, 0, f" {side_title(side)} ", Role.VOID + BOLD, side.ink) <= start and note:
        cells.write(start, 0, f" {note} ", side.ink)
