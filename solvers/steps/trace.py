"""A recorded solve: a sequence of steps, so that seeking is indexing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step

Test = Callable[[Step[Any]], bool]


class Origin(NamedTuple):
    """A line of source, and the function around it, which begins on line `start`."""

    file: str
    line: int
    function: str
    start: int


class Column(NamedTuple):
    """One field of every step, known without making them: `values[codes[index]]`.

    For the `unsure` steps, that is only a guess.
    """

    codes: NDArray[np.integer[Any]]
    values: Sequence[Any]
    unsure: NDArray[np.intp]


def array_of(numbers: Sequence[int]) -> NDArray[np.integer[Any]]:
    """Bytes and memoryviews are not copied."""
    return np.asarray(memoryview(numbers) if isinstance(numbers, bytes) else numbers)


def beyond(indices: Sequence[int], index: int, direction: int) -> int | None:
    """The nearest of these sorted indices past `index`: the search behind all travel."""
    place = bisect_right(indices, index) if direction > 0 else bisect_left(indices, index) - 1
    return indices[place] if 0 <= place < len(indices) else None


@dataclass(frozen=True, eq=False)
class Trace:
    """Steps by index. `numbers` are those that people see, which skip any steps left out.

    `values` are those of the variables at each origin, as short texts. `depths` say how many calls
    deep each step is; without them, its level does. A long trace has `levels` as bytes or a
    memoryview, and `columns` for its commonest fields. With `landings`, a move goes only to those.
    """

    steps: Sequence[Step[Any]]
    numbers: Sequence[int]
    levels: Sequence[int]
    origins: Sequence[Origin | None]
    values: Sequence[Mapping[str, str]]
    depths: Sequence[int] = ()
    columns: Mapping[str, Callable[[], Column]] = field(default_factory=dict)
    landings: Sequence[int] = ()

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def is_whole(self) -> bool:
        return self.numbers[-1] == len(self.steps)

    @property
    def is_packed(self) -> bool:
        """Whether it is held as arrays, and so may have far too many steps to make them all."""
        return isinstance(self.levels, bytes | memoryview)

    @cached_property
    def chapters(self) -> Sequence[int]:
        """The index of every chapter. The first step always opens one."""
        return self._down_to(CHAPTER)

    @cached_property
    def moves(self) -> Sequence[int]:
        """The index of every move and chapter."""
        return self._down_to(MOVE)

    def _down_to(self, level: int) -> Sequence[int]:
        is_wanted = array_of(self.levels) <= level
        is_wanted[0] = True
        indices = np.flatnonzero(is_wanted)
        found: Sequence[int] = indices.data if self.is_packed else indices.tolist()
        return found

    def at_level(self, level: int) -> Sequence[int]:
        """The index of every step that one stops at, going by this level."""
        if level >= DETAIL:
            return range(len(self.steps))
        return (self.landings or self.moves) if level == MOVE else self.chapters

    def chapter_of(self, index: int) -> int:
        return self.chapters[bisect_right(self.chapters, index) - 1]

    def index_of(self, number: int) -> int:
        """The index of the step with this number, or of the next one that was kept."""
        return min(bisect_left(self.numbers, number), self.last)

    def surfacing(self, start: int, direction: int, rise: int) -> int | None:
        """The nearest step beyond `start` that is at least so many calls further out."""
        depths = self._depths
        ahead = depths[start + 1 :] if direction > 0 else depths[:start][::-1]
        is_out = ahead <= depths.item(start) - rise
        return start + direction * (1 + int(is_out.argmax())) if is_out.any() else None

    @cached_property
    def _depths(self) -> NDArray[np.integer[Any]]:
        return array_of(self.depths or self.levels)

    def find(self, start: int, direction: int, test: Test) -> int | None:
        """The nearest step beyond `start` that passes the test."""
        indices = range(start + direction, len(self.steps) if direction > 0 else -1, direction)
        return next((index for index in indices if test(self.steps[index])), None)
