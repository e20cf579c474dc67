"""Answers in large digits, for the end of a solve."""

import numpy as np

from tui.draw.camera import Box, fit
from tui.draw.cells import BOLD, Cells
from tui.draw.figures import digits
from tui.draw.glyphs import size_of
from tui.draw.layers import Bitmap
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens, Sight
from tui.scenes.scene import Panel


def number_bitmap(number: int, box: Box, ink: Role, sight: Sight) -> Bitmap:
    """Return the number in the middle of the box, as large as whole pixels allow."""
    grid = digits(number)
    height, width = grid.shape
    pixels = max(1, int(min(box.width / width, box.height / height) * sight.resolution))
    # Shift it by a quarter of a pixel, so that rounding never makes one stroke thicker.
    x, y = (value + 0.25 / sight.resolution for value in box.centre)
    zoom = np.eye(2) * pixels / sight.resolution
    return Bitmap((grid * ink).astype(np.uint8), x - width / 2, y - height / 2, zoom)


def number_panel(title: str, number: int, width: int, height: int) -> Panel:
    """Return a panel that shows a number in large digits, or as text if those do not fit."""
    grid = digits(number)
    scale = min(width // grid.shape[1], 1 if height < 24 else 2 if height < 45 else 3)

    def draw(cells: Cells, palette: Palette) -> None:
        box = Box(0, 0, *grid.shape[::-1])
        if scale:
            lens = Lens.on(cells, fit(box, size_of(cells), most=scale))
            draw_inset(cells, [Bitmap((grid * Role.LIT).astype(np.uint8))], lens, palette)
        else:
            cells.centre(0, str(number), Role.LIT + BOLD)

    return Panel(title, max(3 * scale, 1), draw)
