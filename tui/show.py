"""A solve made ready for the screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from solvers import Puzzle
from solvers.trace import Trace, record
from tui.scenes import SCENES
from tui.scenes.scene import AnyScene


@dataclass(frozen=True, eq=False)
class Show:
    puzzle: Puzzle
    trace: Trace

    @classmethod
    def of(cls, puzzle: Puzzle, progress: Callable[[int], None] | None = None) -> "Show":
        return cls(puzzle, record(puzzle.steps(), progress))

    @property
    def scene(self) -> AnyScene:
        return SCENES[self.puzzle.name]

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
