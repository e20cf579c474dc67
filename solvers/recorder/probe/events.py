"""The file of events that the probe writes: marshalled lists of tuples.

    ("pid", n)   ("file", path, source)   ("opened", path)   ("sites", [fields of a site])
    ("journal", marshalled entries)   ("closed", site, entry)   ("note", word, entry)
    ("end", how, [(path, line, function)])

A journal entry is four items: its site, the frame that ran it, the object that it wrote to, and
what it wrote. Frames are numbered as objects are, and to set a variable is to write to a frame.
"""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNSEEN = -1  # the site of an entry that is no step, such as the first copy of an object

# What a write to an object begins with.
COPY, SET, DELETE, APPEND, EXTEND, PREPEND, ADD, REMOVE, PUSH, POP_LEAST, POKE, LOOSE = range(12)

_BATCHED = ("span", "tally", "caller")


class Events:
    def __init__(self) -> None:
        self.descriptor = -1
        self._waiting: list[tuple[Any, ...]] = []

    def write(self, *event: Any) -> None:
        self._waiting.append(event)
        if event[0] not in _BATCHED:
            events, self._waiting = self._waiting, []
            if self.descriptor >= 0:
                os.write(self.descriptor, marshal.dumps(events, 4))
