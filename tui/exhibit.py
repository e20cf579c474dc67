"""Open the viewer on what a check found."""

from solvers import Puzzle
from solvers.check.answers import Case
from solvers.check.report import Report
from tui.app import Settings, launch
from tui.console.terminal import palette_for
from tui.show import Show

# For a shrunken input, the kind of step that matters: if it crashed, or for a wrong part 1 or 2.
_TELLING = {
    "jigsaw": ("place", "assembled", "monster"),
    "origami": ("crease", "fold", "done"),
    "mirrors": ("pattern", "mirror", "smudge"),
}


def show_finding(case: Case, report: Report, small: Puzzle | None) -> tuple[Show, int | None]:
    """What to open, and at which step if not the first difference."""
    puzzle = small or case.puzzle
    if report.exhibit and not small:
        advice = [finding.text for finding in report.findings[:2]] or report.notes[-1:]
        return Show.comparing(puzzle, report.exhibit, "Yours", " ".join(advice)), None
    for mistake, replay, _ in report.matches:
        replay = mistake.telling(small.model) if small else replay
        if replay.bites:
            return Show.replaying(puzzle, mistake, replay), None
    show = Show.of(puzzle)
    if small is None:
        return show, show.trace.numbers[-1]
    kind = _TELLING[puzzle.name][0 if report.verdict == "crashed" else report.failing_part or 1]
    index = show.trace.find(-1, 1, lambda step: step.kind == kind)
    return show, show.trace.numbers[-1 if index is None else index]


def open_finding(case: Case, report: Report, small: Puzzle | None) -> None:
    show, at = show_finding(case, report, small)
    launch(show, Settings(palette_for("dark", braille=True), at))
