"""The steps where a condition holds, as far as there has been time to look."""

from array import array

from solvers.steps.trace import beyond
from tui.viewer.control.conditions import Condition
from tui.viewer.control.player import Clock

PATIENCE = 4.0  # seconds that one key may take
_FIRST_STRIDE, _LONGEST_STRIDE, _STRIDE_SECONDS = 64, 100_000, 0.1


class Matches:
    """`found` has every match within `searched`, which grows until it is the whole trace."""

    def __init__(self, condition: Condition, length: int, clock: Clock) -> None:
        self.condition, self._length, self._clock = condition, length, clock
        self.found, self.searched = array("q"), range(0)

    def has(self, index: int) -> bool:
        return beyond(self.found, index - 1, 1) == index

    def edge(self, direction: int) -> int | None:
        """The last step that was looked at this way, unless it is the trace's own end."""
        start, stop = self.searched.start, self.searched.stop
        if direction > 0:
            return stop - 1 if stop < self._length else None
        return start or None

    def knows(self, index: int, direction: int) -> bool:
        """Whether looking further would not change where a search from this step ends."""
        if len(self.searched) == self._length:
            return True
        return index in self.searched and beyond(self.found, index, direction) is not None

    def look(self, index: int, direction: int, patience: float = PATIENCE) -> None:
        """This way from the step, and then the other, until the time is up."""
        if index not in self.searched:
            here = range(index, index + 1)
            self.found, self.searched = array("q", self.condition.among(here) or ()), here
        deadline = self._clock() + patience
        for way in (direction, -direction):
            stride = _FIRST_STRIDE
            while self.edge(way) is not None and (began := self._clock()) < deadline:
                if not self._extend(way, stride):
                    stride = max(stride // 16, 1)
                elif self._clock() - began < _STRIDE_SECONDS:
                    stride = min(2 * stride, _LONGEST_STRIDE)

    def _extend(self, way: int, stride: int) -> bool:
        """False if the condition is too slow for this stride."""
        start, stop = self.searched.start, self.searched.stop
        if way > 0:
            more = range(stop, min(stop + stride, self._length))
        else:
            more = range(max(start - stride, 0), start)
        if (found := self.condition.among(more)) is None:
            return False
        place = len(self.found) if way > 0 else 0
        self.found[place:place] = array("q", found)
        self.searched = range(min(start, more.start), max(stop, more.stop))
        return True

    @property
    def caveat(self) -> str:
        """Words to follow a count of the matches."""
        if len(self.searched) < self._length:
            return f" among steps {self.searched.start + 1} to {self.searched.stop}"
        failure = self.condition.failure()
        return f": it never has a value ({failure})" if failure else ""
