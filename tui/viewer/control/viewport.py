"""Where the user is looking: zoom, pan and the inspector's cursor."""

from collections.abc import Callable

from solvers.grids.arrays import Cell
from tui.draw.sight import Lens
from tui.viewer.render.layout import layout_of
from tui.viewer.render.picture import lens_of
from tui.viewer.render.view import View
from tui.viewer.render.zoom import Zoom

_NO_CELLS = "This step has no cells to look at; → moves on."


class Viewport:
    """The zoom, the pan and the inspector's cursor, and the actions that change them."""

    def __init__(self, view: Callable[[], View]) -> None:
        self._view = view
        self.screen = (80, 24)  # columns and rows
        self.zoom = Zoom()
        self.cursor: Cell | None = None
        self.inspector_page = 0

    def lens(self) -> Lens:
        """Return the picture's current lens, to convert between screen and world."""
        view = self._view()
        return lens_of(view, layout_of(view, *self.screen).pixels)

    def change_zoom(self, direction: int, at: tuple[int, int] | None = None) -> str:
        """Zoom in or out on the action, or else about the character `at` of the picture."""
        view, lens = self._view(), self.lens()
        scene, camera = view.scene, lens.camera
        if scene.inspector.lattice(view.step) is None:
            return _NO_CELLS
        size = layout_of(view, *self.screen).pixels
        self.zoom = self.zoom.zoomed(direction, camera, scene, view.step, size)
        if at and self.zoom.scale:
            (x, y), share = lens.point_at(*at), camera.scale / self.zoom.scale
            centre = x + (camera.x - x) * share, y + (camera.y - y) * share
            self.zoom = self.zoom._replace(centre=centre)
        return ""

    def pan(self, columns: int, rows: int) -> None:
        camera = self.lens().camera
        centre = camera.x + columns / camera.scale, camera.y + 2 * rows / camera.scale
        self.zoom = self.zoom._replace(centre=centre)

    def follow(self) -> None:
        """Go back to the scene's own camera."""
        self.zoom = Zoom()

    def move_cursor(self, down: int, across: int) -> str:
        """Move the inspector's cursor, or open the inspector where the action is."""
        view = self._view()
        inspector = view.scene.inspector
        if inspector.lattice(view.step) is None:
            return _NO_CELLS
        if view.cursor is None:
            self.point_at(inspector.focus(view.step))
        else:
            self.point_at(inspector.hop(view.step, view.cursor, (down, across)))
        return ""

    def click(self, column: int, row: int) -> None:
        view = self._view()
        inspector = view.scene.inspector
        if lattice := inspector.lattice(view.step):
            lens = self.lens()
            cell = lattice.cell_at(*lens.point_at(column, row))
            if lens.camera.scale < 1:
                cell = inspector.hop(view.step, cell, (0, 0))
            self.point_at(cell)

    def point_at(self, cell: Cell) -> None:
        """Put the cursor on a cell, and pan if it is off screen."""
        self.cursor, self.inspector_page = cell, 0
        view, lens = self._view(), self.lens()
        if view.cursor and (lattice := view.scene.inspector.lattice(view.step)):
            self.cursor = view.cursor
            (x, y), seen = lattice.box_of(view.cursor).centre, lens.seen
            if not (0 <= x - seen.left < seen.width and 0 <= y - seen.top < seen.height):
                self.zoom = self.zoom._replace(centre=(x, y))

    def next_inspector_page(self) -> str:
        self.inspector_page += 1
        return "" if self.cursor else self.move_cursor(0, 0)

    def close_inspector(self) -> None:
        self.cursor = None
