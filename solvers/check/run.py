"""Run the user's program once: bounded in time and output, and leaving no process behind."""

import os
import re
import signal
import subprocess
import sys
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import IO, NamedTuple

import psutil

from solvers import limits
from solvers.check.environment import MARKER, environment
from solvers.check.printed import plain
from solvers.check.scratch import Scratch
from solvers.errors import InputError
from solvers.words import clipped

_CHUNK = 1 << 16
_LOOK = 0.05  # seconds between looks for a compiler at work
_FRAME = re.compile(r"\s+(at |\d+: )")  # in a stack that would bury the message above it
_BUILDERS = re.compile(
    r"(cargo|rustc|rust-lld|build-script.*|cc1\w*|clang.*|as|ld(\..*)?|compile|link|javac|ghc.*"
    r"|swift-frontend|uv)(\.exe)?"
)


class Stream(NamedTuple):
    """What was printed, as plain text. `dropped` lines are missing after the first `head`."""

    name: str
    text: str
    head: int = 0
    dropped: int = 0

    def where(self, line: int) -> str:
        return f"{self.name} line {line + (self.dropped - 1) * (0 < self.head < line)}"

    def tail(self, count: int) -> list[str]:
        lines = [line for line in self.text[-20_000:].split("\n") if line.strip()]
        lines = [line for line in lines if not _FRAME.match(line)]
        return [f"    {clipped(line, 160)}" for line in lines[-count:]]


class Run(NamedTuple):
    """`failure` is empty if the program ended normally, and otherwise says how it did end."""

    stdout: Stream
    stderr: Stream
    failure: str = ""
    seconds: float = 0
    read_stdin: bool = False

    @property
    def timed_out(self) -> bool:
        return self.failure.startswith("was still running")

    @property
    def signature(self) -> tuple[str, ...]:
        """What two crashes share if they are the same crash: the status, the place and the kind."""
        if not self.failure.startswith("exited"):
            return (re.sub(r"[\d.]+ s$", "", self.failure),)
        errors = self.stderr.text[-20_000:].strip()
        places = re.findall(r"line \d+|\.\w{1,5}:\d+", errors)
        kinds = re.findall(r"\b\w*(?:Error|Exception)\b|StopIteration", errors)
        innermost = -1 if "most recent call last" in errors else 0
        words = re.sub(r"[\d#.-]+", "", errors.rpartition("\n")[2][:200])
        place = " ".join(sorted(set(places)))
        return self.failure, place, kinds[innermost] if kinds else "" if place else words


class _Drain(Thread):
    """Empties a pipe, keeping only its start and its end."""

    def __init__(self, name: str, pipe: IO[bytes] | None) -> None:
        super().__init__(name=name, daemon=True)
        assert pipe
        self.pipe, self.total, self._dropped = pipe, 0, 0
        self._start = bytearray()
        self._end: deque[bytes] = deque()
        self.start()

    def run(self) -> None:
        kept = 0
        with self.pipe:
            while chunk := os.read(self.pipe.fileno(), _CHUNK):
                self.total += len(chunk)
                if len(self._start) < limits.OUTPUT_START:
                    self._start += chunk
                    continue
                self._end.append(chunk)
                kept += len(chunk)
                while kept - len(self._end[0]) >= limits.OUTPUT_END:
                    kept -= len(self._end[0])
                    self._dropped = max(self._dropped, 1) + self._end.popleft().count(b"\n")

    def stream(self, scratch: Scratch) -> Stream:
        self.join(2)
        start, end, head = bytes(self._start), b"".join(self._end.copy()), 0
        if self._dropped:  # what is left of the two lines at the gap could pass for numbers
            start, end = start[: start.rfind(b"\n") + 1], b"\n" + end.partition(b"\n")[2]
            head = start.count(b"\n") + 1
        text = plain((start + end).decode(errors="replace").replace("\r\n", "\n"))
        return Stream(self.name, scratch.as_the_user_knows(text), head, self._dropped)


def run(
    command: Sequence[str], scratch: Scratch, data: bytes, timeout: float, stdin: bool = True
) -> Run:
    """Run the command in the scratch folder, with this input in its file and on its stdin."""
    scratch.put(data)
    with open(scratch.input if stdin else os.devnull, "rb") as fed:
        try:
            with scratch.uninterrupted():
                process = subprocess.Popen(
                    scratch.command(command),
                    cwd=scratch.twin(scratch.here),
                    env=environment(scratch, data),
                    stdin=fed,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
                scratch.running = process.pid
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot run {command[0]}: {cause}") from None
        try:
            out, err = _Drain("stdout", process.stdout), _Drain("stderr", process.stderr)
            failure, seconds = _wait(process, (out, err), timeout)
        finally:
            kill(scratch)
            process.wait()
        return Run(out.stream(scratch), err.stream(scratch), failure, seconds, fed.tell() > 0)


def _wait(
    process: subprocess.Popen[bytes], drains: Sequence[_Drain], timeout: float
) -> tuple[str, float]:
    """How the program failed, if it did, and how long it ran once any build was over."""
    launched = started = looked = time.monotonic()
    while (status := process.poll()) is None:
        now = time.monotonic()
        if now - looked > min(_LOOK, timeout) and now - launched < limits.BUILD_SECONDS:
            looked, started = now, now if _is_building(process.pid) else started
        if now - started > timeout:
            return f"was still running after {timeout:.3g} s", now - started
        if sum(drain.total for drain in drains) > limits.OUTPUT_BYTES:
            return f"printed more than {limits.OUTPUT_BYTES >> 20} MiB", now - started
        time.sleep(0.003)
    seconds = time.monotonic() - started
    if status < 0:
        return f"was killed by a signal ({signal.strsignal(-status)})", seconds
    return f"exited with status {status}" if status else "", seconds


def _is_building(pid: int) -> bool:
    """Whether a compiler is at work. A tool that only waits for the program is not."""
    try:
        family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        parents = {each.ppid() for each in family}
        return any(_BUILDERS.fullmatch(p.name()) for p in family if p.pid not in parents)
    except psutil.Error:  # one ended as we looked, as a build's many processes do
        return False


def kill(scratch: Scratch) -> None:
    """End the program and everything that it started. It takes no lock, so a signal may call it."""
    if (pid := scratch.running) is None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        # One that left the group still has our marker, where /proc can show it.
        marker = os.fsencode(f"{MARKER}={scratch.folder}\0")
        for environ in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if marker in environ.read_bytes():
                    os.kill(int(environ.parent.name), signal.SIGKILL)
        with suppress(ChildProcessError):  # if it had ended by itself
            os.waitpid(pid, 0)
    scratch.running = None
