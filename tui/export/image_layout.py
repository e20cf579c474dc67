"""A view as an image: the picture in true pixels, under a heading and over its caption."""

from dataclasses import replace
from functools import partial
from typing import Any

from solvers.steps.step import Step
from tui.draw.camera import Camera, Size
from tui.draw.cells import Area
from tui.draw.raster import rasterise
from tui.draw.roles import Role, Roles
from tui.export.role_image import CELL, RoleImage, length_of
from tui.scenes.scene import AnyScene
from tui.viewer.render.bars import answer_spans, chapter_title
from tui.viewer.render.layout import presentation_layout
from tui.viewer.render.picture import lens_of
from tui.viewer.render.versus import placed_sides
from tui.viewer.render.view import View

_MARGIN = 12


def _finely(scene: AnyScene, step: Step[Any], size: Size) -> Camera:
    """Where a terminal would crop the picture or blur it, an image has pixels for all of it."""
    camera = scene.camera_on(step, size)
    if camera.scale >= 1.5:
        return camera
    margin = 4 * scene.dotted  # for the crease's tag
    fine = scene.fine_camera_on(step, size, CELL, margin)
    return fine._replace(scale=min(fine.scale, 1.5))


def image_of(view: View, size: tuple[int, int]) -> Roles:
    scene, versus = view.scene, view.recording.versus
    plate = RoleImage(size[0] * CELL, size[1] * 2 * CELL)
    layout = presentation_layout(view, *size, above=2, below=4)
    view = replace(view, scene_override=replace(scene, camera_on=partial(_finely, scene)))
    width, text = size[0] * CELL, min(19, max(12, size[0] // 6))

    right = width - _MARGIN
    for words, ink in reversed(answer_spans(view, roomy=True)):
        right -= length_of(words, text)
        plate.write(right, 4, words, text, ink)
    heading = f"{view.recording.title}: {chapter_title(view)}"
    if length_of(heading, text) + 2 * _MARGIN < right:
        plate.write(_MARGIN, 4, heading, text, Role.INK)

    for placed in placed_sides(view, layout, CELL) if versus else ():
        x, y, wide, tall = _in_pixels(placed.area)
        left, room, rows = x + _MARGIN, wide - 2 * _MARGIN, layout.sentence_rows
        plate.paste(placed.raster, x, y)
        plate.write(left, y - 18, f"{placed.side.name}    {placed.note}", 14, placed.side.ink)
        plate.paragraph(left, y + tall + 2, room, placed.sentence, 12, Role.TEXT, rows)
    if not versus:
        lens = lens_of(view, layout.pixels, CELL)
        raster = rasterise(scene.picture(view.moment, lens.sight), lens)
        plate.paste(raster, *_in_pixels(layout.picture)[:2])

    caption, top = versus.advice if versus else view.step.text, _in_pixels(layout.sentence).y + 6
    room = width - 2 * _MARGIN
    text = text if length_of(caption, text) < 1.9 * room else 13
    plate.paragraph(_MARGIN, top, room, caption, text, Role.TEXT, 54 // (text * 4 // 3))
    done = round(width * view.index / max(view.trace.last, 1))
    plate.fill(0, len(plate.pixels) - 3, done, 3, Role.INK)
    return plate.pixels


def _in_pixels(area: Area) -> Area:
    return Area(area.x * CELL, area.y * 2 * CELL, area.width * CELL, area.height * 2 * CELL)
