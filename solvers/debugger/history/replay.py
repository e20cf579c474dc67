"""Replay the writes to one object, to get its content after any number of them."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import Any

from solvers.debugger.probe import events

_CHECKPOINT_GAP = 24  # the fewest writes between two checkpoints


@dataclass(slots=True)
class Content:
    """What an object holds, as raw values.

    `items` is a list, a dict or a bytearray. A set's members and an object's fields are a dict too.
    It `is_stale` while some writes to it are left out, and so may be out of date.
    """

    kind: str
    type_name: str
    items: Any
    is_stale: bool = False

    @classmethod
    def of(cls, kind: str, type_name: str, copied: Any) -> "Content":
        if kind == "dict":
            return cls(kind, type_name, dict(zip(*copied, strict=True)))
        readers: dict[str, Any] = {
            "set": dict.fromkeys,
            "object": dict,
            "bytes": bytearray,
            "opaque": str,
        }
        return cls(kind, type_name, readers.get(kind, list)(copied))

    def copy(self) -> "Content":
        items = self.items if self.kind == "opaque" else self.items.copy()
        return Content(self.kind, self.type_name, items, self.is_stale)

    def would_change(self, write: tuple[Any, ...]) -> bool:
        how, items = write[0], self.items
        if self.is_stale or self.kind == "opaque":
            return True
        if how == events.SET:
            is_there = write[1] in (
                items if type(items) is dict else range(-len(items), len(items))
            )
            return not is_there or (type(old := items[write[1]]), old) != (type(write[2]), write[2])
        if how in (events.ADD, events.REMOVE):
            return bool((write[1] in items) == (how == events.REMOVE))
        if how == events.SET_BYTES:
            return bool(items[write[1] : write[1] + len(write[2])] != write[2])
        if how == events.COPY:
            return bool(Content.of(*write[1:]).items != items)
        if how == events.SPLICE:
            return any(list(items[start:stop]) != list(new) for start, stop, new in write[1:])
        if how == events.MERGE:
            pairs = zip(write[1], write[2], strict=True)
            is_any_new = any(key not in items or items[key] != value for key, value in pairs)
            return is_any_new or any(key in items for key in write[3])
        return how != events.EXTEND or bool(write[1])

    def apply(self, write: tuple[Any, ...]) -> None:
        how, items = write[0], self.items
        if how == events.SET:
            items[write[1]] = write[2]
        elif how == events.ADD:
            items[write[1]] = None
        elif how == events.APPEND:
            items.append(write[1])
        elif how == events.DELETE:
            del items[write[1]]
        elif how == events.REMOVE:
            items.pop(write[1], None)
        elif how == events.PUSH:
            heappush(items, write[1])
        elif how == events.POP_LEAST:
            heappop(items)
        elif how == events.SET_BYTES:
            items[write[1] : write[1] + len(write[2])] = write[2]
        elif how == events.EXTEND:
            items.extend(write[1])
        elif how == events.PREPEND:
            items.insert(0, write[1])
        elif how == events.SPLICE:
            for start, stop, new in write[1:]:
                items[start:stop] = new
        elif how == events.MERGE:
            items.update(zip(write[1], write[2], strict=True))
            for key in write[3]:
                items.pop(key, None)
        else:
            self.is_stale = True


class Replay:
    """One object's writes, with copies of its content at checkpoints so that seeking is quick.

    The larger the object, the further apart its checkpoints lie, so that they cost little.
    """

    def __init__(self, writes: Sequence[tuple[Any, ...]]) -> None:
        self._writes = writes
        # The counts of writes from which a replay can start: copies, and later checkpoints.
        self._starts = [n + 1 for n, write in enumerate(writes) if write[0] == events.COPY]
        self._checkpoints: dict[int, Content] = {}
        self._count = 0
        self._content = Content("opaque", "", "not recorded")

    def after(self, count: int) -> Content:
        """Return the content after so many writes. It is only lent: the next call may change it."""
        if count == self._count:
            return self._content
        found = bisect_right(self._starts, count)
        if not found:
            return Content("opaque", "", "not recorded")
        start = self._starts[found - 1]
        if not start <= self._count <= count:
            self._restore(start)
        while self._count < count:
            due = start + max(_CHECKPOINT_GAP, len(self._content.items) // 4)
            self._advance(min(count, max(due, self._count + 1)))
            if self._count >= due:
                start = self._count
                self._starts.insert(bisect_right(self._starts, start), start)
                self._checkpoints[start] = self._content.copy()
        return self._content

    def _restore(self, start: int) -> None:
        saved = self._checkpoints.get(start)
        self._content = saved.copy() if saved else Content.of(*self._writes[start - 1][1:])
        self._count = start

    def _advance(self, count: int) -> None:
        content = self._content
        for write in self._writes[self._count : count]:
            try:
                content.apply(write)
            except (LookupError, TypeError, AttributeError):  # an earlier write went unseen
                content.is_stale = True
        self._count = count
