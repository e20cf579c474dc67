"""Where the action is: markers with their headings, and the cell being read or written."""

from collections.abc import Iterator
from math import cos, pi, sin
from typing import NamedTuple

from solvers.debugger.views.layers import MarkerLayer
from solvers.grids.arrays import Cell
from tui.draw.camera import Box
from tui.draw.cells import BOLD
from tui.draw.layers import Fill, Label, Layer, Polygon
from tui.draw.motion import mix, phase
from tui.draw.roles import Role
from tui.draw.sight import Sight

ARROWS = {"up": "▲", "right": "►", "down": "▼", "left": "◄", None: "●"}
WRITTEN = "■"
_WAYS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
_TRIANGLE = [(1.0, 0.0), (-1.0, 1.0), (-1.0, -1.0)]
_DISC = [(0.8 * cos(n * pi / 8), 0.8 * sin(n * pi / 8)) for n in range(16)]
_INKS = (Role.BRIGHT, Role.LINE, Role.GOOD, Role.MERGED)
_STRIDE = 12  # cells, beyond which a marker has jumped and not walked
_SMALL = 24  # cells each way, within which a marker needs no help to be found


class SlidingMarker(NamedTuple):
    """A marker, perhaps between two cells."""

    x: float
    y: float
    heading: str | None
    ink: Role


def ink_of(marker: MarkerLayer, markers: list[MarkerLayer]) -> Role:
    """Return a marker's ink. The topmost is the brightest."""
    return _INKS[markers[::-1].index(marker) % len(_INKS)]


def sliding(
    markers: list[MarkerLayer], earlier: list[MarkerLayer], t: float
) -> list[SlidingMarker]:
    starts, pointers = {marker.name: marker.at for marker in earlier}, []
    for marker in markers:
        (row, col), (old_row, old_col) = marker.at, starts.get(marker.name, marker.at)
        down, across = abs(row - old_row), abs(col - old_col)
        is_walk = not (down and across) or down + across < _STRIDE
        share = phase(t) if is_walk else 1
        x, y = mix(old_col, col, share), mix(old_row, row, share)
        pointers.append(SlidingMarker(x, y, marker.heading, ink_of(marker, markers)))
    return pointers


def _is_lost(sheet: Box, sight: Sight) -> bool:
    return max(sheet.width, sheet.height) > _SMALL and sight.scale < 4


def sights(pointer: SlidingMarker, sheet: Box, sight: Sight) -> Iterator[Layer]:
    """Yield a tint along its row and column. It lies under the cells, so it hides nothing."""
    if _is_lost(sheet, sight):
        yield Fill(Box(pointer.x, sheet.top, 1, sheet.height), Role.LIT_PAPER)
        yield Fill(Box(sheet.left, pointer.y, sheet.width, 1), Role.LIT_PAPER)


def ticks(pointer: SlidingMarker, sheet: Box, sight: Sight) -> Iterator[Layer]:
    """Yield where its row and column leave the view, for when cells cover the tint."""
    if not (_is_lost(sheet, sight) and sight.seen):
        return
    seen, tip = sight.seen, 2 / sight.scale
    left = max(seen.left, sheet.left - tip)
    right = min(seen.left + seen.width, sheet.left + sheet.width + tip) - tip
    bottom = min(seen.top + seen.height, sheet.top + sheet.height + tip) - tip
    yield from (Fill(Box(x, pointer.y, tip, 1), Role.LIT) for x in (left, right))
    yield Fill(Box(pointer.x, bottom, 1, tip), Role.LIT)


def marked(pointer: SlidingMarker, sight: Sight) -> Iterator[Layer]:
    x, y = pointer.x + 0.5, pointer.y + 0.5
    if sight.density > 2:  # an image has pixels for a shape, and no font with arrows
        yield _shape(x, y, pointer, max(0.6, 0.9 / sight.scale))
        return
    yield Fill(Box(pointer.x, pointer.y, 1, 1), pointer.ink)
    # The text is as wide as the cell, to cover whatever is written there.
    arrow = ARROWS[pointer.heading].center(max(int(sight.scale), 1))
    left = pointer.x + 0.01 if sight.scale >= 1 else x
    yield Label(left, y - 0.01, arrow, Role.VOID + BOLD, pointer.ink, anchor=0)


def _shape(x: float, y: float, pointer: SlidingMarker, radius: float) -> Polygon:
    across, down = _WAYS[pointer.heading or "up"]
    corners = _TRIANGLE if pointer.heading else _DISC
    return Polygon(
        tuple(
            (x + radius * (on * across - aside * down), y + radius * (on * down + aside * across))
            for on, aside in corners
        ),
        pointer.ink,
    )


def written(cell: Cell, sight: Sight) -> Iterator[Layer]:
    """Yield the mark on the cell that the step writes."""
    box = Box(cell[1], cell[0], 1, 1)
    yield Fill(box, Role.LIT)
    if sight.scale < 2 and sight.density <= 2:
        yield Label(*box.centre, WRITTEN, Role.LIT + BOLD, Role.VOID)
