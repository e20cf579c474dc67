"""Open the viewer on what a check found."""

import numpy as np

from solvers.debugger.check.case import Case
from solvers.debugger.check.say.report import ReportText
from solvers.debugger.check.search.report import Report, Verdict
from solvers.grids.grid import Grid
from solvers.steps.trace import Trace
from tui.system.terminal import palette_for
from tui.viewer.app.application import Settings, launch
from tui.viewer.recordings.programs import corrected_recording
from tui.viewer.recordings.recording import Recording
from tui.viewer.recordings.solves import mistake_recording, replay_recording, solve_recording

# For a shrunken input, the kind of step that matters: if it crashed, or for a wrong part 1 or 2.
_TELLING = {
    "jigsaw": ("place", "assembled", "monster"),
    "origami": ("crease", "fold", "done"),
    "mirrors": ("pattern", "mirror", "smudge"),
}


def recording_for(case: Case, report: Report, words: ReportText) -> tuple[Recording, int | None]:
    """Return the recording to open, and the step to open at: None for its first difference."""
    code = next((finding for finding in words.findings if finding.kind == "code"), None)
    if code and report.traced and words.trace:
        step = code.fields["step"]
        return corrected_recording(
            report.traced, step, _truth(report, words.trace, step), code.text
        ), step
    if report.traced and report.example and words.trace:
        step = report.traced.opening() + 1
        return corrected_recording(report.traced, step, None, words.example), step
    judged, small = report.judgement, report.reproducer and report.reproducer.case.puzzle
    puzzle = small or case.puzzle
    if judged.as_replay and not small:
        advice = [it.text for it in judged.findings if it.kind][:2] or judged.notes[-1:]
        return replay_recording(puzzle, judged.as_replay, "Yours", " ".join(advice)), None
    for mistake, replay, _ in filter(None, [judged.named]):
        replay = mistake.telling(small.model) if small else replay
        if replay.is_wrong:
            return mistake_recording(puzzle, mistake, replay), None
    recording = solve_recording(puzzle)
    if small is None:
        return recording, recording.trace.numbers[-1]
    kind = _TELLING[puzzle.name][0 if report.verdict is Verdict.CRASHED else report.failing_part]
    index = recording.trace.find(-1, 1, lambda step: step.kind == kind)
    return recording, recording.trace.numbers[-1 if index is None else index]


def _truth(report: Report, trace: Trace, step: int) -> Grid | None:
    """Return the grid that the patch gave, if this step shows the one that it replaced."""
    example = report.fixes[0].values if report.fixes else None
    shown = trace.steps[step - 1].state.grid_event
    if example is None or shown is None:
        return None
    theirs, true = example.theirs.grid, example.true.grid
    return true if theirs and np.array_equal(theirs.dots, shown.grid.dots) else None


def open_finding(case: Case, report: Report, words: ReportText) -> None:
    recording, at = recording_for(case, report, words)
    launch(recording, Settings(palette_for("dark", braille=True), at))
