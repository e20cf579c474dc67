"""The `Value`: a recorded value at one entry of the journal, whose members are read on demand."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.debugger.history.replay import Content
from solvers.debugger.probe.decode import Decoder
from solvers.debugger.probe.encode import MEMBER, PLAIN_MEMBER

# Raw values, in the encoding that `probe/encode.py` describes.
NOTHING = (...,)
UNRECORDED = (..., "not recorded here")
CODE = (..., "")
ANY_ENTRY = -2  # for a read that wants only the kind, which needs no replay
_RECORD_LENGTH, _ARRAY_LENGTH = 4, 6

_MANY = 5000  # members, beyond which the first stands for all
_SHOWN_ITEMS, _SHOWN_WIDTH = 4, 30  # up to which a container's text lists its items


def is_tagged(raw: Any) -> bool:
    """Return whether a raw value is one of the tuples that begin with `...`."""
    return type(raw) is tuple and bool(raw) and raw[0] is ...


def number_of(raw: Any) -> int:
    """Return the number of the object that a raw value refers to, or is a view of; or else 0."""
    if type(raw) is tuple and len(raw) > 1 and raw[0] is ... and type(raw[1]) is int:
        return raw[1]
    return 0


class Value(NamedTuple):
    """A value as it was just after one `entry`. `raw` and `read` are for this package alone."""

    raw: Any
    entry: int
    #: Returns an object's content, given its number and an entry.
    read: Callable[[int, int], Content]

    def inner(self, raw: Any) -> "Value":
        """Return another raw value, or any number or string, as a value at the same entry."""
        return Value(raw, self.entry, self.read)

    def at(self, entry: int) -> "Value":
        """Return the same object at another entry."""
        return Value(self.raw, entry, self.read)

    @property
    def identity(self) -> Hashable:
        """A key that is equal for the same mutable object, and for equal immutable values."""
        identity: Hashable = self.raw
        return identity

    @property
    def atom(self) -> Any:
        """The value itself if it is a number, a string or bytes, and otherwise None."""
        return None if type(self.raw) in (tuple, frozenset) else self.raw

    @property
    def number(self) -> int:
        """The number under which the journal has the writes to it, or 0 if it is immutable."""
        return number_of(self.raw)

    @property
    def content(self) -> Content | None:
        number = number_of(self.raw)
        return self.read(number, self.entry) if number else None

    @property
    def kind(self) -> str:
        """One of atom, tuple, list, set, dict, object, record, array and unknown.

        A deque is a list. A record is a named tuple, a frozen dataclass or an enum's member.
        """
        raw = self.raw
        if not is_tagged(raw):
            return "tuple" if type(raw) is tuple else "set" if type(raw) is frozenset else "atom"
        if len(raw) == _RECORD_LENGTH:
            return "record"
        content = self.read(number, ANY_ENTRY) if (number := number_of(raw)) else None
        if content and content.kind == "bytes" and len(raw) == _ARRAY_LENGTH:
            return "array"
        return "unknown" if content is None or content.kind in ("opaque", "bytes") else content.kind

    @property
    def type_name(self) -> str:
        """The name of an object's or a record's class."""
        if content := self.content:
            return content.type_name
        return self.raw[1] if self.kind == "record" else type(self.raw).__name__

    @property
    def is_stale(self) -> bool:
        """Whether writes to it have been left out, so that it may be out of date."""
        return bool((content := self.content) and content.is_stale)

    @property
    def array(self) -> NDArray[Any] | None:
        if self.kind != "array":
            return None
        dtype, shape, strides, offset = self.raw[2:]
        return np.ndarray(
            shape, dtype, bytes(self.read(self.number, self.entry).items), offset, strides
        )

    @property
    def ndim(self) -> int:
        """An array's number of dimensions."""
        return len(self.raw[3])

    def cell_at_byte(self, position: int) -> tuple[int, int] | None:
        """Return the row and column of a 2-D array that lie at this position in its memory."""
        (height, width), (down, across), offset = self.raw[3:]
        for row in range(height):
            col, rest = divmod(position - offset - row * down, across or 1)
            if not rest and 0 <= col < width:
                return row, col
        return None

    def raw_members(self) -> Any:
        """Return the raw items of a sequence or a set, or a raw dict. It is only lent."""
        raw = self.raw
        if not is_tagged(raw):
            return raw if type(raw) in (tuple, frozenset) else ()
        if len(raw) == _RECORD_LENGTH:
            return dict(zip(*raw[2:], strict=False))
        content = self.content
        return content.items if content and content.kind not in ("opaque", "bytes") else ()

    @property
    def size(self) -> int:
        """How many members it has."""
        if is_tagged(self.raw) and len(self.raw) == _ARRAY_LENGTH:
            return int(next(iter(self.raw[3]), 0))
        return len(self.raw_members())

    @property
    def is_sequence(self) -> bool:
        return self.kind in ("list", "tuple")

    def items(self, most: int | None = None) -> list["Value"]:
        """Return the first items of a sequence or a set, or the first keys of a dict."""
        raws = self.raw_members() if self.kind in ("list", "tuple", "set", "dict") else ()
        return [self.inner(raw) for raw in islice(raws, most)]

    def inner_numbers(self) -> set[int]:
        """Return the `number` of each mutable item, or value of a dict. A set has none."""
        raws = self.raw_members() if self.kind in ("list", "tuple", "dict") else ()
        raws = raws.values() if type(raws) is dict else raws
        if len(raws) > _MANY and not number_of(next(iter(raws))):
            return set()
        return set(map(number_of, raws)) - {0} if tuple in map(type, raws) else set()

    def item_numbers(self) -> Sequence[int]:
        """Return each item's `number`, if this is a sequence of mutable objects such as rows."""
        raws = self.raw_members() if self.is_sequence else ()
        return list(map(number_of, raws)) if raws and number_of(raws[0]) else ()

    def get(self, key: Hashable) -> "Value | None":
        """Return a dict's value for a number or a string, or an object's attribute."""
        members = self.raw_members()
        return self.inner(members[key]) if type(members) is dict and key in members else None

    @property
    def fields(self) -> Mapping[str, "Value"] | None:
        """The attributes of an object or a record."""
        if self.kind not in ("object", "record"):
            return None
        return {name: self.inner(raw) for name, raw in self.raw_members().items()}

    def members(self, start: int = 0, stop: int | None = None) -> Iterator[tuple[str, "Value"]]:
        """Yield its members, each with the text that would follow its name: `[3]`, `.rows`."""
        kind, raws = self.kind, self.raw_members()
        if (array := self.array) is not None:
            yield from ((f"[{n}]", self._part(array, n)) for n in range(self.size)[start:stop])
        elif kind in ("object", "record", "dict"):
            for key, raw in list(islice(raws.items(), start, stop)):
                yield f"[{self.inner(key).text}]" if kind == "dict" else f".{key}", self.inner(raw)
        else:
            for n, raw in enumerate(list(islice(raws, start, stop)), start):
                yield "" if kind == "set" else f"[{n}]", self.inner(raw)

    def _part(self, array: NDArray[Any], n: int) -> "Value":
        if array.ndim == 1:
            return self.inner(array[n].item())
        dtype, shape, strides, offset = self.raw[2:]
        view = dtype, shape[1:], strides[1:], offset + n * strides[0]
        return self.inner((*self.raw[:2], *view))

    def copy(self, depth: int) -> Any:
        """Return it as an ordinary Python value. Objects nested deeper than this become `...`."""

        def content_of(number: int) -> tuple[str, str, Any]:
            content = self.read(number, self.entry)
            return content.kind, content.type_name, content.items

        return Decoder(content_of).decode(self.raw, depth)

    @property
    def text(self) -> str:
        """A short text, such as `(3, 4)` or `list of 130`."""
        return self._text(depth=2)

    def _text(self, depth: int) -> str:
        raw = self.raw
        if type(raw) in (str, bytes):
            return repr(raw) if len(raw) <= 40 else f"{raw[:37]!r}…"
        if type(raw) is int and raw.bit_length() > 200:
            return "a huge int"
        if type(raw) not in (tuple, frozenset):
            return repr(raw)
        if not is_tagged(raw):
            return self._collection_text(depth)
        if len(raw) == _RECORD_LENGTH and raw[2] in (MEMBER, PLAIN_MEMBER):
            return f"{raw[1]}.{raw[3][0]}"
        if len(raw) == _ARRAY_LENGTH:
            return "×".join(map(str, raw[3])) + " array"
        if self.kind in ("object", "record"):
            inside = self._listed(list(self.raw_members().values()), depth)
            is_listed = inside and not self.is_stale
            return f"{self.type_name}({inside})" if is_listed else f"<{self.type_name}>"
        content = self.content
        if content is None:
            return "no value" if raw == NOTHING else raw[1] or "<code>"
        if content.kind == "opaque":
            return str(content.items)
        text = self._collection_text(depth)
        return f"{text}, when last recorded" if content.is_stale else text

    def _collection_text(self, depth: int) -> str:
        name, size = self.type_name, self.size
        if not size:
            return f"empty {name}"
        inside = self._listed(self.raw_members(), depth) if name in ("tuple", "list") else ""
        if not inside:
            return f"{name} of {size}"
        return f"({inside})" if name == "tuple" else f"[{inside}]"

    def _listed(self, raws: Sequence[Any], depth: int) -> str:
        """Return the items joined by commas, or "" unless they are few and short."""
        if not depth or len(raws) > _SHOWN_ITEMS:
            return ""
        texts = [self.inner(raw)._text(depth - 1) for raw in list(raws)]
        return ", ".join(texts) if sum(map(len, texts)) <= _SHOWN_WIDTH else ""


def snapshot(**groups: Mapping[str, Value]) -> dict[str, Any]:
    """Return named values as plain data, from which `probe.decode` can rebuild them elsewhere.

    Beside the groups, it has the `objects` that they lead to, and all the `type_names` used.
    """
    objects: dict[int, tuple[str, str, Any]] = {}
    type_names = set()
    waiting = [value for values in groups.values() for value in values.values()]
    while waiting:
        value = waiting.pop()
        if value.number in objects:
            continue
        if content := value.content:
            objects[value.number] = content.kind, content.type_name, content.copy().items
        type_names.add(value.type_name)
        members = value.raw_members()
        members = [*members, *members.values()] if type(members) is dict else members
        waiting += [value.inner(raw) for raw in members if type(raw) in (tuple, frozenset)]
    raws = {key: {name: it.raw for name, it in values.items()} for key, values in groups.items()}
    return raws | {"objects": objects, "type_names": type_names}
