"""The status line: the step's number, the timeline, and the state of playback."""

from collections.abc import Iterator, Sequence
from math import ceil

from solvers.caching import run_cache
from solvers.steps.trace import Trace, beyond
from tui.draw.cells import BOLD, Cells
from tui.draw.roles import Role
from tui.viewer.render.view import View

_STATE_WIDTH = 18
_ROUND_NUMBERS = [digit * 10**power for power in range(7) for digit in (1, 5)]


def timeline_columns(trace: Trace, width: int) -> range:
    """Return the columns of the timeline, which are the same at every step."""
    start = len(f" Step {trace.numbers[-1]}/{trace.numbers[-1]}  ")
    return range(start, max(width - _STATE_WIDTH, start + 2))


def _column_of(index: int, trace: Trace, length: int) -> int:
    return round(index / max(trace.last, 1) * (length - 1))


@run_cache(4)
def _bars(trace: Trace, length: int) -> tuple[str, str]:
    """Return the bar in its past and its future style, with as many chapter ticks as fit."""
    every = next(n for n in _ROUND_NUMBERS if len(trace.chapters) / n <= max(length / 3, 16))
    marks = {_column_of(index, trace, length) for index in trace.chapters[::every]}
    past = "".join("╪" if x in marks else "═" for x in range(length))
    return past, past.replace("╪", "┼").replace("═", "─")


def _marked_columns(indices: Sequence[int], trace: Trace, length: int) -> Iterator[int]:
    """Yield the columns that hold any of the sorted indices, which may be millions."""
    if not indices:
        return
    for x in range(length):
        start = ceil((x - 0.5) / (length - 1) * trace.last)
        first = beyond(indices, start - 1, 1)
        if first is not None and _column_of(first, trace, length) <= x:
            yield x


def draw_status(cells: Cells, view: View) -> None:
    trace = view.trace
    cells.fill(Role.PANEL)
    number, total = trace.numbers[view.index], trace.numbers[-1]
    cells.write(1, 0, f"Step {number}/{total}", Role.BRIGHT + BOLD)

    bar = timeline_columns(trace, cells.width)
    (past, future), now = _bars(trace, len(bar)), _column_of(view.index, trace, len(bar))
    past, future = past[:now], future[now + 1 :]
    cells.spans(bar.start, 0, [(past, Role.INK), ("●", Role.BRIGHT + BOLD), (future, Role.IDLE)])
    differences = view.recording.versus.comparison.differences if view.recording.versus else ()
    for indices, mark in ((trace.notices, "!"), (differences, "×"), (view.breakpoints, "■")):
        for x in _marked_columns(indices, trace, len(bar)):
            if x != now:
                cells.write(bar.start + x, 0, mark, Role.FAULT)

    state = {1: "playing", -1: "reverse", 0: "paused"}[view.playing]
    text = f"{state} {view.speed:g}×{' +d' if view.plays_details else ''}"
    ink = Role.GOOD if view.playing else Role.DIM
    cells.write(cells.width - 1 - len(text), 0, text, ink)
