"""Compare a trace with an older one: which steps go together, and which of them differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from solvers.debugger.compare.difference import Difference, DifferenceKind
from solvers.debugger.compare.run_alignment import AlignedRun, Flags, align_runs
from solvers.debugger.compare.say import sentence_of
from solvers.debugger.compare.search import DifferenceSearch
from solvers.debugger.history.history import Entries, Frame
from solvers.debugger.trace.arranging import program_in
from solvers.debugger.trace.say import place_of
from solvers.debugger.trace.state import Program
from solvers.debugger.trace.traced import Traced
from solvers.grids.arrays import Ints
from solvers.steps.alignment import align, nearest
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, MOVE, Step
from solvers.steps.trace import Origin, Trace, array_of


@dataclass(frozen=True, eq=False)
class RunComparison:
    """A new run beside an old one."""

    new: Traced
    old: Traced
    #: For each new step, an old one's index: its counterpart if it `is_paired`, or the nearest.
    beside: Entries
    is_paired: Flags
    #: By the index of their new step, in order.
    differences: Mapping[int, Difference] = field(default_factory=dict)
    #: The step, if any, from which the runs took a set's members in different orders.
    shuffled: int | None = None
    #: Whether some steps could not be compared.
    is_partial: bool = False

    @property
    def first(self) -> int | None:
        return next(iter(self.differences), None)

    def sentence_at(self, index: int) -> str:
        difference, mine, theirs = self.differences[index], self.new.trace, self.old.trace
        if difference.kind is DifferenceKind.ENDING:  # any error is told just before the last step
            return sentence_of(difference, mine.steps[-2], theirs.steps[-2])
        return sentence_of(difference, mine.steps[index], theirs.steps[self.beside.item(index)])

    def origins_at(self, index: int) -> tuple[Origin | None, Origin | None]:
        """Return the old and the new line of a difference. A run that lacks the step has none."""
        difference = self.differences[index]
        old, new = (
            Origin(at.file, at.line, at.function, max(at.line - 2, 1)) if at.line else None
            for at in (difference.old_place, difference.place)
        )
        return (
            None if difference.kind is DifferenceKind.ONLY_NEW else old,
            None if difference.kind is DifferenceKind.ONLY_OLD else new,
        )


def compare_runs(new: Traced, old: Traced) -> RunComparison:
    mine, theirs = program_in(new.trace), program_in(old.trace)
    if not (mine and theirs and mine.history.length and theirs.history.length):
        return _frame_by_frame(new, old)
    runs = align_runs(mine.history, theirs.history)
    search, entries = DifferenceSearch(*runs), mine.entries
    found = search.differences()
    beside, is_paired = steps_beside(runs[0], entries, theirs.entries)
    differences: dict[int, Difference] = {}
    for difference in found:
        index = _step_of(new.trace, mine, difference.entry, difference.kind)
        if differences.setdefault(index, difference) is difference:
            beside[index] = _step_of(old.trace, theirs, difference.old_entry, difference.kind)
            is_paired[index] = True
    shuffled = None if search.shuffled is None else int(entries.searchsorted(search.shuffled))
    is_partial = any(
        run.log.closed or run.log.run.stopped or run.cut < run.history.length for run in runs
    )
    in_order = dict(sorted(differences.items()))
    return RunComparison(new, old, beside, is_paired, in_order, shuffled, is_partial)


def steps_beside(run: AlignedRun, entries: Ints, other_entries: Ints) -> tuple[Entries, Flags]:
    """Return, for each step of a run, the other run's step, and whether that is its counterpart.

    `entries` and `other_entries` have the journal's entry for each step of the two runs.
    """
    others = run.beside()[entries.clip(min=0)]
    starts, ends = other_entries.searchsorted(others), other_entries.searchsorted(others, "right")
    # Several steps may show one entry: a chapter, a line, and the grids that it made.
    within = np.arange(len(entries)) - entries.searchsorted(entries)
    is_paired = run.counterparts[entries] >= 0
    beside = np.where(is_paired, np.minimum(starts + within, ends - 1), ends - 1).clip(min=0)
    beside[0], beside[-1] = 0, len(other_entries) - 1
    is_paired[[0, -1]] = True
    return beside, is_paired


def _step_of(trace: Trace, program: Program, entry: int, kind: DifferenceKind) -> int:
    """Return the step to mark for a difference at an entry. It is never a chapter."""
    start, end = program.entries.searchsorted([entry, entry + 1]).tolist()
    if kind is DifferenceKind.ENDING:
        start = end = trace.last
    for kinds in (
        ["print" if kind is DifferenceKind.OUTPUT else "grid"],
        ["line", "write", "place"],
    ):
        for index in range(start, end):
            if trace.steps[index].kind in kinds:
                return index
    near = chain(range(start, trace.last), reversed(range(min(start, trace.last))))
    return next((index for index in near if trace.levels[index] != CHAPTER), trace.last)


def _frame_by_frame(new: Traced, old: Traced) -> RunComparison:
    """Compare printed grids or a generator's, which have only their order to go by."""
    steps, old_steps = new.trace.steps, old.trace.steps
    grids, old_grids = ([step.kind == "grid" for step in run] for run in (steps, old_steps))
    counterparts = align(np.array(grids), np.array(old_grids))
    beside, last, old_last = nearest(counterparts), len(steps) - 1, len(old_steps) - 1

    found: list[tuple[int, int, DifferenceKind]] = []
    for index in np.flatnonzero(grids).tolist():
        if (other := counterparts.item(index)) < 0:
            beside[index:] = old_last
            if not old.refusals:  # which may be why it has no more
                found.append((index, old_last, DifferenceKind.ONLY_NEW))
        elif (
            steps[index].state.grid_event.grid.fields
            != old_steps[other].state.grid_event.grid.fields
        ):
            found.append((index, other, DifferenceKind.VALUE))
    if not new.refusals:
        extra = np.flatnonzero(old_grids)[sum(grids) :][:1].tolist()
        found += [(last, other, DifferenceKind.ONLY_OLD) for other in extra]
    beside[last] = old_last

    differences = {}
    for index, other, kind in found:
        pair = steps[index], old_steps[other]
        place, old_place = (next(iter(step.state.frames), Frame(0, "", 0, "")) for step in pair)
        name = steps[index].fields.get("name") or "frame"
        differences[index] = Difference(-1, -1, kind, place, old_place, name)
    return RunComparison(new, old, beside, np.ones(len(steps), bool), differences)


def listing(comparison: RunComparison) -> Trace:
    """Return the new trace with a `differs` step in place of each step that differs."""
    trace = comparison.new.trace

    def step(index: int) -> Step[Any]:
        plain = trace.steps[index]
        if (difference := comparison.differences.get(index)) is None:
            return plain
        fields = {**plain.fields, **place_of(difference.place if difference.place.line else None)}
        fields |= {"name": difference.name, "other": comparison.beside.item(index) + 1}
        return Step(MOVE, "differs", comparison.sentence_at(index), fields, plain.state)

    levels = array_of(trace.levels).astype(np.uint8)
    levels[list(comparison.differences)] = MOVE
    steps = OnDemand(step, len(levels))
    return replace(trace, steps=steps, levels=levels.tobytes(), columns={})
