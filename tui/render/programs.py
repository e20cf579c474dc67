"""The recording of a user's program, generator or printed frames."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from samples import program_command
from solvers.recorder.grid import Grid
from solvers.recorder.pinning import pinned
from solvers.recorder.state import Shown
from solvers.recorder.traced import Traced, program_of
from solvers.running.process import Launch
from solvers.steps.comparison import Comparison
from solvers.steps.on_demand import OnDemand
from solvers.steps.step import Step
from solvers.steps.trace import Trace
from tui.render.recording import Recording, Versus
from tui.scenes.grid import SCENE


def recording_of_traced(traced: Traced, trace: Trace, swapped: bool = False) -> Recording:
    def pin(name: str) -> Recording:
        return replace(recording, trace=pinned(trace, name)) if name else recording

    def swap() -> Recording:
        return recording_of_traced(traced, traced.trace(not swapped), not swapped)

    errors = (index for index in trace.chapters if trace.steps[index].kind == "error")
    recording = Recording(
        title="trace",
        trace=trace,
        scene=SCENE,
        sources=traced.sources,
        file=traced.name,
        first=next(errors, 0),
        pin=pin if traced.sources else None,
        swap=swap if traced.has_pairs else None,
    )
    return recording


def sample_recording() -> Recording:
    """The sample program that has a bug, run just now."""
    command = [sys.executable, *program_command("sample-jigsaw", [])]
    with TemporaryDirectory(prefix="flipstep-") as folder:
        run = Launch(command, Path(folder), 60, plan={}, stdin=subprocess.DEVNULL).run()
    traced = program_of(run, command)
    return recording_of_traced(traced, traced.trace(False))


def recording_at(
    traced: Traced, theirs: Trace, number: int, truth: Grid | None, advice: str
) -> Recording:
    """The user's trace, beside one that has the true grid at the step where it first goes wrong."""
    recording, at = recording_of_traced(traced, theirs), number - 1
    if truth is None:
        return recording

    def corrected(index: int) -> Step[Any]:
        step = theirs.steps[index]
        if index != at:
            return step
        state = step.state._replace(shown=Shown(truth, "as it should be"))
        return replace(step, text="A true solve has this here.", state=state)

    count = len(theirs.steps)
    comparison = Comparison(theirs, [*range(count)], [True] * count, [at])
    trace = replace(theirs, steps=OnDemand(corrected, count))
    return replace(recording, trace=trace, versus=Versus(comparison, "Yours", advice), swap=None)
