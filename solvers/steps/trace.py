"""The `Trace`: a recorded run, in which going to any step is a matter of indexing."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.steps.step import CHAPTER, DETAIL, MOVE, Step


class Origin(NamedTuple):
    """A line of source, and the name of the function around it, which begins on line `start`."""

    file: str
    line: int
    function: str
    start: int


class Column(NamedTuple):
    """One field's value in every step, for searching a long trace without building its steps.

    The value at an index is `values[codes[index]]`. At the indices in `unsure` that is only a
    guess, and the step itself must be checked.
    """

    codes: NDArray[np.integer[Any]]
    values: Sequence[Any]
    unsure: NDArray[np.intp]


def array_of(numbers: Sequence[int]) -> NDArray[np.integer[Any]]:
    """Return the numbers as an array. Bytes and memoryviews are not copied."""
    return np.asarray(memoryview(numbers) if isinstance(numbers, bytes) else numbers)


def beyond(indices: Sequence[int], index: int, direction: int) -> int | None:
    """Return the nearest of the sorted indices after `index`, or before it if `direction` < 0."""
    place = bisect_right(indices, index) if direction > 0 else bisect_left(indices, index) - 1
    return indices[place] if 0 <= place < len(indices) else None


@dataclass(frozen=True, eq=False)
class Trace:
    """The steps of a run, with parallel sequences that describe them without building them."""

    steps: Sequence[Step[Any]]
    #: The step numbers that users see. They start at 1, and skip any steps that were left out.
    numbers: Sequence[int]
    #: Each step's level. A long trace holds them as bytes or a memoryview.
    levels: Sequence[int]
    #: The line of source that made each step.
    origins: Sequence[Origin | None]
    #: The variables at that line, as short texts.
    values: Sequence[Mapping[str, str]]
    #: How many calls deep each step is. If this is empty, the levels serve as depths.
    depths: Sequence[int] = ()
    #: For the commonest fields of a long trace, a function that returns the field's column.
    columns: Mapping[str, Callable[[], Column]] = field(default_factory=dict)
    #: The indices at which stepping by move stops. If this is empty, it stops at every move.
    landings: Sequence[int] = ()
    #: The indices of the steps that state a fact which is often a slip.
    notices: Sequence[int] = ()

    @property
    def last(self) -> int:
        """The index of the last step."""
        return len(self.steps) - 1

    @property
    def is_whole(self) -> bool:
        """Whether no steps were left out."""
        return self.numbers[-1] == len(self.steps)

    @property
    def is_packed(self) -> bool:
        """Whether the trace is held as arrays, and so may have too many steps to build them all."""
        return isinstance(self.levels, bytes | memoryview)

    @cached_property
    def chapters(self) -> Sequence[int]:
        """The index of every chapter. The first step always counts as one."""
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
        """Return the indices at which stepping by this level stops."""
        if level >= DETAIL:
            return range(len(self.steps))
        return (self.landings or self.moves) if level == MOVE else self.chapters

    def chapter_of(self, index: int) -> int:
        """Return the index of the chapter that this step belongs to."""
        return self.chapters[bisect_right(self.chapters, index) - 1]

    def index_of(self, number: int) -> int:
        """Return the index of the step with this number, or of the next one that was kept."""
        return min(bisect_left(self.numbers, number), self.last)

    def surfacing(self, start: int, direction: int, rise: int) -> int | None:
        """Return the nearest index past `start` that is at least `rise` calls shallower."""
        depths = self._depths
        ahead = depths[start + 1 :] if direction > 0 else depths[:start][::-1]
        is_out = ahead <= depths.item(start) - rise
        return start + direction * (1 + int(is_out.argmax())) if is_out.any() else None

    @cached_property
    def _depths(self) -> NDArray[np.integer[Any]]:
        return array_of(self.depths or self.levels)

    def find(self, start: int, direction: int, test: Callable[[Step[Any]], bool]) -> int | None:
        """Return the nearest index past `start` whose step passes the test."""
        indices = range(start + direction, len(self.steps) if direction > 0 else -1, direction)
        return next((index for index in indices if test(self.steps[index])), None)
