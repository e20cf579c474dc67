"""Run a command once, with limits on its time and output, and leave nothing behind.

Every run of a user's program goes through `Launch`:

    run = Launch([python, "day20.py"], timeout=60, plan={}).run()
"""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Thread
from typing import IO

import psutil

from solvers import limits
from solvers.cleanup import on_signal, temporary_folder, uninterrupted
from solvers.debugger.probe.events import STOP_FILE
from solvers.debugger.running.building import RunTimer
from solvers.debugger.running.captured import CapturedStream
from solvers.debugger.running.confinement.rules import Confinement, may_explain_failure
from solvers.debugger.running.console import as_at_a_console
from solvers.debugger.running.enforcer import Enforcer
from solvers.debugger.running.feed import Feed
from solvers.debugger.running.masked_run import masked_run
from solvers.debugger.running.probing import Plan, events_in, probed_pid, with_probe
from solvers.debugger.running.process_tree import (
    IdleDetector,
    ProcessTree,
    kill_all,
    processes_with_variable,
)
from solvers.debugger.running.run import (
    Event,
    Exited,
    Flooded,
    Interrupted,
    OutOfTime,
    Output,
    Refused,
    Run,
    Stopped,
)
from solvers.errors import InputError

_MARKER = "FLIPSTEP_RUN"  # set to the run's folder, so that processes which detach can be found
_TICK_SECONDS = 0.05
_STOPPING_SECONDS = 1.0  # for the probe to record where a stopped program was
_ERROR_BYTES = 1 << 16  # of the end of stderr, which may explain a failure
_NEW_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions


