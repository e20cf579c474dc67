"""Run a program under the probe, with no viewer."""

import sys
from pathlib import Path
from textwrap import dedent

from solvers.debugger.history.history import History
from solvers.debugger.history.log import Log
from solvers.debugger.running.launcher import Launch

COMMAND = [sys.executable, "day.py"]


def recorded(source, **plan):
    Path("day.py").write_text(dedent(source), "utf-8")
    return Launch(COMMAND, 120, plan=plan).run()


def history_of(source, **plan):
    run = recorded(source, **plan)
    assert not run.failed, run.stderr.data.decode()
    return History(Log(run))


def probe_module(name):
    """An expression with which a program reaches a module of the probe that runs in it."""
    return f"__import__('sys').modules['flipstep solvers.debugger.probe.{name}']"


def with_budget(**constants):
    """A line with which a program shrinks its own budget, so that a short run overflows it."""
    return f"vars({probe_module('recording.budget')}).update({constants!r})\n"


def pools(size):
    return dict.fromkeys(["write", "copy", "variable"], size) | {"print": 10**6}
