"""A started program, with the processes that it starts in turn."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from subprocess import Popen
from threading import Lock, Thread

import psutil

_DYING_SECONDS = 1.0  # how long a killed process may take to go
_IDLE_SAMPLES = 3


class ProcessTree:
    """A process and its descendants. If it `leads_group`, it has a process group of its own."""

    def __init__(self, root: Popen[bytes], leads_group: bool) -> None:
        self._root, self._leads_group = root, leads_group
        # A bare lock, since a signal handler that waits on an Event or a Popen could deadlock.
        self._alive = Lock()
        self._alive.acquire()
        Thread(target=self._reap, daemon=True).start()

    def _reap(self) -> None:
        self._root.wait()
        self._alive.release()

    def wait(self, seconds: float) -> bool:
        """Wait up to so long for the root process to end, and return whether it has."""
        if self._root.returncode is None and self._alive.acquire(timeout=seconds):
            self._alive.release()
        return self._root.returncode is not None

    def processes(self) -> list[psutil.Process]:
        """Return the live processes. This is slow, since psutil scans the whole machine."""
        if self._root.returncode is None:
            with suppress(psutil.Error):
                root = psutil.Process(self._root.pid)
                return [*root.children(recursive=True), root]
        return []

    def kill(self) -> None:
        """Kill every process in the tree. Any thread or a signal handler may call this."""
        kill_all(self.processes())
        if self._leads_group and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._root.pid, signal.SIGKILL)
        self.wait(_DYING_SECONDS)


class IdleDetector:
    """Tells when a program has stopped using the processor, as it does at a prompt."""

    def __init__(self, tree: ProcessTree) -> None:
        self._tree = tree
        self._processes: list[psutil.Process] = []
        self._last_times: list[object] = []
        self._quiet_samples = 0

    def is_idle(self) -> bool:
        """Take a sample, and return whether the last few have all been the same."""
        times = self._cpu_times()
        self._quiet_samples = self._quiet_samples + 1 if times == self._last_times else 0
        if self._quiet_samples == 1:  # a new child may have taken over the work
            self._processes = self._tree.processes()
            times = self._cpu_times()
        self._last_times = times
        return self._quiet_samples >= _IDLE_SAMPLES

    def _cpu_times(self) -> list[object]:
        times: list[object] = []
        for process in self._processes:
            with suppress(psutil.Error):
                times.append(process.cpu_times())
        return times


def processes_with_variable(name: str, value: str) -> list[psutil.Process]:
    """Return every process on the machine that has this environment variable."""
    found = []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError, SystemError):  # psutil raises the last on macOS
            if (process := psutil.Process(pid)).environ().get(name) == value:
                found.append(process)
    return found


def kill_all(processes: Sequence[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform == "win32":  # where their files cannot be removed until they are gone
        with suppress(psutil.Error):
            psutil.wait_procs(processes, _DYING_SECONDS)
