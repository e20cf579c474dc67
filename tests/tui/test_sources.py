"""What `trace` takes as a program, and which files its export may replace."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from solvers.debugger.history.log import Log
from solvers.debugger.history.trees import tree_of
from solvers.debugger.probe.sources import flat_tree
from solvers.debugger.running.run import Exited, Output, Run
from tests.support import json_lines

WALK = """\
room = [list("....."), list("..#.."), list("....."), list(".....")]
a, b = 0, 0
for turn in range(3):
    a += 1
    room[a][b] = "o"
label = {}
"""
NEWER_SYNTAX = WALK.format('f"{"".join(room[0])}"') + "type Cell = tuple[int, int]\n"


@pytest.fixture(autouse=True)
def own_python(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def newer_python():
    installed = Path.home().glob(".pyenv/versions/3.1[2-9]*/bin/python")
    for python in filter(None, [*installed, *map(shutil.which, ["python3.12", "python3.13"])]):
        if subprocess.run([python, "-c", "type A = int"], capture_output=True).returncode == 0:
            return python
    pytest.skip("no Python 3.12 or later")


def test_a_tree_arrives_as_it_was_parsed():
    source = Path(ast.__file__).read_text("utf-8") + "\nx = " + "+".join("1" * 300) + ", ..., 2j\n"
    events = [("file", "a.py", source), ("tree", source, flat_tree(source))]
    tree = tree_of(Log(Run(Exited(), Output(), Output(), events=events)), "a.py")
    expected = ast.dump(ast.parse(source), include_attributes=True)
    assert ast.dump(tree, include_attributes=True) == expected


def test_newer_syntax_gets_the_same_picture_and_comparison(flipstep, newer_python):
    def layers(source):
        Path("day.py").write_text(source)
        out = flipstep("trace", "--state", "end", "--", newer_python, "day.py")[1]
        return json_lines(out)[0]["layers"]

    usual = layers(WALK.format('"....."'))
    assert len(usual) == 2
    assert layers(NEWER_SYNTAX) == usual
    Path("old.py").write_text(NEWER_SYNTAX.replace("a += 1", "b += 1"))
    out = flipstep("trace", "--json", "--against", "old.py", "--", newer_python, "day.py")[1]
    assert next(step["line"] for step in json_lines(out) if step["kind"] == "differs") in (4, 5)


def notebook(*cells):
    listed = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    listed.insert(1, {"cell_type": "markdown", "source": "Not code!", "id": None})
    Path("day.ipynb").write_text(json.dumps({"cells": listed, "nbformat": 4}))


def test_a_notebooks_code_cells_run_in_order_without_their_magics(flipstep):
    Path("helper.py").write_text("START = 17\n")
    notebook(
        "%load_ext autoreload\n!touch ran\nimport helper\nn = (helper.START\n%10)",
        "%%bash\ntouch ran",
        "%%time\nif n:\n    %pwd\n    %time n += 1\nlen?\ntext = '''\n%kept'''",
        "print(n, text.strip(), __name__)",
    )
    status, out, _ = flipstep("trace", "--json", "day.ipynb")
    steps = json_lines(out)
    assert [step["output"] for step in steps if step["kind"] == "print"] == ["8 %kept __main__\n"]
    assert any(step.get("file", "").endswith("day.ipynb") for step in steps)
    assert (status, Path("ran").exists()) == (0, False)


@pytest.mark.parametrize(("cell", "error"), [("n = 1 / 0", "ZeroDivision"), ("n = (", "Syntax")])
def test_a_notebooks_error_quotes_its_code(flipstep, cell, error):
    notebook("import os", cell)
    steps = json_lines(flipstep("trace", "--json", "day.ipynb")[1])
    ended = next(step for step in steps if step["kind"] == "error")
    assert ended["error"].startswith(error)
    assert ended["line"] == 3
    assert cell in "".join(step.get("output", "") for step in steps)


def test_a_file_that_is_no_notebook_is_one_error(flipstep):
    Path("day.ipynb").write_text("[1]")
    status, _, err = flipstep("trace", "--json", "day.ipynb")
    assert (status, err.count("\n")) == (2, 1)
    assert "not a Jupyter notebook" in err


@pytest.mark.parametrize("name", ["input.txt", "input.html"])
def test_an_export_never_replaces_an_input_however_it_was_read(flipstep, name):
    Path(name).write_text("AB\nCD\n\nEF\n")
    Path("day.py").write_text(f"import os\nrows = os.popen('cat {name}').read().split()\n")
    status, _, err = flipstep("trace", "-o", name, "day.py")
    assert (status, Path(name).read_text()) == (2, "AB\nCD\n\nEF\n")
    assert "may be an input" in err


@pytest.mark.parametrize("name", ["a.html", "a.cast", "a.svg", "a.png", "a.gif", "a.txt"])
def test_an_export_replaces_an_earlier_one(flipstep, name):
    if name.endswith((".png", ".gif")):
        pytest.importorskip("PIL")
    second = "#" if name == "a.txt" else "o"  # a .txt is known only by being the same
    for cell in ("#", second):
        Path("day.py").write_text(f"grid = [list('{cell}..'), list('..#'), list('...')]\n")
        assert flipstep("trace", "-o", name, "--speed", "8", "--size", "40x12", "day.py")[0] == 0
