"""A file that flipstep fails to instrument runs as it is, and the trace says why."""

import os
import subprocess
from pathlib import Path

import pytest

from solvers.debugger.probe.events import read_events
from solvers.debugger.running.probing import with_probe
from solvers.debugger.running.run import Exited, Output, Run
from solvers.debugger.trace.traced import program_of
from tests.trace.recording import COMMAND, probe_module

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

BREAK = f"{probe_module('tasks.session')}.Session.hooked = None\n"
TOO_DEEP = "print(" + "+".join("1" * 1500) + ")"


def run(source, folder):
    Path("day.py").write_text(source)
    done = subprocess.run(COMMAND, env=with_probe(os.environ, folder, {}), capture_output=True)
    with (folder / "events").open("rb") as file:
        return done.stdout.split(), list(read_events(file))


def gaps(events):
    steps = program_of(Run(Exited(), Output(), Output(), events=events), COMMAND).trace.steps
    return [step.text for step in steps if step.kind == "gap"]


def test_a_helper_that_cannot_be_instrumented_still_runs(tmp_path):
    Path("helper.py").write_text("print(7)")
    printed, events = run(BREAK + "import helper", tmp_path)
    assert printed == [b"7"]
    [gap] = gaps(events)
    assert "could not look inside helper.py" in gap
    assert "TypeError: " in gap


def test_a_script_that_cannot_be_instrumented_still_runs(tmp_path):
    printed, events = run(TOO_DEEP, tmp_path)
    assert printed == [b"1500"]
    assert "could not look inside day.py" in gaps(events)[0]


@pytest.mark.parametrize("source", ["x = (", "return"])
def test_the_programs_own_syntax_error_is_no_fault(tmp_path, source):
    assert gaps(run(source, tmp_path)[1]) == []
