"""The outline panel: a list of the chapters, with the current one opened to show its moves."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from solvers.caching import run_cache
from solvers.steps.step import CHAPTER, title_of
from solvers.steps.trace import Trace, array_of
from tui.draw.cells import BOLD, Cells
from tui.draw.roles import Role
from tui.viewer.recordings.recording import Recording, contains
from tui.viewer.render.view import View

_SMALLEST_GROUP = 8  # moves of one kind in a row, from which a program's are listed as one
_NOUNS = {"place": "tiles placed", "grid": "grids", "print": "prints", "show": "states"}


class OutlineRow(NamedTuple):
    """A row of the outline: the step at an index, or a group of moves that starts there."""

    start: int
    moves: int = 1


@run_cache(2)
def _groups(trace: Trace, is_collapsed: bool) -> tuple[Sequence[int], Sequence[int] | None]:
    """Return the index at which each row starts, and its number of moves unless all have one."""
    if not is_collapsed or "kind" not in trace.columns:
        return trace.moves, None
    moves = array_of(trace.moves)
    # A pinned variable's changes are all alike, whatever their kinds.
    kinds = np.zeros(len(moves)) if trace.landings else trace.columns["kind"]().codes[moves]
    # A group starts at a chapter, just after one, and wherever the kind changes.
    is_first = array_of(trace.levels)[moves] == CHAPTER
    is_first[0] = True
    is_first[1:] |= is_first[:-1] | (kinds[1:] != kinds[:-1])
    lengths = np.diff(np.flatnonzero(is_first), append=len(moves))
    starts = np.flatnonzero(is_first | np.repeat(lengths < _SMALLEST_GROUP, lengths))
    return moves[starts].data, np.diff(starts, append=len(moves)).data


def outline_of(view: View, height: int) -> list[OutlineRow]:
    """Return the visible rows, scrolled to keep the current step in the middle."""
    chapters = view.trace.chapters
    starts, counts = _groups(view.trace, view.recording.is_program)

    def move_rows(start: int, stop: int) -> list[OutlineRow]:
        return [OutlineRow(starts[n], counts[n] if counts else 1) for n in range(start, stop)]

    chapter = bisect_right(chapters, view.index) - 1
    earlier = chapters[max(0, chapter - height) : chapter]
    later = chapters[chapter + 1 : chapter + 1 + height]
    if notices := view.trace.notices:  # which are listed even where their chapter is closed
        earlier = sorted(
            [*earlier, *(it for it in notices if earlier and earlier[0] < it < chapters[chapter])]
        )
        later = sorted([*later, *(it for it in notices if later and later[0] < it < later[-1])])
    first = bisect_left(starts, chapters[chapter])
    end = bisect_left(starts, chapters[chapter + 1]) if chapter + 1 < len(chapters) else len(starts)
    now = bisect_right(starts, view.index) - 1

    above = [*map(OutlineRow, earlier), *move_rows(max(first, now - height), now + 1)]
    below = [*move_rows(now + 1, min(end, now + height)), *map(OutlineRow, later)]
    # The current step always gets a row of its own, even if it is a detail or within a group.
    current = OutlineRow(view.index)
    if above[-1] == current:
        above.pop()
    rows = [*above, current, *below]
    top = max(0, min(len(above) - height // 2, len(rows) - height))
    rows = rows[top : top + height]
    if rows[0].start > chapters[chapter] and height > 2:
        rows[0] = OutlineRow(chapters[chapter])  # keep the chapter's title visible
    return rows


def draw_outline(cells: Cells, view: View) -> None:
    draw_row = _row_cache(view.recording)
    for y, row in enumerate(outline_of(view, cells.height)):
        is_current = row == (view.index, 1)
        has_breakpoint = contains(view.breakpoints, row.start)
        drawn = draw_row(row, cells.width, row.start > view.index, is_current, has_breakpoint)
        cells.chars[y : y + 1], cells.inks[y : y + 1] = drawn.chars, drawn.inks
        if is_current:
            cells.papers[y : y + 1] = Role.LIT_PAPER


@run_cache(2)
def _row_cache(recording: Recording) -> Callable[..., Cells]:
    """Return `_draw_row` with a cache, since a step scrolls the rows and changes only two."""
    return lru_cache(256)(partial(_draw_row, recording))


def _draw_row(
    recording: Recording,
    row: OutlineRow,
    width: int,
    is_ahead: bool,
    is_current: bool,
    has_breakpoint: bool,
) -> Cells:
    cells, trace = Cells.blank(width, 1), recording.trace
    is_chapter = trace.steps[row.start].level == CHAPTER
    if is_current:
        ink = Role.LIT
    elif is_ahead:
        ink = Role.DIM
    else:
        ink = Role.INK if is_chapter else Role.TEXT
    mark = (
        "►" if is_current else "■" if has_breakpoint else "!" if row.start in trace.notices else " "
    )
    cells.write(0, 0, mark, Role.FAULT if has_breakpoint else ink)
    text, room = _text_of(recording, row), width - 2
    if len(text) > room:
        text = text[: room - 1] + "…"
    end = cells.write(2, 0, text, ink + BOLD if is_chapter else ink)
    number = str(trace.numbers[row.start])
    if end < width - len(number):
        cells.write(width - len(number), 0, number, Role.LIT if is_current else Role.IDLE)
    return cells


def _text_of(recording: Recording, row: OutlineRow) -> str:
    step, briefs = recording.trace.steps[row.start], recording.scene.briefs
    if step.level == CHAPTER:
        return title_of(step)
    if row.moves == 1:
        text = briefs[step.kind].format_map(step.fields) if step.kind in briefs else step.text
        return "  " * step.level + text
    if recording.arrangement and recording.arrangement.pinned:
        return f"  {row.moves} changes to {recording.arrangement.pinned}"
    return f"  {row.moves} {_NOUNS.get(step.kind, 'moves')}"
