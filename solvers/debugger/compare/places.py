"""Find a step again in the next run, after the program has been edited."""

import numpy as np

from solvers.caching import run_cache
from solvers.debugger.compare.comparison import steps_beside
from solvers.debugger.compare.run_alignment import align_runs
from solvers.debugger.history.history import Entries
from solvers.debugger.trace.arranging import program_in
from solvers.debugger.trace.state import Program
from solvers.steps.trace import Trace


def step_after(old: Trace, index: int, new: Trace) -> int:
    """Return the index of the new step at the same place, or else of the nearest before it.

    Printed grids and a generator's have no place, so they keep their index.
    """
    before, after = program_in(old), program_in(new)
    if not (before and after and before.history.length and after.history.length):
        return new.last if index == old.last else min(index, new.last)
    found = _steps_after(before, after).item(index)
    # An entry may have a chapter in only one of the runs, which shifts its other steps.
    first, stop = after.entries.searchsorted(after.entries[found] + np.arange(2)).tolist()
    alike = [n for n in range(first, stop) if new.steps[n].kind == old.steps[index].kind]
    return min(alike, key=lambda n: abs(n - found), default=int(found))


@run_cache(1)
def _steps_after(before: Program, after: Program) -> Entries:
    _, old_run = align_runs(after.history, before.history)
    return steps_beside(old_run, before.entries, after.entries)[0]
