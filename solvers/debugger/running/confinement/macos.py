"""Confinement on macOS, by the system's `sandbox-exec`. It blocks, but does not say what."""

import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from solvers.debugger.running.confinement.rules import OFFLINE, Confinement

_SANDBOX_EXEC = "/usr/bin/sandbox-exec"


@cache
def is_available() -> bool:
    """Return whether sandbox-exec works. It does not if flipstep is itself in a sandbox."""
    try:
        tried = subprocess.run(sandboxed(["/usr/bin/true"], OFFLINE), capture_output=True)
    except OSError:
        return False
    return tried.returncode == 0


def sandboxed(command: Sequence[str], confinement: Confinement) -> list[str]:
    """Return the command that runs this one confined.

    Paths are given as parameters, so they need no quoting.
    """
    # A run that may write anywhere still needs a folder for its own socket files.
    folders = confinement.writable or [Path(tempfile.gettempdir()).resolve()]
    rules = ["(version 1)", "(allow default)", "(deny network-outbound)"]
    if confinement.writable is not None:
        rules += ["(deny file-write*)", '(allow file-write* (subpath "/dev"))']
    parameters = []
    for number, folder in enumerate(folders):
        parameters += ["-D", f"FOLDER{number}={folder}"]
        below = f'(subpath (param "FOLDER{number}"))'
        rules.append(f"(allow file-write* {below})")
        rules.append(f"(allow network-outbound (remote unix-socket {below}))")
    return [_SANDBOX_EXEC, *parameters, "-p", "\n".join(rules), *command]
