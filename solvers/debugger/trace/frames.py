"""The trace of plain frames, from a generator or from printed output: one step for each."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from solvers.debugger.history.history import History
from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.history.values import Value
from solvers.debugger.running.run import Run
from solvers.debugger.trace import say
from solvers.debugger.trace.changes import NEW, SAME, differing, named_change, recoloured
from solvers.debugger.trace.picture.figures import Figures, with_fields
from solvers.debugger.trace.script import Script, Words, origin_of
from solvers.debugger.trace.state import GridEvent, SharedState
from solvers.errors import InputError
from solvers.grids.grid import Grid
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER
from solvers.steps.trace import Trace
from solvers.words import clipped, listed, plural


class GridFrame(NamedTuple):
    """One grid that was yielded or printed. With no grid, the caption says what was left out.

    `entry` is its place in a generator's journal.
    """

    grid: Grid | None
    caption: str = ""
    name: str = ""
    entry: int = -1


def trace_of_frames(
    frames: Iterable[GridFrame],
    known: PuzzleInput,
    run: Run | None = None,
    history: History | None = None,
) -> Trace:
    script, frames = Script(run), list(frames)
    count = plural(sum(frame.grid is not None for frame in frames), "frame")
    script.chapter("start", "Frames", f"{count}, each compared with the one before it.")
    for frame in frames:
        changed = _changed(history, script.now.entry, frame.entry) if history else ()
        script.go_to(max(frame.entry, script.now.entry), is_running=frame.entry >= 0)
        if frame.grid is None:
            script.gap(frame.caption)
        else:
            event = _compared(frame.grid, frame.name, script.now.grid_event, known)
            script.show(event, partial(_words, event, frame.caption), changed)
    if run is None:
        script.add(CHAPTER, "done", ("That was the last frame.", {"title": "Done", "status": 0}))
    else:
        script.finish(history)
    rows, shared = script.rows, SharedState(script.output, history=history)
    starts = {(file, "<module>"): 1 for file in (history.log.sources if history else ())}
    steps = OnDemand(lambda index: rows[index].step(shared), len(rows))
    origins = OnDemand(lambda index: origin_of(steps[index], starts), len(rows))
    numbers, levels = range(1, len(rows) + 1), [row.level for row in rows]
    return Trace(steps, numbers, levels, origins, [{}] * len(rows), [0] * len(rows))


def _changed(history: History, before: int, entry: int) -> tuple[str, ...]:
    """Return the variables that changed. They are read whole, so only their texts can be
    compared.
    """
    earlier, now = (
        {
            name: value.text
            for frame in history.stack(at)[:1]
            for name, value in history.variables(frame, at).items()
        }
        for at in (before, entry)
    )
    return tuple(name for name, text in now.items() if text != earlier.get(name))


def _compared(grid: Grid, name: str, before: GridEvent | None, known: PuzzleInput) -> GridEvent:
    change = None
    if before:
        cells = differing(before.grid, grid)
        change = SAME if cells is not None and not len(cells) else None
        change = change or named_change(before.grid, grid, known.creases)
        change = change or recoloured(before.grid, grid, True)
    return GridEvent(
        grid, name, change or NEW, before if change else None, pose=known.pose_of(grid)
    )


def _words(event: GridEvent, caption: str) -> Words:
    return say.frame_sentence(event, caption), say.fields_of(event)


def yielded(figures: Figures, name: str) -> Iterator[GridFrame]:
    """Yield the frames of the generator with this name."""
    history, log = figures.history, figures.history.log
    if log.offered is not None:
        offer = f"it has {listed(log.offered, 20)}" if log.offered else "it has none"
        raise InputError(f"there is no generator named {clipped(name)}; {offer}")
    for entry in history.entries_where(["yield"]).nonzero()[0].tolist():
        [value] = history.given_by(entry)
        grid, caption = _captioned(figures, value)
        if grid is None:
            caption = f"This frame is left out, as it is no grid: {clipped(value.text)}"
        yield GridFrame(grid, caption, name, entry)
    if "frames" in log.notes:
        yield GridFrame(None, "Later frames are left out: the trace is full. Use a smaller input.")


def _captioned(figures: Figures, value: Value) -> tuple[Grid | None, str]:
    """Return the grid and the caption of a yielded value, which may have them in either order."""
    parts = value.items() if value.kind == "tuple" and not value.number else []
    captions = [part for part in parts if type(part.atom) is str and "\n" not in part.atom]
    if len(parts) == 2 and len(captions) == 1:
        held, caption = next(part for part in parts if part is not captions[0]), captions[0].atom
    else:
        held, caption = value, ""
    found = (
        figures.of(name, inner, sure=True)
        for name, inner in with_fields("", held, 1)
        if not name or inner.number
    )
    return next((figure.grid for figure in found if figure), None), caption
