"""The trace of states that a generator yielded or a program printed: one step for each."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from keyword import iskeyword
from typing import Any, NamedTuple

import numpy as np

from solvers.debugger.history.conditions.search import variable_names
from solvers.debugger.history.history import History, spread
from solvers.debugger.history.puzzle_input import PuzzleInput
from solvers.debugger.proposals.conventions import conventions_of
from solvers.debugger.running.run import Run
from solvers.debugger.trace import say
from solvers.debugger.trace.changes import NEW, SAME, differing, named_change, recoloured
from solvers.debugger.trace.script import Script, origin_of
from solvers.debugger.trace.state import GridEvent, SharedState, StepState
from solvers.debugger.views.composer import compose, text_of
from solvers.debugger.views.evaluator import Evaluator, NamedValue
from solvers.debugger.views.layers import (
    BoardLayer,
    CellsLayer,
    Composition,
    GridLayer,
    LineLayer,
    MarkerLayer,
    Slot,
    slot_fields,
)
from solvers.debugger.views.shapes import Places, Position
from solvers.debugger.views.spec import KEYS, Term, ViewSpec
from solvers.debugger.views.turning import turned_picture
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid
from solvers.origami.model import Fold
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, MOVE
from solvers.steps.trace import Trace
from solvers.words import clipped, plural

_SAMPLED = 12  # frames, from which the run's conventions are taken
_OWN_FIELDS = (
    "step",
    "level",
    "kind",
    "text",
    "file",
    "line",
    "function",
    "error",
    "warnings",
    "layers",
    "grid",
    "points",
    "title",
)


class StateFrame(NamedTuple):
    """One state: its `members`, by their keys if it `has_keys`, or else by their source text.

    `entry` is its place in a generator's journal. A `gap` says instead what was left out. A frame
    that flipstep saved has its finished `picture`.
    """

    members: Mapping[str, Any]
    has_keys: bool = True
    entry: int = -1
    gap: str = ""
    picture: Composition | None = None

    @property
    def view(self) -> ViewSpec:
        keyed = (*KEYS, "points") if self.has_keys else ("text",)
        return ViewSpec(tuple(Term(it, it if it in keyed else "") for it in self.members))


def _spelt(term: Term) -> Term:
    """Return the term for a state's key as a view can spell it: `my_room` for "my room"."""
    name = re.sub(r"\W|^(?=\d)", "_", term.source) + "_" * iskeyword(term.source)
    return Term(name or "_", "" if term.key == "at" else term.key)


class FramePictures:
    """Composes each frame's picture, under its own view or the user's."""

    def __init__(
        self, frames: Sequence[StateFrame], evaluator: Evaluator, known: PuzzleInput, axes: str
    ) -> None:
        self._frames, self._evaluator = frames, evaluator
        samples = spread(np.flatnonzero([bool(frame.members) for frame in frames]), _SAMPLED)
        self._conventions = conventions_of([self._values(n, None) for n in samples], known, axes)
        self.picture = lru_cache(64)(self._picture)
        #: The slot that each frame has filled, if any.
        self.written: dict[int, Cell] = {}

    def _values(self, index: int, view: ViewSpec | None) -> list[NamedValue]:
        frame = self._frames[index]
        members = {
            _spelt(Term(key)).source: it for key, it in frame.members.items() if frame.has_keys
        }
        return self._evaluator.values(view or frame.view, frame.entry, members | {**frame.members})

    def _picture(
        self, index: int, view: ViewSpec | None = None, is_swapped: bool = False
    ) -> Composition:
        if (saved := self._frames[index].picture) and not view:
            return saved
        values = self._values(index, view)
        picture = compose(values, self._conventions, is_swapped)
        unsaid = ("text", "chapter", *(name for name, _ in picture.variables))
        has_keys = not view and self._frames[index].has_keys
        terms = [
            _spelt(it.term) if has_keys else it.term
            for it in values
            if view or it.name not in unsaid
        ]
        has_pairs = any(type(it.outcome.shape) in (Places, Position) for it in values)
        is_guess = has_pairs and picture.coordinates.axes != "rc" and not view
        is_alone = len(picture.layers) == 1 and type(picture.layers[0]) in (GridLayer, CellsLayer)
        return picture._replace(
            view=text_of(terms, picture, is_swapped or is_guess),
            is_alone=is_alone and not view and not is_swapped,
        )

    def compose(self, state: StepState) -> Composition:
        view, _, is_swapped, turn, _ = state.arrangement
        if state.frame < 0:
            return Composition()
        picture = self.picture(state.frame, view, is_swapped)
        return turned_picture(picture._replace(written=self.written.get(state.frame)), turn)


