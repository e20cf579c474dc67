"""Start one confined run with the best means that this system has, and collect its refusals."""

import os
import re
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from subprocess import Popen
from typing import TYPE_CHECKING

from solvers.debugger.running.confinement import macos
from solvers.debugger.running.confinement.rules import Confinement, Refusal, mentions_denial
from solvers.debugger.running.probing import GuardLimits, guard_reports_in

if TYPE_CHECKING:
    from solvers.debugger.running.confinement.linux import Supervisor

Spawn = Callable[[Sequence[str], Mapping[str, str]], Popen[bytes]]

_STARTS_PYTHON = re.compile(r"py(thon|py|test)?[\d.]*|uv|poetry|pipenv|pdm|hatch", re.IGNORECASE)


def system_means() -> str | None:
    """Return "linux" or "macos" if the operating system can confine a program, or else None."""
    if sys.platform == "linux":
        from solvers.debugger.running.confinement import linux

        return "linux" if linux.is_available() else None
    return "macos" if sys.platform == "darwin" and macos.is_available() else None


def can_confine(command: Sequence[str]) -> bool:
    """Return whether a run can be expected to be confined.

    Only `Run.is_confined` says that it was.
    """
    name = os.path.basename(command[0]).removesuffix(".exe")
    return system_means() is not None or _STARTS_PYTHON.fullmatch(name) is not None


class Enforcer:
    """Confines one run. `folder` is the run's temporary folder, which holds the probe's files."""

    def __init__(self, confinement: Confinement, folder: Path) -> None:
        if confinement.writable is not None:
            confinement = Confinement((folder.resolve(), *confinement.writable))
        self._confinement, self._folder, self._means = confinement, folder, system_means()
        self._supervisor: Supervisor | None = None
        self._command: Sequence[str] = ()

    @property
    def guard_limits(self) -> GuardLimits | None:
        """What the guard must enforce from inside Python, or None if the system does it all."""
        writable, audits = self._confinement.writable, self._means != "linux"
        return None if writable is None and not audits else GuardLimits(writable, audits)

    def start(
        self, spawn: Spawn, command: Sequence[str], environment: Mapping[str, str]
    ) -> Popen[bytes]:
        self._command = command
        if sys.platform == "linux" and self._means == "linux":
            from solvers.debugger.running.confinement.linux import Supervisor

            self._supervisor = Supervisor(self._confinement)
            return self._supervisor.start(lambda: spawn(command, environment))
        if self._means == "macos":
            command = macos.sandboxed(command, self._confinement)
        return spawn(command, environment)

    def close(self) -> None:
        if self._supervisor:
            self._supervisor.close()

    @property
    def may_have_strays(self) -> bool:
        """Whether to search the machine for processes that have left the run's session."""
        return self._supervisor.has_processes if self._supervisor else self._means is None

    @property
    def has_read_stale_file(self) -> bool:
        """Whether the run read a file that it had failed to change. Only Linux can tell."""
        return self._supervisor is not None and self._supervisor.has_read_stale_file

    @property
    def has_held(self) -> bool:
        """Whether the run was confined. The guard alone confines nothing but Python."""
        kinds = {kind for kind, _ in self._guard_reports}
        is_all_python = can_confine(self._command) and "loaded" in kinds and "spawn" not in kinds
        return self._means is not None or is_all_python

    def refusals(self, status: int, stderr: str) -> list[Refusal]:
        """Return what the run was refused, given how it ended."""
        found = [*self._supervisor.refusals] if self._supervisor else []
        for kind, target in self._guard_reports:
            if kind in ("send", "write"):
                found.append(Refusal("send" if kind == "send" else "write", target))
        if sys.platform == "linux" and self._supervisor and status == -signal.SIGSYS:
            found.append(Refusal("other", "a 32-bit program, which it cannot confine"))
        if self._means == "macos" and status and not found and mentions_denial(stderr):
            found.append(Refusal("other", "a connection, or a write outside the copy"))
        return list(dict.fromkeys(found))

    @cached_property
    def _guard_reports(self) -> list[tuple[str, str]]:
        """The guard's reports. They are read once, so ask only when the run is over."""
        return guard_reports_in(self._folder) if self.guard_limits else []
