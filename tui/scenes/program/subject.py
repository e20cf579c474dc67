"""What a step's picture is of: one grid alone, or all of a program's state."""

from solvers.debugger.trace.layers import Composition, has_mirror_line
from solvers.debugger.trace.state import Shown, Situation
from solvers.steps.step import Step

_MOVES = ("turn", "fold", "crop")


def shown_at(step: Step[Situation]) -> Shown | None:
    return step.state.shown


def is_changing(step: Step[Situation]) -> bool:
    """Whether this is the step that made the grid, and not one that only has it in sight."""
    return step.state.is_named_now


def composition_at(step: Step[Situation]) -> Composition | None:
    """The program's state, unless the step is better told by one grid alone."""
    state = step.state
    if state.whole.program is None:
        return None
    composition = state.composition
    is_moving = state.is_named_now and state.shown and state.shown.change.kind in _MOVES
    if is_moving and not has_mirror_line(composition):
        return None
    return composition if composition.layers else None
