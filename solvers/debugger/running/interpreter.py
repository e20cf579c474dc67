"""Find the Python that the user would run a script with."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

_TELL = "import os, sys; os.write(1, os.fsencode(sys.executable))"


def users_python() -> str:
    """Return the first on the path that works, or else our own."""
    names = ("python", "py", "python3") if sys.platform == "win32" else ("python", "python3")
    found = (shutil.which(name, path=folder) for name in names for folder in os.get_exec_path())
    return next(filter(None, map(_behind, filter(None, found))), sys.executable)


def _behind(program: str) -> str | None:
    """Return the real Python behind a command, or None if there is none.

    Windows and macOS come with a stub that only offers to install Python. On Windows the name may
    also be a launcher, or a batch file, which would garble arguments.
    """
    if sys.platform != "win32" and (sys.platform, program) != ("darwin", "/usr/bin/python3"):
        return program
    with suppress(OSError, subprocess.SubprocessError, UnicodeError):
        told = subprocess.run(
            [program, "-E", "-c", _TELL], input=b"", capture_output=True, timeout=10, check=True
        )
        if os.path.exists(path := os.fsdecode(told.stdout)):
            return path
    return None
