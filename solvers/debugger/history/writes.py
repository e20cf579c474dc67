"""The `Write`: what one entry of the journal does to an object."""

from enum import Enum, auto
from typing import NamedTuple

from solvers.debugger.history.history import History
from solvers.debugger.history.values import Value
from solvers.debugger.probe import events


class WriteKind(Enum):
    SET = auto()  # of an item or an attribute
    APPEND = auto()
    ADD = auto()  # to a set or a heap, or at the front of a deque
    REMOVE = auto()
    SET_BYTES = auto()  # of one cell of an array; the key is its offset in bytes
    BULK = auto()  # any number of members may have changed
    EXTEND = auto()


class Write(NamedTuple):
    """A change to the `target`. The `key` and the `value` are given where they are known."""

    kind: WriteKind
    target: Value
    key: Value | None = None
    value: Value | None = None


def write_at(history: History, entry: int) -> Write:
    """Return the write that an entry makes. Its site's kind must be "write"."""
    how, *raws = history.log.written[entry]
    target = history.object_at(history.log.target.item(entry), entry)
    parts = [target.inner(raw) for raw in raws[:2]]
    match how:
        case events.SET:
            return Write(WriteKind.SET, target, *parts)
        case events.SET_BYTES:
            return Write(WriteKind.SET_BYTES, target, parts[0])
        case events.APPEND:
            return Write(WriteKind.APPEND, target, value=parts[0])
        case events.ADD | events.PREPEND | events.PUSH:
            return Write(WriteKind.ADD, target, value=parts[0])
        case events.REMOVE:
            return Write(WriteKind.REMOVE, target, value=parts[0])
        case events.DELETE if target.kind == "dict":
            return Write(WriteKind.REMOVE, target, key=parts[0])
        case events.DELETE | events.POP_LEAST:
            before, index = target.at(entry - 1), raws[0] if raws else 0
            if before.is_sequence and not before.is_stale and -before.size <= index < before.size:
                removed = target.inner(before.raw_members()[index])
                return Write(WriteKind.REMOVE, target, value=removed)
        case events.EXTEND:
            return Write(WriteKind.EXTEND, target)
    return Write(WriteKind.BULK, target)
