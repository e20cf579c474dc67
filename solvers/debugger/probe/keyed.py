"""The stand-ins for sets and dicts."""

from __future__ import annotations

import _operator
from _functools import partial  # type: ignore[import-not-found]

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
from .growth import catch_up
from .stand_ins import StandIn, perform
from .values import last_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class Set(StandIn):
    __slots__ = ()

    def add(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, known, held = self
        before = len(held)
        held.add(*args, **options)
        [value] = args
        key = journal.encoder.key(value)
        if key is value or len(held) > before or journal.encoder.is_exact(value):
            journal.add(site, frame, known.number, (ADD, key))

    def discard(self, /, *args: Any, **options: Any) -> None:
        *_, held = self
        held.discard(*args, **options)
        _note_removed(self, REMOVE, args[0])

    def remove(self, /, *args: Any, **options: Any) -> None:
        *_, held = self
        held.remove(*args, **options)
        _note_removed(self, REMOVE, args[0])

    def pop(self, /, *args: Any, **options: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.pop(*args, **options)
        journal.add(site, frame, known.number, (REMOVE, journal.encoder.key(value)))
        return value

    def update(self, /, *others: Any, **options: Any) -> None:
        *_, held = self
        _merge(self, partial(held.update, **options), others, is_adding=True)

    def difference_update(self, /, *others: Any, **options: Any) -> None:
        *_, held = self
        _merge(self, partial(held.difference_update, **options), others, is_adding=False)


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
        is_new = len(held) == known.size + 1 and (last_of(held, 1) or [self])[0] is key
        known.size += is_new
        if len(held) != known.size:
            catch_up(journal, UNSEEN, frame, known)
        encoded = journal.encoder.key(key)
        if is_new or encoded is key or journal.encoder.is_exact(key):
            journal.add(site, frame, known.number, (SET, encoded, journal.encode(value)))
        else:
            journal.changed(site, frame, known)

    def __delitem__(self, key: Any) -> None:
        *_, held = self
        _take(self, _operator.delitem, held, key, key=key)

    def pop(self, /, *args: Any, **options: Any) -> Any:
        *_, held = self
        if options or not args:
            return perform(self, held.pop, *args, **options)
        return _take(self, held.pop, *args, key=args[0])

    def popitem(self, /, *args: Any, **options: Any) -> Any:
        *_, held = self
        if args or options:
            return perform(self, held.popitem, *args, **options)
        return _take(self, held.popitem, key=(last_of(held, 1) or [None])[0])

    def setdefault(self, /, *args: Any, **options: Any) -> Any:
        journal, site, frame, known, held = self
        value = held.setdefault(*args, **options)
        catch_up(journal, site, frame, known)
        return value

    def update(self, /, *others: Any, **named: Any) -> None:
        journal, site, frame, known, held = self
        is_few = len(others) == 1 and type(others[0]) is dict and len(others[0]) < len(held)
        if named or not is_few or len(held) <= LARGE or not are_plain(keys := tuple(others[0])):
            perform(self, held.update, *others, **named)
            return
        catch_up(journal, UNSEEN, frame, known)
        held.update(*others)
        known.size = len(held)
        values = journal.encoder.items([dict.get(held, key) for key in keys])
        journal.add(site, frame, known.number, (MERGE, keys, values, ()))


def _take(stand_in: Dict, change: Callable[..., Any], *args: Any, key: Any) -> Any:
    journal, _, frame, known, held = stand_in
    catch_up(journal, UNSEEN, frame, known)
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


class Lookup(StandIn):
    """For a `defaultdict`, which may make a key when it is only read."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, _, frame, known, held = self
        value = held[key]
        catch_up(journal, UNSEEN, frame, known)
        return value
