"""A trace seen through one variable: it stays in the picture, and its changes are the moves."""

from dataclasses import replace

from solvers.errors import InputError
from solvers.recorder.lineage import variable_in
from solvers.recorder.state import Shown, Situation
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step
from solvers.steps.trace import Trace
from solvers.words import clipped


def pinned(trace: Trace, name: str) -> Trace:
    shown: Shown | None = None
    grids, levels = [], []
    for step in trace.steps:
        state: Situation = step.state
        held = [each for label, each in state.held if name in (label, variable_in(label))]
        is_changed = held[0] is not shown if held else name in state.changed
        shown = held[0] if held else shown
        grids.append(shown)
        levels.append(CHAPTER if step.level == CHAPTER else MOVE if is_changed else DETAIL)
    if MOVE not in levels:
        raise InputError(f"no variable named {clipped(name, 40)} was seen to change")

    def seen(index: int) -> Step[Situation]:
        step = trace.steps[index]
        state = step.state._replace(shown=grids[index] if shown else step.state.shown, pinned=name)
        return replace(step, level=levels[index], state=state)

    return replace(trace, steps=OnDemand(seen, len(levels)), levels=levels)
