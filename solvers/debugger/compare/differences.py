"""A run beside an older one: the steps that go together, and those where they differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any

import numpy as np

from solvers.debugger.compare.parting_search import Search
from solvers.debugger.compare.partings import How, Parting
from solvers.debugger.compare.say_partings import sentence_of
from solvers.debugger.compare.twins import sides_of
from solvers.debugger.history.history import Entries, Frame
from solvers.debugger.trace.arranging import program_in
from solvers.debugger.trace.say import place_of
from solvers.debugger.trace.state import Program
from solvers.debugger.trace.traced import Traced
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, MOVE, Step
from solvers.steps.trace import Origin, Trace, array_of


@dataclass(frozen=True, eq=False)
class RunComparison:
    """For each new step, `beside` has the old one's index, which `is_twin` or only the nearest.

    `partings` go by the index of their new step, in order. From the step at `shuffled`, the runs
    took a set's members in another order. It `is_partial` if some steps could not be compared.
    """

    new: Traced
    old: Traced
    beside: Entries
    is_twin: np.ndarray[Any, np.dtype[np.bool_]]
    partings: Mapping[int, Parting] = field(default_factory=dict)
    shuffled: int | None = None
    is_partial: bool = False

    @property
    def first(self) -> int | None:
        return next(iter(self.partings), None)

    def sentence_at(self, index: int) -> str:
        parting, mine, theirs = self.partings[index], self.new.trace(), self.old.trace()
        if parting.how is How.ENDING:  # any error is told just before the last step
            return sentence_of(parting, mine.steps[-2], theirs.steps[-2])
        return sentence_of(parting, mine.steps[index], theirs.steps[self.beside.item(index)])

    def origins_at(self, index: int) -> tuple[Origin | None, Origin | None]:
        """The old line and the new that a difference is laid to."""
        parting = self.partings[index]
        old, new = (
            Origin(at.file, at.line, at.function, max(at.line - 2, 1)) if at.line else None
            for at in (parting.former, parting.where)
        )
        return old, new


def compare_runs(new: Traced, old: Traced) -> RunComparison:
    mine, theirs = program_in(new.trace()), program_in(old.trace())
    if not (mine and theirs and mine.history.length and theirs.history.length):
        return _frame_by_frame(new, old)
    sides = sides_of(mine.history, theirs.history)
    search, entries = Search(*sides), mine.entries
    found = search.partings()
    others = sides[0].beside()[entries.clip(min=0)]
    # Several steps may show one entry.
    within = np.arange(len(entries)) - entries.searchsorted(entries)
    starts, ends = (theirs.entries.searchsorted(others, side) for side in ("left", "right"))
    is_twin = sides[0].twins[entries] >= 0
    beside = np.where(is_twin, np.minimum(starts + within, ends - 1), ends - 1).clip(min=0)
    beside[0], beside[-1] = 0, len(theirs.entries) - 1
    is_twin[[0, -1]] = True
    partings: dict[int, Parting] = {}
    for parting in found:
        index = _step_of(new.trace(), mine, parting.entry, parting.how)
        if partings.setdefault(index, parting) is parting:
            beside[index] = _step_of(old.trace(), theirs, parting.other, parting.how)
            is_twin[index] = True
    shuffled = None if search.shuffled is None else int(entries.searchsorted(search.shuffled))
    is_partial = any(
        side.log.closed or side.log.run.stopped or side.cut < side.history.length for side in sides
    )
    in_order = dict(sorted(partings.items()))
    return RunComparison(new, old, beside, is_twin, in_order, shuffled, is_partial)


def _step_of(trace: Trace, program: Program, entry: int, how: How) -> int:
    """Of the steps that show an entry, the one that tells of this. A chapter stays a chapter."""
    start, end = program.entries.searchsorted([entry, entry + 1]).tolist()
    if how is How.ENDING:
        start = end = trace.last
    for kinds in (["print" if how is How.OUTPUT else "grid"], ["line", "write", "place"]):
        for index in range(start, end):
            if trace.steps[index].kind in kinds:
                return index
    near = chain(range(start, trace.last), reversed(range(min(start, trace.last))))
    return next((index for index in near if trace.levels[index] != CHAPTER), trace.last)


def _frame_by_frame(new: Traced, old: Traced) -> RunComparison:
    """Printed frames and a generator's have only their order to go by."""
    mine, theirs = new.trace().steps, old.trace().steps
    beside = np.minimum(np.arange(len(mine)), len(theirs) - 1)
    frames = (
        [n for n, step in enumerate(steps) if step.kind == "grid"] for steps in (mine, theirs)
    )
    partings: dict[int, Parting] = {}
    for index, other in zip_longest(*frames, fillvalue=-1):
        beside[index:] = other % len(theirs)
        if min(index, other) < 0:
            if (old if other < 0 else new).refusals:  # which may be why it has no more
                continue
            how = How.ONLY_NEW if other < 0 else How.ONLY_OLD
        elif mine[index].state.shown.grid.fields != theirs[other].state.shown.grid.fields:
            how = How.VALUE
        else:
            continue
        where, former = (
            next(iter(step.state.frames), Frame(0, "", 0, ""))
            for step in (mine[index], theirs[other])
        )
        name = mine[index].fields.get("name") or "frame"
        partings.setdefault(index % len(mine), Parting(-1, -1, how, where, former, name))
    beside[-1] = len(theirs) - 1
    return RunComparison(new, old, beside, np.ones(len(mine), bool), partings)


def listing(comparison: RunComparison) -> Trace:
    """A `differs` step takes the place of the step that differs, so each keeps its number."""
    trace = comparison.new.trace()

    def step(index: int) -> Step[Any]:
        plain = trace.steps[index]
        if (parting := comparison.partings.get(index)) is None:
            return plain
        fields = {**plain.fields, **place_of(parting.where if parting.where.line else None)}
        fields |= {"name": parting.name, "other": comparison.beside.item(index) + 1}
        return Step(MOVE, "differs", comparison.sentence_at(index), fields, plain.state)

    levels = array_of(trace.levels).astype(np.uint8)
    levels[list(comparison.partings)] = MOVE
    steps = OnDemand(step, len(levels))
    return replace(trace, steps=steps, levels=levels.tobytes(), columns={})
