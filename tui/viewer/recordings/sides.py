"""The sides of a recording: its one run, or two runs side by side with their differences marked.

This is plain data, which the terminal, the images and the page all draw. The main side is the
recording's own trace: the correct solve, or the new run. The other side is the faulty solve, or the
old run. Every `index` here is that of a step of the main side.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from solvers.caching import run_cache
from solvers.grids.arrays import Ints
from solvers.steps.step import Step
from solvers.steps.trace import Origin, Trace
from solvers.words import plural
from tui.draw.layers import Layer, Points
from tui.draw.roles import Role
from tui.draw.sight import Sight
from tui.viewer.recordings.recording import Recording

_NO_CELLS = np.zeros((0, 2), np.int64)


class SourceLine(NamedTuple):
    """A line of source code, with the whole text of its file."""

    origin: Origin
    file_text: str


class DifferenceMarks(NamedTuple):
    """Layers that mark the `cells` in which a picture differs, and what the marks mean."""

    layers: Sequence[Layer] = ()
    cells: int = 0
    meaning: str = ""

    @property
    def counted(self) -> str:
        return plural(self.cells, "cell differs", "cells differ") if self.cells else ""

    @property
    def summary(self) -> str:
        return f"{self.counted} ({self.meaning})" if self.cells else self.meaning


@dataclass(frozen=True)
class RecordingSide:
    """One run of a recording, as it is shown at each step."""

    recording: Recording
    name: str = ""
    ink: Role = Role.LIT
    is_other: bool = False

    @property
    def is_faulty(self) -> bool:
        """Whether this side is known to be wrong. An old run is not."""
        versus = self.recording.versus
        return versus is not None and self.is_other and not versus.old_run

    @property
    def trace(self) -> Trace:
        versus = self.recording.versus
        return versus.comparison.faulty if versus and self.is_other else self.recording.trace

    def index_at(self, index: int) -> int:
        """Return the index, in this side's own trace, of the step to show."""
        versus = self.recording.versus
        return versus.comparison.beside[index] if versus and self.is_other else index

    def step_at(self, index: int) -> Step[Any]:
        return self.trace.steps[self.index_at(index)]

    def matches_at(self, index: int) -> bool:
        """Return whether this side's step matches the main one, and is not just the nearest."""
        versus = self.recording.versus
        return not (versus and self.is_other) or bool(versus.comparison.twinned[index])

    def sentence_at(self, index: int) -> str:
        step = self.step_at(index)
        if self.matches_at(index) or "error" in step.fields:
            return step.text
        if not self.is_faulty:
            return "Nothing in the old run matches this step."
        return self._why_skipped(index) or f"It skips this. Its last step: {step.text}"

    def source_at(self, index: int) -> SourceLine | None:
        """Return the line that made the step. Where two runs differ, it is the line at fault."""
        versus, sources = self.recording.versus, self.recording.sources
        origin = self.trace.origins[self.index_at(index)]
        if versus and versus.old_run:
            if versus.differs_at(index):
                old, new = versus.old_run.origins_at(index)
                origin = (old if self.is_other else new) or origin
            if self.is_other:
                sources = versus.old_run.sources
        if origin is None:
            return None
        text = sources.get(origin.file, "")
        return SourceLine(origin._replace(file=self.file_name(origin.file)), text)

    def file_name(self, file: str) -> str:
        """Return a file's name on this side. An old file was run under the new script's name."""
        versus = self.recording.versus
        if versus and versus.old_run and self.is_other and [*versus.old_run.sources] == [file]:
            return versus.name if versus.name.endswith(".py") else file
        return file

    def shares_camera_at(self, index: int) -> bool:
        """Return whether the main side's camera suits this picture too."""
        step, main = self.step_at(index), self.recording.trace.steps[index]
        lattice = self.recording.scene.inspector.lattice
        return "error" not in step.fields and lattice(step) == lattice(main)

    def differing_cells_at(self, index: int) -> tuple[Ints, Ints]:
        """Return the cells that only this picture has, and those it lacks.

        A faulty solve is compared with the correct one. Of two runs neither is known to be right,
        so each is compared with the other, from their first difference on.
        """
        return _differing_cells(self, index)

    def cell_marks_at(self, index: int, sight: Sight) -> DifferenceMarks:
        """Return a mark for each cell that differs."""
        extra, missing = self.differing_cells_at(index)
        count = len(extra) + len(missing)
        if not count:
            return DifferenceMarks()
        layers = [Points(extra, Role.FAULT)]
        if sight.density != 2:  # in braille, a paper would tint a whole character
            layers.insert(0, Points(missing, Role.FAULT_PAPER))
        if self.is_faulty:
            return DifferenceMarks(layers, count, "strong: wrong, faint: missing")
        return DifferenceMarks(layers, count, "strong: only here, faint: only there")

    def marks_at(self, index: int, sight: Sight) -> DifferenceMarks:
        """Return the scene's own marks for a fault if it has any, or else those for each cell."""
        marks = self.cell_marks_at(index, sight)
        if not self.is_faulty or sight.characters or self._why_skipped(index):
            return marks
        scene, correct = self.recording.scene, self.recording.trace.steps[index]
        faults = scene.mark_faults(self.step_at(index), correct, sight)
        return marks._replace(layers=faults.layers, meaning=faults.meaning) if faults else marks

    def _why_skipped(self, index: int) -> str:
        """Return the scene's reason, if any, why this side has no picture to compare here."""
        if self.matches_at(index):
            return ""
        return self.recording.scene.skipped(self.step_at(index), self.recording.trace.steps[index])


@run_cache(4)  # every frame of an animation asks again
def _differing_cells(side: RecordingSide, index: int) -> tuple[Ints, Ints]:
    recording, versus = side.recording, side.recording.versus
    if versus is None:
        return _NO_CELLS, _NO_CELLS
    other, main = sides_of(recording)
    if not versus.old_run:
        if not side.is_faulty or side._why_skipped(index):
            return _NO_CELLS, _NO_CELLS
        return recording.scene.inspector.differing(other.step_at(index), main.step_at(index))
    differences = versus.comparison.differences
    if not (differences and index >= differences[0] and other.matches_at(index)):
        return _NO_CELLS, _NO_CELLS
    from tui.scenes.program.differing import differing_cells  # on demand, for a quick start

    opposite = main if side.is_other else other
    return differing_cells(side.step_at(index), opposite.step_at(index))


def sides_of(recording: Recording) -> list[RecordingSide]:
    """Return the sides from left to right. The main side is always the last."""
    versus = recording.versus
    if versus is None:
        return [RecordingSide(recording)]
    if versus.old_run:
        return [
            RecordingSide(recording, f"Old: {versus.name}", is_other=True),
            RecordingSide(recording, "New"),
        ]
    faulty = RecordingSide(recording, versus.name, Role.FAULT, is_other=True)
    return [faulty, RecordingSide(recording, "Correct", Role.GOOD)]


def users_side(recording: Recording) -> RecordingSide:
    """Return the side that is the user's program as it is now: the faulty side, if there is one."""
    sides = sides_of(recording)
    return sides[0] if sides[0].is_faulty else sides[-1]
