"""The stand-ins for sets and dicts."""

from __future__ import annotations

import _operator
from itertools import islice

from .differences import LARGE
from .encode import are_plain
from .events import (
    ADD,
    DELETE,
    MERGE,
    REMOVE,
    SET,
    UNSEEN,
)
from .stand_ins import StandIn, perform

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .encode import Known
    from .journal import Journal


class Set(StandIn):
    __slots__ = ()

    def add(self, value: Any, /) -> None:
        journal, site, frame, known, held = self
        before = len(held)
        held.add(value)
        key = journal.encoder.key(value)
        if key is value or len(held) > before or journal.encoder.is_exact(value):
            journal.add(site, frame, known.number, (ADD, key))

    def discard(self, value: Any, /) -> None:
        *_, held = self
        held.discard(value)
        _note_removed(self, REMOVE, value)

    def remove(self, value: Any, /) -> None:
        *_, held = self
        held.remove(value)
        _note_removed(self, REMOVE, value)

    def pop(self) -> Any:
        journal, site, frame, known, held = self
        value = held.pop()
        journal.add(site, frame, known.number, (REMOVE, journal.encoder.key(value)))
        return value

    def update(self, *others: Any) -> None:
        *_, held = self
        _merge(self, held.update, others, is_adding=True)

    def difference_update(self, *others: Any) -> None:
        *_, held = self
        _merge(self, held.difference_update, others, is_adding=False)


def _merge(stand_in: Set, change: Callable[..., Any], others: Any, is_adding: bool) -> None:
    """Note only the members that come or go, if they are few and stand for themselves."""
    journal, site, frame, known, held = stand_in
    if len(held) <= LARGE or len(others) != 1 or others[0] is held:
        perform(stand_in, change, *others)
        return
    other, is_whole = others[0], False
    taken: list[Any] = []
    try:
        if type(other) is set or type(other) is frozenset or type(other) is dict:
            change(other)  # as it is, since Python then uses the hashes that it holds
            taken += other
        else:
            change(_noting(iter(other), taken))
        is_whole = True
    finally:
        keys = tuple(taken)
        if is_whole and len(keys) < len(held) and are_plain(keys):
            journal.encoder.cost += len(keys) // 4
            write = (keys, (None,) * len(keys), ()) if is_adding else ((), (), keys)
            journal.add(site, frame, known.number, (MERGE, *write))
        else:
            journal.changed(site, frame, known)


def _noting(values: Iterator[Any], taken: list[Any]) -> Iterator[Any]:
    for value in values:
        taken.append(value)
        yield value


class Dict(StandIn):
    """A `defaultdict` may have made keys that were only read, so each write first catches up."""

    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, known, held = self
        held[key] = value
        is_new = len(held) == known.size + 1 and next(reversed(held)) is key
        known.size += is_new
        if len(held) != known.size:
            _catch_up(journal, UNSEEN, frame, known)
        encoded = journal.encoder.key(key)
        if is_new or encoded is key or journal.encoder.is_exact(key):
            journal.add(site, frame, known.number, (SET, encoded, journal.encode(value)))
        else:
            journal.changed(site, frame, known)

    def __delitem__(self, key: Any) -> None:
        *_, held = self
        _take(self, _operator.delitem, held, key, key=key)

    def pop(self, key: Any, /, *default: Any) -> Any:
        *_, held = self
        return _take(self, held.pop, key, *default, key=key)

    def popitem(self) -> Any:
        *_, held = self
        return _take(self, held.popitem, key=next(reversed(held), None))

    def setdefault(self, *args: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.setdefault(*args)
        _catch_up(journal, site, frame, known)
        return value

    def update(self, /, *others: Any, **named: Any) -> None:
        journal, site, frame, known, held = self
        is_few = len(others) == 1 and type(others[0]) is dict and len(others[0]) < len(held)
        if named or not is_few or len(held) <= LARGE or not are_plain(keys := tuple(others[0])):
            perform(self, held.update, *others, **named)
            return
        _catch_up(journal, UNSEEN, frame, known)
        held.update(*others)
        known.size = len(held)
        values = journal.encoder.items([dict.get(held, key) for key in keys])
        journal.add(site, frame, known.number, (MERGE, keys, values, ()))


def _take(stand_in: Dict, change: Callable[..., Any], *args: Any, key: Any) -> Any:
    journal, _, frame, known, held = stand_in
    _catch_up(journal, UNSEEN, frame, known)
    result = change(*args)
    if len(held) < known.size:
        known.size = len(held)
        _note_removed(stand_in, DELETE, key)
    return result


def _note_removed(stand_in: StandIn, how: int, key: Any) -> None:
    journal, site, frame, known, _ = stand_in
    encoded = journal.encoder.key(key)
    if encoded is key or journal.encoder.is_exact(key):
        journal.add(site, frame, known.number, (how, encoded))
    else:
        journal.changed(site, frame, known)


def _catch_up(journal: Journal, site: int, frame: int, known: Known) -> None:
    added = len(known.held) - known.size
    known.size += added
    if not added or known.loose_in:
        return
    if added < 0:
        journal.copy(site, frame, known)
        return
    pairs = [*islice(reversed(dict.items(known.held)), added)][::-1]
    keys, values = journal.encoder.pairs(*zip(*pairs))
    write = (SET, *keys, *values) if added == 1 else (MERGE, keys, values, ())
    journal.add(site, frame, known.number, write)


class Lookup(StandIn):
    """For a `defaultdict`, which may make a key when it is only read."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, _, frame, known, held = self
        value = held[key]
        _catch_up(journal, UNSEEN, frame, known)
        return value
