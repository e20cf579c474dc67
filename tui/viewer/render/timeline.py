"""The status line: the step's number, the timeline, and whether it plays."""

from functools import lru_cache
from math import ceil

from solvers.steps.trace import Trace, beyond
from tui.draw.cells import BOLD, Cells
from tui.draw.roles import Role
from tui.viewer.render.view import View

_STATE_WIDTH = 18
_ROUND = [digit * 10**power for power in range(7) for digit in (1, 5)]


def bar_of(trace: Trace, width: int) -> range:
    """The columns of the timeline. They never shift, however many digits the number has."""
    start = len(f" Step {trace.numbers[-1]}/{trace.numbers[-1]}  ")
    return range(start, max(width - _STATE_WIDTH, start + 2))


def column_of(index: int, trace: Trace, length: int) -> int:
    return round(index / max(trace.last, 1) * (length - 1))


@lru_cache(4)
def _bars(trace: Trace, length: int) -> tuple[str, str]:
    """The bar as past and as future. Chapters' marks are thinned out if they would crowd it."""
    every = next(n for n in _ROUND if len(trace.chapters) / n <= max(length / 3, 16))
    marks = {column_of(index, trace, length) for index in trace.chapters[::every]}
    past = "".join("╪" if x in marks else "═" for x in range(length))
    return past, past.replace("╪", "┼").replace("═", "─")


def draw_status(cells: Cells, view: View) -> None:
    trace = view.trace
    cells.fill(Role.PANEL)
    number, total = trace.numbers[view.index], trace.numbers[-1]
    cells.write(1, 0, f"Step {number}/{total}", Role.BRIGHT + BOLD)

    bar = bar_of(trace, cells.width)
    (past, future), now = _bars(trace, len(bar)), column_of(view.index, trace, len(bar))
    past, future = past[:now], future[now + 1 :]
    cells.spans(bar.start, 0, [(past, Role.INK), ("●", Role.BRIGHT + BOLD), (future, Role.IDLE)])
    differences = view.recording.versus.comparison.differences if view.recording.versus else ()
    for indices, mark in ((differences, "×"), (view.stops, "■")):
        for x in range(len(bar)) if indices else ():
            first = beyond(indices, ceil((x - 0.5) / (len(bar) - 1) * trace.last) - 1, 1)
            if x != now and first is not None and column_of(first, trace, len(bar)) <= x:
                cells.write(bar.start + x, 0, mark, Role.FAULT)

    state = {1: "playing", -1: "reverse", 0: "paused"}[view.playing]
    text = f"{state} {view.speed:g}×{' +d' * view.details}"
    ink = Role.GOOD if view.playing else Role.DIM
    cells.write(cells.width - 1 - len(text), 0, text, ink)
