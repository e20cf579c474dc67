"""A stand-in for an object does a write to it, and then notes that in the journal."""

from __future__ import annotations

import _operator
from itertools import islice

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
from .values import base_of, field_of, identity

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
    before = snapshot(known) if journal.budget.gates[site] else None
    try:
        return change(*args, **options)
    finally:  # as it may have raised half way
        journal.changed(site, frame, known, before)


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

    def append(self, value: Any, /) -> None:
        journal, site, frame, known, held = self
        held.append(value)
        journal.add(site, frame, known.number, (APPEND, journal.encode(value)))

    def extend(self, values: Any, /) -> None:
        journal, site, frame, known, held = self
        before = len(held)
        try:
            held.extend(values)
        finally:
            added = [*islice(reversed(held), max(len(held) - before, 0))][::-1]
            journal.add(site, frame, known.number, (EXTEND, journal.encoder.items(added)))

    def insert(self, place: Any, value: Any, /) -> None:
        journal, site, frame, known, held = self
        if type(place) is not int or len(held) <= LARGE:
            perform(self, held.insert, place, value)
            return
        held.insert(place, value)
        journal.add(site, frame, known.number, (SPLICE, (place, place, (journal.encode(value),))))

    def pop(self, *place: Any) -> Any:
        journal, site, frame, known, held = self
        if place and type(place[0]) is not int:
            return perform(self, held.pop, *place)
        value = held.pop(*place)
        journal.add(site, frame, known.number, (DELETE, place[0] if place else -1))
        return value


class Deque(List):
    __slots__ = ()

    def appendleft(self, value: Any, /) -> None:
        journal, site, frame, known, held = self
        held.appendleft(value)
        journal.add(site, frame, known.number, (PREPEND, journal.encode(value)))

    def popleft(self) -> Any:
        journal, site, frame, known, held = self
        value = held.popleft()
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
