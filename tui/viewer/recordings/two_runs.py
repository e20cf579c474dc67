"""The recording of a program's run beside an older run."""

from dataclasses import replace

from solvers.debugger.check.say.edits import summarise_edit
from solvers.debugger.compare.comparison import RunComparison
from solvers.debugger.trace.arranging import arranged
from solvers.debugger.trace.state import Arrangement
from solvers.steps.comparison import Comparison
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.recordings.recording import OldRun, Recording, Versus


def recording_against(comparison: RunComparison, arrangement: Arrangement, label: str) -> Recording:
    """Return the new run's recording, with the old run beside it under this label."""
    news, differences = summarise_edit(comparison), list(comparison.differences)
    old_run = OldRun(comparison.old.sources, comparison.origins_at, comparison.sentence_at)

    def arrange(chosen: Arrangement) -> Recording:
        # A pin chooses the steps to stop at, and its variable may have had another name.
        old = arranged(comparison.old.trace, chosen._replace(pinned=""))
        beside = Comparison(old, comparison.beside.data, comparison.is_paired.data, differences)
        versus = Versus(beside, label, news, old_run=old_run)
        return replace(recording_of_traced(comparison.new, chosen), versus=versus, arrange=arrange)

    return arrange(arrangement)
