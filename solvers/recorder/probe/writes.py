"""Record writes to objects. A hook gives a stand-in, which does the write and then notes it.

`grid[r] = row` runs as `items(site, frame, grid)[r] = row`. An object that the journal does not
know stands for itself. A change that has no small delta is recorded as a new copy.
"""

from __future__ import annotations

import sys
from itertools import islice

from .encode import offset_in, owner_of
from .events import ADD, APPEND, DELETE, EXTEND, POKE, POP_LEAST, PREPEND, PUSH, REMOVE, SET, UNSEEN
from .values import attributes, base_of, identity, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .encode import Known
    from .journal import Journal

_PLAIN_DICTS = ("defaultdict", "Counter")


class StandIn(tuple["Any", ...]):
    """The journal, the site, the frame, the known object, and the view of it that is written."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        *_, held = self
        return held[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        held[key] = value
        _note_augmented(journal, site, frame, value)
        journal.copy(site, frame, known)

    def __delitem__(self, key: Any) -> None:
        journal, site, frame, known, held = self
        del held[key]
        journal.copy(site, frame, known)

    def __getattr__(self, name: str) -> Any:
        journal, site, frame, known, held = self
        method = getattr(held, name)

        def call(*args: Any, **options: Any) -> Any:
            result = method(*args, **options)
            journal.copy(site, frame, known)
            return result

        return call if callable(method) else method


class List(StandIn):
    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        if type(key) is not int and base_of(type(key)) != "scalar":
            return StandIn.__setitem__(self, key, value)
        held[key] = value
        if type(value) is not int and type(value) is not str:
            _note_augmented(journal, site, frame, value)
        journal.add(site, frame, known.number, (SET, int(key), journal.encode(value)))

    def append(self, value: Any) -> None:
        journal, site, frame, known, held = self
        held.append(value)
        journal.add(site, frame, known.number, (APPEND, journal.encode(value)))

    def extend(self, values: Any) -> None:
        journal, site, frame, known, held = self
        before = len(held)
        held.extend(values)
        added = [*islice(reversed(held), max(len(held) - before, 0))][::-1]
        journal.add(site, frame, known.number, (EXTEND, tuple(map(journal.encode, added))))

    def pop(self, *place: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.pop(*place)
        journal.add(site, frame, known.number, (DELETE, int(place[0]) if place else -1))
        return value


class Deque(List):
    __slots__ = ()

    def appendleft(self, value: Any) -> None:
        journal, site, frame, known, held = self
        held.appendleft(value)
        journal.add(site, frame, known.number, (PREPEND, journal.encode(value)))

    def popleft(self) -> Any:
        journal, site, frame, known, held = self
        value = held.popleft()
        journal.add(site, frame, known.number, (DELETE, 0))
        return value


class Set(StandIn):
    __slots__ = ()

    def add(self, value: Any) -> None:
        journal, site, frame, known, held = self
        before = len(held)
        held.add(value)
        key = journal.encoder.key(value)
        if key is value or len(held) > before or journal.encoder.is_exact(value):
            journal.add(site, frame, known.number, (ADD, key))

    def discard(self, value: Any) -> None:
        *_, held = self
        held.discard(value)
        _note_removed(self, REMOVE, value)

    def remove(self, value: Any) -> None:
        *_, held = self
        held.remove(value)
        _note_removed(self, REMOVE, value)

    def pop(self) -> Any:
        journal, site, frame, known, held = self
        value = held.pop()
        journal.add(site, frame, known.number, (REMOVE, journal.encoder.key(value)))
        return value


class Dict(StandIn):
    """Keys that a `defaultdict` made when it was only read are caught up with at its next write."""

    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        held[key] = value
        if type(value) is not int and type(value) is not str:
            _note_augmented(journal, site, frame, value)
        is_new = len(held) == known.size + 1 and next(reversed(held)) is key
        known.size += is_new
        if len(held) != known.size:
            _catch_up(journal, UNSEEN, frame, known)
        encoded = journal.encoder.key(key)
        if is_new or encoded is key or journal.encoder.is_exact(key):
            journal.add(site, frame, known.number, (SET, encoded, journal.encode(value)))
        else:
            journal.copy(site, frame, known)

    def __delitem__(self, key: Any) -> None:
        journal, _, frame, known, held = self
        _catch_up(journal, UNSEEN, frame, known)
        del held[key]
        known.size = len(held)
        _note_removed(self, DELETE, key)

    def pop(self, key: Any, *default: Any) -> Any:
        journal, _, frame, known, held = self
        _catch_up(journal, UNSEEN, frame, known)
        value = held.pop(key, *default)
        if len(held) < known.size:
            known.size = len(held)
            _note_removed(self, DELETE, key)
        return value

    def setdefault(self, *args: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.setdefault(*args)
        _catch_up(journal, site, frame, known)
        return value


class Lookup(StandIn):
    """For the `groups[key]` of `groups[key].append(item)`, which may be made by being read."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, _, frame, known, held = self
        value = held[key]
        _catch_up(journal, UNSEEN, frame, known)
        return value


class Array(StandIn):
    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        held[key] = value
        place = key if type(key) is tuple else (key,)
        is_cell = len(place) == held.ndim and not held.dtype.hasobject
        if not is_cell or not all(type(n) is int or _is_numpys_int(n) for n in place):
            return journal.copy(site, frame, known)
        steps = zip(place, held.shape, held.strides)
        offset = offset_in(known.held, held) + sum(int(n) % size * by for n, size, by in steps)
        data = held[key].tobytes().ljust(held.itemsize, b"\0")
        journal.add(site, frame, known.number, (POKE, offset, data))


