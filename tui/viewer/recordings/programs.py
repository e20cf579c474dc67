"""Recordings of a user's program, generator or printed grids."""

import sys
from dataclasses import replace
from typing import Any

from samples import program_command
from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.arranging import arranged
from solvers.debugger.trace.state import Arrangement, GridEvent
from solvers.debugger.trace.traced import Traced, program_of
from solvers.grids.grid import Grid
from solvers.steps.comparison import Comparison
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import Step
from tui.scenes.program import SCENE
from tui.viewer.recordings.recording import Recording, Versus

_DEFAULT_ARRANGEMENT = Arrangement()


def recording_of_traced(
    traced: Traced, arrangement: Arrangement = _DEFAULT_ARRANGEMENT
) -> Recording:
    trace, first = traced.trace, traced.opening()

    def arrange(chosen: Arrangement) -> Recording:
        return Recording(
            title="trace",
            trace=arranged(trace, chosen),
            scene=SCENE,
            sources=traced.sources,
            file=traced.name,
            first=first,
            is_program=bool(traced.sources),
            arrangement=chosen,
            arrange=arrange,
        )

    return arrange(arrangement)


def sample_recording(name: str = "sample-jigsaw") -> Recording:
    """Run a sample program, and return its recording."""
    command = [sys.executable, *program_command(name, [])]
    run = Launch(command, timeout=60, plan={}).run()
    return recording_of_traced(program_of(run, command))


def corrected_recording(traced: Traced, number: int, truth: Grid | None, advice: str) -> Recording:
    """Return the user's trace beside a copy that shows the `truth` at the step of this number."""
    recording = recording_of_traced(traced)
    return recording if truth is None else _with_correction(recording, number - 1, truth, advice)


def _with_correction(recording: Recording, at: int, truth: Grid, advice: str) -> Recording:
    users_trace, count = recording.trace, len(recording.trace.steps)

    def corrected(index: int) -> Step[Any]:
        step = users_trace.steps[index]
        if index != at:
            return step
        # Without a program, the scene draws the event's grid instead of the variables.
        shared = step.state.shared._replace(program=None, compose=None)
        state = step.state._replace(
            shared=shared, is_grid_step=False, grid_event=GridEvent(truth, "as it should be")
        )
        return replace(step, text="A true solve has this here.", state=state)

    def arrange(chosen: Arrangement) -> Recording:
        assert recording.arrange
        return _with_correction(recording.arrange(chosen), at, truth, advice)

    comparison = Comparison(users_trace, range(count), [True] * count, [at])
    return replace(
        recording,
        trace=replace(users_trace, steps=OnDemand(corrected, count, kept=256)),
        versus=Versus(comparison, "Yours", advice),
        arrange=arrange,
    )
