"""Notice the keys that Python adds by itself when a value is only read.

A `defaultdict` does so, and so does a cached property, to its object. No hook runs then, so their
sizes are checked at every step.
"""

from __future__ import annotations

from .budget import Allowance
from .events import MERGE, SET, UNSEEN
from .values import identity, inherited, last_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .encode import Known
    from .journal import Journal


class Growth:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._allowance = journal, Allowance(per_step=4)
        self.dicts: dict[int, Known] = {}  # by number
        self.expected: list[tuple[Known, str]] = []  # objects, and the field that each is to gain

    def watch(self, known: Known) -> None:
        self.dicts[known.number], self._journal.is_watching = known, True

    def expect(self, held: Any, name: str) -> None:
        """A hook: a decorated method is called, which may be a cached property."""
        known = self._journal.encoder.known.get(identity(held))
        if known and known.fields is not None and _may_cache(inherited(type(held), name)):
            self.expected.append((known, name))
            self._journal.is_watching = True

    def check(self) -> None:
        if not self._allowance.covers(len(self.dicts) + len(self.expected)):
            return
        for known in [*self.dicts.values()]:
            if known.held is None:
                del self.dicts[known.number]
            elif dict.__len__(known.held) != known.size:
                catch_up(self._journal, UNSEEN, 0, known)
        for pair in self.expected[:] if self.expected else ():
            known, name = pair
            if known.fields is None or name in known.fields:
                self.expected.remove(pair)
                self._journal.reread(known)


def _may_cache(attribute: Any) -> bool:
    return not callable(attribute) and inherited(type(attribute), "__set__") is None


def catch_up(journal: Journal, site: int, frame: int, known: Known) -> None:
    """Record the keys that a dict has gained since it was last written."""
    added = dict.__len__(known.held) - known.size
    known.size += added
    if not added or known.loose_in:
        return
    if added < 0:
        journal.copy(site, frame, known)
        return
    pairs = last_of(dict.items(known.held), added)[::-1]
    keys, values = journal.encoder.pairs(*zip(*pairs))
    write = (SET, *keys, *values) if added == 1 else (MERGE, keys, values, ())
    journal.add(site, frame, known.number, write)
