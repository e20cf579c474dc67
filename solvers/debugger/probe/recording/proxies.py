"""Proxies, which do a write to an object and then note it in the journal.

Its methods take any arguments, so that a wrong call gets Python's own message.
"""

from __future__ import annotations

import _operator

from ....grids.introspection import base_of, field_of, identity, last_of
from ..events import (
    APPEND,
    DELETE,
    EXTEND,
    PREPEND,
    SET,
    SPLICE,
)
from ..rewriting.syntax import IN_PLACE
from .differences import LARGE, snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .journal import Journal


class Proxy(tuple["Any", ...]):
    """The proxy for any object. It records a change by its result.

    It is a tuple, since one is made for every write: the journal, the site, the frame, the
    `Tracked`, and the object or view that is written to.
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


def perform(proxy: Any, change: Callable[..., Any], /, *args: Any, **options: Any) -> Any:
    """Call `change`, and record whatever that did to the proxy's object."""
    journal, site, frame, tracked, _ = proxy
    before = snapshot(tracked) if journal.budget.gates[site] or tracked.base == "module" else None
    position = journal.position
    try:
        return change(*args, **options)
    finally:  # as it may have raised half way
        journal.changed(site, frame, tracked, before, position)


class ListProxy(Proxy):
    """The proxy for a list."""

    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, tracked, held = self
        if type(key) is not int and base_of(type(key)) != "scalar":
            Proxy.__setitem__(self, key, value)
            return
        held[key] = value
        tracked.is_ordered_alike = None
        written = value if type(value) is int else journal.encode(value)
        journal.add(site, frame, tracked.number, (SET, int(key), written))

    def __delitem__(self, key: Any) -> None:
        journal, site, frame, tracked, held = self
        if type(key) is not int:
            Proxy.__delitem__(self, key)
            return
        del held[key]
        journal.add(site, frame, tracked.number, (DELETE, key))

    def append(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, tracked, held = self
        held.append(*args, **options)
        tracked.is_ordered_alike = None
        journal.add(site, frame, tracked.number, (APPEND, journal.encode(args[0])))

    def extend(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, tracked, held = self
        before, position, tracked.is_ordered_alike = len(held), journal.position, None
        try:
            held.extend(*args, **options)
        finally:
            if not journal.has_changed(tracked, position):
                added = last_of(held, max(len(held) - before, 0))[::-1]
                journal.add(site, frame, tracked.number, (EXTEND, journal.encoder.items(added)))
            else:
                journal.changed(site, frame, tracked)

    def insert(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, tracked, held = self
        if options or len(args) != 2 or type(args[0]) is not int or len(held) <= LARGE:
            perform(self, held.insert, *args, **options)
            return
        place, value = args
        held.insert(place, value)
        tracked.is_ordered_alike = None
        journal.add(site, frame, tracked.number, (SPLICE, (place, place, (journal.encode(value),))))

    def pop(self, /, *place: Any, **options: Any) -> Any:
        journal, site, frame, tracked, held = self
        if place and type(place[0]) is not int:
            return perform(self, held.pop, *place, **options)
        value = held.pop(*place, **options)
        journal.add(site, frame, tracked.number, (DELETE, place[0] if place else -1))
        return value


class DequeProxy(ListProxy):
    """The proxy for a deque."""

    __slots__ = ()

    def appendleft(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, tracked, held = self
        held.appendleft(*args, **options)
        journal.add(site, frame, tracked.number, (PREPEND, journal.encode(args[0])))

    def popleft(self, /, *args: Any, **options: Any) -> Any:
        journal, site, frame, tracked, held = self
        value = held.popleft(*args, **options)
        journal.add(site, frame, tracked.number, (DELETE, 0))
        return value


class AttributeProxy(tuple["Any", ...]):
    """The proxy for setting or deleting an attribute of one of the user's objects."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        journal, site, frame, _, held = self
        value = getattr(held, name)
        return value if type(value) is int else operand(journal, site, frame, value)

    def __setattr__(self, name: str, value: Any) -> None:
        journal, site, frame, tracked, held = self
        setattr(held, name, value)
        if journal.budget.gates[site] and field_of(held, name, self) is value:
            journal.add(site, frame, tracked.number, (SET, name, journal.encode(value)))
        else:  # it is left out, or a property has put it somewhere else
            journal.changed(site, frame, tracked)

    def __delattr__(self, name: str) -> None:
        *_, held = self
        perform(self, delattr, held, name)


class OperandProxy(tuple["Any", ...]):
    """The proxy for the left side of `+=` and the like, which change it in place."""

    __slots__ = ()


def operand(journal: Journal, site: int, frame: int, held: Any) -> Any:
    tracked = journal.encoder.container(held)
    if tracked or type(held) is list or type(held) is set:
        journal.in_place.add(site)
    return OperandProxy((journal, site, frame, tracked, held)) if tracked else held


def _in_place(name: str) -> Callable[[OperandProxy, Any], Any]:
    def operate(self: OperandProxy, other: Any) -> Any:
        journal, site, frame, _, held = self
        method = _SAME_AS.get((name, identity(type(held))))
        if method is None or type(other) is not type(held):
            return perform(self, getattr(_operator, name.strip("_")), held, other)
        getattr(journal.proxy(site, frame, held), method)(other)
        return held

    return operate


_SAME_AS = {
    ("__iadd__", identity(list)): "extend",
    ("__ior__", identity(dict)): "update",
    ("__ior__", identity(set)): "update",
    ("__isub__", identity(set)): "difference_update",
}
for _name in IN_PLACE.values():
    setattr(OperandProxy, _name, _in_place(_name))
