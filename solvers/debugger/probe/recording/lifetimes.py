"""Let go of the program's objects when the program does.

The encoder holds each tracked object, so that no other takes its identity. Most may be released
late, as nothing can tell. But an object is *watched* if its end can be seen: it has a finaliser or
a weak reference, or it holds something that has. Those are checked at every step, as far as a
`Throttle` allows.
"""

from __future__ import annotations

import gc
import sys
from _weakref import getweakrefcount

from ....grids.introspection import base_of, identity, inherited, name_of
from ..encode import is_code
from .budget import Throttle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..encode import Tracked
    from .journal import Journal

_CONTENTS = 64  # objects inside an unread value that are searched for a finaliser
_SEARCH = 20_000  # checks of one object that take as long as one search of the heap
_LINKS = ("dict", "tuple", "list", "set", "frozenset", "deque", "cell", "function", "method")


class Lifetimes:
    """Releases tracked objects. `watched` has those that must be released on time, by identity."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._encoder = journal, journal.encoder
        self.watched: dict[int, Tracked] = {}
        self._unsearched: list[int] = []  # watched objects whose holders are yet to be found
        self._checks, self._searches, self._scans = Throttle(), Throttle(), Throttle()

    def inspect(self, tracked: Tracked) -> None:
        """Watch the object if its own end can be seen."""
        if not tracked.ends_visibly and _ends_visibly(tracked.held):
            self._mark(tracked)

    def inspect_all(self) -> None:
        """Inspect every object, since a library may have made a weak reference to any."""
        if self._scans.covers(len(self._encoder.tracked)):
            for tracked in list(self._encoder.tracked.values()):
                self.inspect(tracked)

    def stored(self, tracked: Tracked, values: list[Any]) -> None:
        """Watch the object if it now holds something whose end can be seen."""
        if not tracked.ends_visibly and any(map(self._holds_watched, values)):
            self._mark(tracked)

    def _holds_watched(self, value: Any) -> bool:
        found = [value]
        for held in found:
            kind = type(held)
            if name_of(kind) == "function":
                found += held.__closure__ or ()
            elif not is_code(kind):
                if identity(held) in self.watched or _ends_visibly(held):
                    return True
                found += gc.get_referents(held)
            del found[_CONTENTS:]
        return False

    def _mark(self, tracked: Tracked) -> None:
        tracked.ends_visibly = self._journal.needs_checks = True
        self.watched[identity(tracked.held)] = tracked
        self._unsearched.append(identity(tracked.held))

    def check(self) -> None:
        """Release each watched object that only we hold, and so perhaps others after it."""
        if self._searches.covers(_SEARCH if self._unsearched else 0) and self._unsearched:
            self._mark_holders()
        if self._checks.covers(len(self.watched)):
            while self.release(self.watched):
                pass

    def _mark_holders(self) -> None:
        """Watch each tracked object that holds a newly watched one, directly or through links."""
        keys, self._unsearched = self._unsearched, []
        level = tuple([self.watched[key].held for key in keys if key in self.watched])
        seen = set(map(identity, level))
        while level:
            holders = []
            for holder in gc.get_referrers(*level):
                key = identity(holder)
                if holder is level or key in seen or key in self.watched:
                    continue
                seen.add(key)
                if tracked := self._encoder.tracked.get(key):
                    self._mark(tracked)
                    holders.append(holder)
                elif self._is_link(holder):
                    holders.append(holder)
            level = tuple(holders)
            holders.clear()
        self._unsearched.clear()

    def _is_link(self, holder: Any) -> bool:
        """Return whether it may lie between two tracked objects, as a tuple does."""
        if type(holder) is dict:
            return "__builtins__" not in holder
        kind = type(holder)
        is_record = issubclass(kind, tuple) or inherited(kind, "__dataclass_params__") is not None
        return is_record or name_of(kind) in _LINKS

    def release(self, among: dict[int, Tracked]) -> bool:
        """Drop the objects that the program no longer holds. Return whether there were any."""
        is_any = False
        for key, tracked in among.copy().items():
            # Two references are ours: `tracked.held`, and getrefcount's argument.
            if tracked.held is not None and sys.getrefcount(tracked.held) <= 2:
                is_any = True
                self.watched.pop(key, None)
                self._journal.drop(tracked)
        return is_any

    def follow_collector(self) -> None:
        """Patch `gc.collect` to release watched objects while it runs, so that cycles are freed."""
        plain = gc.collect

        def collect(*args: Any, **options: Any) -> int:
            self._journal.forget_types()
            self._mark_holders()
            released = {
                key: it for key, it in self.watched.copy().items() if gc.is_tracked(it.held)
            }
            kinds = {key: identity(type(tracked.held)) for key, tracked in released.items()}
            for key, tracked in released.items():
                self.watched.pop(key, None)
                self._journal.drop(tracked)
            try:
                return plain(*args, **options)
            finally:
                for held in gc.get_objects() if released else ():
                    if kinds.get(identity(held)) == identity(type(held)):
                        self._restore(released.pop(identity(held)), held)
                for tracked in released.values():
                    self._journal.mark_stale(tracked)

        gc.collect = collect

    def _restore(self, tracked: Tracked, held: Any) -> None:
        if identity(held) not in self._encoder.tracked:
            self._encoder.hold(tracked, held)
            self.watched[identity(held)] = tracked
            self._journal.reread(tracked)  # a finaliser may have changed it
        else:  # a finaliser has given it another number
            self._journal.mark_stale(tracked)


def _ends_visibly(held: Any) -> bool:
    kind = type(held)
    if kind is list or kind is dict or kind is tuple or kind is int or kind is str:
        return False
    if base_of(kind) == "array" and held.base is not None:  # it may lock a bytearray's size
        return True
    return getweakrefcount(held) > 0 or inherited(kind, "__del__") is not None
