"""What the mouse does in each part of the screen."""

from solvers.steps.step import MOVE
from tui.viewer.control.controls import Controls
from tui.viewer.render.layout import Layout, layout_of
from tui.viewer.render.outline import outline_of
from tui.viewer.render.sidebar import OUTLINE_TITLE, TREE_TITLE, panels_in
from tui.viewer.render.timeline import timeline_columns
from tui.viewer.render.view import View


class Mouse:
    """The handler of clicks, drags and the wheel, at positions in screen columns and rows."""

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self._scrubbing = False  # dragging along the timeline
        self._grip: tuple[int, int] | None = None  # where a drag of the picture last was
        self._dragged = False

    def _layout(self) -> Layout:
        return layout_of(self.controls.view(), *self.controls.viewport.screen)

    def _in_picture(self, x: int, y: int) -> tuple[int, int] | None:
        """Return the position relative to the picture that it is in, if any."""
        for area in self._layout().pictures:
            if area.contains(x, y):
                return x - area.x, y - area.y
        return None

    def press(self, x: int, y: int) -> None:
        layout, view = self._layout(), self.controls.view()
        bar = timeline_columns(view.trace, layout.status.width)
        self._scrubbing = y == layout.status.y and bar.start - 1 <= x <= bar.stop
        self._grip = (x, y) if self._in_picture(x, y) else None
        self._dragged = False
        if self._scrubbing:
            self.drag(x, y)
        for panel, area in panels_in(view, layout.sidebar):
            if area.contains(x, y) and y - area.y < len(panel.steps) and not view.recording.versus:
                self.controls.player.seek(panel.steps[y - area.y])
            elif area.contains(x, y):
                self._press_in_panel(view, panel.title, y - area.y, area.height)

    def _press_in_panel(self, view: View, title: str, row: int, height: int) -> None:
        if title == OUTLINE_TITLE:
            rows = outline_of(view, height)
            if row < len(rows):
                self.controls.player.seek(rows[row].start)
        elif title == TREE_TITLE and view.tree:
            height -= 1  # the last row explains the marks
            index = view.tree.top(height) + row
            if row < height and index < len(view.tree.rows):
                self.controls.tree.select(index)
                self.controls.tree.toggle()

    def drag(self, x: int, y: int) -> None:
        if self._scrubbing:
            trace = self.controls.recording.trace
            bar = timeline_columns(trace, self._layout().status.width)
            self.controls.player.seek(round((x - bar.start) / (len(bar) - 1) * trace.last))
        elif self._grip and self._grip != (x, y):
            self.controls.viewport.pan(self._grip[0] - x, self._grip[1] - y)
            self._grip, self._dragged = (x, y), True

    def release(self, x: int, y: int) -> None:
        if self._grip and not self._dragged and (at := self._in_picture(x, y)):
            self.controls.viewport.click(*at)
        self._scrubbing, self._grip = False, None

    def wheel(self, x: int, y: int, direction: int) -> None:
        """Zoom over the picture, and step anywhere else, which scrolls the outline."""
        if at := self._in_picture(x, y):
            self.controls.viewport.change_zoom(direction, at)
        elif self.controls.is_tree_open:
            self.controls.tree.move(-3 * direction)
        else:
            self.controls.player.advance(-direction, MOVE)
