"""Run a command once, bounded in time and output."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import IO

import psutil

from solvers import limits
from solvers.debugger.probe.stopping import REQUEST
from solvers.debugger.running.building import is_building
from solvers.debugger.running.confinement.enforcer import Enforcer
from solvers.debugger.running.confinement.rules import Confinement, may_explain_failure
from solvers.debugger.running.console import as_at_a_console
from solvers.debugger.running.feed import Feed
from solvers.debugger.running.masked_run import masked_run
from solvers.debugger.running.probing import Plan, events_in, with_probe
from solvers.debugger.running.run import Exited, Flooded, OutOfTime, Output, Refused, Run, Stopped
from solvers.errors import InputError

_GRACE = 1.0  # seconds for a probed program to say where it is
_LOOK = 0.05  # seconds between looks at a running program
_SHOWN = 1 << 16  # bytes of a stream, before a prompt
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions


@dataclass
class Launch:
    """`folder` is empty and ours. Setting `stopped` ends the run, and keeps what it has done.

    With a `marker`, a variable of its environment, the program gets a session of its own, and
    nothing that inherits the marker outlives the run. `kept` is the bytes of each end of a stream.
    One that `keeps_terminal` stays in our session, and what it started ends only if it is stopped.
    """

    command: Sequence[str]
    folder: Path
    timeout: float
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    plan: Plan | None = None
    stdin: IO[bytes] | int | Feed | None = None
    cwd: Path | None = None
    marker: str = ""
    kept: tuple[int, int] = (limits.FILE_BYTES + 1, 0)
    uninterrupted: Callable[[], AbstractContextManager[None]] = nullcontext
    keeps_terminal: bool = False
    confinement: Confinement | None = None
    stopped: Stopped | None = None
    _enforcer: Enforcer | None = None
    _process: subprocess.Popen[bytes] | None = None

    def run(
        self,
        progress: Callable[[int], None] = lambda _: None,
        waiting: Callable[[bytes], None] | None = None,
    ) -> Run:
        """While the program is idle, `waiting` is called instead, with its new output."""
        paths = [self.folder / name for name in ("stdout", "stderr")]
        stdin = Feed() if self.stdin is None and sys.stdin else self.stdin
        feed = stdin if isinstance(stdin, Feed) else None
        if isinstance(stdin, Feed):
            stdin = subprocess.PIPE if stdin.is_pipe else stdin.rewound()
        if self.confinement:
            self._enforcer = Enforcer(self.confinement, self.folder)
        try:
            process = self._start(paths, stdin)
            if feed and process.stdin:
                Thread(target=feed.relay, args=[process.stdin], daemon=True).start()
            seconds = self._watch(paths, progress, waiting)
            if self.stopped:
                self._stop()
        finally:
            if self._is_apart or self.stopped:
                self.kill()
            if self._enforcer:
                self._enforcer.close()
        status, (out, err) = process.wait(), (_ends_of(path, *self.kept) for path in paths)
        ending, events = self.stopped or Exited(status), events_in(self.folder)
        run = Run(ending, out, err, status, events, seconds, feed.offered if feed else b"")
        if run.faults and os.environ.get("FLIPSTEP_STRICT"):  # as the tests have it
            raise RuntimeError(f"flipstep failed inside the program: {run.faults}")
        if self._enforcer:
            run = _with_refusals(run, self._enforcer)
        return masked_run(run, self.command, self.folder)

    def kill(self) -> None:
        """End the program and all that it started. It takes no lock, so a signal may call it."""
        if self._process is None:
            return
        _kill(self._family())
        if self._is_apart and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            if self._process.returncode is None:
                with suppress(ChildProcessError):
                    self._process.returncode = os.waitstatus_to_exitcode(
                        os.waitpid(self._process.pid, 0)[1]
                    )
        if self._enforcer is None or self._enforcer.may_have_strays:
            _kill(self._marked())

    @property
    def _is_apart(self) -> bool:
        return bool(self.marker) and not self.keeps_terminal

    def _start(self, paths: list[Path], stdin: IO[bytes] | int | None) -> subprocess.Popen[bytes]:
        environment, (program, *arguments) = as_at_a_console(self.environment), self.command
        if self._enforcer:
            environment = self._enforcer.prepared(environment)
        if self.plan is not None:
            environment = with_probe(environment, self.folder, self.plan)
        if not os.path.dirname(program):  # Windows starts npm only if it is told of npm.cmd
            program = shutil.which(program) or program
        if sys.platform == "win32" and self.cwd and os.path.isfile(self.cwd / program):
            program = str(self.cwd / program)  # or Windows would look in our own working folder
        with paths[0].open("ab") as out, paths[1].open("ab") as err, self.uninterrupted():

            def spawn(
                command: Sequence[str], environment: Mapping[str, str]
            ) -> subprocess.Popen[bytes]:
                return subprocess.Popen(
                    command,
                    cwd=self.cwd,
                    env=environment,
                    stdin=stdin,
                    stdout=out,
                    stderr=err,
                    start_new_session=self._is_apart,
                    creationflags=_OWN_GROUP if self._is_apart else 0,
                )

            start = partial(self._enforcer.start, spawn) if self._enforcer else spawn
            try:
                self._process = start([program, *arguments], environment)
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                raise InputError(f"cannot run {self.command[0]}: {cause}") from None
        return self._process

    def _watch(
        self,
        paths: list[Path],
        progress: Callable[[int], None],
        waiting: Callable[[bytes], None] | None,
    ) -> float:
        """Wait until it ends or must be stopped. Gives the seconds since any build was over."""
        launched = started = time.monotonic()
        shown, was_idle = dict.fromkeys(paths, 0), False
        progress(0)
        while not self._has_ended(min(_LOOK, self.timeout)) and not self.stopped:
            now, family = time.monotonic(), self._family()
            is_idle = waiting is not None and _is_idle(family)
            if waiting and is_idle and was_idle:
                waiting(_printed_since(shown))
            else:
                progress(int(now - launched))
            was_idle = is_idle
            if now - launched < limits.BUILD_SECONDS and is_building(family):
                started = now
            if now - started > self.timeout:
                self.stopped = OutOfTime(self.timeout)
            elif sum(path.stat().st_size for path in paths) > limits.OUTPUT_BYTES:
                self.stopped = Flooded()
        return time.monotonic() - started

    def _has_ended(self, patience: float) -> bool:
        assert self._process
        deadline = time.monotonic() + patience
        while self._process.poll() is None:  # `wait` would doze for ever longer
            if time.monotonic() > deadline:
                return False
            time.sleep(0.002)
        return True

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._process and self._process.returncode is None:
                process = psutil.Process(self._process.pid)
                return [*process.children(recursive=True), process]
        return []

    def _marked(self) -> list[psutil.Process]:
        """Those that have left the family, but still have its marker."""
        if not self.marker:
            return []
        wanted, marked = self.environment[self.marker], []
        for pid in psutil.pids():
            with suppress(psutil.Error, OSError, SystemError):  # the last is psutil's, on macOS
                if (process := psutil.Process(pid)).environ().get(self.marker) == wanted:
                    marked.append(process)
        return marked

    def _stop(self) -> None:
        """Ask the probe to note where the program is, and then end everything that it started."""
        family = self._family()
        probed = [event[1] for event in events_in(self.folder, 1)]
        for process in family:
            with suppress(psutil.Error):
                if process.pid in probed:
                    if hasattr(signal, "SIGUSR2"):
                        process.send_signal(signal.SIGUSR2)
                    else:
                        (self.folder / REQUEST).touch()
                    self._has_ended(_GRACE)
        _kill(family)


def _with_refusals(run: Run, enforcer: Enforcer) -> Run:
    """The run with what it was refused. A failure that this may explain is no failure."""
    stderr = run.stderr.data[-_SHOWN:].decode(errors="replace")
    refusals = enforcer.refusals(run.status, stderr)
    is_failure = run.failed and isinstance(run.ending, Exited | OutOfTime)
    ending = Refused() if is_failure and may_explain_failure(refusals, stderr) else run.ending
    if enforcer.has_read_stale_file:  # so its output comes from data that it meant to replace
        run, ending = replace(run, stdout=Output(), stderr=Output()), Refused()
    return replace(run, ending=ending, refusals=refusals, is_confined=enforcer.has_held)


def _kill(processes: Sequence[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform == "win32":  # where their files cannot be removed until they are gone
        with suppress(psutil.Error):
            psutil.wait_procs(processes, _GRACE)


def _is_idle(family: Sequence[psutil.Process]) -> bool:
    """Whether none of them has used the processor for a moment, as at a prompt."""
    try:
        before = [process.cpu_times() for process in family]
        time.sleep(_LOOK)
        return before == [process.cpu_times() for process in family]
    except psutil.Error:
        return False


def _printed_since(shown: dict[Path, int]) -> bytes:
    """The end of what each file has gained since the size that is noted for it."""
    printed = b""
    for path, start in shown.items():
        with path.open("rb") as file:
            file.seek(max(start, path.stat().st_size - _SHOWN))
            printed += file.read(_SHOWN)
            shown[path] = file.tell()
    return printed


def _ends_of(path: Path, start: int, end: int) -> Output:
    """So many bytes of each end of a file. Between two ends, only whole lines are kept."""
    size = path.stat().st_size
    with path.open("rb") as file:
        if not end or size <= start + end:
            return Output(file.read(start + end))
        head, dropped = file.read(start), 1
        while (left := size - end - file.tell()) > 0:
            dropped += file.read(min(left, 1 << 20)).count(b"\n")
        head, tail = head[: head.rfind(b"\n") + 1], file.read(end).partition(b"\n")[2]
    return Output(head + b"\n" + tail, head.count(b"\n") + 1, dropped)
