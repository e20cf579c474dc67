"""Apply the user's choices to a trace: its view, and which steps are its moves."""

from collections import Counter
from dataclasses import replace

import numpy as np

from solvers.caching import run_cache
from solvers.debugger.history.changes import changes_of
from solvers.debugger.history.conditions.expressions import FUNCTIONS, names_in
from solvers.debugger.history.conditions.search import require_variable, variable_names
from solvers.debugger.history.history import History, spread
from solvers.debugger.trace.say import summary_of
from solvers.debugger.trace.state import Arrangement, Program, StepState
from solvers.debugger.views.functions import VIEW_FUNCTIONS
from solvers.debugger.views.spec import ViewSpec, tree_of
from solvers.errors import InputError
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Trace
from solvers.words import clipped

_MOST_TRIED = 3000  # steps, spread over the run


def program_in(trace: Trace) -> Program | None:
    state = trace.steps[0].state
    return state.shared.program if isinstance(state, StepState) else None


def history_in(trace: Trace) -> History | None:
    state = trace.steps[0].state
    return state.shared.history if isinstance(state, StepState) else None


def arranged(trace: Trace, arrangement: Arrangement) -> Trace:
    """Return the trace under this arrangement. Every step keeps its number."""
    if arrangement == Arrangement():
        return trace
    told, program = trace, program_in(trace)
    if arrangement.pinned:
        told = _pinned(trace, arrangement.pinned)
    elif program and (arrangement.view or arrangement.loop_shift):
        told = replace(
            trace, levels=program.levels_for(arrangement.view, arrangement.loop_shift)[0]
        )

    def step(index: int) -> Step[StepState]:
        plain = trace.steps[index]
        state = plain.state._replace(arrangement=arrangement)
        # A frame that has no caption is described by its layers, which are now others.
        is_summary = state.frame >= 0 and plain.text == summary_of(plain.state.composition)
        text = summary_of(state.composition) if is_summary else plain.text
        return replace(plain, level=told.levels[index], text=text, state=state)

    return replace(told, steps=OnDemand(step, len(trace.steps), kept=256))


def require_drawable(trace: Trace, view: ViewSpec | None) -> None:
    """Raise InputError if the user's view, or else every comment's, can be drawn at no step."""
    shared, program = trace.steps[0].state.shared, program_in(trace)
    if view is None:
        passes = shared.history.entries_where(["show"]) if shared.history and program else ()
        indices = program.entries.searchsorted(np.flatnonzero(passes)) if program else np.arange(0)
    else:
        for name in (name for term in view.terms for name in names_in(tree_of(term.source))):
            if name not in (*FUNCTIONS, *VIEW_FUNCTIONS, *_qualifiers(shared.history)):
                require_variable(name, shared.names)
        indices = np.arange(len(trace.steps))
    reasons: Counter[str] = Counter()
    for count in (10, _MOST_TRIED):
        for index in spread(indices, count):
            picture = trace.steps[index].state._replace(arrangement=Arrangement(view)).composition
            if picture.layers:
                return
            unshaped = (
                f"{name} is {text}, which is no grid or position"
                for name, text in picture.variables
            )
            reasons.update([*picture.problems, *unshaped] or ["it names no layer"])
    if reasons:
        reason = max(reasons, key=lambda it: ("no value at this step" not in it, reasons[it]))
        raise InputError(f"the {'view' if view else 'comment'} can be drawn at no step: {reason}")


def _qualifiers(history: History | None) -> set[str]:
    return {"globals", *(site.function for site in (history.log.sites if history else ()))}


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
