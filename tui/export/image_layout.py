"""The layout of an exported image: a heading, the picture in real pixels, and a sentence."""

from dataclasses import replace
from functools import partial
from typing import Any

from solvers.steps.step import Step
from tui.draw.camera import Camera, Size
from tui.draw.cells import Area
from tui.draw.raster import rasterise
from tui.draw.roles import Role, Roles
from tui.export.role_image import COLUMN_PIXELS, RoleImage, text_width
from tui.scenes.scene import AnyScene
from tui.viewer.render.bars import answer_spans, chapter_title
from tui.viewer.render.layout import Layout, presentation_layout
from tui.viewer.render.picture import lens_of
from tui.viewer.render.versus import placed_sides
from tui.viewer.render.view import View

_MARGIN, _SENTENCE_HEIGHT = 12, 54  # pixels


def _fine_camera_on(scene: AnyScene, step: Step[Any], size: Size) -> Camera:
    """Return a camera that shows all of a picture that a terminal would crop or blur."""
    camera = scene.camera_on(step, size)
    if camera.scale >= 1.5:
        return camera
    margin = 4 if scene.dotted else 0  # for the crease's tag
    fine = scene.fine_camera_on(step, size, COLUMN_PIXELS, margin)
    return fine._replace(scale=min(fine.scale, 1.5))


def image_of(view: View, size: tuple[int, int]) -> Roles:
    """Return the pixels of an image as large as a terminal of so many columns and rows."""
    image = RoleImage(size[0] * COLUMN_PIXELS, size[1] * 2 * COLUMN_PIXELS)
    height, width = image.pixels.shape
    layout = presentation_layout(view, *size, above=2, below=4)
    fine_scene = replace(view.scene, camera_on=partial(_fine_camera_on, view.scene))
    view = replace(view, scene_override=fine_scene)
    font_size = min(19, max(12, size[0] // 6))
    _draw_heading(image, view, font_size)
    if view.recording.versus:
        _draw_sides(image, view, layout)
    else:
        lens = lens_of(view, layout.pixels, COLUMN_PIXELS)
        raster = rasterise(view.scene.picture(view.moment, lens.sight), lens)
        image.paste(raster, *_in_pixels(layout.picture)[:2])
    _draw_sentence(image, view, _in_pixels(layout.sentence), font_size)
    progress = round(width * view.index / max(view.trace.last, 1))
    image.fill(0, height - 3, progress, 3, Role.INK)
    return image.pixels


def _draw_heading(image: RoleImage, view: View, font_size: int) -> None:
    """Draw the answers on the right, and the chapter's title on the left if it fits."""
    right = image.pixels.shape[1] - _MARGIN
    for text, ink in reversed(answer_spans(view, roomy=True)):
        right -= text_width(text, font_size)
        image.write(right, 4, text, font_size, ink)
    heading = f"{view.recording.title}: {chapter_title(view)}"
    if text_width(heading, font_size) + 2 * _MARGIN < right:
        image.write(_MARGIN, 4, heading, font_size, Role.INK)


def _draw_sides(image: RoleImage, view: View, layout: Layout) -> None:
    for placed in placed_sides(view, layout, COLUMN_PIXELS):
        x, y, width, height = _in_pixels(placed.area)
        left, room, rows = x + _MARGIN, width - 2 * _MARGIN, layout.sentence_rows
        image.paste(placed.raster, x, y)
        image.write(left, y - 18, f"{placed.side.name}    {placed.note}", 14, placed.side.ink)
        image.paragraph(left, y + height + 2, room, placed.sentence, 12, Role.TEXT, rows)


def _draw_sentence(image: RoleImage, view: View, area: Area, font_size: int) -> None:
    versus, room = view.recording.versus, area.width - 2 * _MARGIN
    text = versus.advice if versus else view.step.text
    if text_width(text, font_size) >= 1.9 * room:  # it would not fit on two lines
        font_size = 13
    lines = _SENTENCE_HEIGHT // (font_size * 4 // 3)
    image.paragraph(_MARGIN, area.y + 6, room, text, font_size, Role.TEXT, lines)


def _in_pixels(area: Area) -> Area:
    return Area(
        area.x * COLUMN_PIXELS,
        area.y * 2 * COLUMN_PIXELS,
        area.width * COLUMN_PIXELS,
        area.height * 2 * COLUMN_PIXELS,
    )
