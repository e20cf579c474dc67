"""A view as an image: the picture in true pixels, under a heading and over its caption."""

from dataclasses import replace
from functools import partial
from typing import Any

from solvers.step import Step
from tui.drawing.camera import Camera, Size
from tui.drawing.cells import Area
from tui.drawing.roles import Role, Roles
from tui.export.easel import CELL, Easel, length_of
from tui.scenes.scene import AnyScene
from tui.view.bars import answers_of, title_of
from tui.view.layout import bare_layout
from tui.view.picture import surface_of
from tui.view.versus import sides_of
from tui.view.view import View

_MARGIN = 12


def _finely(scene: AnyScene, step: Step[Any], size: Size) -> Camera:
    """Where a terminal would crop the picture or blur it, an image has pixels for all of it."""
    camera = scene.view(step, size)
    if camera.scale >= 1.5:
        return camera
    margin = 4 * scene.dotted  # for the crease's tag
    fine = scene.view(step, ((size[0] - margin) * CELL, (size[1] - margin) * CELL))
    return fine._replace(scale=min(fine.scale, 12) / CELL)


def poster_of(view: View, size: tuple[int, int]) -> Roles:
    scene, versus = view.show.scene, view.show.versus
    easel, layout = (
        Easel(size[0] * CELL, size[1] * 2 * CELL),
        bare_layout(view, *size, above=2, below=4),
    )
    view = replace(view, framing=replace(scene, view=partial(_finely, scene)))
    width, text = size[0] * CELL, min(19, max(12, size[0] // 6))

    right = width - _MARGIN
    for words, ink in reversed(answers_of(view, roomy=True)):
        right -= length_of(words, text)
        easel.write(right, 4, words, text, ink)
    heading = f"{view.show.puzzle.name}: {title_of(view)}"
    if length_of(heading, text) + 2 * _MARGIN < right:
        easel.write(_MARGIN, 4, heading, text, Role.INK)

    for side in sides_of(view, layout, versus, CELL) if versus else ():
        x, y, wide, tall = _in_pixels(side.area)
        easel.paste(side.surface, x, y)
        easel.write(x + _MARGIN, y - 18, f"{side.title.lstrip('× ')}    {side.note}", 14, side.ink)
        easel.paragraph(
            x + _MARGIN,
            y + tall + 2,
            wide - 2 * _MARGIN,
            side.sentence,
            12,
            Role.TEXT,
            layout.caption,
        )
    if not versus:
        surface = surface_of(view, layout.pixels, CELL)
        scene.draw(surface, view.moment)
        easel.paste(surface, *_in_pixels(layout.picture)[:2])

    caption, top = versus.advice if versus else view.step.text, _in_pixels(layout.sentence).y + 6
    text = text if length_of(caption, text) < 1.9 * (width - 2 * _MARGIN) else 13
    easel.paragraph(
        _MARGIN, top, width - 2 * _MARGIN, caption, text, Role.TEXT, 54 // (text * 4 // 3)
    )
    done = round(width * view.index / max(view.show.trace.last, 1))
    easel.fill(0, len(easel.pixels) - 3, done, 3, Role.INK)
    return easel.pixels


def _in_pixels(area: Area) -> Area:
    return Area(area.x * CELL, area.y * 2 * CELL, area.width * CELL, area.height * 2 * CELL)
