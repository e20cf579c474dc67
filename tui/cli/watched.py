"""The files that `trace --watch` watches, and which changes to them call for a new run."""

import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from threading import Lock

from solvers.debugger.probe.sources import read_source
from solvers.debugger.running.launcher import Launch
from solvers.debugger.running.run import Event
from solvers.masking import masked
from tui.system.saves import RepeatedWrites, Saves, stamp_of


class Watched:
    """The files that are `named`, those that a run loads, and the modules that it fails to find.

    The first run `started` at that time, in ns since the epoch.
    """

    def __init__(self, named: Iterable[str], started: int) -> None:
        self._saves, self._repeats, self._lock = Saves(named), RepeatedWrites(started), Lock()
        self._running: Launch | None = None
        self._events: Sequence[Event] = ()  # of the last run that has ended
        self._ended = 0
        self._overtaken: list[str] = []  # files that changed before they were watched

    def start_run(self, launch: Launch) -> None:
        with self._lock:
            self._running, self._overtaken = launch, []
            self._repeats.start_run()

    def end_run(self, events: Sequence[Event]) -> None:
        loaded = {event[1]: event[2] for event in events if event[0] == "file"}
        missing = [file for event in events if event[0] == "missing" for file in event[1]]
        with self._lock:
            self._running, self._ended = None, time.time_ns()
            self._events = [event for event in events if event[0] in ("file", "wrote", "note")]
            self._saves.add([*loaded, *missing])
            self._overtaken = [file for file, text in loaded.items() if _has_changed(file, text)]
            self._overtaken += [it for it in missing if it.endswith(".py") and os.path.isfile(it)]

    def saves(self) -> Iterator[None]:
        """Yields at each save of the user's, until it is closed."""
        for saved in self._saves.batches():
            with self._lock:
                changed, self._overtaken = [*saved, *self._overtaken], []
                users = [file for file in changed if not self._is_programs_write(file)]
            if users:
                yield None

    def close(self) -> None:
        self._saves.close()

    def _is_programs_write(self, file: str) -> bool:
        if not self._running and (stamp := stamp_of(file)) and stamp[0] > self._ended:
            return False
        events = self._running.events_so_far() if self._running else self._events
        written = {os.path.realpath(event[1]) for event in events if event[0] == "wrote"}
        if os.path.realpath(file) in written:
            return True
        # The probe does not see what another language or a child process writes.
        is_unseen = not events or any(event[:2] == ("note", "children") for event in events)
        return is_unseen and self._repeats.is_repeat(os.path.abspath(file))


def _has_changed(file: str, source: str) -> bool:
    with suppress(OSError, SyntaxError, ValueError):  # it is in the middle of a save
        return masked(read_source(file)) != masked(source)
    return False
