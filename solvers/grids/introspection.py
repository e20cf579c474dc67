"""Look inside any Python value without running any of the user's code.

Only built-in types' own methods are called, also on instances of their subclasses. Types are
looked up by their identity, since a metaclass may have a `__hash__`.
"""

from __future__ import annotations

import sys
from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

identity = object.__hash__  # as unique as `id`, which is slow since Python audits each call of it
name_of = type.__dict__["__name__"].__get__
mro_of = type.__dict__["__mro__"].__get__
dict_of = type.__dict__["__dict__"].__get__
flags_of = type.__dict__["__flags__"].__get__

_BUILT_IN = (str, bytes, bytearray, list, tuple, set, frozenset, dict, bool, int, float, complex)
HEAP_TYPE = 512  # the flag of a class that is written in Python
_BASES: dict[int, tuple[type, Any]] = {}
_SLOTS: dict[int, list[tuple[str, Any]]] = {}


def base_of(kind: type) -> Any:
    """Return the built-in type that a type can be read as, or `object` for a class of the user's.

    For numpy's it is "array" or "scalar", and for what cannot be read it is None.
    """
    found = _BASES.get(identity(kind))
    if found is None:
        found = _BASES[identity(kind)] = kind, _base(kind)
    return found[1]


def forget_types() -> None:
    """Empty the caches. A class keeps its module's variables alive, delaying finalisers."""
    _BASES.clear()
    _SLOTS.clear()


def _base(kind: type) -> Any:
    mro, is_python = mro_of(kind), flags_of(kind) & HEAP_TYPE
    if any(kind is getattr(sys.modules.get("numpy"), name, None) for name in ("ndarray", "matrix")):
        return "array"
    if not is_python and "generic" in map(name_of, mro):
        return "scalar"
    readable = (*_BUILT_IN, type(None), getattr(sys.modules.get("_collections"), "deque", None))
    for parent in mro:
        if any(parent is base for base in readable):
            return parent
    is_plain = all(flags_of(parent) & HEAP_TYPE for parent in mro[:-1]) and is_python
    return object if is_plain or name_of(kind).endswith("SimpleNamespace") else None


def items_of(value: Any) -> tuple[Any, ...] | None:
    """Return the items of a list, tuple, set or deque, or None for any other value."""
    kind = type(value)
    if kind is tuple or kind is list:
        return tuple(value)
    base = base_of(kind)
    if base in (list, tuple, set, frozenset) or (type(base) is type and name_of(base) == "deque"):
        return tuple(base.__iter__(value))
    return None


def last_of(held: Any, count: int) -> list[Any]:
    """Return the last items, newest first. They are read in one call, so no thread can write."""
    return [*islice(chain.from_iterable(map(reversed, [held])), count)]


def _slots_of(kind: type) -> list[tuple[str, Any]]:
    """Return the descriptors of a class's own slots, and of its instances' dict."""
    if identity(kind) not in _SLOTS:
        has_fields = base_of(kind) in (object, dict, list, set)
        _SLOTS[identity(kind)] = [
            (name, slot)
            for parent in (mro_of(kind)[:-1] if has_fields else ())
            if flags_of(parent) & HEAP_TYPE or base_of(parent) is object
            for name, slot in dict_of(parent).items()
            if name_of(type(slot)) == "member_descriptor"
            or (name == "__dict__" and name_of(type(slot)) == "getset_descriptor")
        ]
    return _SLOTS[identity(kind)]


def attributes(value: Any) -> list[tuple[str, Any]]:
    """Return the attributes of one of the user's objects, read from its slots and its dict."""
    found: list[tuple[str, Any]] = []
    for name, slot in _slots_of(type(value)):
        try:
            held = slot.__get__(value)
        except AttributeError:
            continue
        found += dict.items(held) if name == "__dict__" else [(name, held)]
    return found


def namespace_of(value: Any) -> dict[str, Any] | None:
    """Return the dict that holds the attributes of one of the user's objects, if it has one."""
    slots = _slots_of(type(value))
    return next((slot.__get__(value) for name, slot in slots if name == "__dict__"), None)


def field_of(value: Any, name: str, default: Any) -> Any:
    """Return one of an object's `attributes`."""
    slots = _slots_of(type(value))
    if len(slots) == 1 and slots[0][0] == "__dict__":
        return dict.get(slots[0][1].__get__(value), name, default)
    return dict(attributes(value)).get(name, default)


def inherited(kind: type, name: str) -> Any:
    """Return what a class or one of its parents, other than `object`, has under this name."""
    return next((dict_of(it)[name] for it in mro_of(kind)[:-1] if name in dict_of(it)), None)
