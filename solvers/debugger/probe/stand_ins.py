"""A stand-in for an object does a write to it, and then notes that in the journal.

Its methods take any arguments, so that a wrong call gets Python's own message.
"""

from __future__ import annotations

import _operator

from .differences import LARGE, snapshot
from .events import (
    APPEND,
    DELETE,
    EXTEND,
    PREPEND,
    SET,
    SPLICE,
)
from .syntax import IN_PLACE
from .values import base_of, field_of, identity, last_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .journal import Journal


class StandIn(tuple["Any", ...]):
    """The journal, the site, the frame, the known object, and the view of it that is written.

    This one suits any object, since it knows a change only by its result.
    """

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, site, frame, _, held = self
        value = held[key]
        return value if type(value) is int else operand(journal, site, frame, value)

    def __setitem__(self, key: Any, value: Any) -> None:
        *_, held = self
        perform(self, _operator.setitem, held, key, value)

    def __delitem__(self, key: Any) -> None:
        *_, held = self
        perform(self, _operator.delitem, held, key)

    def __getattr__(self, name: str) -> Any:
        *_, held = self
        method = getattr(held, name)
        if not callable(method):
            return method
        return lambda *args, **options: perform(self, method, *args, **options)


def perform(stand_in: Any, change: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    journal, site, frame, known, _ = stand_in
    before = snapshot(known) if journal.budget.gates[site] or known.base == "module" else None
    position = journal.position
    try:
        return change(*args, **options)
    finally:  # as it may have raised half way
        journal.changed(site, frame, known, before, position)


class List(StandIn):
    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        if type(key) is not int and base_of(type(key)) != "scalar":
            StandIn.__setitem__(self, key, value)
            return
        held[key] = value
        written = value if type(value) is int else journal.encode(value)
        journal.add(site, frame, known.number, (SET, int(key), written))

    def __delitem__(self, key: Any) -> None:
        journal, site, frame, known, held = self
        if type(key) is not int:
            StandIn.__delitem__(self, key)
            return
        del held[key]
        journal.add(site, frame, known.number, (DELETE, key))

    def append(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, known, held = self
        held.append(*args, **options)
        journal.add(site, frame, known.number, (APPEND, journal.encode(args[0])))

    def extend(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, known, held = self
        before, position = len(held), journal.position
        try:
            held.extend(*args, **options)
        finally:
            if not journal.has_changed(known, position):
                added = last_of(held, max(len(held) - before, 0))[::-1]
                journal.add(site, frame, known.number, (EXTEND, journal.encoder.items(added)))
            else:
                journal.changed(site, frame, known)

    def insert(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, known, held = self
        if options or len(args) != 2 or type(args[0]) is not int or len(held) <= LARGE:
            perform(self, held.insert, *args, **options)
            return
        place, value = args
        held.insert(place, value)
        journal.add(site, frame, known.number, (SPLICE, (place, place, (journal.encode(value),))))

    def pop(self, /, *place: Any, **options: Any) -> Any:
        journal, site, frame, known, held = self
        if place and type(place[0]) is not int:
            return perform(self, held.pop, *place, **options)
        value = held.pop(*place, **options)
        journal.add(site, frame, known.number, (DELETE, place[0] if place else -1))
        return value


class Deque(List):
    __slots__ = ()

    def appendleft(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, known, held = self
        held.appendleft(*args, **options)
        journal.add(site, frame, known.number, (PREPEND, journal.encode(args[0])))

    def popleft(self, /, *args: Any, **options: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.popleft(*args, **options)
        journal.add(site, frame, known.number, (DELETE, 0))
        return value


class Fields(tuple["Any", ...]):
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        journal, site, frame, _, held = self
        value = getattr(held, name)
        return value if type(value) is int else operand(journal, site, frame, value)

    def __setattr__(self, name: str, value: Any) -> None:
        journal, site, frame, known, held = self
        setattr(held, name, value)
        if journal.budget.gates[site] and field_of(held, name, self) is value:
            journal.add(site, frame, known.number, (SET, name, journal.encode(value)))
        else:  # it is left out, or a property has put it somewhere else
            journal.changed(site, frame, known)

    def __delattr__(self, name: str) -> None:
        *_, held = self
        perform(self, delattr, held, name)


class Operand(tuple["Any", ...]):
    """For the left of `+=` and the like, which change it in place and then store it again."""

    __slots__ = ()


def operand(journal: Journal, site: int, frame: int, held: Any) -> Any:
    known = journal.encoder.container(held)
    if known or type(held) is list or type(held) is set:
        journal.in_place.add(site)
    return Operand((journal, site, frame, known, held)) if known else held


def _in_place(name: str) -> Callable[[Operand, Any], Any]:
    def operate(self: Operand, other: Any) -> Any:
        journal, site, frame, _, held = self
        method = _SAME_AS.get((name, identity(type(held))))
        if method is None or type(other) is not type(held):
            return perform(self, getattr(_operator, name.strip("_")), held, other)
        getattr(journal.stand_in(site, frame, held), method)(other)
        return held

    return operate


_SAME_AS = {
    ("__iadd__", identity(list)): "extend",
    ("__ior__", identity(dict)): "update",
    ("__ior__", identity(set)): "update",
    ("__isub__", identity(set)): "difference_update",
}
for _name in IN_PLACE.values():
    setattr(Operand, _name, _in_place(_name))
