"""What the mouse does in each part of the screen."""

import re
from dataclasses import replace

from solvers.steps.step import MOVE
from tui.viewer.control.controls import Controls
from tui.viewer.render.layout import Layout, layout_of
from tui.viewer.render.outline import outline_of
from tui.viewer.render.screen import draw_screen
from tui.viewer.render.sidebar import OUTLINE_TITLE, TREE_TITLE, panels_in
from tui.viewer.render.timeline import timeline_columns
from tui.viewer.render.view import View

_NUMBERED = re.compile(r"(?:([A-Za-z]+) )?\b([0-9]{1,20})\b")


class Mouse:
    """The handler of clicks, drags and the wheel, at positions in screen columns and rows."""

    def __init__(self, controls: Controls) -> None:
        self.controls = controls
        self._scrubbing = False  # dragging along the timeline
        self._grip: tuple[int, int] | None = None  # where a drag of the picture last was
        self._dragged = False
        self._is_taken = False  # whether the press has already done something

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
        self._is_taken = False
        for panel, area in panels_in(view, layout.sidebar):
            is_list = panel.steps or panel.title in (OUTLINE_TITLE, TREE_TITLE)
            self._is_taken |= bool(is_list) and area.contains(x, y)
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

    def release(self, x: int, y: int) -> str:
        is_click = not (self._dragged or self._scrubbing or self._is_taken)
        notice = self._follow_id(x, y) if is_click else ""
        if is_click and not notice and self._grip and (at := self._in_picture(x, y)):
            self.controls.viewport.click(*at)
        self._scrubbing, self._grip = False, None
        return notice

    def _follow_id(self, x: int, y: int) -> str:
        """Go to the tile, pattern or fold whose number is written here, if one is."""
        view = self.controls.view()
        screen = draw_screen(replace(view, notice=""), *self.controls.viewport.screen)
        line = "".join(chr(it or 32) for it in screen.chars[y : y + 1].ravel().tolist())
        for found in (it for it in _NUMBERED.finditer(line) if it.start() <= x < it.end()):
            noun = (found[1] or "").lower()
            if noun not in view.scene.things:  # only a tile's id stands alone
                noun = "tile" * (x >= found.start(2) and len(found[2]) > 2)
            return self.controls.search.go_to_thing(noun, found[2])
        return ""

    def wheel(self, x: int, y: int, direction: int) -> None:
        """Zoom over the picture, scroll the source, and step anywhere else."""
        if at := self._in_picture(x, y):
            self.controls.viewport.change_zoom(direction, at)
        elif self._layout().source.contains(x, y):
            self.controls.scroll_source(-3 * direction)
        elif self.controls.is_tree_open:
            self.controls.tree.move(-3 * direction)
        else:
            self.controls.player.advance(-direction, MOVE)
