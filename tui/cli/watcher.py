"""The watcher behind `--watch`, which tells the user's saves from a program's own writes."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from threading import Lock

from solvers.debugger.probe.sources import read_source
from solvers.debugger.running.run import Event
from solvers.masking import masked
from tui.system.saves import Saves, stamp_of

_SAME_MOMENT = 0.3  # seconds


class Watcher:
    """Watches the given files, those that a run loads, and the modules that it fails to find.

    The probe reports what a Python program writes. Where it cannot, a file that changes at the same
    moment of two runs in a row is taken to be written by the program.
    """

    def __init__(self, files: Iterable[str], first_run_started: int = 0) -> None:
        self._saves, self._lock = Saves(files), Lock()
        self._started, self._ended = first_run_started, 0  # in ns since the epoch
        self._events_so_far: Callable[[], Sequence[Event]] | None = None  # while a run goes on
        self._events: Sequence[Event] = ()  # of the last run that has ended
        self._overtaken: list[str] = []  # files that changed before they were watched
        # For each file, the seconds into this run and into the last one at which it changed.
        self._moments: dict[str, float] = {}
        self._last_moments: dict[str, float] = {}

    def add(self, files: Iterable[str]) -> None:
        self._saves.add(files)

    def start_run(self, events_so_far: Callable[[], Sequence[Event]] = list) -> None:
        """Note the start of a run that could write to the watched files."""
        with self._lock:
            self._started, self._events_so_far, self._overtaken = time.time_ns(), events_so_far, []
            self._last_moments, self._moments = self._moments, {}

    def end_run(self, events: Sequence[Event] = ()) -> None:
        loaded = {event[1]: event[2] for event in events if event[0] == "file"}
        missing = [file for event in events if event[0] == "missing" for file in event[1]]
        with self._lock:
            self._events_so_far, self._ended = None, time.time_ns()
            self._events = [event for event in events if event[0] in ("file", "wrote", "note")]
            self._saves.add([*loaded, *missing])
            self._overtaken = [file for file, text in loaded.items() if _has_changed(file, text)]
            self._overtaken += [it for it in missing if it.endswith(".py") and os.path.isfile(it)]

    def saves(self) -> Iterator[list[str]]:
        """Yield the files that the user has just saved, or now and then none, until it
        is closed.
        """
        for saved in self._saves.batches():
            with self._lock:
                changed, self._overtaken = [*saved, *self._overtaken], []
                by_user = [file for file in changed if not self._is_programs_write(file)]
            yield by_user

    def close(self) -> None:
        self._saves.close()

    def _is_programs_write(self, file: str) -> bool:
        if not self._events_so_far and (stamp := stamp_of(file)) and stamp[0] > self._ended:
            return False
        events = self._events_so_far() if self._events_so_far else self._events
        written = {os.path.realpath(event[1]) for event in events if event[0] == "wrote"}
        if os.path.realpath(file) in written:
            return True
        # The probe does not see what another language or a child process writes.
        is_unseen = not events or any(event[:2] == ("note", "children") for event in events)
        return is_unseen and self._is_repeat(os.path.abspath(file))

    def _is_repeat(self, file: str) -> bool:
        """Note when in this run a file changed, and return whether it did so then in the last."""
        modified = stamp[0] if (stamp := stamp_of(file)) else time.time_ns()
        moment = self._moments.setdefault(file, (modified - self._started) / 1e9)
        before = self._last_moments.get(file)
        return before is not None and abs(moment - before) < _SAME_MOMENT + moment / 10


def _has_changed(file: str, source: str) -> bool:
    with suppress(OSError, SyntaxError, ValueError):  # it is in the middle of a save
        return masked(read_source(file)) != masked(source)
    return False
