"""A recorded solve: a sequence of steps, so that seeking is indexing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from solvers.steps.step import CHAPTER, DETAIL, Step

Test = Callable[[Step[Any]], bool]


class Origin(NamedTuple):
    """A line of source, and the function around it, which begins on line `start`."""

    file: str
    line: int
    function: str
    start: int


def beyond(indices: Sequence[int], index: int, direction: int) -> int | None:
    """The nearest of these sorted indices past `index`: the search behind all travel."""
    place = bisect_right(indices, index) if direction > 0 else bisect_left(indices, index) - 1
    return indices[place] if 0 <= place < len(indices) else None


@dataclass(frozen=True, eq=False)
class Trace:
    """Steps by index. `numbers` are those that people see, which skip any steps left out.

    `values` are those of the variables at each origin, as short texts. `depths` say how many calls
    deep each step is; without them, its level does.
    """

    steps: Sequence[Step[Any]]
    numbers: Sequence[int]
    levels: Sequence[int]
    origins: Sequence[Origin | None]
    values: Sequence[Mapping[str, str]]
    depths: Sequence[int] = ()

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def is_whole(self) -> bool:
        return self.numbers[-1] == len(self.steps)

    @cached_property
    def chapters(self) -> list[int]:
        """The index of every chapter. The first step always opens one."""
        return [index for index in self.moves if self.levels[index] == CHAPTER or not index]

    @cached_property
    def moves(self) -> list[int]:
        """The index of every move and chapter."""
        return [index for index, level in enumerate(self.levels) if level < DETAIL or not index]

    def at_level(self, level: int) -> Sequence[int]:
        """The index of every step of this level or above."""
        return range(len(self.steps)) if level >= DETAIL else self.moves if level else self.chapters

    def chapter_of(self, index: int) -> int:
        return self.chapters[bisect_right(self.chapters, index) - 1]

    def index_of(self, number: int) -> int:
        """The index of the step with this number, or of the next one that was kept."""
        return min(bisect_left(self.numbers, number), self.last)

    def surfacing(self, start: int, direction: int, rise: int) -> int | None:
        """The nearest step beyond `start` that is at least so many calls further out."""
        depths = self.depths or self.levels
        indices = range(start + direction, len(depths) if direction > 0 else -1, direction)
        return next((index for index in indices if depths[index] <= depths[start] - rise), None)

    def find(self, start: int, direction: int, test: Test) -> int | None:
        """The nearest step beyond `start` that passes the test."""
        indices = range(start + direction, len(self.steps) if direction > 0 else -1, direction)
        return next((index for index in indices if test(self.steps[index])), None)
