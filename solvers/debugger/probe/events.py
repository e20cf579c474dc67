"""The files through which flipstep and the probe talk, and the events that the probe writes.

An event is a tuple that begins with its kind. These come from any task:

    ("file", path, source)         a file of the user's is loaded
    ("opened", path)               the program reads a data file
    ("fault", path, reason)        flipstep failed inside the program, which runs on without hooks
    ("end", how, [(path, line, function)])   `how` is "", "raised" or "stopped"

These make up a recording:

    ("tree", source, nodes)        the syntax tree of a file; see `sources.py`
    ("sites", [fields], first)     new sites; see `sites.py`
    ("journal", entries, first)    new entries of the journal, marshalled as one flat list
    ("indexed", [(site, entry, keys)])   a sample of keys that were used; see `indexing.py`
    ("closed", site, entry)        from this entry on, the site is no longer recorded
    ("note", word, entry)          something happened that limits the recording, such as "threads"
    ("offered", [names])           the generator was not found, but these were

`first` is the number of the first site or entry, because a signal can cause some to be written
twice. `guard/`, `bench/`, `patching/` and `versions.py` describe their own events.

A journal entry is four items: its site, the frame that ran it, the object that it wrote to, and
what it wrote. Frames are numbered as objects are, and setting a variable is a write to a frame.
"""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

# The files in a run's folder.
PLAN_FILE = "plan"
EVENTS_FILE = "events"
PID_FILE = "pid"  # made by the Python that takes the task
STOP_FILE = "stop"  # made by flipstep to stop the program, where there is no SIGUSR2

RUN_TASK = "__flipstep_run__"  # a built-in function, for a task that runs no ordinary script
MARSHAL_VERSION = 4  # which every supported Python reads

UNSEEN = -1  # the site of an entry that is no step, such as the first copy of an object

# What a write to an object begins with.
COPY, SET, DELETE, APPEND, EXTEND, PREPEND, ADD, REMOVE, PUSH, POP_LEAST, SET_BYTES, STALE = range(
    12
)
SPLICE = 12  # followed by (start, stop, items), for each stretch of a sequence that is replaced
MERGE = 13  # followed by the keys that are set, their values, and the keys that are removed

_BATCHED = ("span", "tally", "caller")  # frequent events, which wait for one of another kind


class EventWriter:
    """Appends events to a run's file. Events that come while it is not open are dropped."""

    def __init__(self, folder: str) -> None:
        self._path = os.path.join(folder, EVENTS_FILE)
        self._descriptor: int | None = None
        self._batch: list[tuple[Any, ...]] = []

    def open(self) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
        self._descriptor = os.open(self._path, flags)

    def close(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            os.close(descriptor)

    def disown(self) -> None:
        """Stop writing, but close nothing: the program may have reused the descriptor."""
        self._descriptor = None

    def write(self, *event: Any) -> None:
        self._batch.append(event)
        if event[0] in _BATCHED:
            return
        batch, self._batch = self._batch, []
        if self._descriptor is not None:
            # Marshalled twice, because `marshal.load` reads a file quickly only in large pieces.
            # One call of `write` keeps the record whole if other processes are writing too.
            record = marshal.dumps(marshal.dumps(batch, MARSHAL_VERSION), MARSHAL_VERSION)
            os.write(self._descriptor, record)


def read_events(file: IO[bytes]) -> Iterator[tuple[Any, ...]]:
    """Yield the events, up to any record that a killed program left incomplete."""
    while True:
        try:
            batch = marshal.loads(marshal.load(file))
        except (EOFError, ValueError, TypeError):
            return
        yield from batch
