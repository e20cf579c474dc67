"""The panel that shows two edges or rows as bits, above their exclusive or."""

from collections.abc import Sequence

from solvers.debugger.trace.exhibit import Operand
from solvers.debugger.trace.state import StepState
from solvers.debugger.views.layers import Composition, GridLayer, LineLayer
from solvers.grids.arrays import to_rows
from solvers.grids.relations import relation
from tui.scenes.bits import xor_lines
from tui.scenes.scene import Panel, text_panel

_WIDEST = 64


def xor_panel(state: StepState, width: int) -> Panel | None:
    """Return the panel for what the line compares, or else for a mirror line on rows of bits."""
    program = state.shared.program
    pair = (program.compared_at(state) if program else ()) or _across_the_line(state.composition)
    if not pair:
        return None
    one, other = (
        int(it.cells.replace(".", "0").replace("#", "1").replace("O", "1"), 2) for it in pair
    )
    length = len(pair[0].cells)
    room = min(max(width - length - len(str(2**length)) - 2, 0), max(len(it.source) for it in pair))
    first, second = (_label(it.source, room) for it in pair)
    how = relation(pair[0].cells, pair[1].cells)
    return text_panel(
        f"XOR · {how}" if how else "XOR", xor_lines((first, second), (one, other), length, width)
    )


def _label(source: str, room: int) -> str:
    short = source if len(source) <= room else f"…{source[len(source) - room + 1 :]}" * (room > 1)
    return f"{short:>{room}} "


def _across_the_line(picture: Composition) -> Sequence[Operand]:
    """Return the first pair of rows that differ, or else the nearest."""
    grids = [it.grid for it in picture.layers if isinstance(it, GridLayer)]
    lines = [it for it in picture.layers if isinstance(it, LineLayer) and not it.is_crease]
    if not (grids and lines and "bits_of(" in picture.view):
        return ()
    rows, at = to_rows(grids[0].ink if lines[0].axis == "y" else grids[0].ink.T), lines[0].at
    if not 0 < at < len(rows) or len(rows[0]) > _WIDEST:
        return ()
    pairs = zip(range(at - 1, -1, -1), range(at, len(rows)), strict=False)
    pair = min(pairs, key=lambda it: rows[it[0]] == rows[it[1]])
    return [Operand(str(n), rows[n]) for n in pair]
