"""A faulty trace kept in step with the correct one."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.steps.step import DETAIL, Step
from solvers.steps.trace import Trace


class Alignment(NamedTuple):
    """What two steps share when they are at the same point, and what came of a step."""

    identity: Callable[[Step[Any]], Hashable]
    outcome: Callable[[Step[Any]], object]


@dataclass(frozen=True, eq=False)
class Comparison:
    """For each correct step, the index of the faulty one beside it, and whether they are twins."""

    faulty: Trace
    beside: Sequence[int]
    twinned: Sequence[int]
    differences: list[int]

    def faulty_at(self, index: int) -> Step[Any]:
        return self.faulty.steps[self.beside[index]]


def compare(correct: Trace, faulty: Trace, alignment: Alignment) -> Comparison:
    twins: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(faulty.steps))):
        twins.setdefault(alignment.identity(faulty.steps[index]), []).append(index)
    # A solve that gets stuck has nothing to show beyond its last move but the step that says why.
    stuck = "error" in faulty.steps[-1].fields
    last_move = max((n for n in faulty.moves if faulty.levels[n]), default=0)

    beside: list[int] = []
    has_twins: list[bool] = []
    comparison, at = Comparison(faulty, beside, has_twins, []), 0
    for index, step in enumerate(correct.steps):
        waiting = twins.get(alignment.identity(step))
        twinned = bool(waiting)
        if waiting:
            at = waiting.pop()
        elif stuck and at >= last_move and step.level < DETAIL:
            at = faulty.last
        repeated = not twinned and beside[-1:] == [faulty.last]
        beside.append(at)
        has_twins.append(twinned)
        if step.level < DETAIL and not repeated:
            outcomes = alignment.outcome(faulty.steps[at]), alignment.outcome(step)
            if not twinned or outcomes[0] != outcomes[1]:
                comparison.differences.append(index)
    return comparison
