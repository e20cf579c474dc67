"""A widget that shows cells through the Line API, and repaints only what changed."""

from collections.abc import Callable
from itertools import groupby
from time import monotonic

import numpy as np
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.draw.cells import Cells
from tui.draw.palette import Palette
from tui.draw.stretches import Segments, stretches_of

_FRAME_SECONDS = 1 / 60

Painter = Callable[[int, int], Cells]  # from a width and a height


class Canvas(Widget):
    """A widget that shows the `Cells` that a painter returns."""

    ALLOW_SELECT = False

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.cells = Cells.blank(0, 0)
        self._segments = Segments(palette)
        self._painter: Painter = Cells.blank
        self._strips: list[Strip] = []
        self._timer: Timer | None = None
        self._due = 0.0

    def repaint(self, painter: Painter, palette: Palette | None = None) -> None:
        """Draw now, and again whenever the size changes."""
        if palette and palette != self.palette:
            self.palette, self._segments, self.cells = palette, Segments(palette), Cells.blank(0, 0)
        self._painter = painter
        if self.size.area and (rows := self._redraw()):
            # Whole rows, since Textual takes longer to crop a row than to write it.
            regions = []
            # Consecutive rows are all the same distance from their places in the list.
            for _, group in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                block = [y for _, y in group]
                regions.append(Region(0, block[0], self.size.width, len(block)))
            self.refresh(*regions)

    def schedule(self, wait: float | None, redraw: Callable[[], None]) -> None:
        """Call `redraw` in `wait` seconds, but not before the next frame. None cancels it."""
        if self._timer:
            self._timer.stop()
        self._timer, now = None, monotonic()
        if wait is not None:
            # Count from when the last frame was due, so that drawing time does not slow the rate.
            next_frame = (
                self._due + _FRAME_SECONDS
                if abs(now - self._due) < _FRAME_SECONDS
                else now + _FRAME_SECONDS / 2
            )
            self._due = max(min(next_frame, now + _FRAME_SECONDS), now + wait, now + 0.001)
            self._timer = self.set_timer(self._due - now, redraw)

    def _redraw(self) -> list[int]:
        """Bring the strips up to date, and return the rows that changed."""
        width, height = self.size
        old, new = self.cells, self._painter(width, height)
        if old.chars.shape == new.chars.shape:
            rows: list[int] = np.flatnonzero(new.differs_from(old).any(axis=1)).tolist()
        else:
            rows, self._strips = list(range(height)), [Strip.blank(width)] * height
        changed = Cells(new.chars[rows], new.inks[rows], new.papers[rows])
        for y, stretches in zip(rows, stretches_of(changed), strict=True):
            self._strips[y] = Strip(map(self._segments.__getitem__, stretches), width)
        self.cells = new
        return rows

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.cells.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The strips are final, so they can skip Textual's pass for borders, tints and filters.
        if (self.cells.width, self.cells.height) != self.size:
            self._redraw()
        strips = [self.render_line(y) for y in crop.line_range]
        if crop.width == self.cells.width:
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]
