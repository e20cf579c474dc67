"""The side: the inspector, any warnings, the scene's panels and the outline, as far as they fit."""

from collections.abc import Iterator, Sequence

from solvers.words import plural
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.scenes.scene import Panel, text_panel
from tui.viewer.recordings.recording import MOST_WARNINGS
from tui.viewer.recordings.sides import users_side
from tui.viewer.render.bars import with_numbers_lit, wrapped
from tui.viewer.render.outline import draw_outline
from tui.viewer.render.view import View

OUTLINE, TREE = "Outline", "All variables"
_COLUMNS = 3
_ROOMY, _OUTLINE_ROWS = 24, 7


def panels_in(view: View, side: Area) -> list[tuple[Panel, Area]]:
    """Each panel that fits, with the area below its title."""
    if side.width < 4 or side.height < 2:
        return []
    inner = Area(side.x + 1 + bool(side.x), side.y, side.width - 2 - bool(side.x), side.height)
    if view.tree:
        return list(_stacked([_tree(view, inner.height)], inner))
    if side.x or view.cursor or view.outline:
        return list(_stacked(_panels(view, inner.width, inner.height), inner))
    width = side.width // _COLUMNS
    return [
        (panel, Area(1 + n * width, side.y + 1, width - 2, min(panel.rows, side.height - 1)))
        for n, panel in enumerate(_panels(view, width - 2, side.height)[:_COLUMNS])
    ]


def _panels(view: View, width: int, height: int) -> list[Panel]:
    panels = [_inspector(view, width, height)] if view.cursor else []
    if not view.outline:
        if warnings := view.recording.warnings_at(view.index):
            lines = [
                [(line, Role.LIT)]
                for text in warnings[:MOST_WARNINGS]
                for line in wrapped(text, width)
            ]
            panels.append(text_panel(plural(len(warnings), "warning"), lines, focus=0))
        panels += view.scene.panels(view.moment, width, height)
    return [*panels, Panel(OUTLINE, height, lambda cells, _: draw_outline(cells, view), least=3)]


def _tree(view: View, height: int) -> Panel:
    from tui.viewer.render.variables import draw_variables  # on demand, for a quick start

    tree = view.tree
    assert tree
    state = users_side(view.recording).step_at(view.index).state
    return Panel(TREE, height, lambda cells, _: draw_variables(cells, state, tree), 1)


def _inspector(view: View, width: int, height: int) -> Panel:
    assert view.cursor
    story = view.scene.inspector.story(view.step, view.cursor)
    lines = [line for text in story.lines for line in wrapped(text, width)]
    rows = max(min(len(lines), height - 2), 1)
    pages = -(-len(lines) // rows)
    page = view.page % pages

    def draw(cells: Cells, _: Palette) -> None:
        for y, line in enumerate(lines[page * rows :][:rows]):
            cells.spans(0, y, with_numbers_lit(line))
        more = f"i page {page + 1}/{pages}" if pages > 1 else "esc closes"
        cells.write(0, rows, f"enter jumps  {more}", Role.DIM)

    return Panel(story.title, rows + 1, draw, least=1)


def _stacked(panels: Sequence[Panel], side: Area) -> Iterator[tuple[Panel, Area]]:
    y, end, gap = side.y, side.y + side.height, int(side.height >= _ROOMY)
    for n, panel in enumerate(panels):
        # Where there is room at all, a later panel gives way before the outline is squeezed.
        end = side.y + side.height - _OUTLINE_ROWS * gap * (1 < n < len(panels) - 1)
        rows = min(panel.rows, end - y - 1)
        if rows >= (panel.least or panel.rows):
            yield panel, Area(side.x, y + 1, side.width, rows)
            y += rows + 1 + gap


def draw_side(screen: Cells, side: Area, view: View) -> None:
    screen.part(*side).fill(Role.PANEL)
    if side.x:
        divider = screen.part(side.x, side.y, min(side.width, 1), side.height)
        divider.fill(Role.PANEL, "│", Role.RULE)
    for panel, area in panels_in(view, side):
        draw_title(screen.part(area.x, area.y - 1, area.width, 1), panel.title)
        panel.draw(screen.part(*area), view.palette)


def draw_title(cells: Cells, title: str) -> None:
    cells.fill(Role.PANEL, "─", Role.RULE)
    cells.write(0, 0, f"{title} ", Role.TEXT + BOLD)
