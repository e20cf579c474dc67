"""Turn the plain data of `encode.py` back into Python values."""

from __future__ import annotations

import collections
from functools import lru_cache

from .encode import PLAIN_MEMBER, are_plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

_CONTAINERS: dict[str, type] = {"list": list, "tuple": tuple, "set": set, "dict": dict}
_LIBRARY = {name: getattr(collections, name) for name in ("deque", "defaultdict", "Counter")}
_LIBRARY |= {"frozenset": frozenset, "bytearray": bytearray}


class Instance:
    """Stands in for an object whose class is not at hand. It has the object's attributes."""


class Decoder:
    """Makes a new copy of each recorded object, once, so that shared objects stay shared.

    `content_of` gives an object's kind, type name and items, by its number. An object whose type is
    in `classes` is made without calling its constructor. What was not recorded becomes `...`.
    """

    def __init__(
        self,
        content_of: Callable[[int], tuple[str, str, Any]],
        classes: Mapping[str, type] | None = None,
    ) -> None:
        self._content_of, self._classes = content_of, classes or {}
        self._made: dict[int, Any] = {}

    def decode(self, raw: Any, depth: int = -1) -> Any:
        """Return the value. Objects nested more than `depth` deep, if given, become `...`."""
        if type(raw) is frozenset:
            return frozenset(self._all(raw, depth))
        if type(raw) is not tuple:
            return raw
        if not raw or raw[0] is not ...:
            return tuple(self._all(raw, depth))
        if len(raw) == 4:
            return self._record(raw[1], raw[2], self._all(raw[3], depth))
        if len(raw) == 2 and str(raw[1]).startswith("range("):
            return range(*map(int, raw[1][len("range(") : -1].split(",")))
        if len(raw) == 1 or type(raw[1]) is not int or not (depth or raw[1] in self._made):
            return ...
        if len(raw) == 6:
            return self._array(*raw[1:])
        return self._made[raw[1]] if raw[1] in self._made else self._object(raw[1], depth - 1)

    def _all(self, raws: Any, depth: int) -> list[Any]:
        raws = tuple(raws)
        return list(raws) if are_plain(raws) else [self.decode(raw, depth) for raw in raws]

    def _record(self, type_name: str, names: tuple[str, ...], values: list[Any]) -> Any:
        if names == PLAIN_MEMBER and type_name not in self._classes:
            return values[1]
        kind: Any = self._classes.get(type_name) or _named_tuple(names)
        if issubclass(kind, tuple):
            return tuple.__new__(kind, values)
        if hasattr(kind, "__members__"):  # an enum, whose first field is the member's name
            return kind[values[0]]
        return _with_attributes(object.__new__(kind), names, values)

    def _array(self, number: int, dtype: str, shape: Any, strides: Any, offset: int) -> Any:
        import numpy

        kind, type_name, memory = self._content_of(number)
        if kind != "bytes":
            return ...
        memory = self._made.setdefault(number, bytearray(memory))
        array = numpy.ndarray(shape, dtype, memory, offset, strides)
        return array.view(self._classes[type_name]) if type_name in self._classes else array

    def _object(self, number: int, depth: int) -> Any:
        kind, type_name, items = self._content_of(number)
        if kind != "object" and kind not in _CONTAINERS:
            return ...
        cls: Any = self._classes.get(type_name) or _LIBRARY.get(type_name)
        cls = cls or _CONTAINERS.get(kind, Instance)
        if issubclass(cls, (tuple, frozenset)):
            return self._made.setdefault(number, cls.__new__(cls, self._all(items, depth)))
        # It is filed while still empty, since its members may refer back to it.
        new = self._made[number] = object.__new__(cls) if kind == "object" else cls.__new__(cls)
        if kind == "object":
            return _with_attributes(new, list(items), self._all(list(items.values()), depth))
        if kind == "dict":
            keys, values = list(items), list(items.values())
            dict.update(new, zip(self._all(keys, depth), self._all(values, depth)))
            if cls is collections.defaultdict:  # its factory is not recorded
                new.default_factory = type(next(iter(new.values()), 0))
        else:
            (new.update if kind == "set" else new.extend)(self._all(items, depth))
        return new


@lru_cache(256)
def _named_tuple(names: tuple[str, ...]) -> type:
    return collections.namedtuple("Record", names, rename=True)


def _with_attributes(instance: Any, names: Any, values: list[Any]) -> Any:
    for name, value in zip(names, values):
        object.__setattr__(instance, str(name), value)
    return instance
