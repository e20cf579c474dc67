"""What the panels list at a step of a traced program: variables, calls, grid helpers and output.

This is plain data. `panels.py` fits it into the terminal, and `tui/export/page/panel_store.py`
stores it for the page. `tree.py` has the variables of every frame, with their members.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from solvers import Orientation
from solvers.debugger.history.origins import names_on
from solvers.debugger.history.values import Value
from solvers.debugger.trace.state import StepState
from solvers.words import plural
from tui.scenes.program.tree import VariableRow, location_of, variables_of

_OUTPUT_CHARACTERS = 10_000  # between this many and twice as many are listed


class Listed(NamedTuple):
    """One line of a panel: a function's name, and some text about it."""

    name: str
    text: str
    is_running: bool
    #: For a helper, the index of a step that shows it, and whether what it does is often a slip.
    step: int = 0
    is_odd: bool = False


def variables_in_scope(state: StepState) -> list[VariableRow]:
    """Return the running call's variables and the globals: pinned, changed, on the line, newest.

    The callers' variables are left to the tree, since here they would pass for the running call's.
    """
    rows: dict[str, VariableRow] = {}
    for depth, frame in enumerate(state.frames):
        if depth == 0 or frame.function == "<module>":
            for row in reversed(variables_of(state, frame)):
                rows.setdefault(row.path, row)
    pinned = state.arrangement.pinned
    if pinned and (value := _look_up(state, pinned)):
        row = rows.get(pinned, VariableRow((pinned,), pinned, path=pinned))
        (text, note), is_changed = (
            state.text_of(value, pinned),
            row.is_changed or pinned in state.changed,
        )
        rows[pinned] = row._replace(value=value, is_changed=is_changed, text=text, note=note)
    history, frames = state.shared.history, state.frames
    used = names_on(history, frames[0]) if history and frames and state.is_running else []
    return sorted(
        rows.values(), key=lambda it: (it.path != pinned, not it.is_changed, it.path not in used)
    )


def _look_up(state: StepState, path: str) -> Value | None:
    """Return the value of a name such as `self.x`, if it has one at this step."""
    name, *attributes = path.split(".")
    history = state.shared.history
    value = history.lookup(name, state.entry) if history else None
    for attribute in attributes:
        value = (value.fields or {}).get(attribute) if value else None
    return value


def calls_of(state: StepState, file_name: Callable[[str], str] = str) -> list[Listed]:
    """Return the call stack, innermost first."""
    history = state.shared.history
    frames = history.stack(state.entry) if history and state.is_running else []
    frames = [frame._replace(file=file_name(frame.file)) for frame in frames]
    return [Listed(frame.function, location_of(frame), n == 0) for n, frame in enumerate(frames)]


def helpers_of(state: StepState, calls: Sequence[Listed]) -> list[Listed]:
    """Return what each of the program's functions does: the odd first, then the running one."""
    running = calls[0].name if calls else ""
    lines = []
    for function, group in groupby(state.shared.helpers, lambda helper: helper.function):
        uses = list(group)
        does = ", ".join(use.does for use in uses)
        if len(uses) > 2 and all(use.does in list(Orientation) for use in uses):
            does = f"{len(uses)} different turns"
        times = "over " * uses[0].more + plural(sum(use.times for use in uses), "time")
        lines.append(
            Listed(function, f"{does}, {times}", function == running, uses[0].step, uses[0].is_odd)
        )
    return sorted(lines, key=lambda line: (not line.is_odd, not line.is_running))


def output_of(state: StepState) -> list[str]:
    """Return the last lines that the program has printed so far."""
    # The start moves only now and then, so the page can store most steps as an appended text.
    start = max(state.printed // _OUTPUT_CHARACTERS - 1, 0) * _OUTPUT_CHARACTERS
    lines = state.shared.output[start : state.printed].expandtabs().splitlines()
    return [f"… {plural(start, 'earlier character')} left out", *lines] if start else lines
