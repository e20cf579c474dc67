"""The legend of a program's picture: which variable each ink and mark stands for."""

from collections.abc import Iterator

from solvers.debugger.views.layers import LineLayer
from solvers.words import clipped, plural
from tui.draw.cells import BOLD
from tui.draw.legend import LegendEntry, Part, Swatch
from tui.draw.roles import Role
from tui.scenes.program.pointers import ARROWS, WRITTEN, ink_of
from tui.scenes.program.stage import Stage


def keys_of(stage: Stage) -> Iterator[LegendEntry]:
    for name, parts in _entries(stage):
        if name in stage.composition.stale:
            parts = (*parts, (" (last recorded)", Role.LIT))
        yield LegendEntry(parts)
    if stage.composition.ended:
        yield LegendEntry((("(as the call left it)", Role.DIM),), is_extra=True)
    if any(not it.fault for it in stage.composition.marks):
        yield LegendEntry((Swatch((Role.LIT,)), (" compared", Role.DIM)))
    if any(it.fault for it in stage.composition.marks):
        yield LegendEntry((Swatch((Role.FAULT,)), (" stored edge", Role.DIM)))
    if stage.board:
        for marker in stage.markers:
            yield LegendEntry((("□", Role.LIT + BOLD), (f" {clipped(marker.name, 30)}", Role.TEXT)))
        if any(slot.bad for slot in stage.board.slots):
            yield LegendEntry(
                (("×", Role.FAULT + BOLD), (" does not fit", Role.DIM)), is_extra=True
            )
    elif stage.composition.written:
        yield LegendEntry(((WRITTEN, Role.LIT), (" written", Role.DIM)), is_extra=True)


def _entries(stage: Stage) -> Iterator[tuple[str, tuple[Part, ...]]]:
    if board := stage.board:
        count = f" {plural(len(board.slots), 'tile')}", Role.DIM
        yield board.name, (Swatch((Role.INK, Role.OTHER_INK)), (f" {board.name}", Role.TEXT), count)
        return
    for layer in stage.painted:
        yield layer.name, layer.key
    for line in stage.composition.layers:
        if isinstance(line, LineLayer):
            mark, place = "│" if line.axis == "x" else "─", f" {line.at}"
            yield line.name, ((mark, Role.LINE), (f" {line.name}", Role.TEXT), (place, Role.DIM))
    for marker in stage.markers:
        arrow = ARROWS[marker.heading], ink_of(marker, stage.markers) + BOLD
        yield marker.name, (arrow, (f" {clipped(marker.name, 30)}", Role.TEXT))
