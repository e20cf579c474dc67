"""Let go of the program's objects when the program does.

The encoder holds each known object, so that no other takes its identity. Most may be released
late, as nothing can tell. But an object is *delicate* if its end can be seen: it has a finaliser or
a weak reference, or it holds something that has. Those are checked at every step.
"""

from __future__ import annotations

import gc
import sys
from _weakref import getweakrefcount

from .budget import Allowance
from .encode import is_code
from .values import base_of, identity, inherited, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .encode import Known
    from .journal import Journal

_CONTENTS = 64  # objects inside an unread value that are searched for a finaliser
_SEARCH = 20_000  # checks of one object that take as long as one search of the heap
_LINKS = ("dict", "tuple", "list", "set", "frozenset", "deque", "cell", "function", "method")


class Lifetimes:
    def __init__(self, journal: Journal) -> None:
        self._journal, self._encoder = journal, journal.encoder
        self.delicate: dict[int, Known] = {}
        self._unsearched: list[int] = []  # delicate objects whose holders are yet to be found
        self._checks, self._searches, self._scans = Allowance(), Allowance(), Allowance()

    def inspect(self, known: Known) -> None:
        """Mark the object if its own end can be seen."""
        if not known.is_delicate and _ends_visibly(known.held):
            self._mark(known)

    def inspect_all(self) -> None:
        """A library may have made a weak reference to any object."""
        if self._scans.covers(len(self._encoder.known)):
            for known in list(self._encoder.known.values()):
                self.inspect(known)

    def stored(self, known: Known, values: list[Any]) -> None:
        """Mark the object if it now holds something whose end can be seen."""
        if not known.is_delicate and any(map(self._holds_delicate, values)):
            self._mark(known)

    def _holds_delicate(self, value: Any) -> bool:
        found = [value]
        for held in found:
            kind = type(held)
            if name_of(kind) == "function":
                found += held.__closure__ or ()
            elif not is_code(kind):
                if identity(held) in self.delicate or _ends_visibly(held):
                    return True
                found += gc.get_referents(held)
            del found[_CONTENTS:]
        return False

    def _mark(self, known: Known) -> None:
        known.is_delicate = self._journal.is_watching = True
        self.delicate[identity(known.held)] = known
        self._unsearched.append(identity(known.held))

    def check(self) -> None:
        """Release each delicate object that only we hold, and so perhaps others after it."""
        if self._searches.covers(_SEARCH if self._unsearched else 0) and self._unsearched:
            self._mark_holders()
        if self._checks.covers(len(self.delicate)):
            while self.release(self.delicate):
                pass

    def _mark_holders(self) -> None:
        keys, self._unsearched = self._unsearched, []
        level = tuple([self.delicate[key].held for key in keys if key in self.delicate])
        seen = set(map(identity, level))
        while level:
            holders = []
            for holder in gc.get_referrers(*level):
                key = identity(holder)
                if holder is level or key in seen or key in self.delicate:
                    continue
                seen.add(key)
                if known := self._encoder.known.get(key):
                    self._mark(known)
                    holders.append(holder)
                elif self._is_link(holder):
                    holders.append(holder)
            level = tuple(holders)
            holders.clear()
        self._unsearched.clear()

    def _is_link(self, holder: Any) -> bool:
        """Whether it may lie between two known objects, as a tuple or an object's dict does."""
        if type(holder) is dict:
            return "__builtins__" not in holder
        kind = type(holder)
        is_record = issubclass(kind, tuple) or inherited(kind, "__dataclass_params__") is not None
        return is_record or name_of(kind) in _LINKS

    def release(self, among: dict[int, Known]) -> bool:
        """Let go of those that the program no longer holds. Gives whether there were any."""
        is_any = False
        for key, known in among.copy().items():
            if known.held is not None and sys.getrefcount(known.held) <= 2:  # ours, the argument's
                is_any = True
                self.delicate.pop(key, None)
                self._journal.drop(known)
        return is_any

    def follow_collector(self) -> None:
        """A cycle is freed only by the collector, so hold nothing delicate while it is called."""
        plain = gc.collect

        def collect(*args: Any, **options: Any) -> int:
            self._journal.forget_types()
            self._mark_holders()
            loosed = {key: it for key, it in self.delicate.copy().items() if gc.is_tracked(it.held)}
            kinds = {key: identity(type(known.held)) for key, known in loosed.items()}
            for key, known in loosed.items():
                self.delicate.pop(key, None)
                self._journal.drop(known)
            try:
                return plain(*args, **options)
            finally:
                for held in gc.get_objects() if loosed else ():
                    if kinds.get(identity(held)) == identity(type(held)):
                        self._restore(loosed.pop(identity(held)), held)
                for known in loosed.values():
                    self._journal.mark_loose(known)

        gc.collect = collect

    def _restore(self, known: Known, held: Any) -> None:
        if identity(held) not in self._encoder.known:
            self._encoder.hold(known, held)
            self.delicate[identity(held)] = known
            self._journal.reread(known)  # a finaliser may have changed it
        else:  # a finaliser has given it another number
            self._journal.mark_loose(known)


def _ends_visibly(held: Any) -> bool:
    kind = type(held)
    if kind is list or kind is dict or kind is tuple or kind is int or kind is str:
        return False
    if base_of(kind) == "array" and held.base is not None:  # it may lock a bytearray's size
        return True
    return getweakrefcount(held) > 0 or inherited(kind, "__del__") is not None
