"""The recording of a user's program, generator or printed frames."""

from dataclasses import replace

from solvers.recorder.pinning import pinned
from solvers.recorder.traced import Traced
from solvers.steps.trace import Trace
from tui.render.recording import Recording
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
