"""The viewer's whole screen, put together from its parts."""

from tui.draw.cells import Cells
from tui.draw.roles import Role
from tui.viewer.render.bars import (
    draw_caption,
    draw_header,
    draw_hints,
    draw_sentence,
    draw_view_line,
    is_too_long_for_hints,
    wrapped,
)
from tui.viewer.render.layout import SMALLEST, layout_of
from tui.viewer.render.picture import draw_picture
from tui.viewer.render.sidebar import draw_sidebar
from tui.viewer.render.source import draw_source
from tui.viewer.render.timeline import draw_status
from tui.viewer.render.versus import draw_versus
from tui.viewer.render.view import View


def draw_screen(view: View, width: int, height: int) -> Cells:
    screen = Cells.blank(width, height)
    if refuse_if_too_small(screen, SMALLEST):
        return screen
    layout = layout_of(view, width, height)
    draw_header(screen.part(*layout.header), view)
    if versus := view.recording.versus:
        draw_versus(screen, layout, view, versus)
    else:
        draw_picture(screen.part(*layout.picture), view)
    if layout.view_line.width:
        draw_view_line(screen.part(*layout.view_line), view)
    draw_sidebar(screen, layout.sidebar, view)
    if view.shows_source:
        draw_source(screen.part(*layout.source), view)
    if view.caption:
        draw_caption(screen, layout.sentence, view)
    elif is_too_long_for_hints(view.notice, width):
        draw_sentence(screen, layout.sentence, view.notice, Role.LIT)
    elif versus:
        draw_sentence(screen, layout.sentence, versus.advice, Role.LIT)
    else:
        ink = Role.FAULT if "error" in view.step.fields else Role.TEXT
        draw_sentence(screen, layout.sentence, view.step.text, ink)
    draw_status(screen.part(*layout.status), view)
    draw_hints(screen.part(*layout.hints), view)
    return screen


def refuse_if_too_small(screen: Cells, needed: tuple[int, int]) -> bool:
    """If the screen is smaller than needed, say so on it and return True."""
    if screen.width >= needed[0] and screen.height >= needed[1]:
        return False
    lines = wrapped(f"Window too small: it needs {needed[0]}×{needed[1]}.", screen.width)
    for y, line in enumerate(lines, max(0, (screen.height - len(lines)) // 2)):
        screen.centre(y, line)
    return True
