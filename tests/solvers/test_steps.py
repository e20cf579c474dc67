import dataclasses
import subprocess
import sys

import numpy as np
import pytest

from samples import SAMPLES
from solvers import limits, read
from solvers.puzzles import solver_of
from solvers.steps.record import record
from tests.support import sample

SMALL = [name for name in SAMPLES if "-" in name]


def leaves(value):
    """Every array and plain value that a step holds."""
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name not in ("owners", "labels", "named"):  # tables, written once
                yield from leaves(getattr(value, field.name))
    elif isinstance(value, tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def snapshot(step):
    values = leaves((step, tuple(step.fields.values())))
    return [value.tobytes() if isinstance(value, np.ndarray) else repr(value) for value in values]


@pytest.mark.parametrize("name", SMALL)
def test_steps_are_unchanged_after_recording(name):
    recorded = [(step, snapshot(step)) for step in read(sample(name)).steps()]
    for step, then in recorded:
        assert snapshot(step) == then
        for value in leaves((step.state, tuple(step.fields.values()))):
            assert not isinstance(value, list | dict | set)
            assert not (isinstance(value, np.ndarray) and value.flags.writeable)


def test_a_step_cannot_be_changed():
    step = next(read(sample("mirrors-small")).steps())
    with pytest.raises(dataclasses.FrozenInstanceError):
        step.text = ""
    with pytest.raises(TypeError):
        step.fields["patterns"] = 0


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("level", [0, 1])
def test_asking_for_fewer_levels_only_leaves_steps_out(name, level):
    puzzle = read(sample(name))
    assert list(puzzle.steps(level)) == [step for step in puzzle.steps() if step.level <= level]


def test_a_long_trace_drops_its_details_and_keeps_its_numbers(monkeypatch):
    monkeypatch.setattr(limits, "DETAILS_KEPT", 5000)
    puzzle = read(sample("mirrors"))
    trace = record(solver_of(puzzle))
    moves = [(n, step) for n, step in enumerate(puzzle.steps(), 1) if step.level < 2]
    assert list(zip(trace.numbers, trace.steps, strict=True)) == moves
    assert not trace.is_whole


def test_solvers_never_import_the_interface():
    program = """
import importlib, pkgutil, sys, solvers
for module in pkgutil.walk_packages(solvers.__path__, "solvers."):
    importlib.import_module(module.name)
print(*{name.split(".")[0] for name in sys.modules})"""
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"tui", "textual", "rich"}
