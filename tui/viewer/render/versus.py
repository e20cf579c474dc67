"""A faulty solve beside the correct one, with the cells where they differ marked."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from solvers.grids.arrays import Ints
from solvers.steps.step import Step
from solvers.words import plural
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.layers import Points
from tui.draw.raster import Raster, rasterise
from tui.draw.roles import Role
from tui.draw.sight import Lens, Sight
from tui.scenes.scene import Faults, Moment, still
from tui.viewer.render.bars import with_facts, wrapped
from tui.viewer.render.layout import Layout
from tui.viewer.render.picture import draw_raster, lens_of, picture_of
from tui.viewer.render.recording import Recording, Versus
from tui.viewer.render.view import View


def faulty_view(view: View, versus: Versus) -> View:
    """The view with the faulty solve's steps in its picture."""
    before, after, now = map(versus.comparison.faulty_at, (*view.between, view.index))
    moving = view.moment.t < 1 and before is not after
    moment = Moment(after, before, view.moment.t) if moving else still(now)
    return replace(view, moment=moment, stand_in=now)


class Side(NamedTuple):
    """One of the two pictures, drawn and marked, with the words around it."""

    view: View
    area: Area
    raster: Raster
    title: str
    note: str
    sentence: str
    ink: Role


def sides_of(
    view: View, layout: Layout, versus: Versus, density: int | None = None
) -> Iterator[Side]:
    faulty = faulty_view(view, versus)
    extra, missing = _differing(view.recording, view.index)

    def lens_for(side: View, area: Area) -> Lens:
        turned = _looking_at(side, view, np.hstack([extra, missing]), area)
        return lens_of(turned, (area.width, 2 * area.height), density)

    if versus.old_run:
        yield from _runs(view, faulty, layout, versus, lens_for)
        return
    if layout.faulty.width:
        lens = lens_for(faulty, layout.faulty)
        marks, key = _faults(faulty.step, view, lens.sight)
        raster = rasterise(picture_of(faulty, lens).under(*marks), lens)
        note, sentence = _words(view, faulty.step, versus, extra.shape[1] + missing.shape[1], key)
        yield Side(faulty, layout.faulty, raster, f"× {versus.name}", note, sentence, Role.FAULT)
    if layout.picture.width:
        lens = lens_for(view, layout.picture)
        raster, note = rasterise(picture_of(view, lens), lens), _answers(view.step, faulty.step)
        yield Side(view, layout.picture, raster, "Correct", note, view.step.text, Role.GOOD)


def _runs(
    new: View, old: View, layout: Layout, versus: Versus, lens_for: Callable[[View, Area], Lens]
) -> Iterator[Side]:
    """Neither run is known to be right, so each is marked against the other."""
    comparison = versus.comparison
    has_parted = bool(comparison.differences) and new.index >= comparison.differences[0]
    is_twin = comparison.twinned[new.index]
    said = old.step.text if is_twin else "Nothing in the old run matches this step."
    sides = (
        (old, layout.faulty, f"Old: {versus.name}", said, False),
        (new, layout.picture, "New", new.step.text, True),
    )
    for side, area, title, sentence, is_new in sides:
        if not area.width:
            continue
        lens, note = lens_for(side, area), ""
        picture = picture_of(side, lens)
        if has_parted and is_twin and new.moment.t >= 1:
            extra, missing = _differing(new.recording, new.index, is_new)
            picture = picture.under(*_marks(extra, missing, lens.sight))
            if count := extra.shape[1] + missing.shape[1]:
                note = plural(count, "cell differs", "cells differ")
        yield Side(side, area, rasterise(picture, lens), title, note, sentence, Role.LIT)


def _words(view: View, faulty: Step[Any], versus: Versus, marked: int, key: str) -> tuple[str, str]:
    """The note above the faulty picture, and the sentence below it."""
    key = (key or "bright: wrong, dark: missing") if marked else ""
    if marked and faulty.text == view.step.text:  # the words agree, so explain the picture instead
        return "", f"{plural(marked, 'cell differs', 'cells differ')} ({key})."
    has_step = versus.comparison.twinned[view.index] or "error" in faulty.fields
    skipped = _skipped(view.recording, view.index) or f"It skips this. Its last step: {faulty.text}"
    return _answers(faulty, view.step) or key, faulty.text if has_step else skipped


