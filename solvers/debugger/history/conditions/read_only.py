"""Recorded values as read-only Python objects, for an expression to work on.

Unlike `Value.copy`, they read only the members that are asked for, so that `len(seen)` is cheap
enough to evaluate at a million steps.
"""

from collections.abc import Iterator, Mapping, MappingView, Sequence
from collections.abc import Set as AbstractSet
from itertools import product
from typing import Any

import numpy as np

from solvers.debugger.history.values import Value
from solvers.debugger.probe.encode import PLAIN_MEMBER, are_plain


class Undefined(Exception):
    """A name has no recorded value, or the expression cannot be worked out from those it has."""


def read_only(value: Value) -> Any:
    """Return an object that behaves as the recorded one did, or raise Undefined."""
    raw = value.raw
    if type(raw) is frozenset:
        return frozenset(_item(value, item) for item in raw)
    if type(raw) is not tuple:
        return raw
    if not raw or raw[0] is not ...:
        return tuple([_item(value, item) for item in raw]) if tuple in map(type, raw) else raw
    if len(raw) == 2 and str(raw[1]).startswith("range("):
        return value.copy(0)
    if len(raw) == 4:
        return raw[3][1] if raw[2] == PLAIN_MEMBER else Record(value)
    content = value.read(raw[1], value.entry) if len(raw) > 1 and type(raw[1]) is int else None
    if content is None or content.kind == "opaque" or content.is_stale:
        raise Undefined(value.text)
    if content.kind == "bytes":
        dtype, shape, strides, offset = raw[2:]
        return np.ndarray(shape, dtype, memoryview(content.items).toreadonly(), offset, strides)
    return _KINDS[content.kind](value, content.items, content.type_name)


def thawed(result: Any, depth: int = 5) -> Any:
    """Return what an expression gave as ordinary Python values, to this depth of objects."""
    kind = type(result)
    if kind is _List:  # which may be only a slice of its value
        items = result.value.inner(tuple(result.raws)).copy(depth - 1)
        return items if result.type_name == "tuple" else list(items)
    if isinstance(result, ReadOnlyObject | Record):
        return result.value.copy(depth)
    if kind is dict:
        keys = thawed(tuple(result), depth)
        return dict(zip(keys, thawed(list(result.values()), depth), strict=True))
    if isinstance(result, Iterator | MappingView | range) or kind in (set, frozenset):
        return thawed(list(result), depth)
    if kind in (list, tuple) and not are_plain(tuple(result)):
        return kind(thawed(item, depth) for item in result)
    return result


def _item(holder: Value, raw: Any) -> Any:
    return read_only(holder.inner(raw)) if type(raw) in (tuple, frozenset) else raw


class Record(tuple[Any, ...]):
    """A named tuple, a frozen dataclass or an enum's member."""

    value: Value

    def __new__(cls, value: Value) -> "Record":
        record = super().__new__(cls, [_item(value, raw) for raw in value.raw[3]])
        record.value = value
        return record

    def __str__(self) -> str:
        return self.value.text

    __repr__ = __str__


class ReadOnlyObject:
    """A mutable object. Its `raws` are only lent, and are valid for one evaluation."""

    __slots__ = ("raws", "type_name", "value")

    def __init__(self, value: Value, raws: Any, type_name: str) -> None:
        self.value, self.raws, self.type_name = value, raws, type_name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReadOnlyObject) and self.value.raw == other.value.raw

    def __hash__(self) -> int:
        return hash(self.value.raw)

    def __repr__(self) -> str:
        return self.value.text


class _Container(ReadOnlyObject):
    def __len__(self) -> int:
        return len(self.raws)

    def __iter__(self) -> Iterator[Any]:
        for raw in self.raws:
            yield read_only(self.value.inner(raw)) if type(raw) in (tuple, frozenset) else raw


class _List(_Container, Sequence[Any]):
    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return _List(self.value, self.raws[index], self.type_name)
        return _item(self.value, self.raws[index])

    def __contains__(self, item: object) -> bool:
        return item in (self.raws if type(item) in (int, str) else iter(self))

    def count(self, item: object) -> int:
        return int((self.raws if type(item) in (int, str) else list(self)).count(item))

    def _copy(self) -> Any:
        return tuple(self) if self.type_name == "tuple" else list(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and len(self) == len(other) and self._copy() == other

    def __hash__(self) -> int:
        return hash(self._copy())

    def __lt__(self, other: Any) -> Any:
        return self._copy() < other

    def __gt__(self, other: Any) -> Any:
        return self._copy() > other

    def __le__(self, other: Any) -> Any:
        return self._copy() <= other

    def __ge__(self, other: Any) -> Any:
        return self._copy() >= other

    def __add__(self, other: Any) -> Any:
        return self._copy() + other

    def __radd__(self, other: Any) -> Any:
        return other + self._copy()


class _Set(_Container, AbstractSet[Any]):
    __eq__ = AbstractSet.__eq__

    @classmethod
    def _from_iterable(cls, items: Any) -> frozenset[Any]:
        return frozenset(items)

    def __contains__(self, item: object) -> bool:
        return any(key in self.raws for key in _keys_for(item))


class _Dict(_Container, Mapping[Any, Any]):
    def __eq__(self, other: object) -> bool:
        is_alike = isinstance(other, Mapping) and len(self) == len(other)
        return is_alike and dict(self.items()) == other

    def __contains__(self, item: object) -> bool:
        return any(key in self.raws for key in _keys_for(item))

    def __getitem__(self, item: object) -> Any:
        for key in _keys_for(item):
            if key in self.raws:
                return _item(self.value, self.raws[key])
        if self.type_name == "Counter":
            return 0
        raise KeyError(item)

    def get(self, item: object, default: Any = None, /) -> Any:
        if item not in self:
            return default
        return self[item]


_KINDS = {"list": _List, "tuple": _List, "set": _Set, "dict": _Dict, "object": ReadOnlyObject}


def _keys_for(item: Any) -> Sequence[Any]:
    """Return the raw forms that an item may have as a key. A named tuple is a plain one there."""
    if isinstance(item, tuple | _List):
        is_plain = {int, str}.issuperset(map(type, item))
        keys = [tuple(item)] if is_plain else list(product(*map(_keys_for, item)))
        return [*keys, item.value.raw] if isinstance(item, Record) else keys
    if isinstance(item, _Set):
        return [frozenset(item.raws)]
    return [item.value.raw if isinstance(item, ReadOnlyObject) else item]
