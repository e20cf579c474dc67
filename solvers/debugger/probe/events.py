"""The file of events that the probe writes. A record is a length, a CRC and a marshalled list.

    ("pid", n)   ("file", path, source)   ("opened", path)   ("sites", [fields of a site], first)
    ("journal", marshalled entries, first)   ("closed", site, entry)   ("note", word, entry)
    ("offered", [names of generators])   ("end", how, [(path, line, function)])
    ("tree", source, nodes)   ("wrote", path)   ("missing", [paths])
    ("fault", path, reason): flipstep could not instrument this valid file, which runs without hooks

`first` numbers the sites and the entries, since a signal may cause some to be written twice.

A journal entry is four items: its site, the frame that ran it, the object that it wrote to, and
what it wrote. Frames are numbered as objects are, and to set a variable is to write to a frame.
"""

from __future__ import annotations

import marshal
import os
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

UNSEEN = -1  # the site of an entry that is no step, such as the first copy of an object

# What a write to an object begins with.
COPY, SET, DELETE, APPEND, EXTEND, PREPEND, ADD, REMOVE, PUSH, POP_LEAST, POKE, LOOSE = range(12)
SPLICE = 12  # followed by (start, stop, items), for each stretch of a sequence that is replaced
MERGE = 13  # followed by the keys that are set, their values, and the keys that are removed

_BATCHED = ("span", "tally", "caller")
_LENGTH, _CRC = 8, 4  # bytes


class Events:
    def __init__(self) -> None:
        self.descriptor = -1
        self._waiting: list[tuple[Any, ...]] = []

    def write(self, *event: Any) -> None:
        self._waiting.append(event)
        if event[0] not in _BATCHED:
            events, self._waiting = self._waiting, []
            if self.descriptor >= 0:
                data = marshal.dumps(events, 4)
                os.write(self.descriptor, _head_of(data) + data)


def read_events(file: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    """Up to the first record that is half written or damaged."""
    size = os.fstat(file.fileno()).st_size
    while head := file.read(_LENGTH + _CRC):
        data = file.read(min(int.from_bytes(head[:_LENGTH], "little"), size))
        if not data or head != _head_of(data):
            return
        yield from marshal.loads(data)


def _head_of(data: bytes) -> bytes:
    return len(data).to_bytes(_LENGTH, "little") + crc32(data).to_bytes(_CRC, "little")
