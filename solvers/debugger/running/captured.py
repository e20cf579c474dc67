"""The files that capture a running program's stdout and stderr."""

from pathlib import Path

from solvers import limits
from solvers.debugger.running.run import Output

_NEWEST_BYTES = 1 << 16


class CapturedStream:
    """One stream of a program's output, in a file that the program appends to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read_up_to = 0

    @property
    def size(self) -> int:
        return self.path.stat().st_size

    def read_new(self) -> bytes:
        """Return what was printed since the last call, or just its end if there is much."""
        with self.path.open("rb") as file:
            file.seek(max(self._read_up_to, self.size - _NEWEST_BYTES))
            data = file.read(_NEWEST_BYTES)
            self._read_up_to = file.tell()
        return data

    def read_all(self) -> Output:
        """Return the output from its start, up to just past the limit on a file's size."""
        with self.path.open("rb") as file:
            return Output(file.read(min(self.size, limits.FILE_BYTES + 1)))

    def read_ends(self) -> Output:
        """Return the output, without its middle lines if it is long."""
        size = self.size
        if size <= limits.OUTPUT_START + limits.OUTPUT_END:
            return self.read_all()
        with self.path.open("rb") as file:
            head, dropped = file.read(limits.OUTPUT_START), 1
            while (middle := size - limits.OUTPUT_END - file.tell()) > 0:
                dropped += file.read(min(middle, 1 << 20)).count(b"\n")
            tail = file.read(limits.OUTPUT_END)
        # Keep whole lines only.
        head, tail = head[: head.rfind(b"\n") + 1], tail.partition(b"\n")[2]
        return Output(head + b"\n" + tail, head.count(b"\n") + 1, dropped)
