"""A title card: a word in large letters, and a line below it."""

from collections.abc import Sequence

import numpy as np

from tui.draw.camera import Box, fit
from tui.draw.cells import BOLD, Cells
from tui.draw.figures import lettering
from tui.draw.layers import Bitmap
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.viewer.render.bars import TOUR_HINTS, Hint, draw_key_hints, wrapped


def draw_card(
    title: str,
    line: str,
    palette: Palette,
    width: int,
    height: int,
    hints: Sequence[Hint] = TOUR_HINTS,
) -> Cells:
    screen, letters = Cells.blank(width, height), lettering(title)
    box = Box(0, 0, *letters.shape[::-1])
    camera = fit(box, (width, height))
    rows, lines = round(len(letters) / 2 * camera.scale) + 2, wrapped(line, width - 4)
    top = max((height - rows - len(lines) - 2) // 2, 0)
    area = screen.part(0, top, width, rows)
    bitmap = Bitmap((letters * Role.LIT).astype(np.uint8))
    draw_inset(area, [bitmap], Lens.on(area, camera), palette, Role.VOID)
    for y, text in enumerate(lines, top + rows + 1):
        screen.centre(y, text, Role.BRIGHT + BOLD)
    draw_key_hints(screen.part(0, height - 1, width, 1), hints)
    return screen
