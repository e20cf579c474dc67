"""Notice when files are saved, however the editor does it."""

import os
import stat
from collections.abc import Iterable, Iterator
from threading import Event

_QUIET_MS, _LONGEST_MS = 20, 200  # a save is over when its folder is quiet, or after so long
_RECHECK_MS = 200  # for file systems that report no changes

Stamp = tuple[int, int, int]


def stamp_of(path: str) -> Stamp | None:
    """Return a file's time of change, size and inode; or None if it does not exist."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if stat.S_ISDIR(status.st_mode):  # only its creation counts, and not what is written in it
        return 0, 0, status.st_ino
    return status.st_mtime_ns, status.st_size, status.st_ino


class Saves:
    """Watches some files through their folders, as many editors rename a new file into place."""

    def __init__(self, files: Iterable[str] = ()) -> None:
        self._stamps: dict[str, Stamp | None] = {}
        self._closed = Event()
        self.add(files)

    def add(self, files: Iterable[str]) -> None:
        """Watch these files too. Any thread may call this."""
        for file in map(os.path.abspath, files):
            self._stamps.setdefault(file, stamp_of(file))

    def close(self) -> None:
        self._closed.set()

    def batches(self) -> Iterator[list[str]]:
        """Yield the files that were just saved, or now and then none, until it is closed."""
        from watchfiles import watch  # on demand, for a quick start

        while not self._closed.is_set():
            folders = self._folders()
            try:
                for _ in watch(
                    *folders,
                    watch_filter=None,
                    debounce=_LONGEST_MS,
                    step=_QUIET_MS,
                    stop_event=self._closed,
                    rust_timeout=_RECHECK_MS,
                    yield_on_timeout=True,
                    recursive=False,
                ):
                    yield self._saved()
                    if folders != self._folders():
                        break
            except (OSError, RuntimeError):  # a folder has gone, or the system has no watches left
                self._closed.wait(_RECHECK_MS / 1000)
                yield self._saved()

    def _folders(self) -> set[str]:
        paths = (path for file in [*self._stamps] for path in (file, os.path.realpath(file)))
        return set(filter(os.path.isdir, map(os.path.dirname, paths)))

    def _saved(self) -> list[str]:
        """Return the files that have changed. One that is missing is in the middle of a save."""
        stamps = {file: stamp_of(file) for file in [*self._stamps]}
        saved = {file: it for file, it in stamps.items() if it and it != self._stamps[file]}
        self._stamps.update(saved)
        return list(saved)