def trace_of_frames(
    frames: Sequence[StateFrame],
    known: PuzzleInput,
    run: Run | None = None,
    evaluator: Evaluator | None = None,
    axes: str = "rc",
) -> Trace:
    """Return the trace. `axes` is how pairs run, if neither the states nor the input say."""
    evaluator = evaluator or Evaluator(None, known.tile_set)
    script, pictures, history = (
        Script(run),
        FramePictures(frames, evaluator, known, axes),
        evaluator.history,
    )
    count, chapter, before = sum(not frame.gap for frame in frames), "", Composition()
    script.chapter(
        "start", "Frames", f"{plural(count, 'frame')}, each compared with the one before it."
    )
    for index, frame in enumerate(frames):
        if frame.gap:
            script.gap(frame.gap)
            continue
        changed = _changed(history, script.now.entry, frame.entry) if history else ()
        script.now = script.now._replace(
            frame=index, entry=frame.entry, is_running=frame.entry >= 0
        )
        picture = pictures.picture(index)
        if picture.chapter not in ("", chapter):
            chapter = picture.chapter
            script.chapter("chapter", clipped(chapter, 60), clipped(chapter, 200))
        if list(frame.members) == ["chapter"]:
            continue
        script.now = script.now._replace(changed=changed)
        if slot := _newest_slot(before, picture):
            pictures.written[index] = slot[:2]
        lines = [it for it in (*before.layers, *picture.layers) if type(it) is LineLayer]
        _add_step(
            script, picture, slot, known, [Fold(0, it.axis, it.at) for it in lines if it.is_crease]
        )
        before = picture
    if run is None:
        script.add(CHAPTER, "done", ("That was the last frame.", {"title": "Done", "status": 0}))
    else:
        script.finish(history)
    names = [
        _spelt(Term(key)).source for frame in frames if frame.has_keys for key in frame.members
    ]
    names = list(dict.fromkeys([*names, *(variable_names(history) if history else ())]))
    rows, shared = (
        script.rows,
        SharedState(script.output, (), history, None, pictures.compose, names),
    )
    starts = {(file, "<module>"): 1 for file in (history.log.sources if history else ())}
    steps = OnDemand(lambda index: rows[index].step(shared), len(rows))
    origins = OnDemand(lambda index: origin_of(steps[index], starts), len(rows))
    numbers, levels = range(1, len(rows) + 1), [row.level for row in rows]
    return Trace(steps, numbers, levels, origins, [{}] * len(rows), [0] * len(rows))


def _add_step(
    script: Script, picture: Composition, slot: Slot | None, known: PuzzleInput, creases: list[Fold]
) -> None:
    """Add a frame's step. Its short variables are fields too, so that they can be searched."""
    fields: dict[str, Any] = {
        name: int(text) if text.lstrip("-").isdecimal() else text.strip("'")
        for name, text in picture.variables
        if name.isidentifier() and name not in _OWN_FIELDS
    }
    for marker in (it for it in picture.layers if type(it) is MarkerLayer):
        fields["at"] = marker.at
    caption, bottom = clipped(picture.caption, 200), next(iter(picture.layers), None)
    if not isinstance(bottom, GridLayer | CellsLayer):
        if slot and bottom:
            fields |= {"name": bottom.name} | slot_fields(slot)
        text = caption or (say.seating(slot) if slot else say.summary_of(picture))
        script.add(MOVE, "place" if slot else "show", (text, fields))
        return
    grid = (
        bottom.grid if isinstance(bottom, GridLayer) else Grid.of_cells(bottom.cells, bottom.values)
    )
    event = _compared(grid, bottom.name, script.now.grid_event, known, creases)
    is_news = len(picture.layers) == 1 or (event.source is not None and event.change != SAME)
    text = say.frame_sentence(event, caption) if is_news else caption or say.summary_of(picture)
    script.show(event, lambda: (text, fields | say.fields_of(event)), script.now.changed)


def _newest_slot(before: Composition, after: Composition) -> Slot | None:
    old, new = (
        [slot for it in each.layers if type(it) is BoardLayer for slot in it.slots]
        for each in (before, after)
    )
    filled = {(slot.row, slot.col, slot.tile.id, slot.pose) for slot in old}
    return next(
        (it for it in new[::-1] if (it.row, it.col, it.tile.id, it.pose) not in filled), None
    )


def _changed(history: History, before: int, entry: int) -> tuple[str, ...]:
    """Return the variables that changed. Each is read whole, so only its text can be compared."""
    earlier, now = (
        {
            name: value.text
            for frame in history.stack(at)[:1]
            for name, value in history.variables(frame, at).items()
        }
        for at in (before, entry)
    )
    return tuple(name for name, text in now.items() if text != earlier.get(name))


def _compared(
    grid: Grid, name: str, before: GridEvent | None, known: PuzzleInput, creases: list[Fold]
) -> GridEvent:
    change = None
    if before:
        cells = differing(before.grid, grid)
        change = SAME if cells is not None and not len(cells) else None
        change = change or named_change(before.grid, grid, [*known.creases, *creases])
        change = change or recoloured(before.grid, grid, True)
    if before and change is SAME and before.grid.is_like(grid):
        grid = before.grid  # so that a map that stays the same is held once
    return GridEvent(
        grid, name, change or NEW, before if change else None, pose=known.pose_of(grid)
    )
