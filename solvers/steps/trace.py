"""A recorded solve: a list of steps, so that seeking is indexing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from types import CodeType
from typing import Any

from solvers import limits
from solvers.errors import InputError
from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step

Test = Callable[[Step[Any]], bool]
Origin = tuple[CodeType, int]  # the function that yielded a step, and the offset in its bytecode


def beyond(indices: Sequence[int], index: int, direction: int) -> int | None:
    """The nearest of these sorted indices past `index`: the search behind all travel."""
    place = bisect_right(indices, index) if direction > 0 else bisect_left(indices, index) - 1
    return indices[place] if 0 <= place < len(indices) else None


@dataclass(frozen=True, eq=False)
class Trace:
    """Steps by index. `numbers` are those that people see, which skip any details left out."""

    steps: Sequence[Step[Any]]
    numbers: Sequence[int]
    origins: Sequence[Origin]

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def is_whole(self) -> bool:
        return self.numbers[-1] == len(self.steps)

    @cached_property
    def chapters(self) -> list[int]:
        return [index for index, step in enumerate(self.steps) if step.level == CHAPTER]

    @cached_property
    def moves(self) -> list[int]:
        """The index of every move and chapter."""
        return [index for index, step in enumerate(self.steps) if step.level < DETAIL]

    def at_level(self, level: int) -> Sequence[int]:
        """The index of every step of this level or above."""
        return range(len(self.steps)) if level >= DETAIL else self.moves if level else self.chapters

    def source_of(self, index: int) -> tuple[CodeType, int]:
        """The function and line that yielded a step."""
        code, offset = self.origins[index]
        return code, next(
            line or 0 for start, end, line in code.co_lines() if start <= offset < end
        )

    def chapter_of(self, index: int) -> int:
        return self.chapters[max(bisect_right(self.chapters, index) - 1, 0)]

    def index_of(self, number: int) -> int:
        """The index of the step with this number, or of the next one that was kept."""
        return min(bisect_left(self.numbers, number), self.last)

    def find(self, start: int, direction: int, test: Test) -> int | None:
        """The nearest step beyond `start` that passes the test."""
        indices = range(start + direction, len(self.steps) if direction > 0 else -1, direction)
        return next((index for index in indices if test(self.steps[index])), None)


def record(solve: Iterator[Step[Any]], progress: Callable[[int], None] | None = None) -> Trace:
    """Run a solve to its end. One with too many steps is kept without its details."""
    steps: list[Step[Any]] = []
    numbers: list[int] = []
    origins: list[Origin] = []
    deepest = DETAIL
    for number, step in enumerate(solve, 1):
        if step.level <= deepest:
            inner: Any = solve
            while inner.gi_yieldfrom:
                inner = inner.gi_yieldfrom
            steps.append(step)
            numbers.append(number)
            origins.append((inner.gi_code, inner.gi_frame.f_lasti))
        if number % 5000:
            continue
        if deepest == DETAIL and number >= limits.STEPS_WITH_DETAILS:
            deepest, kept = MOVE, [each.level <= MOVE for each in steps]
            steps, numbers, origins = (
                [*compress(steps, kept)],
                [*compress(numbers, kept)],
                [*compress(origins, kept)],
            )
        if len(steps) > limits.STEPS or number > 10 * limits.STEPS:
            raise InputError("too many steps to show; `flipstep solve` gives the answers")
        if progress:
            progress(number)
    return Trace(steps, numbers, origins)
