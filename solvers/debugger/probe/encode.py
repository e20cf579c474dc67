"""Copy the program's values into plain data.

Numbers, texts and short tuples stand for themselves. All else is a tuple that begins with `...`:

    (..., 7)   the object with this number, whose copy and writes are in the journal
    (..., "<file>")   what cannot be read; the text is empty for code
    (..., "Point", ("x", "y"), (3, 4))   a named tuple, a frozen dataclass or an enum's member
    (..., 7, dtype, shape, strides, offset)   a numpy array, on the bytes of object 7
    (...,)   no value
"""

from __future__ import annotations

import os
import sys
from _operator import is_
from itertools import chain, count, repeat

from ...grids.introspection import (
    attributes,
    base_of,
    field_of,
    forget_types,
    identity,
    inherited,
    items_of,
    name_of,
    namespace_of,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NOTHING = (...,)
# The fields of an enum's member, and of one that is also equal to its number or text.
MEMBER, PLAIN_MEMBER = ("name", "value"), ("name", "plain")
SHORT = 8  # the items of a tuple that stands for itself
LIBRARY = os.path.dirname(os.__file__) + os.sep
_PROBE = os.path.dirname(__file__)
OURS = _PROBE + os.sep, os.path.join(os.path.dirname(os.path.dirname(_PROBE)), "grids", "")
_ATOMS = {identity(kind) for kind in (int, str, float, bool, complex, bytes, type(None))}
_EXACT = {int: int.__int__, str: str.__str__, float: float.__float__}
_CODE = ("function", "builtin_function_or_method", "module", "_lru_cache_wrapper", "GenericAlias")
_DEEPEST, _LARGEST = 8, 4_000_000
_ITEMS_A_WRITE, _BYTES_A_WRITE = 12, 128  # that take as long to copy as one write to record


class Tracked:
    """A mutable object that has a number, and whose writes go in the journal.

    It is kept alive until released, so that no other object takes its identity. While writes to it
    are being left out, `stale_in_frame` is the number of the newest frame at the last of them.
    """

    __slots__ = (
        *("base", "fields", "held", "ends_visibly", "is_ordered_alike"),
        *("stale_in_frame", "number", "reference", "size"),
    )

    def __init__(self, number: int, held: Any, base: Any) -> None:
        self.number, self.held, self.base = number, held, base
        self.reference, self.size, self.stale_in_frame = (..., number), 0, 0
        self.fields: dict[str, Any] | None = None  # an object's `__dict__`
        self.ends_visibly = False  # see `lifetimes.py`
        self.is_ordered_alike: bool | None = None  # as a heap and as a copy; None if not known


class Encoder:
    """Encodes values, and numbers the mutable objects that it meets.

    `uncopied` has the objects that were met for the first time. `cost` is counted in writes.

    `namespaces` has objects and modules by the identity of the dict that holds their variables.
    `finalizable` has the values just encoded whose end may be seen, such as files.
    """

    def __init__(self) -> None:
        self.tracked: dict[int, Tracked] = {}
        self.numbered: dict[int, Tracked] = {}
        self.namespaces: dict[int, Tracked] = {}
        self.uncopied: list[Tracked] = []
        self.finalizable: list[Any] = []
        self.numbers = count(1)
        self.cost = 0
        self.has_arrays = False
        self._arrays: dict[int, Tracked] = {}  # by number
        self._forms: dict[int, tuple[str, Any]] = {}  # by the identity of a type

    def forget_types(self) -> None:
        self._forms.clear()
        forget_types()

    def hold(self, tracked: Tracked, held: Any) -> None:
        tracked.held = held
        self.tracked[identity(held)] = self.numbered[tracked.number] = tracked
        if tracked.base == "array":
            self._arrays[tracked.number] = tracked

    def drop(self, tracked: Tracked) -> None:
        self.tracked.pop(identity(tracked.held), None)
        self.numbered.pop(tracked.number, None)
        self._arrays.pop(tracked.number, None)
        self.namespaces.pop(identity(tracked.fields), None)
        tracked.held, tracked.fields = None, None

    def encode(self, value: Any, depth: int = 0) -> Any:
        kind = type(value)
        if kind is int:
            return value
        if kind is str:
            self.cost += len(value) // _BYTES_A_WRITE
            return value
        if kind is tuple and len(value) <= SHORT:
            for item in value:
                if type(item) is not int and type(item) is not str:
                    return self._tuple(value, depth)
            return value
        if value is None or kind is bool or kind is float or kind is complex or kind is bytes:
            return value
        tracked = self.tracked.get(identity(value))
        if tracked and type(tracked.base) is not str:
            if tracked.ends_visibly:
                self.finalizable.append(value)
            return tracked.reference
        if kind is dict and identity(value) in self.namespaces:
            return ..., "<namespace>"
        if kind is list or kind is dict or kind is set:
            return self._number(value, kind).reference
        return self._unknown(value, base_of(kind), depth)

    def items(self, items: Any) -> tuple[Any, ...]:
        return self._all(tuple(items), self.encode)

    def pairs(self, keys: tuple[Any, ...], values: tuple[Any, ...]) -> tuple[Any, Any]:
        return self._all(keys, self.key), self._all(values, self.encode)

    def memory(self, array: Any) -> Any:
        self.cost += array.nbytes // _BYTES_A_WRITE
        return array.ravel("K").tobytes()

    def container(self, held: Any) -> Tracked | None:
        """Return the tracked container that a write to this would change."""
        kind = type(held)
        if kind is str or kind is float or kind is complex or kind is tuple:
            return None
        base = base_of(kind)
        if base is object or base is tuple or base is frozenset:
            return None
        if base is None and name_of(kind) == "flatiter":
            held, base = held.base, "array"
        return self.tracked.get(identity(self._owner_of(held) if base == "array" else held))

    def find(self, held: Any) -> Tracked | None:
        """Return the tracked object that this is, or is a view or the namespace of."""
        tracked = self.tracked.get(identity(held)) or self.namespaces.get(identity(held))
        if tracked or not self.has_arrays:
            return tracked
        array = sys.modules["numpy"].ndarray
        while issubclass(type(held), array) and array.base.__get__(held) is not None:
            held = array.base.__get__(held)
            if tracked := self.tracked.get(identity(held)):
                return tracked
        return self.container(held)

    def key(self, value: Any, depth: int = 0) -> Any:
        """Encode a key, so that equal keys stay equal: a named tuple becomes a plain one."""
        kind = type(value)
        if kind is int or kind is complex:
            return value
        if kind is tuple and depth <= _DEEPEST:
            self.cost += len(value) // _ITEMS_A_WRITE + bool(depth)
            for item in value:
                if type(item) is not int and self.key(item, depth + 1) is not item:
                    break
            else:
                return value
        base = base_of(kind)
        if base in _EXACT:
            return _EXACT[base](value)
        if (base is not tuple and base is not frozenset) or depth > _DEEPEST:
            return self.encode(value, depth)
        items = items_of(value) or ()
        self.cost += 1 + len(items) // _ITEMS_A_WRITE
        return base(items if are_plain(items) else [self.key(it, depth + 1) for it in items])

    def is_exact(self, key: Any) -> bool:
        """Return whether every key that is equal to this one has the same encoding."""
        if identity(type(key)) in _ATOMS:
            return True
        if (items := items_of(key)) is not None:
            return are_plain(items) or all(map(self.is_exact, items))
        return identity(key) not in self.tracked or inherited(type(key), "__eq__") is None

    def content_of(self, tracked: Tracked) -> tuple[str, str, Any]:
        """Return an object's kind, the name of its type, and all that it now holds."""
        held, base, name = tracked.held, tracked.base, name_of(type(tracked.held))
        self.cost += 3
        if base is object:
            fields, namespace = attributes(held), namespace_of(held)
            if namespace is not tracked.fields:
                self.namespaces.pop(identity(tracked.fields), None)
                tracked.fields, self.namespaces[identity(namespace)] = namespace, tracked
            return "object", name, {field: self.encode(value) for field, value in fields}
        if base == "array" and held.dtype.hasobject:
            return "list", name, self.items(held.tolist() if held.ndim else ())
        if base == "array":
            return "bytes", name, self.memory(held)
        tracked.size = base.__len__(held)
        if tracked.size > _LARGEST:
            return "opaque", name, f"{name} of {tracked.size}"
        if base is dict:
            state = (*dict.keys(held), *dict.values(held))  # at once, as other threads may write
            tracked.size = len(state) // 2
            return "dict", name, self.pairs(state[: tracked.size], state[tracked.size :])
        items = tuple(base.__iter__(held))
        if base is set or base is frozenset:
            return "set", name, self._all(items, self.key)
        return "tuple" if base is tuple else "list", name, self._all(items, self.encode)

    def _all(self, items: tuple[Any, ...], encode: Any) -> tuple[Any, ...]:
        if are_plain(items):
            self.cost += len(items) // (4 if items and type(items[0]) is tuple else _ITEMS_A_WRITE)
            return items
        self.cost += len(items) // 2
        return tuple(map(encode, items))

    def _tuple(self, items: Any, depth: int) -> Any:
        if depth > _DEEPEST:
            return ..., "…"
        self.cost += 1
        return tuple([self.encode(item, depth + 1) for item in items])

    def _unknown(self, value: Any, base: Any, depth: int) -> Any:
        kind = type(value)
        if base == "scalar":
            return self.encode(value.item(), depth + 1) if depth < _DEEPEST else NOTHING
        if base in _EXACT:
            plain, name = _EXACT[base](value), _member_name(value)
            return plain if name is None else (..., name_of(kind), PLAIN_MEMBER, (name, plain))
        if base == "array" and not value.dtype.hasobject:
            return self._view(value)
        form = self._forms.get(identity(kind))
        if form is None:
            form = self._forms[identity(kind)] = _form_of(kind, base)
        how, detail = form
        if how == "named":
            return ..., name_of(kind), detail, self._tuple(tuple.__iter__(value), depth)
        if how == "frozen" and (fields := attributes(value)):
            names, values = zip(*fields)
            return ..., name_of(kind), names, self._tuple(values, depth)
        if how == "member":
            values = field_of(value, "_name_", None), field_of(value, "_value_", None)
            return ..., name_of(kind), MEMBER, self._tuple(values, depth)
        if how == "unread":
            self.finalizable.append(value)
            return ..., repr(value) if kind is range else detail
        return self._number(value, base).reference

    def _number(self, value: Any, base: Any) -> Tracked:
        tracked = self.tracked.get(identity(value))
        if tracked is None:
            self.hold(tracked := Tracked(next(self.numbers), value, base), value)
            self.uncopied.append(tracked)
        return tracked

    def _view(self, array: Any) -> Any:
        owner = self._owner_of(array)
        if owner.nbytes > 16 * _LARGEST or array.dtype.names or not _is_dense(owner):
            return ..., "×".join(map(str, array.shape)) + " array"
        number, self.has_arrays = self._number(owner, "array").number, True
        return ..., number, array.dtype.str, array.shape, array.strides, offset_in(owner, array)

    def _owner_of(self, array: Any) -> Any:
        """Return the array that holds this one's memory.

        A view from `nditer` or `as_strided` has no array as its base, so it is found by address.
        """
        base = array.base if type(array.base) is type(array) else array
        if base.base is not None and identity(base) not in self.tracked:
            for tracked in self._arrays.values():
                if (
                    _is_dense(tracked.held)
                    and 0 <= offset_in(tracked.held, array) < tracked.held.nbytes
                ):
                    return tracked.held
        return base


def _member_name(value: Any) -> str | None:
    """Return the name of a number or a text that is an enum's member."""
    members = inherited(type(value), "_member_map_") or {}
    return next((name for name, member in members.items() if member is value), None)


def offset_in(owner: Any, array: Any) -> int:
    if owner is array:
        return 0
    return int(array.__array_interface__["data"][0] - owner.__array_interface__["data"][0])


def _is_dense(array: Any) -> bool:
    return bool(array.flags.owndata or array.flags.forc)


def are_plain(items: Any) -> bool:
    """Return whether they are all numbers and texts, or all tuples of those."""
    if _are_all(tuple, items) and len(items and items[0]) <= SHORT:
        items = tuple(chain.from_iterable(items))
    if items and identity(type(items[0])) not in _ATOMS:
        return False
    is_uniform = not items or _are_all(type(items[0]), items)
    return is_uniform or set(map(identity, map(type, items))) <= _ATOMS


def _are_all(kind: type, items: tuple[Any, ...]) -> bool:
    return all(map(is_, map(type, items), repeat(kind)))


def is_code(kind: type) -> bool:
    return name_of(kind) in _CODE or issubclass(kind, type)


def _form_of(kind: type, base: Any) -> tuple[str, Any]:
    """Return how its instances are encoded, with the names of their fields or the text for them."""
    if base is tuple and type(names := inherited(kind, "_fields")) is tuple:
        return "named", names
    if base is object and inherited(kind, "_member_map_") is not None:
        return "member", None
    if base is object and getattr(inherited(kind, "__dataclass_params__"), "frozen", False):
        return "frozen", None
    if base is None or base in (bytes, complex) or _is_foreign(kind, base):
        return "unread", "" if is_code(kind) else f"<{name_of(kind)}>"
    return "numbered", None


def _is_foreign(kind: type, base: Any) -> bool:
    """Return whether objects of this type must not be kept alive, or belong to a library."""
    if base is not object:
        return False
    module = str(inherited(kind, "__module__")).partition(".")[0]
    path = getattr(sys.modules.get(module), "__file__", None) or ""
    is_installed = module != "__main__" and (path.startswith(LIBRARY) or "-packages" in path)
    return is_installed or inherited(kind, "__del__") is not None
