"""Run a program under the probe, with no viewer."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import dedent

from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.debugger.running.process import Launch

COMMAND = [sys.executable, "day.py"]


def recorded(source, **plan):
    Path("day.py").write_text(dedent(source), "utf-8")
    with TemporaryDirectory() as folder:
        return Launch(COMMAND, Path(folder), 120, plan=plan, stdin=subprocess.DEVNULL).run()


def history_of(source, **plan):
    run = recorded(source, **plan)
    assert not run.failed, run.stderr.data.decode()
    return History(Log(run))


def with_budget(**constants):
    """A line with which a program shrinks its own budget, so that a short run overflows it."""
    return f"vars(__import__('sys').modules['flipstep probe.budget']).update({constants!r})\n"


def pools(size):
    return dict.fromkeys(["write", "copy", "variable"], size) | {
        "print": 10**6,
        "checkpoint": 10**6,
    }