@dataclass(eq=False)
class Launch:
    """One run of a command. Its temporary files and its processes are removed even on a signal.

    With a `plan`, the probe is loaded into the Python that the command starts.
    `puzzle_input` is the file that the advent-of-code-data package is served.

    A program `in_foreground` shares flipstep's terminal, and may leave processes running if it ends
    by itself. Any other gets a session of its own, and nothing that it starts outlives the run.

    With `trims_output`, the middle of a long output is dropped.
    """

    command: Sequence[str]
    timeout: float
    _: KW_ONLY
    plan: Plan | None = None
    stdin: IO[bytes] | int | Feed = subprocess.DEVNULL
    cwd: Path | None = None
    environment: Mapping[str, str] = field(default_factory=lambda: os.environ)
    confinement: Confinement | None = None
    puzzle_input: Path | None = None
    in_foreground: bool = False
    trims_output: bool = False
    _stop_reason: Stopped | None = field(default=None, init=False)
    _folder: Path | None = field(default=None, init=False)
    _enforcer: Enforcer | None = field(default=None, init=False)
    _tree: ProcessTree | None = field(default=None, init=False)

    def run(
        self,
        on_busy: Callable[[int], None] = lambda _: None,
        on_idle: Callable[[bytes], None] | None = None,
    ) -> Run:
        """Run the command to its end. Raises InputError if it cannot be started.

        `on_busy` is called regularly with the seconds so far. While the program is idle, as at a
        prompt, `on_idle` is called instead, with whatever the program has newly printed.
        """
        with temporary_folder() as folder, on_signal(self._kill):
            self._folder = folder
            streams = [CapturedStream(folder / name) for name in ("stdout", "stderr")]
            if self.confinement:
                self._enforcer = Enforcer(self.confinement, folder)
            try:
                with uninterrupted():
                    process = self._start(folder, streams)
                    self._tree = ProcessTree(process, leads_group=not self.in_foreground)
                seconds = self._supervise(self._tree, streams, on_busy, on_idle)
                if self._stop_reason:
                    self._stop_probe(self._tree, folder)
            except BaseException:
                self._stop_reason = Interrupted()
                raise
            finally:
                if self._stop_reason or not self.in_foreground:
                    self._kill()
                self._tree = None  # its process id may now be given to another program
                if self._enforcer:
                    self._enforcer.close()
            return self._result(process.wait(), seconds, streams, folder)

    def interrupt(self) -> None:
        """Stop the run as a time-out would, so that the probe can record the program's line."""
        self._stop_reason = Interrupted()

    def cancel(self) -> None:
        """Kill the program at once. Any thread may call this, even before the run has begun."""
        self.interrupt()
        if tree := self._tree:
            tree.kill()

    def events_so_far(self) -> list[Event]:
        """Return what the probe has reported, while the run is in progress."""
        return events_in(self._folder) if self._folder else []

    def _start(self, folder: Path, streams: Sequence[CapturedStream]) -> subprocess.Popen[bytes]:
        environment = as_at_a_console({**self.environment, _MARKER: str(folder)})
        guard_limits = self._enforcer.guard_limits if self._enforcer else None
        environment = with_probe(environment, folder, self.plan, guard_limits, self.puzzle_input)
        spawn = partial(self._spawn, streams)
        start = partial(self._enforcer.start, spawn) if self._enforcer else spawn
        try:
            process = start([self._executable(), *self.command[1:]], environment)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot run {self.command[0]}: {cause}") from None
        if isinstance(self.stdin, Feed) and process.stdin:
            Thread(target=self.stdin.relay, args=[process.stdin], daemon=True).start()
        return process

    def _executable(self) -> str:
        """Return the command's first word, found as a shell would find it."""
        program = self.command[0]
        if not os.path.dirname(program):  # Windows starts npm only if it is told of npm.cmd
            program = shutil.which(program) or program
        if sys.platform == "win32" and self.cwd and os.path.isfile(self.cwd / program):
            return str(self.cwd / program)  # or Windows would look in flipstep's working folder
        return program

    def _spawn(
        self,
        streams: Sequence[CapturedStream],
        command: Sequence[str],
        environment: Mapping[str, str],
    ) -> subprocess.Popen[bytes]:
        stdin = self.stdin
        if isinstance(stdin, Feed):
            stdin = subprocess.PIPE if stdin.is_pipe else stdin.rewound()
        with streams[0].path.open("ab") as stdout, streams[1].path.open("ab") as stderr:
            return subprocess.Popen(
                command,
                cwd=self.cwd,
                env=environment,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                start_new_session=not self.in_foreground,
                creationflags=0 if self.in_foreground else _NEW_GROUP,
            )

    def _supervise(
        self,
        tree: ProcessTree,
        streams: Sequence[CapturedStream],
        on_busy: Callable[[int], None],
        on_idle: Callable[[bytes], None] | None,
    ) -> float:
        """Wait until the program ends or must be stopped, and return its time without any build."""
        timer, idleness = RunTimer(tree), IdleDetector(tree)
        on_busy(0)
        while not self._stop_reason and not tree.wait(min(_TICK_SECONDS, self.timeout)):
            if on_idle and idleness.is_idle():
                on_idle(b"".join(stream.read_new() for stream in streams))
            else:
                on_busy(int(timer.total_seconds))
            if timer.exceeds(self.timeout):
                self._stop_reason = OutOfTime(self.timeout)
            elif sum(stream.size for stream in streams) > limits.OUTPUT_BYTES:
                self._stop_reason = Flooded()
        return timer.seconds

    def _stop_probe(self, tree: ProcessTree, folder: Path) -> None:
        """Ask the probe, if there is one, to record where the program is and to end it."""
        processes = tree.processes()
        for process in processes:
            if process.pid == probed_pid(folder):
                if hasattr(signal, "SIGUSR2"):
                    with suppress(psutil.Error):
                        process.send_signal(signal.SIGUSR2)
                else:
                    (folder / STOP_FILE).touch()
                tree.wait(_STOPPING_SECONDS)
        kill_all(processes)  # once their parent has ended, they can no longer be found from it

    def _kill(self) -> None:
        """Kill all that the program started, including processes that have detached themselves."""
        if tree := self._tree:
            tree.kill()
            if self._enforcer is None or self._enforcer.may_have_strays:
                kill_all(processes_with_variable(_MARKER, str(self._folder)))

    def _result(
        self, status: int, seconds: float, streams: Sequence[CapturedStream], folder: Path
    ) -> Run:
        stdout, stderr = (it.read_ends() if self.trims_output else it.read_all() for it in streams)
        stdin = self.stdin.offered if isinstance(self.stdin, Feed) else b""
        ending = self._stop_reason or Exited(status)
        run = Run(ending, stdout, stderr, status, events_in(folder), seconds, stdin)
        if run.faults and os.environ.get("FLIPSTEP_STRICT"):  # which the tests set
            raise RuntimeError(f"flipstep failed inside the program: {run.faults}")
        if self._enforcer:
            run = _with_refusals(run, self._enforcer)
        return masked_run(run, self.command, folder)


def _with_refusals(run: Run, enforcer: Enforcer) -> Run:
    """Add what confinement refused. If that may explain a failure, the ending becomes Refused."""
    stderr = run.stderr.data[-_ERROR_BYTES:].decode(errors="replace")
    refusals = enforcer.refusals(run.status, stderr)
    is_failure = run.failed and isinstance(run.ending, Exited | OutOfTime)
    ending = Refused() if is_failure and may_explain_failure(refusals, stderr) else run.ending
    if enforcer.has_read_stale_file:  # so its output comes from data that it meant to replace
        run, ending = replace(run, stdout=Output(), stderr=Output()), Refused()
    return replace(run, ending=ending, refusals=refusals, is_confined=enforcer.has_held)
