"""A recorded value at one entry of the journal. `probe.encode` describes its raw forms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.replay import Content

NOTHING = (...,)
UNRECORDED = (..., "not recorded here")
CODE = (..., "")
_SPELT_ITEMS, _SPELT_WIDTH = 4, 30


def is_special(raw: Any) -> bool:
    return type(raw) is tuple and bool(raw) and raw[0] is ...


def number_of(raw: Any) -> int:
    """The number of the object that it refers to, or is a view of; or else 0."""
    if type(raw) is tuple and len(raw) > 1 and raw[0] is ... and type(raw[1]) is int:
        return raw[1]
    return 0


class Value(NamedTuple):
    """`read` gives an object's content at an entry."""

    raw: Any
    entry: int
    read: Callable[[int, int], Content]

    def inner(self, raw: Any) -> "Value":
        """One of its items."""
        return Value(raw, self.entry, self.read)

    def at(self, entry: int) -> "Value":
        """The same object at another time."""
        return Value(self.raw, entry, self.read)

    @property
    def number(self) -> int:
        return number_of(self.raw)

    @property
    def content(self) -> Content | None:
        number = number_of(self.raw)
        return self.read(number, self.entry) if number else None

    @property
    def is_loose(self) -> bool:
        return bool((content := self.content) and content.is_loose)

    @property
    def array(self) -> NDArray[Any] | None:
        content = self.content
        if content is None or content.kind != "bytes" or len(self.raw) == 2:
            return None
        dtype, shape, strides, offset = self.raw[2:]
        return np.ndarray(shape, dtype, bytes(content.items), offset, strides)

    @property
    def sequence(self) -> Sequence[Any] | None:
        """The raw items of a list, a deque or a tuple."""
        raw = self.raw
        if type(raw) is not tuple:
            return None
        if not is_special(raw):
            return raw
        content = self.content
        return content.items if content and content.kind in ("list", "tuple") else None

    @property
    def elements(self) -> Sequence[Any] | None:
        """The raw members of a set."""
        if type(self.raw) is frozenset:
            return list(self.raw)
        content = self.content
        return list(content.items) if content and content.kind == "set" else None

    @property
    def mapping(self) -> Mapping[Any, Any] | None:
        content = self.content
        return content.items if content and content.kind == "dict" else None

    @property
    def fields(self) -> Mapping[str, Any] | None:
        """Of an object, a named tuple, a frozen dataclass or an enum's member."""
        if is_special(self.raw) and len(self.raw) == 4:
            return dict(zip(*self.raw[2:], strict=False))
        content = self.content
        return content.items if content and content.kind == "object" else None

    def members(self) -> Iterator[tuple[str, "Value"]]:
        """All that it holds, each with the text that would follow its name: `[3]`, `.rows`."""
        if (fields := self.fields) is not None:
            yield from [(f".{name}", self.inner(raw)) for name, raw in fields.items()]
        elif (mapping := self.mapping) is not None:
            for key, raw in list(mapping.items()):
                yield f"[{self.inner(key).text}]", self.inner(raw)
        elif (elements := self.elements) is not None:
            yield from (("", self.inner(raw)) for raw in elements)
        elif (array := self.array) is not None:
            yield from ((f"[{n}]", self._part(array, n)) for n in range(self.size))
        else:
            for n, raw in enumerate(list(self.sequence or ())):
                yield f"[{n}]", self.inner(raw)

    def _part(self, array: NDArray[Any], n: int) -> "Value":
        if array.ndim == 1:
            return self.inner(array[n].item())
        dtype, shape, strides, offset = self.raw[2:]
        view = dtype, shape[1:], strides[1:], offset + n * strides[0]
        return self.inner((*self.raw[:2], *view))

    @property
    def size(self) -> int:
        """How many members it has."""
        raw = self.raw
        if not is_special(raw):
            return len(raw) if type(raw) in (tuple, frozenset) else 0
        if len(raw) > 2:
            return len(raw[2]) if len(raw) == 4 else int(next(iter(raw[3]), 0))
        content = self.content
        return len(content.items) if content and content.kind not in ("opaque", "bytes") else 0

    @property
    def text(self) -> str:
        return self._spelt(2)

    def _spelt(self, depth: int) -> str:
        raw = self.raw
        if type(raw) in (str, bytes):
            return repr(raw) if len(raw) <= 40 else f"{raw[:37]!r}…"
        if type(raw) is int and raw.bit_length() > 200:
            return "a huge int"
        if type(raw) not in (tuple, frozenset):
            return repr(raw)
        if not is_special(raw):
            return self._collection(type(raw).__name__, depth)
        if len(raw) == 4:
            return self._record(depth)
        if len(raw) == 6:
            return "×".join(map(str, raw[3])) + " array"
        content = self.content
        if content is None:
            return "no value" if raw == NOTHING else raw[1] or "<code>"
        if content.kind == "opaque":
            return str(content.items)
        if content.kind == "object":
            inside = self._inside(list(content.items.values()), depth) if content.items else None
            if inside is None or content.is_loose:
                return f"<{content.type_name}>"
            return f"{content.type_name}({inside})"
        text = self._collection(content.type_name, depth)
        return f"{text}, when last recorded" if content.is_loose else text

    def _record(self, depth: int) -> str:
        _, kind, names, values = self.raw
        if names == ("name", "value"):
            return f"{kind}.{values[0]}"
        inside = self._inside(values, depth)
        return f"<{kind}>" if inside is None else f"{kind}({inside})"

    def _collection(self, kind: str, depth: int) -> str:
        size = self.size
        if not size:
            return f"empty {kind}"
        inside = self._inside(self.sequence or (), depth) if kind in ("tuple", "list") else None
        if inside is None:
            return f"{kind} of {size}"
        return f"({inside})" if kind == "tuple" else f"[{inside}]"

    def _inside(self, items: Sequence[Any], depth: int) -> str | None:
        """A few short items, spelt out."""
        if not depth or len(items) > _SPELT_ITEMS:
            return None
        texts = [self.inner(raw)._spelt(depth - 1) for raw in items]
        return ", ".join(texts) if sum(map(len, texts)) <= _SPELT_WIDTH else None


def snapshot(**groups: Mapping[str, Value]) -> dict[str, Any]:
    """Return named values as plain data, from which `probe.decode` can rebuild them elsewhere.

    Beside the groups, it has the `objects` that they lead to, and all the `type_names` used.
    """
    objects: dict[int, tuple[str, str, Any]] = {}
    type_names = set()
    waiting = [value for values in groups.values() for value in values.values()]
    while waiting:
        value = waiting.pop()
        members = value.raw if type(value.raw) in (tuple, frozenset) else ()
        if value.number not in objects and (content := value.content):
            items = content.copy().items
            objects[value.number] = content.kind, content.type_name, items
            type_names.add(content.type_name)
            members = [*items, *items.values()] if type(items) is dict else items
        elif is_special(value.raw) and len(value.raw) == 4:
            type_names.add(value.raw[1])
        waiting += [value.inner(raw) for raw in members if type(raw) in (tuple, frozenset)]
    raws = {key: {name: it.raw for name, it in values.items()} for key, values in groups.items()}
    return raws | {"objects": objects, "type_names": type_names}
