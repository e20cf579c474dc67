"""The bench's report on what a user's function does to a grid, as a screen or as plain text."""

from itertools import zip_longest
from math import ceil

import numpy as np

from solvers.debugger.check.bench.finding import BenchResult, Rows
from solvers.debugger.check.bench.say import pictures, sentences
from solvers.grids.orientation import Orientation
from solvers.words import clipped
from tui.draw.camera import Box, fit
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.glyphs import size_of
from tui.draw.layers import Bitmap
from tui.draw.palette import Palette
from tui.draw.raster import draw_inset
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.scenes.marks import EDGE_INKS
from tui.viewer.render.bars import draw_key_hints, draw_sentence, wrapped
from tui.viewer.render.bench import SMALLEST_BENCH
from tui.viewer.render.screen import refuse_if_too_small
from tui.viewer.render.sidebar import draw_title

_CARDS_ACROSS = 4
_PLAIN_WIDTH, _PLAIN_ROWS = 80, 24
_HINTS = (("e", "try an expression"), ("b", "turn it by hand"), ("q", "leave"))


def plain_lines(finding: BenchResult) -> list[str]:
    lines, shown = [clipped(str(finding.subject)), ""], pictures(finding)
    width = _PLAIN_WIDTH // min(len(shown), _CARDS_ACROSS) - 2
    for start in range(0, len(shown), _CARDS_ACROSS):
        columns = [
            [title, *rows[:_PLAIN_ROWS]] for title, rows in shown[start : start + _CARDS_ACROSS]
        ]
        wide = min(max(18, *(len(text) for column in columns for text in column)), width)
        for row in zip_longest(*columns, fillvalue=""):
            lines.append("  ".join(clipped(text, wide).ljust(wide) for text in row).rstrip())
        lines.append("")
    return lines + [line for text in sentences(finding) for line in wrapped(text, _PLAIN_WIDTH)]


def draw_finding(
    finding: BenchResult, notice: str, palette: Palette, width: int, height: int
) -> Cells:
    screen = Cells.blank(width, height, Role.PANEL)
    if refuse_if_too_small(screen, SMALLEST_BENCH):
        return screen
    x = screen.write(1, 0, "Orientation bench", Role.INK + BOLD)
    screen.write(x, 0, f"  {clipped(str(finding.subject), width - x - 3)}", Role.BRIGHT + BOLD)
    verdict, *rest = sentences(finding)
    ink = Role.GOOD if finding.is_sound else Role.FAULT
    lines = [(line, ink + BOLD) for line in wrapped(verdict, width - 2)]
    lines += [(line, Role.TEXT) for line in wrapped(" ".join(rest), width - 2)]
    top, shown = max(height - 3 - len(lines), 9), pictures(finding)
    across = _CARDS_ACROSS if len(shown) > 2 else 2
    wide, tall = width // across, (top - 1) // (2 if len(shown) > across else 1)
    orientations = (Orientation.IDENTITY, finding.orientation)
    is_tagged = finding.orientation and not finding.motion
    for n, (title, rows) in enumerate(shown):
        card = screen.part(n % across * wide + 1, 1 + n // across * tall, wide - 2, tall)
        _draw_card(card, title, rows, orientations[n] if is_tagged else None, palette)
    for y, (line, role) in enumerate(lines[: height - 1 - top], top):
        screen.write(1, y, line, role)
    if notice:
        draw_sentence(screen, Area(0, height - 2, width, 1), notice, Role.LIT)
    draw_key_hints(screen.part(0, height - 1, width, 1), _HINTS)
    return screen


def _draw_card(
    cells: Cells, title: str, rows: Rows, orientation: Orientation | None, palette: Palette
) -> None:
    """Draw a titled grid. Given its orientation, label each side with the edge now there."""
    draw_title(cells.part(0, 0, cells.width, 1), title)
    if not any(rows):
        return
    longest, margin = max(map(len, rows)), 1 if orientation else 0
    ink = np.array([[cell != "." for cell in row.ljust(longest, ".")] for row in rows])
    box, side = Box(0, 0, longest, len(rows)), max(ink.shape)
    room = cells.part(
        4 * margin, 1 + margin, cells.width - 8 * margin, cells.height - 2 - 2 * margin
    )
    scale = fit(Box(0, 0, side, side), size_of(room), most=6).scale
    wide, tall = ceil(longest * scale), ceil(len(rows) * scale / 2)
    room = room.part(0, 0, wide, tall)
    bitmap = Bitmap(np.where(ink, np.uint8(Role.INK), np.uint8(Role.RULE)))
    draw_inset(room, [bitmap], Lens.on(room, fit(box, size_of(room), most=6)), palette)
    middle, centre = 2 + tall // 2, 3 + wide // 2
    places = ((centre, 1), (5 + wide, middle), (centre, 2 + tall), (1, middle))
    for (x, y), edge in zip(places, orientation.inverse.edges if orientation else (), strict=False):
        cells.write(x, y, edge, EDGE_INKS[edge[0]])
