"""Timing a program without counting the time that its command spends compiling it."""

import re
import time
from collections.abc import Sequence

import psutil

from solvers import limits
from solvers.debugger.running.process_tree import ProcessTree

_BUILD_TOOL = re.compile(
    r"cargo|rustc|rust-lld|build-script.*|cc1\w*|clang.*|as|ld(\..*)?|cl|compile|link|javac|ghc.*"
    r"|swift-frontend|uv"
)
_DOTNET_VERBS = ("run", "build", "restore", "publish")
_DOTNET_TOOL = re.compile(r"(^|[/\\])(MSBuild|VBCSCompiler|csc|fsc|vbc)(\.dll|\.exe)?$")
_SHORTEST_GAP = 0.1  # seconds between looks for a compiler


class RunTimer:
    """A stopwatch that starts again whenever a compiler is seen among the program's processes.

    Listing the processes is slow, so the longer that no compiler is seen, the less often it looks.
    """

    def __init__(self, tree: ProcessTree) -> None:
        self._tree = tree
        self._launched = self._last_build = time.monotonic()
        self._next_look = self._launched + _SHORTEST_GAP

    @property
    def total_seconds(self) -> float:
        return time.monotonic() - self._launched

    @property
    def seconds(self) -> float:
        """The time since the build ended, or since the launch if there was no build."""
        return time.monotonic() - self._last_build

    def exceeds(self, timeout: float) -> bool:
        """Return whether the program is out of time. Call this regularly while it runs."""
        now = time.monotonic()
        if now >= self._next_look or now - self._last_build > timeout:
            if self.total_seconds < limits.BUILD_SECONDS and is_building(self._tree.processes()):
                self._last_build = now
            self._next_look = now + max(_SHORTEST_GAP, (now - self._last_build) / 2)
        return now - self._last_build > timeout


def is_building(processes: Sequence[psutil.Process]) -> bool:
    """Return whether a build tool is at work. One that only waits for a child is not."""
    try:
        parents = {process.ppid() for process in processes}
        names = {process: process.name().removesuffix(".exe") for process in processes}
        return any(
            _is_dotnet_building(process)
            if name == "dotnet"
            else process.pid not in parents and _BUILD_TOOL.fullmatch(name)
            for process, name in names.items()
        )
    except psutil.Error:  # a process has just ended, as the many processes of a build do
        return False


def _is_dotnet_building(process: psutil.Process) -> bool:
    """Return whether dotnet is building, which it does in its own process or in servers."""
    return "".join(process.cmdline()[1:2]) in _DOTNET_VERBS and all(
        any(map(_DOTNET_TOOL.search, child.cmdline()[:4])) for child in process.children()
    )
