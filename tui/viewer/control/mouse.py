"""What the mouse does, by where on the screen it is."""

from tui.viewer.control.controls import Controls
from tui.viewer.render.layout import Layout, layout_of
from tui.viewer.render.outline import outline_of
from tui.viewer.render.sidebar import OUTLINE, TREE, panels_in
from tui.viewer.render.timeline import bar_of


class Mouse:
    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self._scrubbing = False
        self._grip: tuple[int, int] | None = None  # where the picture is held
        self._dragged = False

    def _layout(self) -> Layout:
        return layout_of(self.controls.view(), *self.controls.viewport.screen)

    def _in_picture(self, x: int, y: int) -> tuple[int, int] | None:
        inside = ((x - a.x, y - a.y) for a in self._layout().pictures if a.holds(x, y))
        return next(inside, None)

    def press(self, x: int, y: int) -> None:
        layout, view = self._layout(), self.controls.view()
        bar = bar_of(view.trace, layout.status.width)
        self._scrubbing = y == layout.status.y and bar.start - 1 <= x <= bar.stop
        self._grip, self._dragged = (x, y) if self._in_picture(x, y) else None, False
        if self._scrubbing:
            self.drag(x, y)
        for panel, area in panels_in(view, layout.side):
            if panel.title == OUTLINE and area.holds(x, y):
                for line in outline_of(view, area.height)[y - area.y :][:1]:
                    self.controls.player.seek(line.step)
            elif panel.title == TREE and area.holds(x, y) and view.tree:
                place = view.tree.top(area.height - 1) + y - area.y
                if y < area.y + area.height - 1 and place < len(view.tree.rows):
                    self.controls.tree.choose(place)
                    self.controls.tree.toggle()

    def drag(self, x: int, y: int) -> None:
        if self._scrubbing:
            trace = self.controls.recording.trace
            bar = bar_of(trace, self._layout().status.width)
            self.controls.player.seek(round((x - bar.start) / (len(bar) - 1) * trace.last))
        elif self._grip and self._grip != (x, y):
            self.controls.viewport.pan(self._grip[0] - x, self._grip[1] - y)
            self._grip, self._dragged = (x, y), True

    def release(self, x: int, y: int) -> None:
        if self._grip and not self._dragged and (at := self._in_picture(x, y)):
            self.controls.viewport.click(*at)
        self._scrubbing, self._grip = False, None

    def wheel(self, x: int, y: int, way: int) -> None:
        """Zoom over the picture, and step anywhere else, which scrolls the outline."""
        if at := self._in_picture(x, y):
            self.controls.viewport.magnify(way, at)
        elif self.controls.is_tree_open:
            self.controls.tree.move(-3 * way)
        else:
            self.controls.player.advance(-way, 1)
