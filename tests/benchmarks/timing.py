"""Time a terminal program through a real pty. Linux only, since it reads /proc."""

import re
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

from tests.terminal import Terminal
from tests.waiting import polling

BARE = (sys.executable, str(Path(__file__).with_name("bare.py")))
_FRAME_END = b"\x1b[?2026l"
_SYNC_SUPPORTED = "\x1b[?2026;2$y"


class Timed(Terminal):
    """A program that has drawn its first frame, `opened` seconds after it was started."""

    def __init__(self, command, size=(120, 40)):
        started = time.perf_counter()
        super().__init__(command, size)
        for _ in polling(lambda: b"Step " in self.output, seconds=120):
            self.read(1)
        self.opened = self.drain(0.1) - started
        self.send(_SYNC_SUPPORTED)  # so that it marks the end of each frame
        self.drain(0.2)

    def press(self, key):
        """Seconds from the key to the last byte painted."""
        self.output, started = b"", time.perf_counter()
        self.send(key)
        assert self.read(10), "the key painted nothing"
        return self.drain(0.06) - started

    def frame_times(self, seconds):
        """The gaps between frames, leaving out pauses of over a tenth of a second."""
        ends, deadline = [], time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            self.output = b""
            if self.read(0.05):
                ends += [time.perf_counter()] * self.output.count(_FRAME_END)
        return [b - a for a, b in pairwise(ends) if b - a < 0.1]

    def idle(self, seconds):
        """The bytes written and the CPU seconds used while nothing happens."""
        self.drain(0.3)
        self.output, before = b"", self._cpu()
        time.sleep(seconds)
        self.drain(0)
        return len(self.output), self._cpu() - before

    def _cpu(self):
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000


def opening_time(command, runs=9):
    times = []
    for _ in range(runs):
        with Timed(command) as program:
            times.append(program.opened)
    return median(times)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(row), "|")
