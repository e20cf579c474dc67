"""The tree of variables, which fills the sidebar while it is open."""

from solvers.debugger.trace.state import StepState
from tui.draw.cells import BOLD, Cells, Span
from tui.draw.roles import Role
from tui.scenes.program.tree import VariableRow, is_drawn
from tui.viewer.render.view import TreeView

_ARROWS = {None: " ", False: "►", True: "▼"}
_MARKS_LEGEND = "● drawn  ■ pinned  • changed"


def draw_variables(cells: Cells, state: StepState, tree: TreeView) -> None:
    rows, selected = tree
    if not rows:
        cells.write(0, 0, "None at this step.", Role.DIM)
        return
    composition, height = state.composition, cells.height - 1
    # Only the innermost variable of a name is drawn.
    innermost = {row.path: row.key for row in reversed(rows) if row.value}
    top = tree.top(height)
    # Reduce every indent if need be, so that a deeply nested selection stays on screen.
    skipped = max(rows[selected].depth - cells.width // 4, 0)
    for y, row in enumerate(rows[top : top + height]):
        mark = "●" * (innermost.get(row.path) == row.key and is_drawn(row.path, composition))
        if top + y == selected:
            cells.part(0, y, cells.width, 1).fill(Role.LIT_PAPER)
            cells.write(0, y, "→", Role.LIT + BOLD)
        spans = _spans(row, mark, state.arrangement.pinned)
        if cells.spans(1 + max(row.depth - skipped, 0), y, spans) > cells.width:
            cells.write(cells.width - 1, y, "…", Role.DIM)
    cells.write(0, height, _MARKS_LEGEND, Role.DIM)


def _spans(row: VariableRow, mark: str, pinned: str) -> list[Span]:
    spans: list[Span] = [(f"{_ARROWS[row.is_open]} ", Role.DIM)]
    if row.value is None:
        return [*spans, (row.label, Role.DIM if row.depth else Role.BRIGHT + BOLD)]
    if row.path == pinned:
        mark += "■"
    if row.is_changed:
        mark += "•"
    if mark:
        spans.append((f"{mark} ", Role.LIT))
    if row.label:
        spans.append((f"{row.label} = ", Role.INK))
    spans.append((row.text, Role.LIT + BOLD if row.is_changed else Role.TEXT))
    return [*spans, (f" {row.note}", Role.DIM)] if row.note else spans
