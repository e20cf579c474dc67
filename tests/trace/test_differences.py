from pathlib import Path

import pytest

from solvers.debugger.check.say.edits import summarise_edit
from solvers.debugger.compare.comparison import compare_runs, listing
from solvers.debugger.trace.traced import program_of
from tests.support import parts, sample
from tests.trace.recording import COMMAND, pools, recorded, with_budget

TURNING = """
import time
from time import perf_counter as tick

def rotate(grid):
    return ["".join(row) for row in zip(*grid[::-1])]

def count(grid):
    seen = set()
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            if cell == "#":
                seen.add((y, x))
    return len(seen)

start = tick()
grid = ["##..", "#...", "#.#.", "...."]
for _ in range(2):
    grid = rotate(grid)
    print(count(grid))
took = time.perf_counter() - start
print("Done in", took)
"""


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def traced(source):
    return program_of(recorded(source), COMMAND)


def compared(source, old, new):
    assert old in source
    return compare_runs(traced(source.replace(old, new)), traced(source))


def differs(comparison):
    trace = listing(comparison)
    return [trace.steps[n] for n in trace.moves if trace.steps[n].kind == "differs"]


def test_an_edited_turn_is_named_with_what_it_was():
    comparison = compared(TURNING, "grid[::-1]", "grid")
    first = differs(comparison)[0]
    assert (first.level, first.fields["function"], first.fields["line"]) == (1, "rotate", 6)
    assert comparison.old.trace.steps[first.fields["other"] - 1].fields["function"] == "rotate"
    said = "`rotate` is a transpose, and was a clockwise turn."
    assert (
        summarise_edit(comparison) == f"Now differs from step {comparison.first + 1}, where {said}"
    )


def test_added_lines_new_names_debug_prints_and_timings_are_no_difference():
    edited = TURNING.replace("seen", "found").replace("count(", "tally(")
    edited = edited.replace("    grid = rot", "    size = [len(grid)]\n    grid = rot")
    edited = edited.replace("    size =", "    print('debug', rotate(grid))\n    size =")
    comparison = compare_runs(traced(edited), traced(TURNING))
    assert summarise_edit(comparison).startswith("Nothing differs in what the two runs work out.")
    assert not differs(comparison)


@pytest.mark.parametrize(
    ("old", "new", "function"),
    [
        ('cell == "#"', 'cell == "#" and x < 3', "count"),
        ("seen.add((y, x))", "pass", "count"),
        ("count(grid))", "count(grid[1:]))", "<module>"),
        ("count(grid))", "count(grid) + 1)", "<module>"),
    ],
)
def test_the_first_difference_is_in_the_function_that_was_edited(old, new, function):
    assert differs(compared(TURNING, old, new))[0].fields["function"] == function


def test_the_order_of_a_set_is_no_difference(monkeypatch):
    source = "names = set('abcdefgh')\nout = []\nfor n in names:\n    out.append(n)\nprint(names)"
    runs = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        runs.append(traced(source))
    assert compare_runs(*runs).first is None


def test_what_one_recording_leaves_out_is_no_difference():
    source = """
def mark(n):
    seen.add(n)
    return note(n)
def note(n):
    return n % 7
seen, total = set(), 0
for n in range(1500):
    total += mark(n)
last = len(seen), sorted(seen)
"""
    small = traced(with_budget(POOLS=pools(600)) + source)
    comparison = compare_runs(small, traced(source))
    assert (comparison.first, comparison.is_partial) == (None, True)
    assert compare_runs(comparison.old, small).first is None


def test_an_answer_that_has_come_right_is_told():
    Path("in.txt").write_text(sample("origami"))
    right = parts(sample("origami"))[0]
    source = f"open('in.txt').read()\nprint('Part 1:', {right} + 1)"
    assert summarise_edit(compared(source, " + 1", "")).endswith(" Part 1 is now right.")


def test_a_new_exception_is_a_difference_and_the_run_still_ends_with_its_own_steps():
    comparison = compared("n = 1\nassert n == 1\n", "== 1", "== 2")
    assert "AssertionError" in differs(comparison)[-1].text
    assert [step.kind for step in listing(comparison).steps[-2:]] == ["error", "done"]


def test_the_news_tells_of_output_that_has_gone():
    comparison = compared("n = 2\nprint(n)\n", "print(n)", "")
    assert summarise_edit(comparison).endswith("It now prints 0 lines, and printed 1.")


def test_the_news_names_a_new_exception_first():
    comparison = compared("t = 0\nfor n in (1, 2):\n    t += 6 // n\n", "// n", "// (n - 1)")
    assert summarise_edit(comparison).startswith("It now ends with ZeroDivisionError")