class Fields(tuple["Any", ...]):
    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        *_, held = self
        return getattr(held, name)

    def __setattr__(self, name: str, value: Any) -> None:
        journal, site, frame, known, held = self
        setattr(held, name, value)
        _note_augmented(journal, site, frame, value)
        if dict(attributes(held)).get(name, self) is value:
            journal.add(site, frame, known.number, (SET, name, journal.encode(value)))
        else:  # a property has put it somewhere else
            journal.copy(site, frame, known)

    def __delattr__(self, name: str) -> None:
        journal, site, frame, known, held = self
        delattr(held, name)
        journal.copy(site, frame, known)


def _is_numpys_int(value: Any) -> bool:
    return base_of(type(value)) == "scalar" and value.dtype.kind in "iu"


def _note_removed(stand_in: StandIn, how: int, key: Any) -> None:
    journal, site, frame, known, _ = stand_in
    encoded = journal.encoder.key(key)
    if encoded is key or journal.encoder.is_exact(key):
        journal.add(site, frame, known.number, (how, encoded))
    else:
        journal.copy(site, frame, known)


def _catch_up(journal: Journal, site: int, frame: int, known: Known) -> None:
    added = len(known.held) - known.size
    if added < 0:
        return journal.copy(site, frame, known)
    known.size += added
    for key, value in [*islice(reversed(dict.items(known.held)), added)][::-1]:
        journal.add(
            site, frame, known.number, (SET, journal.encoder.key(key), journal.encode(value))
        )


def _note_augmented(journal: Journal, site: int, frame: int, value: Any) -> None:
    """`rows[0] += more` changes the row itself, as well as storing it."""
    if journal.budget.sites[site].is_augmented:
        held = owner_of(value) if base_of(type(value)) == "array" else value
        if known := journal.encoder.known.get(identity(held)):
            journal.encoder.uncopied.append(known)


class Writes:
    """The hooks."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._known, self._gates = (
            journal,
            journal.encoder.known,
            journal.budget.gates,
        )

    def items(self, site: int, frame: int, held: Any) -> Any:
        """For an object whose items are set, or one of whose methods may change it."""
        known, kind = self._known.get(identity(held)), type(held)
        if known is None:
            if kind is list or kind is set or kind is dict or base_of(kind) != "array":
                return held
            if (known := self._known.get(identity(owner_of(held)))) is None:
                return held
        if known.base is object:  # whose own methods are recorded
            return held
        if not self._gates[site]:
            self._journal.leave_out(known)
            return held
        stand_in = List if kind is list else Set if kind is set else _stand_in_for(held, known)
        return stand_in((self._journal, site, frame, known, held))

    def lookup(self, site: int, frame: int, held: Any) -> Any:
        if type(held) is list or name_of(type(held)) != "defaultdict":
            return held
        known = self._known.get(identity(held))
        if known and not self._gates[site]:
            self._journal.leave_out(known)
        elif known:
            return Lookup((self._journal, site, frame, known, held))
        return held

    def fields(self, site: int, frame: int, held: Any) -> Any:
        known = self._known.get(identity(held))
        if known is None or known.base is not object:
            return held
        if self._gates[site]:
            return Fields((self._journal, site, frame, known, held))
        self._journal.leave_out(known)
        return held

    def changed(self, site: int, frame: int, held: Any) -> None:
        """After `rows += more`, or a library's function that changes its argument."""
        owner = owner_of(held) if base_of(type(held)) == "array" else held
        known = self._known.get(identity(owner))
        if known and known.base is not tuple and known.base is not frozenset:
            if self._gates[site]:
                self._journal.copy(site, frame, known)
            else:
                self._journal.leave_out(known)

    def callee(self, site: int, frame: int, function: Any) -> Any:
        """For such a function. One of the user's own records its writes itself."""
        code = function.__code__ if name_of(type(function)) in ("function", "method") else None
        if code and code.co_filename == self._journal.budget.sites[site].file:
            return function
        heap = vars(sys.modules["_heapq"]) if "_heapq" in sys.modules else {}
        if function is heap.get("heappush") or function is heap.get("heappop"):
            return lambda *args: self._heaped(site, frame, function, *args)

        def call(*args: Any, **options: Any) -> Any:
            result = function(*args, **options)
            self.changed(site, frame, options.get("out", args[0] if args else None))
            return result

        return call

    def _heaped(self, site: int, frame: int, function: Callable[..., Any], *args: Any) -> Any:
        result, known = function(*args), self._known.get(identity(args[0]))
        item = args[1] if args[1:] else result
        if known and self._gates[site] and _is_ordered_alike(item):
            write = (PUSH, item) if args[1:] else (POP_LEAST,)
            self._journal.add(site, frame, known.number, write)
        elif known:
            self.changed(site, frame, args[0])
        return result


def _is_ordered_alike(item: Any) -> bool:
    """Whether it is its own copy, so that a heap of copies stays in the same order."""
    kind = type(item)
    return (
        kind is int
        or kind is str
        or kind is float
        or (kind is tuple and all(map(_is_ordered_alike, item)))
    )


def _stand_in_for(held: Any, known: Known) -> type[StandIn]:
    kind = type(held)
    if kind is dict or (known.base is dict and name_of(kind) in _PLAIN_DICTS):
        return Dict
    if known.base == "array":
        return Array
    if kind is bytearray:
        return List
    is_deque = kind is known.base and name_of(kind) == "deque" and held.maxlen is None
    return Deque if is_deque else StandIn
