"""A widget that shows cells through the Line API, and repaints only what changed."""

from collections.abc import Callable
from time import monotonic

import numpy as np
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.drawing.cells import Cells
from tui.drawing.palette import Palette
from tui.drawing.runs import runs_of, styles_of

_FRAME = 1 / 60

Drawing = Callable[[int, int], Cells]  # from a width and a height


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, palette: Palette) -> None:
        super().__init__()
        self.palette = palette
        self.cells = Cells.blank(0, 0)
        self._drawing: Drawing = Cells.blank
        self._strips: list[Strip] = []
        self._timer: Timer | None = None
        self._shown_at = 0.0

    def show(self, drawing: Drawing, palette: Palette | None = None) -> None:
        """Draw now, and again whenever the size changes."""
        if palette and palette != self.palette:
            self.palette, self.cells = palette, Cells.blank(0, 0)
        self._drawing, self._shown_at = drawing, monotonic()
        if self.size.area and (rows := self._redraw()):
            # Whole rows, since Textual takes longer to crop a row than to write it.
            self.refresh(*(Region(0, y, self.size.width, 1) for y in rows))

    def again(self, wait: float | None, redraw: Callable[[], None]) -> None:
        """Call back after so many seconds, or for the next frame if sooner; never, for None."""
        if self._timer:
            self._timer.stop()
        frame = max(self._shown_at + _FRAME - monotonic(), 0.001)
        self._timer = None if wait is None else self.set_timer(max(wait, frame), redraw)

    def _redraw(self) -> list[int]:
        """Bring the strips up to date, and return the rows that changed."""
        width, height = self.size
        old, new = self.cells, self._drawing(width, height)
        if old.chars.shape == new.chars.shape:
            differs = (old.chars != new.chars) | (old.inks != new.inks) | (old.papers != new.papers)
            rows: list[int] = np.flatnonzero(differs.any(axis=1)).tolist()
        else:
            rows, self._strips = list(range(height)), [Strip.blank(width)] * height
        styles = styles_of(self.palette)
        changed = Cells(new.chars[rows], new.inks[rows], new.papers[rows])
        for y, runs in zip(rows, runs_of(changed), strict=True):
            self._strips[y] = Strip([Segment(text, styles[look]) for text, look in runs], width)
        self.cells = new
        return rows

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The strips are final, so they can skip Textual's pass for borders, tints and filters.
        if (self.cells.width, self.cells.height) != self.size:
            self._redraw()
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
