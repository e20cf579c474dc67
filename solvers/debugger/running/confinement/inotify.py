"""Notice when a file is read, through Linux's inotify."""

import ctypes
import os
import select

_IN_ACCESS = 1


class ReadWatcher:
    """Tells whether any process has read a file since that file was added."""

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None)
        self._descriptor: int | None = None  # opened on demand, since closing one takes 10 ms

    def add(self, path: str) -> None:
        if self._descriptor is None:
            self._descriptor = self._libc.inotify_init1(os.O_CLOEXEC)
        self._libc.inotify_add_watch(self._descriptor, os.fsencode(path), _IN_ACCESS)

    def close(self) -> bool:
        """Stop watching, and return whether any of the files was read."""
        if self._descriptor is None or self._descriptor < 0:
            return False
        poll = select.poll()
        poll.register(self._descriptor, select.POLLIN)
        was_read = bool(poll.poll(0))
        os.close(self._descriptor)
        return was_read
