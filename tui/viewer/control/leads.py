"""The steps of a user's program that are worth going to: its notices, helpers and origins."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from solvers import InputError
from solvers.debugger.history.origins import origin_of, origin_of_line
from solvers.debugger.trace.state import StepState
from solvers.steps.trace import Trace
from tui.scenes.program.listings import helpers_of
from tui.scenes.program.tree import VariableRow


class Lead(NamedTuple):
    """The index of a step, and why to go there."""

    step: int
    text: str


def leads_of(trace: Trace) -> list[Lead]:
    """Return the notices, the helpers, the lines that turn a grid, and the other functions."""
    notices = [Lead(it, f"! {trace.steps[it].text}") for it in trace.notices]
    helpers = helpers_of(trace.steps[0].state, [])
    program = trace.steps[0].state.shared.program
    return [
        *notices,
        *(Lead(it.step, f"{'! ' * it.is_odd}{it.name}: {it.text}") for it in helpers),
        *(
            Lead(it.step, f"{it.function}: {it.does}")
            for it in (program.turning_lines() if program else ())
        ),
        *_functions(trace.steps[0].state, {it.name for it in helpers}),
    ]


def _functions(state: StepState, named: Container[str]) -> Iterator[Lead]:
    """Yield the first call of each function that is not yet named."""
    history, program = state.shared.history, state.shared.program
    if not (history and program):
        return
    for number, site in enumerate(history.log.sites):
        is_other = site.kind == "entry" and site.function not in named and site.function[0] != "<"
        if is_other and len(calls := history.entries_of(number)):
            yield Lead(program.step_of(calls.item(0)), f"{site.function}: at line {site.line}")


def origin_at(state: StepState, row: VariableRow | None) -> Lead:
    """Return the last change to a row of the tree, or else to anything that the line uses."""
    history, program = state.shared.history, state.shared.program
    if not (history and program and 0 <= state.entry < history.length):
        raise InputError("This step has no line of yours to follow back.")
    found = None
    if row is None or not row.path:
        found = origin_of_line(history, state.entry)
    else:
        name, part = row.pin.partition(".")[0], row.value if row.depth > 1 else None
        entry = origin_of(history, state.entry, name, part if part and part.number else None)
        found = None if entry is None else (entry, row.path)
    if found is None:
        raise InputError("Nothing that was recorded comes before this.")
    return Lead(program.step_of(found[0]), f"`{found[1]}` comes from here; u goes further back.")
