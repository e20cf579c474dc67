"""The side: the scene's panels, as many as fit."""

from collections.abc import Iterator, Sequence

from solvers.words import plural
from tui.drawing.cells import BOLD, Area, Cells
from tui.drawing.roles import Role
from tui.scenes.scene import Panel, text_panel
from tui.view.bars import wrapped
from tui.view.view import View

_COLUMNS = 3


def panels_in(view: View, side: Area) -> list[tuple[Panel, Area]]:
    """Each panel that fits, with the area below its title."""
    if not side.width or not side.height:
        return []
    if side.x:
        inner = Area(side.x + 2, side.y, side.width - 3, side.height)
        return list(_stacked(_panels(view, inner.width, inner.height), inner))
    width = side.width // _COLUMNS
    panels = _panels(view, width - 2, side.height)[:_COLUMNS]
    return [
        (panel, Area(1 + n * width, side.y + 1, width - 2, min(panel.rows, side.height - 1)))
        for n, panel in enumerate(panels)
    ]


def _panels(view: View, width: int, height: int) -> list[Panel]:
    panels = view.show.scene.panels(view.moment, width, height)
    if warnings := view.show.warnings_at(view.index):
        lines = [[(line, Role.LIT)] for text in warnings[:20] for line in wrapped(text, width)]
        panels.insert(0, text_panel(plural(len(warnings), "warning"), lines, focus=0))
    return panels


def _stacked(panels: Sequence[Panel], side: Area) -> Iterator[tuple[Panel, Area]]:
    y, end = side.y, side.y + side.height
    gap = int(sum(panel.rows + 2 for panel in panels) <= side.height + 1)
    for panel in panels:
        rows = min(panel.rows, end - y - 1)
        if rows >= (panel.least or panel.rows):
            yield panel, Area(side.x, y + 1, side.width, rows)
            y += rows + 1 + gap


def draw_side(screen: Cells, side: Area, view: View) -> None:
    screen.part(*side).fill(Role.PANEL)
    if side.x:
        screen.part(side.x, side.y, 1, side.height).fill(Role.PANEL, "│", Role.RULE)
    for panel, area in panels_in(view, side):
        draw_title(screen.part(area.x, area.y - 1, area.width, 1), panel.title)
        panel.draw(screen.part(*area), view.palette)


def draw_title(cells: Cells, title: str) -> None:
    cells.fill(Role.PANEL, "─", Role.RULE)
    cells.write(0, 0, f"{title} ", Role.TEXT + BOLD)
