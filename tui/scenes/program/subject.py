"""What a step's picture is of: one grid alone, or all of a program's state."""

from typing import Any

from solvers.debugger.trace.grid import Grid
from solvers.debugger.trace.layers import Composition, has_mirror_line
from solvers.debugger.trace.state import Shown, Situation
from solvers.steps.step import Step

_MOVES = ("turn", "fold", "crop")


def shown_at(step: Step[Any]) -> Shown | None:
    if isinstance(step.state, Situation):
        return step.state.shown
    given = () if step.state is None else step.state
    rows = ["".join(c if isinstance(c, str) else ".#"[bool(c)] for c in row) for row in given]
    width = max(map(len, rows), default=0)
    return Shown(Grid.of_rows([row.ljust(width) for row in rows])) if width else None


def is_changing(step: Step[Any]) -> bool:
    """Whether this is the step that made the grid, and not one that only has it in sight."""
    return isinstance(step.state, Situation) and step.state.is_named_now


def composition_at(step: Step[Any]) -> Composition | None:
    """The program's state, unless the step is better told by one grid alone."""
    state = step.state
    if not isinstance(state, Situation) or state.whole.program is None:
        return None
    composition = state.composition
    is_moving = state.is_named_now and state.shown and state.shown.change.kind in _MOVES
    if is_moving and not has_mirror_line(composition):
        return None
    return composition if composition.layers else None
