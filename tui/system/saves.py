"""Noticing that a file has been saved, however the editor does it."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from threading import Event

_QUIET, _LONGEST = 20, 200  # ms: a save is over when its folder is quiet, or after so long
_RECHECK = 400  # ms between looks, for file systems that tell of nothing

_SAME_MOMENT = 0.3  # seconds

Stamp = tuple[int, int, int]


def stamp_of(path: str) -> Stamp | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if stat.S_ISDIR(status.st_mode):  # only its creation counts, and not what is written in it
        return 0, 0, status.st_ino
    return status.st_mtime_ns, status.st_size, status.st_ino


class Saves:
    """Folders are watched, not files, since many editors save by renaming a new file into place."""

    def __init__(self, files: Iterable[str] = ()) -> None:
        self._stamps: dict[str, Stamp | None] = {}
        self._closed = Event()
        self.add(files)

    def add(self, files: Iterable[str]) -> None:
        """Any thread may call this."""
        for file in map(os.path.abspath, files):
            self._stamps.setdefault(file, stamp_of(file))

    def close(self) -> None:
        self._closed.set()

    def batches(self, tick: int = _RECHECK) -> Iterator[list[str]]:
        """The files that were just saved; or none, about every `tick` ms. It ends once closed."""
        while not self._closed.is_set():
            folders = self._folders()
            for _ in self._stirrings(folders, tick):
                yield self._saved()
                if folders != self._folders():
                    break

    def _stirrings(self, folders: set[str], tick: int) -> Iterator[object]:
        try:
            from watchfiles import watch  # on demand, for a quick start

            if folders:
                yield from watch(
                    *folders,
                    watch_filter=None,
                    debounce=_LONGEST,
                    step=_QUIET,
                    stop_event=self._closed,
                    rust_timeout=tick,
                    yield_on_timeout=True,
                    recursive=False,
                )
        except (OSError, RuntimeError, ImportError):
            pass  # a folder has gone, no watches are left, or its library does not load here
        while not self._closed.wait(tick / 1000):
            yield None

    def _folders(self) -> set[str]:
        paths = (path for file in [*self._stamps] for path in (file, os.path.realpath(file)))
        return set(filter(os.path.isdir, map(os.path.dirname, paths)))

    def _saved(self) -> list[str]:
        """A file that is missing is in the middle of a save."""
        stamps = {file: stamp_of(file) for file in [*self._stamps]}
        saved = {file: it for file, it in stamps.items() if it and it != self._stamps[file]}
        self._stamps.update(saved)
        return list(saved)


class RepeatedWrites:
    """Tells a program's writes from its user's saves, where the writer cannot be observed.

    A file that changes at the same moment of two runs in a row is written by the program.
    """

    def __init__(self, started: int = 0) -> None:
        self._started = started  # ns since the epoch
        self._before: dict[str, float] = {}  # seconds into the last run, by file
        self._now: dict[str, float] = {}

    def start_run(self) -> None:
        self._started, self._before, self._now = time.time_ns(), self._now, {}

    def is_repeat(self, file: str) -> bool:
        """Note that the file changed during this run."""
        modified = stamp[0] if (stamp := stamp_of(file)) else time.time_ns()
        moment = self._now.setdefault(file, (modified - self._started) / 1e9)
        before = self._before.get(file)
        return before is not None and abs(moment - before) < _SAME_MOMENT + moment / 10
