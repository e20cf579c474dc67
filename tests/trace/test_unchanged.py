"""A traced program behaves as it does alone, and however it ends, the trace is kept."""

import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tests.check.running import contents, posix
from tests.support import json_lines
from tests.waiting import polling

WARY = """
    "Its docstring."
    from __future__ import annotations
    import os, sys, helper
    class Loud(list):
        def __iter__(self): print("iterated"); return super().__iter__()
        def __len__(self): print("measured"); return 2
        def __repr__(self): print("spelt"); return ""
        def __getattr__(self, name): print("asked for", name); raise AttributeError
        @property
        def rows(self): print("read")
    class Dying:
        def __del__(self): print("freed")
    def run(grid, lazy):
        "Its own docstring."
        loud = Loud(["#.", ".#"])
        print(sorted(locals()), next(lazy))
        return helper.flip(grid)
    def free():
        thing = Dying()
        thing = None
        print("after")
    free()
    print(__name__, __doc__, run.__doc__, sys.argv, sys.path[0], os.getenv("PYTHONPATH"))
    print(run(["##.", "#.."], iter(["ab", "cd"])), sys.stdin.read(), sorted(globals()))
    print("é", end="", file=sys.stderr)
"""


def printed(steps, stream):
    return "".join(step["output"] for step in steps if step.get("stream") == stream)


@pytest.mark.parametrize(
    ("ending", "start"),
    [("", ["day.py"]), ("sys.exit(3)", ["-m", "day"]), ("helper.flip(7)", ["day.py"])],
)
def test_output_status_and_folder_are_as_when_it_runs_alone(tmp_path, ending, start):
    (tmp_path / "day.py").write_text(dedent(WARY) + ending, "utf-8")
    (tmp_path / "helper.py").write_text("def flip(g):\n    return [r[::-1] for r in g]\n")
    command, before = [sys.executable, *start, "--json", "x"], contents(tmp_path)
    how = {"cwd": tmp_path, "input": "typed", "capture_output": True, "encoding": "utf-8"}
    tracer = [sys.executable, "-m", "tui", "trace", "--json", "--", *command]
    steps = json_lines(subprocess.run(tracer, **how).stdout)
    assert contents(tmp_path) == before
    alone = subprocess.run(command, **how)
    assert printed(steps, "stdout") == alone.stdout
    assert printed(steps, "stderr") == alone.stderr
    assert steps[-1]["status"] == alone.returncode
    assert [s["function"] for s in steps if s.get("orientation") == "flip-lr"] == ["flip"]


def test_a_crash_ends_on_its_line(traced):
    *_, error, done = traced("def f(g):\n    return g[5]\nf(['#.', '..'])")
    assert (error["kind"], error["line"], error["function"]) == ("error", 2, "f")
    assert "IndexError" in error["text"]
    assert done["status"] == 1


def test_a_syntax_error_is_a_trace_of_a_crash(traced):
    assert "SyntaxError" in traced("x = (")[-2]["text"]


@posix
def test_a_time_out_keeps_the_trace_and_says_where_it_was(traced):
    steps = traced("g = ['#.', '..']\nwhile True: pass", "--timeout", 1.5)
    assert [step["grid"] for step in steps if step["kind"] == "grid"] == [["#.", ".."]]
    assert (steps[-2]["line"], "--timeout" in steps[-2]["text"]) == (2, True)


@posix
def test_ctrl_c_keeps_the_trace(tmp_path):
    (tmp_path / "day.py").write_text("g = ['#.', '..']\nopen('up', 'w')\nwhile True: pass")
    command = [sys.executable, "-m", "tui", "trace", "--json", "--", sys.executable, "day.py"]
    process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
    for _ in polling((tmp_path / "up").exists):
        pass
    process.send_signal(signal.SIGINT)
    steps = json_lines(process.communicate()[0])
    assert "grid" in [step["kind"] for step in steps]
    assert (process.returncode, "interrupted" in steps[-2]["text"]) == (0, True)


def test_threads_children_and_no_grids_are_each_said(traced):
    steps = traced(
        """
        import subprocess, sys, threading
        def work(): print("thread")
        thread = threading.Thread(target=work)
        thread.start(), thread.join()
        subprocess.run([sys.executable, "-c", "print('child')"])
        """
    )
    said = " ".join(step["text"] for step in steps if step["kind"] in ("start", "gap"))
    assert all(words in said for words in ("No picture", "threads", "another process"))
    assert sorted(printed(steps, "stdout").split()) == ["child", "thread"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "nothing to trace"),
        (["absent.py"], "no such file"),
        (["--", "no-such-program"], "cannot run"),
        (["--", sys.executable, "-c", "pass"], "use --printed"),
        (["--focus", "rotat", "--", sys.executable, "day.py"], "rotate"),
        (["day.py:tilt"], "it has tilts"),
        (["day.py:rotate"], "no grid"),
    ],
)
def test_what_cannot_be_traced_gets_one_line(flipstep, arguments, cause):
    Path("day.py").write_text("def rotate(): return [1]\ndef tilts(): yield\n")
    status, out, err = flipstep("trace", "--json", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
