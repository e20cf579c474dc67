"""A faulty solve kept in step with the correct one."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol

from solvers.check.mistake import Replay
from solvers.steps.step import DETAIL, Step
from solvers.steps.trace import Trace, record


class Alignment(Protocol):
    """What each puzzle's `mistakes` module says about its steps."""

    def identity(self, step: Step[Any]) -> Hashable:
        """What the two solves' steps share when they are at the same point."""

    def outcome(self, step: Step[Any]) -> object:
        """What came of the step, as far as it matters."""


@dataclass(frozen=True, eq=False)
class Comparison:
    """For each step of the correct trace, the faulty one beside it, and whether they are level."""

    trace: Trace
    faulty: list[Step[Any]]
    level: list[bool]
    differences: list[int]


def compare(
    replay: Replay, alignment: Alignment, progress: Callable[[int], None] | None = None
) -> Comparison:
    trace, theirs = record(replay.correct(DETAIL), progress), record(replay.faulty(DETAIL)).steps
    twins: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(theirs))):
        twins.setdefault(alignment.identity(theirs[index]), []).append(index)
    stops = len(theirs) - 2 if "error" in theirs[-1].fields else None

    comparison, at = Comparison(trace, [], [], []), 0
    for index, step in enumerate(trace.steps):
        waiting = twins.get(alignment.identity(step))
        level = bool(waiting)
        if waiting:
            at = waiting.pop()
        elif stops is not None and at >= stops - 1:
            at = len(theirs) - 1  # it has got stuck, and stays on the step that says why
        comparison.faulty.append(theirs[at])
        comparison.level.append(level)
        same = level and alignment.outcome(theirs[at]) == alignment.outcome(step)
        repeated = not level and index and comparison.faulty[-2] is theirs[-1]
        if step.level < DETAIL and not same and not repeated:
            comparison.differences.append(index)
    return comparison
