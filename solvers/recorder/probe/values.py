"""Read and spell any value without running any of the user's code.

Only built-in types' own methods are called, also on instances of their subclasses.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCALARS = {int, float, bool, complex, type(None)}
_CODE = (type, type(sys), type(lambda: 0), type(len))
_HEAP_TYPE = 512  # the flag of a class that is written in Python
_SLOTS: dict[type, list[tuple[str, Any]]] = {}
_name_of = type.__dict__["__name__"].__get__
_mro_of = type.__dict__["__mro__"].__get__
_dict_of = type.__dict__["__dict__"].__get__


class _Bases(dict):  # type: ignore[type-arg]
    """For each type, the built-in one that it can be read as; `object` for the user's own."""

    def __missing__(self, kind: type) -> Any:
        mro = _mro_of(kind)
        names = [(_dict_of(each).get("__module__", ""), _name_of(each)) for each in mro]
        bases = (str, bytes, bytearray, list, tuple, set, frozenset, dict, *SCALARS)
        base: Any = next((each for each in mro if any(each is b for b in bases)), object)
        numpy, collections = sys.modules.get("numpy"), sys.modules.get("_collections")
        if numpy and kind is getattr(numpy, "ndarray", None):
            base = "array"
        elif numpy and "generic" in [name for _, name in names] and not kind.__flags__ & _HEAP_TYPE:
            base = "scalar"  # numpy's own, since it is no heap type
        elif collections and kind is collections.deque:
            base = kind
        elif issubclass(kind, _CODE) or (base is object and not kind.__flags__ & _HEAP_TYPE):
            base = None
        self[kind] = base
        return base


BASES = _Bases()


def items_of(value: Any) -> tuple[Any, ...] | None:
    """The items of a list, tuple, set or deque."""
    kind = type(value)
    if kind is tuple or kind is list:
        return tuple(value)
    base = BASES[kind]
    if base in (list, tuple, set, frozenset) or (base is kind and _name_of(kind) == "deque"):
        return tuple(base.__iter__(value))
    return None


def plain_of(value: Any) -> Any:
    return value.item() if BASES[type(value)] == "scalar" else value


def _slots_of(kind: type) -> list[tuple[str, Any]]:
    """The descriptors of a class's own slots, and of its instances' dict."""
    if kind not in _SLOTS:
        own = [each for each in _mro_of(kind)[:-1] if each.__flags__ & _HEAP_TYPE]
        _SLOTS[kind] = [
            (name, slot)
            for each in (own if BASES[kind] in (object, dict, list, set) else ())
            for name, slot in _dict_of(each).items()
            if _name_of(type(slot))
            == ("getset" if name == "__dict__" else "member") + "_descriptor"
        ]
    return _SLOTS[kind]


def attributes(value: Any) -> list[tuple[str, Any]]:
    """The fields of one of the user's objects, read from its slots and its dict."""
    found: list[tuple[str, Any]] = []
    for name, slot in _slots_of(type(value)):
        try:
            held = slot.__get__(value)
        except AttributeError:
            continue
        found += dict.items(held) if name == "__dict__" else [(name, held)]
    return found[:40]


def brief(value: Any, depth: int = 1) -> str:
    """A short text for any value, or none for code."""
    kind = type(value)
    if kind is str:
        return repr(value) if len(value) <= 40 else f"{value[:37]!r}…"
    if kind in SCALARS:
        return repr(value) if kind is not int or value.bit_length() < 200 else "a huge int"
    base = BASES[kind]
    if base is None:
        return "" if issubclass(kind, _CODE) else f"<{_name_of(kind)}>"
    if base == "scalar":
        return brief(value.item())
    if base == "array":
        return "×".join(map(str, value.shape)) + " array"
    if base in (object, str) or base in SCALARS:
        return f"<{_name_of(kind)}>"
    size = base.__len__(value)
    if depth and size <= 4 and base in (tuple, list):
        items = [brief(item, depth - 1) for item in base.__iter__(value)]
        if sum(map(len, items)) <= 30:
            return ("({})" if base is tuple else "[{}]").format(", ".join(items))
    return f"{_name_of(kind)} of {size}" if size else f"empty {_name_of(kind)}"
