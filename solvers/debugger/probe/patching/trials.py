"""Try many patches in one run, each in a forked copy of the Python that is about to start.

That takes a tenth of the time of a run for each. After each child's own events comes

    ("trial", status, stdout, stderr)
"""

from __future__ import annotations

import gc
import os
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# An edited program may print or allocate without end.
_OUTPUT_BYTES, _MEMORY_BYTES = 1 << 22, 1 << 31
_IDLE = 5  # times its allowance of CPU, after which a child that only waits is ended


def fork_trials(plan: dict[str, Any], folder: str, write: Callable[..., None]) -> dict[str, Any]:
    """Return, in each child, the plan with one of the `trials`. The parent never returns."""
    if sys.platform == "win32":
        os._exit(0)
    for name in plan["libraries"]:
        __import__(name)
    gc.freeze()
    paths = [os.path.join(folder, name) for name in ("trial-stdout", "trial-stderr")]
    for trial in plan["trials"]:
        if (child := os.fork()) == 0:
            _enter(paths, plan["seconds"])
            return {**plan, **trial}
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        write("trial", status, *(b"" if status < 0 else _contents(path) for path in paths))
    os._exit(0)


def _enter(paths: list[str], seconds: float) -> None:
    """Give the child its own output, the whole of the input, and its limits."""
    for descriptor, path in enumerate(paths, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
    if sys.stdin.seekable():
        os.lseek(0, 0, os.SEEK_SET)
    if sys.platform != "win32":
        import resource

        for kind, most in (
            (resource.RLIMIT_FSIZE, _OUTPUT_BYTES),
            (resource.RLIMIT_DATA, _MEMORY_BYTES),
        ):
            soft, hard = resource.getrlimit(kind)
            if not 0 <= soft <= most:
                resource.setrlimit(kind, (most, hard))
        signal.setitimer(signal.ITIMER_PROF, seconds)
        signal.setitimer(signal.ITIMER_REAL, _IDLE * seconds)


def _contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
