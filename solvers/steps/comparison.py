"""A trace with another one beside it, step for step."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from solvers.steps.alignment import align_by_identity
from solvers.steps.step import DETAIL, Step
from solvers.steps.trace import Trace


class Alignment(NamedTuple):
    """How to compare a puzzle's steps: which are about the same thing, and what came of each."""

    identity: Callable[[Step[Any]], Hashable]
    outcome: Callable[[Step[Any]], object]


@dataclass(frozen=True, eq=False)
class Comparison:
    """What to show beside each step of a main trace."""

    #: The other trace: a faulty solve, or an older run of a program.
    faulty: Trace
    #: For each main step, the index of the other trace's step.
    beside: Sequence[int]
    #: For each main step, whether that is its counterpart, and not merely the nearest step.
    twinned: Sequence[int]
    #: The indices of the main steps at which the two differ.
    differences: list[int]

    def faulty_at(self, index: int) -> Step[Any]:
        return self.faulty.steps[self.beside[index]]


def compare(correct: Trace, faulty: Trace, alignment: Alignment) -> Comparison:
    """Return a faulty solve beside the correct one."""
    identities = (map(alignment.identity, trace.steps) for trace in (correct, faulty))
    counterparts: list[int] = align_by_identity(*identities).tolist()
    # A solve that gets stuck has nothing to show beyond its last move but the step that says why.
    is_stuck = "error" in faulty.steps[-1].fields
    last_move = max((n for n in faulty.moves if faulty.levels[n]), default=0)

    beside, differences, at = list[int](), list[int](), 0
    for index, (step, counterpart) in enumerate(zip(correct.steps, counterparts, strict=True)):
        is_paired = counterpart >= 0
        if is_paired:
            at = counterpart
        elif is_stuck and at >= last_move and step.level < DETAIL:
            at = faulty.last
        is_past_the_end = not is_paired and beside[-1:] == [faulty.last]
        beside.append(at)
        if step.level < DETAIL and not is_past_the_end:
            outcomes = alignment.outcome(faulty.steps[at]), alignment.outcome(step)
            if not is_paired or outcomes[0] != outcomes[1]:
                differences.append(index)
    return Comparison(faulty, beside, [at >= 0 for at in counterparts], differences)
