"""The outline: every chapter, opened at the current one to show its moves."""

from bisect import bisect_left, bisect_right

from solvers.steps.step import CHAPTER, title_of
from tui.drawing.cells import BOLD, Cells
from tui.drawing.roles import Role
from tui.render.view import View


def outline_of(view: View, height: int) -> list[int]:
    """The index of the step on each row, scrolled to keep the current one in the middle."""
    chapters, moves = view.trace.chapters, view.trace.moves
    after = bisect_right(chapters, view.index)
    first = bisect_left(moves, chapters[after - 1])
    end = bisect_left(moves, chapters[after]) if after < len(chapters) else len(moves)
    now = bisect_right(moves, view.index) - 1
    above = chapters[max(0, after - 1 - height) : after - 1] + moves[max(first, now - height) : now]
    if moves[now] != view.index:  # a detail gets a row of its own, while it is the current step
        above.append(moves[now])
    rows = [*above, view.index, *moves[now + 1 : min(end, now + height)]]
    rows += chapters[after : after + height]
    top = max(0, min(len(above) - height // 2, len(rows) - height))
    rows = rows[top : top + height]
    if rows[0] > chapters[after - 1] and height > 2:
        rows[0] = chapters[after - 1]  # its chapter stays in sight
    return rows


def draw_outline(cells: Cells, view: View) -> None:
    trace, briefs = view.trace, view.scene.briefs
    current = view.index
    for y, index in enumerate(outline_of(view, cells.height)):
        step, number = trace.steps[index], str(trace.numbers[index])
        ink = Role.DIM if index > current else Role.TEXT
        if step.level == CHAPTER:
            text, ink = title_of(step), Role.INK if index <= current else Role.DIM
        else:
            text = briefs[step.kind].format_map(step.fields) if step.kind in briefs else step.text
            text = "  " * step.level + text
        mark = "►" if index == current else "■" if view.stops_at(index) else " "
        if index == current:
            cells.part(0, y, cells.width, 1).fill(Role.LIT_PAPER)
            ink = Role.LIT
        cells.write(0, y, mark, Role.FAULT if view.stops_at(index) else ink)
        room = cells.width - 2
        text = text if len(text) <= room else text[: room - 1] + "…"
        end = cells.write(2, y, text, ink + BOLD * (step.level == CHAPTER))
        if end < cells.width - len(number):
            faint = Role.LIT if index == current else Role.IDLE
            cells.write(cells.width - len(number), y, number, faint)
