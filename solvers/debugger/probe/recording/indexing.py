"""Sample the keys by which each line indexes a container, as evidence of what is a map.

A line gives its first few keys, and a few more each time that the journal has grown by a quarter.
It also gives its first negative key.
"""

from __future__ import annotations

from ....grids.introspection import items_of
from ....grids.values import as_python, read_position
from .budget import FIRST_SAMPLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .journal import Journal

_LATER_SAMPLES = 12
_GROWTH, _LEAST_GAP = 1.25, 200  # of the journal, between one burst of samples and the next


class IndexSampler:
    """Collects the samples. The rewritten code calls `indexed` while a site has any `wanted`."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self.wanted = journal, journal.budget.samples_wanted
        self._samples: list[tuple[int, int, list[Any]]] = []
        self._keys: dict[int, list[Any]] = {}  # those so far of each site's `a[b][c]`
        self._wrapped: set[int] = set()
        self._next_burst = _LEAST_GAP

    def indexed(self, site: int, is_first: bool, is_last: bool, key: Any) -> Any:
        """A hook: note one key of a chain such as `a[b][c]`, and return it."""
        if is_first:
            self._keys[site] = []
        if site in self._keys:
            self._keys[site] = keys = self._keys[site] + _parts_of(key)
            if is_last and self.wanted[site] > 0:
                self.wanted[site] -= 1 if None not in keys[:1] else FIRST_SAMPLES // 4
                self._samples.append((site, self._journal.position - 1, keys))
        return key

    def wraps(self, site: int) -> bool:
        """A hook: a key is negative. Return whether to sample it, as it is the line's first."""
        if site in self._wrapped:
            return False
        self._wrapped.add(site)
        self.wanted[site] = 1
        return True

    def flush(self) -> None:
        samples, self._samples = self._samples, []
        if samples:
            self._journal.events.write("indexed", samples)
        if self._journal.position > self._next_burst:
            self._next_burst = int(self._journal.position * _GROWTH) + _LEAST_GAP
            self.wanted[:] = [max(count, _LATER_SAMPLES) for count in self.wanted]


def _parts_of(key: Any, is_nested: bool = False) -> list[Any]:
    """Return a key as a flat list of whole numbers, a tuple for a slice, and None for the rest."""
    key = as_python(key)
    if type(key) is int:
        return [key]
    if type(key) is slice:
        bounds = map(as_python, (key.start, key.stop, key.step))
        return [tuple([bound if type(bound) is int else None for bound in bounds])]
    if position := read_position(key):
        return list(position)
    items = items_of(key) if issubclass(type(key), tuple) and not is_nested else None
    return [part for item in items[:4] for part in _parts_of(item, True)] if items else [None]
