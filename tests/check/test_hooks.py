"""Under check's hooks a program behaves as it does alone, and their failures are not its own."""

import sys
from pathlib import Path
from textwrap import dedent

import pytest

from solvers.debugger.running.launcher import Launch
from tests.benchmarks.language import plan_of

NOISY = """
class Noisy:
    def __del__(self):
        print("freed")
"""
PROGRAMS = {
    "a named lambda": "same = lambda x: x\nprint(same(1))",
    "a long docstring": '"""One.\n\nTwo."""\nfrom __future__ import annotations\nprint(__doc__)',
    "a comprehension's variable": """
        x = "global"
        def f():
            for n in range(2):
                row = [x for x in range(n)]
            print(x, row)
        f()
    """,
    "a declaration below a continue": """
        total = 0
        def f():
            for n in range(4):
                if n % 2:
                    continue
                global total
                total += n
        f()
        print(total)
    """,
    "many nested loops": "".join(f"{' ' * n}for i in [1]:\n" for n in range(11))
    + " " * 11
    + "x = i\nprint(x)",
    "its own variables": """
        def f(rows):
            for row in rows:
                last = row
            print(locals())
        for n in range(1):
            m = f(["#."])
        print([name for name in globals() if "flipstep" in name])
    """,
    "a shadowed built-in": """
        Exception = 0
        def f(rows):
            return rows[1]
        try:
            f([])
        except IndexError:
            print("caught")
    """,
    "a lazy result": """
        def rows(grid):
            return (print("making") or row for row in grid)
        def turned(grid):
            return zip(*grid)
        made = rows(["#.#", "..#"])
        print("made", type(made), type(turned(["#.#", "..#"])), list(turned(["#.#", "..#"])))
        print(list(made))
    """,
    "send, throw and a generator's result": """
        def inner(grid):
            try:
                print((yield grid))
                yield grid
            except KeyError:
                return "thrown"
        def outer(grid):
            yield (yield from inner(grid))
        it = outer(["#.#", "..#"])
        print(next(it), it.send("sent"), it.throw(KeyError()))
    """,
    "a list that holds itself": "ring = [1]\nring[0] = ring\nprint(len(ring))",
    "a list's own methods": """
        class Rows(list):
            def __len__(self):
                print("measured")
                return 3
        rows = Rows(["#.#", "..#"])
        same = rows
    """,
    "a condition's truth": """
        class Truth:
            def __bool__(self):
                print("asked")
                return False
        if Truth() and Truth():
            pass
    """,
    "endless recursion": """
        def f(rows):
            return f(rows[::-1])
        try:
            f(["#.#", "..#"])
        except RecursionError:
            print("caught")
    """,
    "a temporary": NOISY + "same = id(Noisy()) == 0\nprint('after')",
    "an argument": NOISY + "def f(it, n):\n    m = n + 1\n    del it\n    print(m)\n"
    "def g(it=None):\n    it = Noisy()\n    for n in [1]:\n        m = [it]\n"
    "    del it, m\n    print('after')\nf(Noisy(), 1)\ng()",
    "a yielded item": NOISY + "def f():\n    yield Noisy()\n    print('after')\n"
    "it = f()\nnext(it)\nnext(it, 0)",
}
GRID = '["##..#", "#....", "..#.#", "....#", ".#..."]'


def run(source, plan, folder):
    """The exit status and output, and the probe's events."""
    (folder / "day.py").write_text(dedent(source), "utf-8")
    command = [sys.executable, "day.py"]
    launch = Launch(command, 60, plan=plan, cwd=folder)
    done = launch.run()
    return (done.status, done.stdout.text, done.stderr.text), done.events


def faults_in(events):
    return [(Path(event[1]).name, event[2]) for event in events if event[0] == "fault"]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_surveyed_program_prints_what_it_prints_alone(name, tmp_path):
    alone, _ = run(PROGRAMS[name], None, tmp_path)
    hooked, events = run(PROGRAMS[name], plan_of("survey", "mirrors"), tmp_path)
    assert alone[0] == 0
    assert (hooked, faults_in(events)) == (alone, [])
    assert events[-1][0] == "end"


@pytest.mark.parametrize(
    ("mode", "broken"),
    [
        ("survey", "survey.Surveyor.observe"),
        ("survey", "survey.Surveyor.end"),
        ("states", "states.read"),
    ],
)
def test_an_error_in_a_hook_is_one_fault_and_the_program_carries_on(
    mode, broken, tmp_path, monkeypatch
):
    monkeypatch.delenv("FLIPSTEP_STRICT")
    module, _, name = broken.partition(".")
    source = f"""
        import sys
        sys.modules["flipstep solvers.debugger.probe.patching.{module}"].{name} = None
        def turned(grid):
            return grid[::-1]
        for _ in range(2):
            try:
                print(turned(["#.", ".."]))
            except TypeError:
                print("the program saw it")
    """
    outcome, events = run(source, plan_of(mode), tmp_path)
    assert outcome == (0, "['..', '#.']\n" * 2, "")
    assert faults_in(events) == [("day.py", "TypeError: 'NoneType' object is not callable")]


def patched(source, kind, result, rule, option, folder):
    """What it prints with the patch that the survey offers for a span of this kind."""
    _, events = run(source, plan_of("survey"), folder)
    keys = {event[2]: event[3] for event in events if event[0] == "span"}
    patches = [
        (keys[event[1]], *event[2:6])
        for event in events
        if event[0] == "tally" and keys[event[1]][1] == kind
        if (event[2], event[3], event[5]) == ((result,), rule, option)
    ]
    plan = plan_of("survey") | {"survey": False, "patches": patches[:1]}
    (status, out, _), events = run(source, plan, folder)
    assert (len(patches[:1]), status, faults_in(events)) == (1, 0, [])
    return out


@pytest.mark.parametrize("lazy", ["zip(*grid)", "reversed(grid)"])
def test_a_lazy_result_is_patched(lazy, tmp_path):
    source = f"def turn(grid):\n    return {lazy}\nprint(''.join(next(turn({GRID}))))"
    assert patched(source, "function", "return", "turn", "cw", tmp_path) == "...##\n"


@pytest.mark.parametrize("ending", ["pass", "return"])
@pytest.mark.parametrize(
    "giving", ["yield grid; yield grid[::-1]", "yield from (grid, grid[::-1])"]
)
def test_a_generator_is_patched_however_it_yields_and_ends(giving, ending, tmp_path):
    source = f"def poses(grid):\n    {giving}\n    {ending}\nprint(len(list(poses({GRID}))))"
    assert patched(source, "function", "return", "orientations", None, tmp_path) == "8\n"


@pytest.mark.parametrize("ending", ["pass", "continue", "break"])
def test_an_iteration_is_patched_however_it_ends(ending, tmp_path):
    source = f"grid = {GRID}\nfor _ in [1]:\n    grid = grid[::-1]\n    {ending}\nprint(grid[0])"
    assert patched(source, "turn", "grid", "turn", "cw", tmp_path) == "...##\n"
