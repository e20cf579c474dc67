"""The sidebar: the inspector, any warnings, the scene's panels and the outline, as space allows."""

from collections.abc import Iterator, Sequence
from math import ceil

from solvers.words import plural
from tui.draw.cells import BOLD, Area, Cells
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.scenes.scene import Panel, text_panel
from tui.viewer.recordings.recording import MOST_WARNINGS
from tui.viewer.recordings.sides import users_side
from tui.viewer.render.bars import highlight_numbers, wrapped
from tui.viewer.render.outline import draw_outline
from tui.viewer.render.view import TreeView, View

OUTLINE_TITLE, TREE_TITLE = "Outline", "All variables"
_COLUMNS = 3  # of panels, when the sidebar is below the picture
_ROOMY_HEIGHT = 24  # from which there are gaps between panels, and rows kept for the outline
_OUTLINE_ROWS = 7


def panels_in(view: View, sidebar: Area) -> list[tuple[Panel, Area]]:
    """Return each panel that fits, with the area below its title."""
    x, y, width, height = sidebar
    if width < 4 or height < 2:
        return []
    is_beside_picture = x > 0
    margin = 2 if is_beside_picture else 1  # which includes the divider
    inner = Area(x + margin, y, width - margin - 1, height)
    if view.tree:
        return list(_stacked([_tree(view, view.tree, height)], inner))
    if is_beside_picture or view.cursor or view.is_outline_full:
        return list(_stacked(_panels(view, inner.width, height), inner))
    column = width // _COLUMNS
    return [
        (panel, Area(1 + n * column, y + 1, column - 2, min(panel.rows, height - 1)))
        for n, panel in enumerate(_panels(view, column - 2, height)[:_COLUMNS])
    ]


def _panels(view: View, width: int, height: int) -> list[Panel]:
    panels = [_inspector(view, width, height)] if view.cursor else []
    if not view.is_outline_full:
        if warnings := view.recording.warnings_at(view.index):
            lines = [
                [(line, Role.LIT)]
                for text in warnings[:MOST_WARNINGS]
                for line in wrapped(text, width)
            ]
            panels.append(text_panel(plural(len(warnings), "warning"), lines, focus=0))
        panels += view.scene.panels(view.moment, width, height)
    return [
        *panels,
        Panel(OUTLINE_TITLE, height, lambda cells, _: draw_outline(cells, view), least=3),
    ]


def _tree(view: View, tree: TreeView, height: int) -> Panel:
    from tui.viewer.render.variables import draw_variables  # on demand, for a quick start

    state = users_side(view.recording).step_at(view.index).state
    return Panel(TREE_TITLE, height, lambda cells, _: draw_variables(cells, state, tree), 1)


def _inspector(view: View, width: int, height: int) -> Panel:
    assert view.cursor
    story = view.scene.inspector.story(view.step, view.cursor)
    lines = [line for text in story.lines for line in wrapped(text, width)]
    rows = max(min(len(lines), height - 2), 1)
    pages = ceil(len(lines) / rows)
    page = view.inspector_page % pages

    def draw(cells: Cells, _: Palette) -> None:
        for y, line in enumerate(lines[page * rows :][:rows]):
            cells.spans(0, y, highlight_numbers(line))
        more = f"i page {page + 1}/{pages}" if pages > 1 else "esc closes"
        cells.write(0, rows, f"enter jumps  {more}", Role.DIM)

    return Panel(story.title, rows + 1, draw, least=1)


def _stacked(panels: Sequence[Panel], area: Area) -> Iterator[tuple[Panel, Area]]:
    """Place panels from the top down, and skip those that do not fit."""
    y, bottom = area.y, area.y + area.height
    is_roomy = area.height >= _ROOMY_HEIGHT
    for n, panel in enumerate(panels):
        # The outline comes last, and only the first two panels may take the rows kept for it.
        reserved = _OUTLINE_ROWS if is_roomy and 1 < n < len(panels) - 1 else 0
        rows = min(panel.rows, bottom - reserved - y - 1)
        if rows >= (panel.least or panel.rows):
            yield panel, Area(area.x, y + 1, area.width, rows)
            y += rows + (2 if is_roomy else 1)


def draw_sidebar(screen: Cells, sidebar: Area, view: View) -> None:
    screen.part(*sidebar).fill(Role.PANEL)
    if sidebar.x:
        divider = screen.part(sidebar.x, sidebar.y, min(sidebar.width, 1), sidebar.height)
        divider.fill(Role.PANEL, "│", Role.RULE)
    for panel, area in panels_in(view, sidebar):
        draw_title(screen.part(area.x, area.y - 1, area.width, 1), panel.title)
        panel.draw(screen.part(*area), view.palette)


def draw_title(cells: Cells, title: str) -> None:
    cells.fill(Role.PANEL, "─", Role.RULE)
    cells.write(0, 0, f"{title} ", Role.TEXT + BOLD)
