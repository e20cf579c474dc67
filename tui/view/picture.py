"""The main picture."""

from tui.drawing.cells import Cells
from tui.drawing.glyphs import show, size_of
from tui.drawing.surface import Surface
from tui.view.view import View


def draw_picture(cells: Cells, view: View) -> None:
    scene, size = view.show.scene, size_of(cells)
    camera = scene.camera(view.moment, size)
    braille = scene.dotted and view.palette.braille and camera.scale < 1
    surface = Surface(size, camera, 2 if braille else 1)
    scene.draw(surface, view.moment)
    show(surface, cells, view.palette)
