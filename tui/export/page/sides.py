"""The runs that a page shows: one, or two side by side with their differences marked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.steps.step import Step
from solvers.steps.trace import Origin, Trace
from solvers.words import plural
from tui.draw.layers import Layer, Points
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.viewer.render.recording import Recording


class Marks(NamedTuple):
    layers: Sequence[Layer] = ()
    note: str = ""


@dataclass(frozen=True)
class Side:
    """One run. The `is_other` one is the faulty or the old, and follows the recording's steps."""

    recording: Recording
    title: str = ""
    ink: Role = Role.LIT
    is_other: bool = False

    @property
    def trace(self) -> Trace:
        versus = self.recording.versus
        return versus.comparison.faulty if versus and self.is_other else self.recording.trace

    @property
    def sources(self) -> Mapping[str, str]:
        versus = self.recording.versus
        if versus and versus.old_run and self.is_other:
            return versus.old_run.sources
        return self.recording.sources

    def index_at(self, index: int) -> int:
        versus = self.recording.versus
        return versus.comparison.beside[index] if versus and self.is_other else index

    def step_at(self, index: int) -> Step[Any]:
        return self.trace.steps[self.index_at(index)]

    def sentence_at(self, index: int) -> str:
        step, versus = self.step_at(index), self.recording.versus
        if not (versus and self.is_other) or versus.comparison.twinned[index]:
            return step.text
        if "error" in step.fields:
            return step.text
        if versus.old_run:
            return "Nothing in the old run matches this step."
        return self._skipped(index) or f"It skips this. Its last step: {step.text}"

    def _skipped(self, index: int) -> str:
        """The scene's reason, if it has one, why there is no faulty picture to compare here."""
        recording = self.recording
        if recording.versus is None or recording.versus.comparison.twinned[index]:
            return ""
        return recording.scene.skipped(self.step_at(index), recording.trace.steps[index])

    def origin_at(self, index: int) -> Origin | None:
        versus = self.recording.versus
        if versus and versus.old_run and versus.differs_at(index):
            old, new = versus.old_run.origins_at(index)
            return old if self.is_other else new
        return self.trace.origins[self.index_at(index)]

    def marks_at(self, index: int, sight: Sight) -> Marks:
        """A mistake is marked against the correct solve, and each of two runs against the other."""
        versus, scene = self.recording.versus, self.recording.scene
        if versus is None or not (self.is_other or versus.old_run):
            return Marks()
        comparison = versus.comparison
        other, step = comparison.faulty_at(index), self.recording.trace.steps[index]
        if versus.old_run:
            from tui.scenes.program.differing import differing_cells  # only two runs need it

            has_parted = comparison.differences and index >= comparison.differences[0]
            if not (has_parted and comparison.twinned[index]):
                return Marks()
            extra, missing = differing_cells(*((other, step) if self.is_other else (step, other)))
            key = "strong: only here, faint: only there"
        elif self._skipped(index):
            return Marks()
        elif faults := scene.mark_faults(other, step, sight):
            return Marks(faults.layers, faults.key if faults.layers else "")
        else:
            extra, missing = scene.inspector.differing(other, step)
            key = "strong: wrong, faint: missing"
        if not (count := extra.shape[1] + missing.shape[1]):
            return Marks()
        layers = Points(missing.T, Role.FAULT_PAPER), Points(extra.T, Role.FAULT)
        return Marks(layers, f"{plural(count, 'cell differs', 'cells differ')} ({key})")


def sides_of(recording: Recording) -> list[Side]:
    versus = recording.versus
    if versus is None:
        return [Side(recording)]
    if versus.old_run:
        return [Side(recording, f"Old: {versus.name}", is_other=True), Side(recording, "New")]
    faulty = Side(recording, f"Faulty: {versus.name}", Role.FAULT, is_other=True)
    return [faulty, Side(recording, "Correct", Role.GOOD)]
