"""Notice the keys that Python adds by itself when a value is only read.

A `defaultdict` does so, and so does a cached property, to its object. No hook runs then, so their
sizes are checked at every step.
"""

from __future__ import annotations

from ....grids.introspection import identity, inherited, last_of
from ..events import MERGE, SET, UNSEEN
from .budget import Throttle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..encode import Tracked
    from .journal import Journal

_ALWAYS = 4  # objects that are checked at every step
_size_of = dict.__len__


class GrowthWatcher:
    """Checks the sizes of such objects, and records any new keys."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._throttle = journal, Throttle(per_step=_ALWAYS)
        self._dicts: dict[int, Tracked] = {}  # by number
        self._watched: tuple[Tracked, ...] = ()  # a copy of those, which no other thread changes
        self.expected: list[tuple[Tracked, str]] = []  # objects, and the field that each is to gain

    def watch(self, tracked: Tracked) -> None:
        self._dicts[tracked.number], self._journal.needs_checks = tracked, True
        self._watched = ()

    def expect(self, held: Any, name: str) -> None:
        """A hook: a decorated method is called, which may be a cached property."""
        tracked = self._journal.encoder.tracked.get(identity(held))
        if tracked and tracked.fields is not None and _may_cache(inherited(type(held), name)):
            self.expected.append((tracked, name))
            self._journal.needs_checks = True

    def check(self) -> None:
        count = len(self._dicts) + len(self.expected)
        if count > _ALWAYS and not self._throttle.covers(count):
            return
        if not self._watched:
            self._watched = (*self._dicts.values(),)
        for tracked in self._watched:
            if tracked.held is None:
                self._dicts.pop(tracked.number, None)
                self._watched = ()
            elif _size_of(tracked.held) != tracked.size:
                catch_up(self._journal, UNSEEN, 0, tracked)
        for pair in self.expected[:] if self.expected else ():
            tracked, name = pair
            if tracked.fields is None or name in tracked.fields:
                self.expected.remove(pair)
                self._journal.reread(tracked)


def _may_cache(attribute: Any) -> bool:
    return not callable(attribute) and inherited(type(attribute), "__set__") is None


def catch_up(journal: Journal, site: int, frame: int, tracked: Tracked) -> None:
    """Record the keys that a dict has gained since it was last written."""
    added = dict.__len__(tracked.held) - tracked.size
    tracked.size += added
    if not added or tracked.stale_in_frame:
        return
    if added < 0:
        journal.copy(site, frame, tracked)
        return
    pairs = last_of(dict.items(tracked.held), added)[::-1]
    keys, values = journal.encoder.pairs(*zip(*pairs))
    write = (SET, *keys, *values) if added == 1 else (MERGE, keys, values, ())
    journal.add(site, frame, tracked.number, write)