def _skipped(recording: Recording, index: int) -> str:
    """The scene's reason, if it has one, why the faulty solve has no picture to compare here."""
    assert recording.versus
    comparison = recording.versus.comparison
    if comparison.twinned[index]:
        return ""
    return recording.scene.skipped(comparison.faulty_at(index), recording.trace.steps[index])


def draw_versus(screen: Cells, layout: Layout, view: View, versus: Versus) -> None:
    for side in sides_of(view, layout, versus):
        x, y, width, height = side.area
        draw_raster(screen.part(*side.area), side.view, side.raster)
        _title(screen.part(x, y - 1, width, 1), side.title, side.ink, side.note)
        below = screen.part(x, y + height, width, layout.caption)
        below.fill(Role.PANEL)
        ink = side.ink if versus.differs_at(view.index) else Role.DIM
        for row, line in enumerate(wrapped(side.sentence, width - 2, layout.caption)):
            below.spans(1, row, with_facts(line, ink))
    if layout.picture.x:
        rows = layout.picture.height + 1 + layout.caption
        screen.part(layout.picture.x - 1, 1, 1, rows).fill(Role.PANEL, "│", Role.RULE)


def _answers(step: Step[Any], other: Step[Any]) -> str:
    """At the end, the answers that differ."""
    parts = [n for n in (1, 2) if step.fields.get(f"part{n}") != other.fields.get(f"part{n}")]
    values = [(n, step.fields.get(f"part{n}")) for n in parts if step.kind == other.kind == "done"]
    return "  ".join(f"Part {n}: {'none' if value is None else value}" for n, value in values)


def _title(cells: Cells, title: str, ink: Role, note: str) -> None:
    cells.fill(Role.PANEL, "─", Role.RULE)
    start = cells.width - len(note) - 2
    if cells.write(1, 0, f" {title} ", Role.VOID + BOLD, ink) <= start and note:
        cells.write(start, 0, f" {note} ", ink)


@lru_cache(4)
def _differing(recording: Recording, index: int, is_swapped: bool = False) -> tuple[Ints, Ints]:
    """The world's xs and ys of what only the faulty picture has, and of what it lacks."""
    assert recording.versus
    faulty = recording.versus.comparison.faulty_at(index)
    step = recording.trace.steps[index]
    if _skipped(recording, index):
        return np.zeros((2, 0), np.int64), np.zeros((2, 0), np.int64)
    if not recording.versus.old_run:
        return recording.scene.inspector.differing(faulty, step)
    from tui.scenes.program.differing import differing_cells  # on demand, for a quick start

    return differing_cells(step, faulty) if is_swapped else differing_cells(faulty, step)


def _looking_at(side: View, correct: View, cells: Ints, area: Area) -> View:
    """The view through the correct side's camera, or turned to a difference out of its sight."""
    lattice = correct.scene.inspector.lattice
    is_stuck = "error" in side.step.fields
    if side.zoom.centre or is_stuck or lattice(side.step) != lattice(correct.step):
        return side
    lens = lens_of(correct, (area.width, 2 * area.height))
    seen, camera = lens.seen, lens.camera
    inside = ((seen[:2] <= cells.T) & (np.add(seen[:2], seen[2:]) > cells.T)).all(axis=1)
    if cells.size and not inside.any() and correct.moment.t >= 1 and not correct.cursor:
        centre = float(cells[0, 0]), float(cells[1, 0])
        return replace(side, zoom=side.zoom._replace(scale=camera.scale, centre=centre))
    return replace(side, camera=camera)


def _faults(faulty: Step[Any], view: View, sight: Sight) -> Faults:
    """The scene's own marks if it has any, or else the cells that differ."""
    if view.moment.t < 1 or _skipped(view.recording, view.index):
        return Faults((), "")
    if not sight.characters and (faults := view.scene.mark_faults(faulty, view.step, sight)):
        return faults
    return Faults(_marks(*_differing(view.recording, view.index), sight), "")


def _marks(extra: Ints, missing: Ints, sight: Sight) -> list[Points]:
    wrong = Points(extra.T, Role.FAULT)
    if sight.density == 2:  # in braille, a paper would tint a whole character
        return [wrong]
    return [Points(missing.T, Role.FAULT_PAPER), wrong]
