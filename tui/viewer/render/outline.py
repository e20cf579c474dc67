"""The outline: every chapter, opened at the current one to show its moves."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from solvers.steps.step import CHAPTER, title_of
from solvers.steps.trace import Trace, array_of
from tui.draw.cells import BOLD, Cells
from tui.draw.roles import Role
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.view import View

_LONG_RUN = 8
_NOUNS = {"place": "tiles placed", "grid": "grids", "print": "prints"}


class Line(NamedTuple):
    """The row for a step, or for a run of so many `moves` from that step on."""

    step: int
    moves: int = 1


@lru_cache(2)
def _listed(trace: Trace, is_collapsed: bool) -> tuple[Sequence[int], Sequence[int] | None]:
    """The step that each row begins at, and how many moves it stands for if ever more than one."""
    if not is_collapsed or "kind" not in trace.columns:
        return trace.moves, None
    moves = array_of(trace.moves)
    # A pinned variable's changes are all alike, whatever their kinds.
    kinds = np.zeros(len(moves)) if trace.landings else trace.columns["kind"]().codes[moves]
    is_first = array_of(trace.levels)[moves] == CHAPTER
    is_first[0] = True
    is_first[1:] |= is_first[:-1] | (kinds[1:] != kinds[:-1])
    lengths = np.diff(np.flatnonzero(is_first), append=len(moves))
    places = np.flatnonzero(is_first | np.repeat(lengths < _LONG_RUN, lengths))
    return moves[places].data, np.diff(places, append=len(moves)).data


def outline_of(view: View, height: int) -> list[Line]:
    """The rows, scrolled to keep the current step in the middle."""
    chapters = view.trace.chapters
    starts, counts = _listed(view.trace, view.recording.is_program)

    def lines(start: int, stop: int) -> list[Line]:
        return [Line(starts[n], counts[n] if counts else 1) for n in range(start, stop)]

    after = bisect_right(chapters, view.index)
    first = bisect_left(starts, chapters[after - 1])
    end = bisect_left(starts, chapters[after]) if after < len(chapters) else len(starts)
    now = bisect_right(starts, view.index) - 1
    above = [Line(index) for index in chapters[max(0, after - 1 - height) : after - 1]]
    above += lines(max(first, now - height), now + 1)
    # A detail, or a move of a run, gets a row of its own while it is the current step.
    if above[-1] == Line(view.index):
        above.pop()
    rows = [*above, Line(view.index), *lines(now + 1, min(end, now + height))]
    rows += [Line(index) for index in chapters[after : after + height]]
    top = max(0, min(len(above) - height // 2, len(rows) - height))
    rows = rows[top : top + height]
    if rows[0].step > chapters[after - 1] and height > 2:
        rows[0] = Line(chapters[after - 1])  # its chapter stays in sight
    return rows


def _run_of(recording: Recording, line: Line) -> str:
    if (arrangement := recording.arrangement) and arrangement.pinned:
        return f"{line.moves} changes to {arrangement.pinned}"
    return f"{line.moves} {_NOUNS.get(recording.trace.steps[line.step].kind, 'moves')}"


def draw_outline(cells: Cells, view: View) -> None:
    current, row_of = view.index, _rows_of(view.recording)
    for y, line in enumerate(outline_of(view, cells.height)):
        is_current, stops = line == (current, 1), view.stops_at(line.step)
        row = row_of(line, cells.width, line.step > current, is_current, stops)
        cells.chars[y : y + 1], cells.inks[y : y + 1] = row.chars, row.inks
        if is_current:
            cells.papers[y : y + 1] = Role.LIT_PAPER


@lru_cache(2)
def _rows_of(recording: Recording) -> Callable[..., Cells]:
    """Rows are kept, since a step scrolls them and changes only two."""
    return lru_cache(256)(partial(_row, recording))


def _row(
    recording: Recording, line: Line, width: int, is_ahead: bool, is_current: bool, stops: bool
) -> Cells:
    trace, briefs, cells = recording.trace, recording.scene.briefs, Cells.blank(width, 1)
    step, number = trace.steps[line.step], str(trace.numbers[line.step])
    ink = Role.DIM if is_ahead else Role.TEXT
    if step.level == CHAPTER:
        text, ink = title_of(step), Role.DIM if is_ahead else Role.INK
    elif line.moves > 1:
        text = f"  {_run_of(recording, line)}"
    else:
        text = briefs[step.kind].format_map(step.fields) if step.kind in briefs else step.text
        text = "  " * step.level + text
    if is_current:
        ink = Role.LIT
    cells.write(0, 0, "►" if is_current else "■" if stops else " ", Role.FAULT if stops else ink)
    room = width - 2
    text = text if len(text) <= room else text[: room - 1] + "…"
    end = cells.write(2, 0, text, ink + BOLD * (step.level == CHAPTER))
    if end < width - len(number):
        cells.write(width - len(number), 0, number, Role.LIT if is_current else Role.IDLE)
    return cells
