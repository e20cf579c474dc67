"""Run the user's program once, as they would, with the probe loaded into any Python in it."""

import io
import marshal
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Thread
from typing import IO, Any, NamedTuple

import psutil

from solvers import limits
from solvers.errors import InputError

BOOT = Path(__file__).with_name("probe") / "boot"
_GRACE = 1.0  # seconds for a program to say where it is

Event = tuple[Any, ...]


class Capture(NamedTuple):
    """All that a run left. `stopped` says why we ended it, if we did."""

    events: list[Event]
    stdout: bytes
    stderr: bytes
    status: int
    stopped: str = ""
    stdin: bytes = b""


def probing(
    environment: Mapping[str, str], events: Path, focus: Sequence[str] = (), generator: str = ""
) -> dict[str, str]:
    """The environment in which a Python loads the probe, which then takes these out again."""
    added = {"FLIPSTEP_EVENTS": str(events), "FLIPSTEP_FOCUS": " ".join(focus)}
    added |= {"FLIPSTEP_GENERATOR": generator, "PYTHONUNBUFFERED": "1"}
    path = os.pathsep.join(filter(None, [str(BOOT), environment.get("PYTHONPATH")]))
    names = " ".join(name for name in added if name not in environment)
    return {**environment, **added, "PYTHONPATH": path, "FLIPSTEP_ADDED": names}


def events_in(file: Path) -> list[Event]:
    """The events up to any that a killed program left half written."""
    events: list[Event] = []
    with suppress(OSError, EOFError, ValueError, TypeError):
        data = io.BytesIO(file.read_bytes())
        while True:
            events += marshal.load(data)
    return events


def users_python() -> str:
    return shutil.which("python") or shutil.which("python3") or sys.executable


@dataclass
class Launch:
    """`folder` is empty and ours. Setting `stopped` ends the run, and keeps what it has done."""

    command: Sequence[str]
    folder: Path
    timeout: float
    options: Mapping[str, Any] = field(default_factory=dict)  # for Popen, if not the user's own
    stopped: str = ""
    _process: subprocess.Popen[bytes] | None = None
    _stdin: bytearray = field(default_factory=bytearray)

    def run(self, environment: Mapping[str, str], progress: Callable[[int], None]) -> Capture:
        paths, started = [self.folder / name for name in ("stdout", "stderr")], time.monotonic()
        mode = os.fstat(0).st_mode if sys.stdin and "stdin" not in self.options else 0
        with paths[0].open("ab") as out, paths[1].open("ab") as err:
            try:
                program, *arguments = self.command
                self._process = process = subprocess.Popen(
                    [shutil.which(program) or program, *arguments],
                    env=environment,
                    stdout=out,
                    stderr=err,
                    **{"stdin": subprocess.PIPE if stat.S_ISFIFO(mode) else None, **self.options},
                )
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                raise InputError(f"cannot run {self.command[0]}: {cause}") from None
        progress(0)
        if process.stdin:
            Thread(target=self._relay, args=[process.stdin], daemon=True).start()
        while not self._has_ended(0.02) and not self.stopped:
            progress(int(seconds := time.monotonic() - started))
            if seconds > self.timeout:
                self.stopped = (
                    f"it was still running after {self.timeout:g} s; --timeout allows more"
                )
            elif sum(path.stat().st_size for path in paths) > limits.OUTPUT_BYTES:
                self.stopped = f"it printed more than {limits.OUTPUT_BYTES >> 20} MiB"
        if self.stopped:
            self._stop()
        if stat.S_ISREG(mode):
            with suppress(OSError, AttributeError):
                self._stdin += os.pread(0, limits.FILE_BYTES, 0)
        stdout, stderr = (_start_of(path) for path in paths)
        events = events_in(self.folder / "events")
        return Capture(events, stdout, stderr, process.wait(), self.stopped, bytes(self._stdin))

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def kill(self) -> None:
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def _family(self) -> Iterator[psutil.Process]:
        with suppress(psutil.Error):
            if self._process and self._process.returncode is None:
                process = psutil.Process(self._process.pid)
                yield from [*process.children(recursive=True), process]

    def _has_ended(self, patience: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            return self._process is None or self._process.wait(patience) is not None
        return False

    def _stop(self) -> None:
        """Ask the probe to note where the program is, and then end everything that it started."""
        family = list(self._family())
        probed = [event[1] for event in events_in(self.folder / "events")[:1]]
        for process in family:
            with suppress(psutil.Error):
                if process.pid in probed and sys.platform != "win32":
                    process.send_signal(signal.SIGUSR2)
                    self._has_ended(_GRACE)
        for process in family:
            with suppress(psutil.Error):
                process.kill()

    def _relay(self, pipe: IO[bytes]) -> None:
        """Pass our stdin on, keeping a copy, since it may be the puzzle's input."""
        with suppress(OSError), pipe:
            while chunk := os.read(0, 1 << 16):
                self._stdin += chunk * (len(self._stdin) < limits.FILE_BYTES)
                pipe.write(chunk)
                pipe.flush()


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)
