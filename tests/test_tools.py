"""Launchers and libraries, by small stand-ins that do as docs/tools.md says the real ones do."""

import json
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from tests.check.running import MIRRORS, SOLVE, posix
from tests.support import json_lines, sample

LAUNCHER = """
import os, sys
own, variables = {own!r}, os.environ
if "run" not in sys.argv:
    sys.exit(print(own) if os.getcwd() == {project!r} else 1)
if {finds}:
    os.execv(sys.executable, [sys.executable, sys.argv[-1]])
sys.exit("made a new environment")
"""
NUMBA = """
from numba.core.bytecode import get_code_object
def njit(function):
    assert get_code_object(function) is function.__code__
    assert function.__code__.co_names == ("len",)
    return function
"""
CLOUDPICKLE = """
import marshal, types
class CloudPickler:
    _dispatch_table = {types.CodeType: marshal.dumps}
def copied(function):
    code = marshal.loads(CloudPickler._dispatch_table[types.CodeType](function.__code__))
    return types.FunctionType(code, {"__builtins__": {}}, closure=function.__closure__)
"""


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(dedent(text))


@pytest.fixture
def traced(flipstep):
    def run(source, *launcher):
        write("day.py", source)
        return json_lines(flipstep("trace", "--json", "--", sys.executable, *launcher, "day.py")[1])

    return run


@pytest.fixture
def checked(flipstep):
    write("input.txt", sample("mirrors-small"))

    def run(source, *launcher):
        write("day.py", source)
        command = [sys.executable, *launcher, "day.py"]
        return json.loads(flipstep("check", "input.txt", "--json", "--no-trace", "--", *command)[1])

    return run


def texts(steps, kind):
    return [step["text"] for step in steps if step["kind"] == kind]


@posix
@pytest.mark.parametrize(
    ("name", "finds"),
    [
        ("poetry", "variables['VIRTUAL_ENV'] == own"),
        ("pipenv", "own == '{WORKON_HOME}/{PIPENV_CUSTOM_VENV_NAME}'.format(**variables)"),
        (
            "hatch",
            "variables['HATCH_ENV_TYPE_VIRTUAL_PATH'].startswith(variables['HATCH_DATA_DIR'])",
        ),
    ],
)
def test_a_launcher_is_told_which_environment_to_use_in_the_copy(checked, tmp_path, name, finds):
    (own := tmp_path / "environments" / "day").mkdir(parents=True)
    write(name, LAUNCHER.format(own=str(own), project=str(Path.cwd()), finds=finds))
    assert checked(MIRRORS + "print(a, b)", name, "run")["verdict"] == "right"


@posix
@pytest.mark.parametrize("path", ["tools/../tools/bin/poetry", "link"])
def test_an_installed_launcher_is_not_the_program_that_is_traced(traced, monkeypatch, path):
    write("tools/bin/poetry", LAUNCHER.format(own="", project="", finds=True))
    Path("link").symlink_to("tools/bin/poetry")
    monkeypatch.setenv("PYTHONPATH", str(Path("tools/lib/site-packages").absolute()))
    steps = json.dumps(traced("seven = 7", path, "run"))
    assert "seven" in steps


def test_numba_is_given_a_function_without_hooks_and_a_gap_says_so(traced, monkeypatch):
    write("site-packages/numba/__init__.py", NUMBA)
    write("site-packages/numba/core/bytecode.py", "def get_code_object(f): return f.__code__")
    monkeypatch.setenv("PYTHONPATH", "site-packages")
    steps = traced("import numba\ndef f(row): return len(row)\nprint(numba.njit(f)('ab'))")
    assert texts(steps, "print") == ["Printed: 2"]
    assert "numba" in texts(steps, "gap")[0]


def test_functions_pickled_by_value_need_no_hooks_and_are_still_recorded_here(traced, monkeypatch):
    write("site-packages/cloudpickle/__init__.py", "")  # or an installed one would come first
    write("site-packages/cloudpickle/cloudpickle.py", CLOUDPICKLE)
    monkeypatch.setenv("PYTHONPATH", "site-packages")
    source = """
        from cloudpickle.cloudpickle import copied
        def counter(count):
            def add(more):
                nonlocal count
                count += more
                return count
            return add
        def double(n):
            print("doubling")
        twice = lambda n: n * 2; square = lambda n: n * n
        print([copied(f)(3) for f in (counter(1), twice, square)])
        copied(double)
        double(1)
    """
    assert texts(traced(source), "print") == ["Printed: [4, 6, 9]", "Printed: doubling"]


def test_a_spawned_process_is_a_gap(traced):
    source = """
        import multiprocessing
        if __name__ == "__main__":
            multiprocessing.get_context("spawn").Process(target=int).start()
    """
    assert "another process" in texts(traced(source), "gap")[0]


def test_runpy_may_name_the_module_that_it_compiles_as_in_python_3_15(traced):
    write("real.py", "print(7)")
    source = """
        import runpy
        open("real.py").close()
        exec(runpy.compile("", "real.py", "exec", module="real"))
    """
    assert texts(traced(source), "print") == ["Printed: 7"]


EXAMPLES = f"""
from aocd.models import Puzzle
puzzle = Puzzle(2023, 13)
assert puzzle.examples[0].input_data == "#.\\n#."
text = puzzle.input_data
{SOLVE}
print(a, b)
"""


def test_aocds_examples_come_from_the_users_cache(checked, monkeypatch):
    page = "<title>Day 13 - Advent of Code 2023</title><article><pre><code>#.\n#.</code></pre>"
    write("cache/prose/2023_13_prose.0.html", page + "<code><em>1</em></code></article>")
    monkeypatch.setenv("AOCD_DIR", "cache")
    assert checked(EXAMPLES)["verdict"] == "right"


def test_a_program_that_needs_examples_is_told_that_none_is_cached(checked):
    assert "IndexError: flipstep check keeps aocd off" in str(checked(EXAMPLES)["notes"])
