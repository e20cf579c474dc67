"""Our own standard input, as something that more than one run can be given."""

import os
import stat
from contextlib import suppress
from threading import Lock
from typing import IO

from solvers import limits

_CHUNK = 1 << 16


class Feed:
    """Standard input, kept for several runs. A file is rewound, and a pipe's data is stored."""

    def __init__(self, descriptor: int = 0) -> None:
        mode = os.fstat(descriptor).st_mode
        self.descriptor = descriptor
        self.is_pipe = stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)
        self.is_file = stat.S_ISREG(mode)
        self.is_whole = True  # until a pipe has given more than can be kept
        self._start = os.lseek(descriptor, 0, os.SEEK_CUR) if self.is_file else 0
        self._kept, self._reading = bytearray(), Lock()

    def rewound(self) -> int:
        if self.is_file:
            os.lseek(self.descriptor, self._start, os.SEEK_SET)
        return self.descriptor

    def relay(self, pipe: IO[bytes]) -> None:
        """Write all of it, from its beginning, for as long as the program listens."""
        sent = 0
        with suppress(OSError), pipe:
            while chunk := self._after(sent):
                sent += len(chunk)
                pipe.write(chunk)
                pipe.flush()

    def _after(self, count: int) -> bytes:
        if count >= len(self._kept):
            with self._reading:  # an earlier run's relay may still be waiting here
                if count >= len(self._kept):
                    chunk = os.read(self.descriptor, _CHUNK)
                    if len(self._kept) < limits.FILE_BYTES:
                        self._kept += chunk
                    elif chunk:
                        self.is_whole = False
                    return chunk
        return bytes(self._kept[count : count + _CHUNK])

    @property
    def offered(self) -> bytes:
        """The data so far, which may be the puzzle's input."""
        if self.is_file:
            with suppress(OSError), open(self.descriptor, "rb", 0, closefd=False) as file:
                reached = file.tell()  # Windows has no `os.pread`
                file.seek(0)
                data = file.read(limits.FILE_BYTES)
                file.seek(reached)
                return data
        return bytes(self._kept)
