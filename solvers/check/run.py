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

from solvers import limits
from solvers.check.printed import plain
from solvers.check.scratch import Scratch
from solvers.errors import InputError

_CHUNK = 1 << 16
_MARKER = "FLIPSTEP_CHECK"


class Run(NamedTuple):
    """`failure` is empty if the program ended normally, and otherwise says how it did end."""

    stdout: str
    stderr: str
    failure: str
    seconds: float

    @property
    def signature(self) -> tuple[str, ...]:
        """What two crashes share if they are the same crash: the status, the place and the kind."""
        if not self.failure.startswith("exited"):
            return (re.sub(r"[\d.]+ s$", "", self.failure),)
        lines = [line for line in self.stderr[-20_000:].split("\n") if line.strip()]
        places = re.findall(r"line \d+|\.\w{1,5}:\d+", "\n".join(lines))
        kinds = re.findall(r"\b\w*(?:Error|Exception)\b|StopIteration", "\n".join(lines))
        innermost = -1 if "most recent call last" in self.stderr else 0
        words = re.sub(r"[\d#.-]+", "", lines[-1][:200]) if lines else ""
        place = " ".join(sorted(set(places)))
        return self.failure, place, kinds[innermost] if kinds else "" if place else words


class _Tail(Thread):
    """Drains a pipe, keeping only its end."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        assert pipe
        self.pipe, self.total = pipe, 0
        self._chunks: deque[bytes] = deque()
        self.start()

    def run(self) -> None:
        kept = 0
        with self.pipe:
            while chunk := os.read(self.pipe.fileno(), _CHUNK):
                self._chunks.append(chunk)
                self.total, kept = self.total + len(chunk), kept + len(chunk)
                while kept > limits.OUTPUT_KEPT:
                    kept -= len(self._chunks.popleft())

    def text(self) -> str:
        self.join(2)
        return plain(b"".join(self._chunks.copy()).decode(errors="replace").replace("\r\n", "\n"))


def run(command: Sequence[str], scratch: Scratch, data: bytes, timeout: float) -> Run:
    """Run the command in the scratch folder, with this input in its file and on its stdin."""
    scratch.put(data)
    started = time.monotonic()
    try:
        with scratch.input.open("rb") as stdin, scratch.uninterrupted():
            process = subprocess.Popen(
                scratch.command(command),
                cwd=scratch.twin(scratch.here),
                env=_environment(scratch),
                stdin=stdin,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
            scratch.running = process.pid
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot run {command[0]}: {cause}") from None
    try:
        out, err = _Tail(process.stdout), _Tail(process.stderr)
        failure = _wait(process, (out, err), started + timeout, timeout)
    finally:
        kill(scratch)
        process.wait()
    stderr = err.text().replace(str(scratch.twin(Path(scratch.here.anchor))), "")  # as they know it
    return Run(out.text(), stderr, failure, time.monotonic() - started)


def _wait(
    process: subprocess.Popen[bytes], tails: Sequence[_Tail], end: float, timeout: float
) -> str:
    while (status := process.poll()) is None:
        if time.monotonic() > end:
            return f"was still running after {timeout:.3g} s"
        if sum(tail.total for tail in tails) > limits.OUTPUT_BYTES:
            return f"printed more than {limits.OUTPUT_BYTES >> 20} MiB"
        time.sleep(0.003)
    if status < 0:
        return f"was killed by a signal ({signal.strsignal(-status)})"
    return f"exited with status {status}" if status else ""


def _environment(scratch: Scratch) -> dict[str, str]:
    """The user's own, less any way to submit an answer or to write into their folders."""
    own = {
        k: v for k, v in os.environ.items() if k not in ("AOC_SESSION", "ADVENT_OF_CODE_SESSION")
    }
    folders = {
        "AOCD_DIR": "aocd",
        "AOCD_CONFIG_DIR": "aocd",
        "CARGO_TARGET_DIR": "cargo",
        "TMPDIR": "tmp",
    }
    for name in folders.values():
        (scratch.folder / name).mkdir(exist_ok=True)
    return (
        own
        | {key: str(scratch.folder / name) for key, name in folders.items()}
        | {
            "PWD": str(scratch.twin(scratch.here)),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONUNBUFFERED": "1",  # so that what it printed before a hang is seen
            "PYTHONIOENCODING": "utf-8",
            "MPLBACKEND": "Agg",  # a plot must not open a window on every run
            _MARKER: str(scratch.folder),
        }
    )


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
        marker = os.fsencode(f"{_MARKER}={scratch.folder}\0")
        for environ in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                if marker in environ.read_bytes():
                    os.kill(int(environ.parent.name), signal.SIGKILL)
        with suppress(ChildProcessError):  # if it had ended by itself
            os.waitpid(pid, 0)
    scratch.running = None
