"""Open the viewer on what a check found."""

from solvers import Puzzle
from solvers.check.case import Case
from solvers.check.report import Report
from tui.app.application import Settings, launch
from tui.render.programs import recording_at
from tui.render.recording import Recording
from tui.render.solves import comparing, replaying, solving
from tui.system.terminal import palette_for

# For a shrunken input, the kind of step that matters: if it crashed, or for a wrong part 1 or 2.
_TELLING = {
    "jigsaw": ("place", "assembled", "monster"),
    "origami": ("crease", "fold", "done"),
    "mirrors": ("pattern", "mirror", "smudge"),
}


def recording_for(case: Case, report: Report, small: Puzzle | None) -> tuple[Recording, int | None]:
    """What to open, and at which step if not the first difference."""
    if report.spot:
        return recording_at(report.spot, report.of_kind("code")[0].text), report.spot.step
    puzzle = small or case.puzzle
    if report.as_replay and not small:
        advice = [finding.text for finding in report.findings[:2]] or report.notes[-1:]
        return comparing(puzzle, report.as_replay, "Yours", " ".join(advice)), None
    for mistake, replay, _ in filter(None, [report.named]):
        replay = mistake.telling(small.model) if small else replay
        if replay.bites:
            return replaying(puzzle, mistake, replay), None
    recording = solving(puzzle)
    if small is None:
        return recording, recording.trace.numbers[-1]
    kind = _TELLING[puzzle.name][0 if report.verdict == "crashed" else report.failing_part or 1]
    index = recording.trace.find(-1, 1, lambda step: step.kind == kind)
    return recording, recording.trace.numbers[-1 if index is None else index]


def open_finding(case: Case, report: Report, small: Puzzle | None) -> None:
    recording, at = recording_for(case, report, small)
    launch(recording, Settings(palette_for("dark", braille=True), at))
