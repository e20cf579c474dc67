"""Run flipstep's commands, and part of the suite, with a Windows Python under wine.

    python -m tests.wine WINDOWS_PYTHON [PYTEST ARGUMENT...]

To make that Python:

    micromamba create -p ../winpy --platform win-64 -c conda-forge python=3.12
    pip install --platform win_amd64 --python-version 3.12 --only-binary :all: \\
        --target ../winpy/Lib/site-packages charset-normalizer numpy psutil pygments rich \\
        textual watchfiles pillow pytest pytest-xdist colorama

This makes up for three things that wine 8 lacks: parts of the C library, `CopyFile2`, and the call
that gives a process's name.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).resolve().parent.parent
PART = [
    "tests/test_windows.py",
    "tests/trace/test_alone.py",
    "tests/trace/test_frames.py",
    "tests/check/test_output.py",
    "tests/solvers/test_reading.py",
    "tests/tui/test_golden.py",
]
# Wine 8 lacks three things: parts of the C library, CopyFile2, and the call from which psutil
# learns a process's name.
_NATIVE_C_LIBRARY = {"WINEDLLOVERRIDES": "ucrtbase=n,b"}
_WORKAROUNDS = """\
import _winapi, os, sys

vars(_winapi).pop("CopyFile2", None)
if "FLIPSTEP_RUN" not in os.environ:  # users' programs are left alone
    import psutil

    psutil.Process.name = lambda self: os.path.basename("".join(self.cmdline()[:1]))
"""


def _windows(path: Path) -> str:
    return str(PureWindowsPath("Z:", path.resolve()))


def main(python: Path, arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(_WORKAROUNDS)
        environment = {name: it for name, it in os.environ.items() if not name.startswith("PYTHON")}
        environment |= _NATIVE_C_LIBRARY | {
            "WINEDEBUG": "-all",
            "WINEPATH": _windows(python.parent),
            "PYTHONPATH": f"{_windows(Path(folder))};{_windows(ROOT)}",
        }
        command = ["wine", python, "-m", "pytest", "-n0", "-q", "-p", "no:cacheprovider"]
        # It needs a real stdin, and a pipe for its output.
        with subprocess.Popen(
            [*command, *(arguments or PART)],
            cwd=ROOT,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as run:
            while printed := run.stdout.read1():
                os.write(1, printed)
    return run.returncode


if __name__ == "__main__":
    if len(sys.argv) < 2 or not os.path.isfile(sys.argv[1]):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).absolute(), sys.argv[2:]))
