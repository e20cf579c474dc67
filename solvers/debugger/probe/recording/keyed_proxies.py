"""The proxies for sets and dicts."""

from __future__ import annotations

import _operator
from _functools import partial  # type: ignore[import-not-found]

from ....grids.introspection import last_of
from ..encode import are_plain
from ..events import (
    ADD,
    DELETE,
    MERGE,
    REMOVE,
    SET,
    UNSEEN,
)
from .differences import LARGE
from .growth import catch_up
from .proxies import Proxy, perform

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class SetProxy(Proxy):
    """The proxy for a set."""

    __slots__ = ()

    def add(self, /, *args: Any, **options: Any) -> None:
        journal, site, frame, tracked, held = self
        before = len(held)
        held.add(*args, **options)
        [value] = args
        key = journal.encoder.key(value)
        if key is value or len(held) > before or journal.encoder.is_exact(value):
            journal.add(site, frame, tracked.number, (ADD, key))

    def discard(self, /, *args: Any, **options: Any) -> None:
        *_, held = self
        held.discard(*args, **options)
        _note_removed(self, REMOVE, args[0])

    def remove(self, /, *args: Any, **options: Any) -> None:
        *_, held = self
        held.remove(*args, **options)
        _note_removed(self, REMOVE, args[0])

    def pop(self, /, *args: Any, **options: Any) -> Any:
        journal, site, frame, tracked, held = self
        value = held.pop(*args, **options)
        journal.add(site, frame, tracked.number, (REMOVE, journal.encoder.key(value)))
        return value

    def update(self, /, *others: Any, **options: Any) -> None:
        *_, held = self
        _merge(self, partial(held.update, **options), others, is_adding=True)

    def difference_update(self, /, *others: Any, **options: Any) -> None:
        *_, held = self
        _merge(self, partial(held.difference_update, **options), others, is_adding=False)


def _merge(proxy: SetProxy, change: Callable[..., Any], others: Any, is_adding: bool) -> None:
    """Note only the members that come or go, if they are few and stand for themselves."""
    journal, site, frame, tracked, held = proxy
    if len(held) <= LARGE or len(others) != 1 or others[0] is held:
        perform(proxy, change, *others)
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
            journal.add(site, frame, tracked.number, (MERGE, *write))
        else:
            journal.changed(site, frame, tracked)


def _noting(values: Iterator[Any], taken: list[Any]) -> Iterator[Any]:
    for value in values:
        taken.append(value)
        yield value


class DictProxy(Proxy):
    """The proxy for a dict.

    A `defaultdict` may have made keys that were only read, so each write first catches up.
    """

    __slots__ = ()

    def __setitem__(self, key: Any, value: Any) -> None:
        journal, site, frame, tracked, held = self
        held[key] = value
        is_new = len(held) == tracked.size + 1 and (last_of(held, 1) or [self])[0] is key
        tracked.size += is_new
        if len(held) != tracked.size:
            catch_up(journal, UNSEEN, frame, tracked)
        encoded = journal.encoder.key(key)
        if is_new or encoded is key or journal.encoder.is_exact(key):
            journal.add(site, frame, tracked.number, (SET, encoded, journal.encode(value)))
        else:
            journal.changed(site, frame, tracked)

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
        journal, site, frame, tracked, held = self
        value = held.setdefault(*args, **options)
        catch_up(journal, site, frame, tracked)
        return value

    def update(self, /, *others: Any, **named: Any) -> None:
        journal, site, frame, tracked, held = self
        is_few = len(others) == 1 and type(others[0]) is dict and len(others[0]) < len(held)
        if named or not is_few or len(held) <= LARGE or not are_plain(keys := tuple(others[0])):
            perform(self, held.update, *others, **named)
            return
        catch_up(journal, UNSEEN, frame, tracked)
        held.update(*others)
        tracked.size = len(held)
        values = journal.encoder.items([dict.get(held, key) for key in keys])
        journal.add(site, frame, tracked.number, (MERGE, keys, values, ()))


def _take(proxy: DictProxy, change: Callable[..., Any], *args: Any, key: Any) -> Any:
    journal, _, frame, tracked, held = proxy
    catch_up(journal, UNSEEN, frame, tracked)
    result = change(*args)
    if len(held) < tracked.size:
        tracked.size = len(held)
        _note_removed(proxy, DELETE, key)
    return result


def _note_removed(proxy: Proxy, how: int, key: Any) -> None:
    journal, site, frame, tracked, _ = proxy
    encoded = journal.encoder.key(key)
    if encoded is key or journal.encoder.is_exact(key):
        journal.add(site, frame, tracked.number, (how, encoded))
    else:
        journal.changed(site, frame, tracked)


class DefaultDictProxy(Proxy):
    """The proxy for reading a `defaultdict`, which may then make a key."""

    __slots__ = ()

    def __getitem__(self, key: Any) -> Any:
        journal, _, frame, tracked, held = self
        value = held[key]
        catch_up(journal, UNSEEN, frame, tracked)
        return value
