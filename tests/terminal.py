"""A program in a real pseudo-terminal, with an emulator reading what it draws. POSIX only."""

import os
import re
import select
import subprocess
import sys
import time

import pyte
import pytest

from tests.waiting import polling

termios = pytest.importorskip("termios")

FLIPSTEP = (sys.executable, "-m", "tui")
RIGHT, HOME, END = "\x1b[C", "\x1b[H", "\x1b[F"
_USUAL = {b"7": b"h", b"25": b"h"}  # every other mode starts off
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<=>][0-9;]*[a-zA-Z]")


def emulate(output, size):
    screen = pyte.Screen(*size)
    pyte.ByteStream(screen).feed(_UNKNOWN_TO_PYTE.sub(b"", output))
    return screen


class Terminal:
    def __init__(self, command, size=(80, 24), stdin=None, **env):
        self.size, self.output = size, b""
        self.fd, self.far_end = os.openpty()
        termios.tcsetwinsize(self.fd, size[::-1])
        self.modes = termios.tcgetattr(self.fd)
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            command,
            stdin=stdin or self.far_end,
            stdout=self.far_end,
            stderr=self.far_end,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | env,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.far_end)

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, seconds):
        """Take one chunk of output; False if none comes in time."""
        if ready := bool(select.select([self.fd], [], [], seconds)[0]):
            self.output += os.read(self.fd, 1 << 16)
        return ready

    def text(self):
        return "\n".join(emulate(self.output, self.size).display)

    def drain(self, quiet=0.05):
        """Read until output stops, and return the time of its last byte."""
        last = time.perf_counter()
        for _ in polling(lambda: not self.read(quiet), self.text):
            last = time.perf_counter()
        return last

    def wait_for(self, text):
        for _ in polling(lambda: text in self.text(), lambda: f"no {text!r} in:\n{self.text()}"):
            self.drain()

    def wait_exit(self):
        for _ in polling(lambda: self.process.poll() is not None, self.text):
            self.read(0.05)
        self.drain()  # what it wrote last
        status = self.process.returncode
        return status if status >= 0 else 128 - status  # as a shell reports it

    def assert_usable(self):
        """The terminal is as it was found: its modes, screen, mouse, paste, cursor and wrap."""
        assert termios.tcgetattr(self.fd) == self.modes
        last = dict(re.findall(rb"\[\?(\d+)([hl])", self.output))
        assert {
            mode: state for mode, state in last.items() if state != _USUAL.get(mode, b"l")
        } == {}
