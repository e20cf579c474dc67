"""An incremental search for the steps where a condition holds."""

from array import array

from solvers.steps.trace import beyond
from tui.viewer.control.conditions import Condition
from tui.viewer.control.player import Clock
from tui.viewer.recordings.recording import contains

SEARCH_SECONDS = 4.0  # that one key may take
# Steps are tested in batches, which double in size while each is quick.
_FIRST_BATCH, _LARGEST_BATCH, _QUICK_SECONDS = 64, 100_000, 0.1


class Matches:
    """The steps that meet a condition, among those that there has been time to test.

    `found` has every match within the range `searched`, which grows until it is the whole trace.
    """

    def __init__(self, condition: Condition, length: int, clock: Clock) -> None:
        self.condition, self._length, self._clock = condition, length, clock
        self.found, self.searched = array("q"), range(0)

    def has(self, index: int) -> bool:
        return contains(self.found, index)

    def frontier(self, direction: int) -> int | None:
        """Return the furthest step tested in this direction, or None if none is left."""
        start, stop = self.searched.start, self.searched.stop
        if direction > 0:
            return stop - 1 if stop < self._length else None
        return start or None

    def is_settled(self, index: int, direction: int) -> bool:
        """Return whether the next match from this step is known, or known not to exist."""
        if len(self.searched) == self._length:
            return True
        return index in self.searched and beyond(self.found, index, direction) is not None

    def search(self, index: int, direction: int, seconds: float = SEARCH_SECONDS) -> None:
        """Test steps from this one in this direction, and then the other, until time is up."""
        if index not in self.searched:
            here = range(index, index + 1)
            self.found, self.searched = array("q", self.condition.among(here) or ()), here
        deadline = self._clock() + seconds
        for way in (direction, -direction):
            batch_size = _FIRST_BATCH
            while self.frontier(way) is not None and (began := self._clock()) < deadline:
                if not self._extend(way, batch_size):
                    batch_size = max(batch_size // 16, 1)
                elif self._clock() - began < _QUICK_SECONDS:
                    batch_size = min(2 * batch_size, _LARGEST_BATCH)

    def _extend(self, way: int, batch_size: int) -> bool:
        """Test the next batch. Return False if the condition is too slow for its size."""
        start, stop = self.searched.start, self.searched.stop
        if way > 0:
            more = range(stop, min(stop + batch_size, self._length))
        else:
            more = range(max(start - batch_size, 0), start)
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
