"""Apply the user's choices to a trace: its layers, and a variable whose changes are the moves."""

from dataclasses import replace

import numpy as np

from solvers.caching import run_cache
from solvers.debugger.history.changes import changes_of
from solvers.debugger.history.conditions.search import require_variable, variable_names
from solvers.debugger.trace.picture.layers import Arrangement
from solvers.debugger.trace.state import Program, StepState
from solvers.errors import InputError
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Trace
from solvers.words import clipped


def program_in(trace: Trace) -> Program | None:
    state = trace.steps[0].state
    return state.shared.program if isinstance(state, StepState) else None


def arranged(trace: Trace, arrangement: Arrangement) -> Trace:
    """Return the trace under this arrangement. Every step keeps its number."""
    if arrangement == Arrangement():
        return trace
    told = _pinned(trace, arrangement.pinned) if arrangement.pinned else trace

    def step(index: int) -> Step[StepState]:
        plain = trace.steps[index]
        state = plain.state._replace(arrangement=arrangement)
        return replace(plain, level=told.levels[index], state=state)

    return replace(told, steps=OnDemand(step, len(trace.steps), kept=256))


@run_cache(1)
def _pinned(trace: Trace, name: str) -> Trace:
    program = program_in(trace)
    if program is None:
        raise InputError("This trace has no variables to pin.")
    history = program.history
    require_variable(name.partition(".")[0], variable_names(history))
    changes = changes_of(history, name)
    if not changes:
        raise InputError(f"{clipped(name, 40)} was never seen to change.")

    levels = np.array(memoryview(bytes(trace.levels)))
    entries, last = program.entries, trace.last
    steps = np.unique(np.searchsorted(entries, changes).clip(max=last))
    # A chapter may open at the same entry, just before the step that tells of the change.
    after = (steps + 1).clip(max=last)
    is_told_next = (levels[steps] == CHAPTER) & (entries[after] == entries[steps]) & (after < last)
    steps = np.unique(np.where(is_told_next, after, steps))
    levels[levels != CHAPTER] = DETAIL
    levels[steps] = np.minimum(levels[steps], MOVE)
    return replace(trace, levels=levels.tobytes(), landings=steps.data)
