"""A solve made ready for the screen, alone or beside a faulty one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from solvers import Puzzle
from solvers.check.mistake import Mistake, Replay
from solvers.puzzles import part_of
from solvers.steps.comparison import Comparison, compare
from solvers.steps.trace import Trace, beyond, record
from tui.scenes import SCENES
from tui.scenes.scene import AnyScene

Progress = Callable[[int], None] | None


@dataclass(frozen=True, eq=False)
class Versus:
    """A faulty solve to show beside the correct one, and what to say about it."""

    comparison: Comparison
    name: str
    advice: str

    def differs_at(self, index: int) -> bool:
        return beyond(self.comparison.differences, index - 1, 1) == index


@dataclass(frozen=True, eq=False)
class Recording:
    puzzle: Puzzle
    trace: Trace
    versus: Versus | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, progress: Progress = None) -> "Recording":
        return cls(puzzle, record(puzzle.steps(), progress))

    @classmethod
    def comparing(
        cls, puzzle: Puzzle, replay: Replay, name: str, advice: str, progress: Progress = None
    ) -> "Recording":
        comparison = compare(replay, part_of(puzzle.name, "mistakes"), progress)
        return cls(puzzle, comparison.trace, Versus(comparison, name, advice))

    @classmethod
    def replaying(
        cls,
        puzzle: Puzzle,
        mistake: Mistake,
        replay: Replay | None = None,
        progress: Progress = None,
    ) -> "Recording":
        puzzle.answers()  # a solve that cannot finish has nothing to compare
        replay = replay or mistake.telling(puzzle.model)
        advice = f"{mistake.wrong} Mend: {mistake.mend}"
        if not replay.bites:
            advice = f"Harmless on this input: the answers come out the same. {advice}"
        elif replay.variant:
            advice += f" (Shown {replay.variant}.)"
        return cls.comparing(puzzle, replay, mistake.name, advice, progress)

    @property
    def scene(self) -> AnyScene:
        return SCENES[self.puzzle.name]

    @property
    def opening(self) -> int:
        """The index of the step to open on: the first, or the first difference."""
        if self.versus is None:
            return 0
        return next(iter(self.versus.comparison.differences), self.trace.last)

    @cached_property
    def answers(self) -> list[tuple[int, Any]]:
        """For each part, the index of the step that first gives it, and its value."""
        steps = self.trace.steps
        return [
            next((n, steps[n].fields[part]) for n in self.trace.moves if part in steps[n].fields)
            for part in ("part1", "part2")
        ]

    def warnings_at(self, index: int) -> tuple[str, ...]:
        """What there is to warn of: about the file at the start, about the solve at its end."""
        if index:
            return tuple(self.trace.steps[index].fields.get("warnings", ()))
        long = "this solve is so long that its details are left out"
        return self.puzzle.warnings + (long,) * (not self.trace.is_whole)
