"""Wherever a killed program cuts the file of events short, what is read of it is true."""

import os
import subprocess
import sys
from contextlib import suppress
from random import Random
from types import SimpleNamespace

import pytest

from samples import program_command
from solvers import InputError
from solvers.debugger.history.log import Log
from solvers.debugger.probe.tasks.stopping import line_of
from solvers.debugger.running.probing import events_in, with_probe
from solvers.debugger.running.run import Exited, Output, Run
from solvers.debugger.trace.traced import program_of

COMMAND = [sys.executable, *program_command("sample-origami", [])]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The bytes of a recording, and its events."""
    folder = tmp_path_factory.mktemp("whole")
    environment = with_probe(os.environ, folder, {})
    subprocess.run(COMMAND, env=environment, input=b"", capture_output=True, check=True)
    return (folder / "events").read_bytes(), events_in(folder)


def run_of(events):
    return Run(Exited(), Output(), Output(), events=events)


def test_a_cut_ends_the_reading_and_leaves_a_trace(whole, tmp_path):
    (data, events), lengths = whole, set()
    for seed in range(15 * int(os.environ.get("FUZZ", "1"))):
        random = Random(seed)
        at = int((len(data) - 10) * random.random() ** 3)  # the first records are the smallest
        (tmp_path / "events").write_bytes(data[:at])
        kept = events_in(tmp_path)
        assert kept == events[: len(kept)] != events
        with suppress(InputError):
            traced = program_of(run_of(kept), COMMAND)
            steps = traced.trace.steps
            assert steps[len(steps) - 1].kind == "done"
            assert steps[traced.opening()].state.composition is not None
            lengths.add(len(steps))
    assert len(lengths) > 1


def test_what_a_signal_has_had_written_twice_is_read_once(whole):
    once = Log(run_of(whole[1]))
    twice = Log(run_of([event for event in whole[1] for _ in range(2)]))
    assert twice.written == once.written
    assert list(map(vars, twice.sites)) == list(map(vars, once.sites))


def test_a_frame_that_is_stopped_between_lines_has_the_line_before():
    code = compile("a = 1\nb = 2\nc = 3", "day.py", "exec")
    start = next(start for start, _, line in code.co_lines() if line == 2)
    assert line_of(SimpleNamespace(f_lineno=None, f_code=code, f_lasti=start)) == 2
