"""Expressions on recorded values, and `if` as a condition."""

import ast
from itertools import count

import pytest

from solvers import InputError
from solvers.debugger.history.conditions import worker
from solvers.debugger.history.conditions.expressions import Undefined, evaluate
from tests.support import Clock, recording_of
from tests.tui.programs import WALK, controls_on, recorded, text_of
from tui.viewer.control.conditions import Condition, parse_condition
from tui.viewer.control.matches import Matches

VALUES = """\
import enum
from collections import Counter, deque, namedtuple
from dataclasses import dataclass
import numpy as np
Point = namedtuple("Point", "x y")
@dataclass(frozen=True)
class Spot:
    r: int
    c: int
class Way(enum.Enum):
    UP = 1
class Tile:
    def __init__(self, id):
        self.id, self.rows = id, ["#.", ".."]
    def area(self):
        return 4
p, spot, way, tile = Point(1, 2), Spot(0, 1), Way.UP, Tile(7)
seen = {(1, 2), (3, 4)}
states = {(p, way), (spot, way)}
grid = [list("#."), list("..")]
tiles = {7: tile}
counts = Counter("aab")
queue = deque([(0, 0), (0, 1)])
a = np.arange(6).reshape(2, 3)
b = a.T
z = 1 + 2j
max = 3
"""
CALLS = """\
n = 100
def down(n):
    if n:
        down(n - 1)
    late = n
    other()
def other():
    local = 1
down(3)
n = 2
"""


def evaluated(text):
    history = recorded(VALUES).trace.steps[0].state.shared.history
    tree = ast.parse(text, mode="eval").body
    return evaluate(tree, lambda name: history.lookup(name, history.length - 1))


def matches(source, text):
    trace = recorded(source).trace
    return list(parse_condition(text, trace).among(range(len(trace.steps))))


@pytest.mark.parametrize(
    "text",
    [
        "len(seen)", "p in seen", "(9, 9) in seen", "seen == {(1, 2), (3, 4)}", "p.x + spot.c",
        "(p, way) in states", "(spot, way) in states", "way.name", "grid[0][0]", "tile.rows[0]",
        "grid[1] == ['.', '.']", "grid[::-1] == grid", "sum(row.count('#') for row in grid)",
        "tiles[7].id", "tiles[7] is tile", "tiles.get(8, 0)", "any(t.id for t in tiles.values())",
        "counts['z']", "queue[-1]", "a[1, 2]", "b[2][0]", "(a > 2).sum()", "b.shape", "z.imag",
        "min(seen, key=lambda at: -at[0])", "len(seen - {p})", "max + 1", "abs(-2) ** 3",
    ],
)  # fmt: skip
def test_an_expression_gives_what_it_would_in_the_program(text):
    exec(VALUES, own := {})
    assert evaluated(text) == eval(text, own)


@pytest.mark.parametrize(
    "text",
    [
        "absent", "grid[9]", "1 / 0", "tile.area()", "tile.__class__", "__import__('os')",
        "open('x')", "seen.add(1)", "(x for x in seen).gi_frame", "(n := 1)", "9 ** 9 ** 9",
        "sum(range(10 ** 12))", "'#' * 10 ** 12", "[0 for a[0, 0] in [9]]", "tile.raws",
    ],
)  # fmt: skip
def test_what_cannot_be_read_from_the_recording_is_undefined(text):
    with pytest.raises(Undefined):
        evaluated(text)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (WALK, "len(seen) % 7 == 0"), (WALK, "c > 5"), (WALK, "(r, c) in seen"),
        (WALK, "room[r][c] == '#' or turn == 3"), (CALLS, "n == 2"), (CALLS, "n == 100"),
        (CALLS, "late % 2"), (CALLS, "local and n"),
    ],
)  # fmt: skip
def test_if_matches_just_the_steps_where_the_expression_becomes_true(source, text):
    tree = ast.parse(text, mode="eval").body

    def is_true(state):
        try:
            return bool(evaluate(tree, lambda name: state.shared.history.lookup(name, state.entry)))
        except Undefined:
            return False

    truths = [False, *(is_true(step.state) for step in recorded(source).trace.steps)]
    expected = [n for n in range(len(truths) - 1) if truths[n + 1] and not truths[n]]
    assert expected
    assert matches(source, f"if {text}") == expected


def test_continuing_stops_where_a_condition_becomes_true():
    controls = controls_on(WALK)
    controls.search.toggle_breakpoint("if len(seen) == 20")
    controls.search.run_to_breakpoint(1)
    assert text_of(controls, "seen") == "set of 20"
    controls.player.advance(-1, 2)
    assert text_of(controls, "seen") == "set of 19"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("if len(seen) = 3", "Expected Python after `if`"),
        ("if len(sen) == 3", "no variable named sen; did you mean seen"),
        ("if seen.__class__", "two underscores"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        matches(WALK, text)


def test_an_expression_that_always_fails_says_why():
    assert "IndexError" in controls_on(WALK).search.find("if room[99]")


@pytest.mark.parametrize(
    "text",
    [
        "round(r, -10**9)",
        "any(0 for a in range(10**6) for b in range(10**6))",
        "sum([[r] * 1000] * 10**6, [])",
    ],
)
def test_an_endless_condition_is_stopped_and_the_next_one_works(monkeypatch, text):
    search = controls_on(WALK).search
    with monkeypatch.context() as patch:
        patch.setattr(worker, "SECONDS", 0.3)
        with pytest.raises(InputError, match="was stopped"):
            search.toggle_breakpoint(f"if {text}")
    assert not search.breakpoints
    assert search.find("if turn == 7").startswith("Match 1 of 1")


def test_a_condition_that_takes_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(worker, "SECONDS", 600)
    monkeypatch.setattr(worker, "MEMORY_BYTES", 20 << 20)
    with pytest.raises(InputError, match="was stopped"):
        matches(WALK, "if all(len(x) for x in [[0] * 10**6 for n in range(40)] for _ in room * 99)")


def test_a_slow_condition_is_tried_on_fewer_steps_at_a_time():
    def among(steps):
        return None if len(steps) > 3 else [step for step in steps if step % 50 == 0]

    found = Matches(Condition("", among), 200, Clock())
    found.search(120, 1)
    assert list(found.found) == [0, 50, 100, 150]


def test_a_puzzle_has_no_variables_for_if():
    with pytest.raises(InputError, match="this trace has none"):
        parse_condition("if x > 1", recording_of("jigsaw-small").trace)


def test_a_search_that_runs_out_of_time_says_so_and_can_go_on():
    search = controls_on(WALK.replace("30", "900"), clock=count().__next__).search
    said = search.find("if turn == 899")
    assert "among steps 1 to" in said
    while "looks further" in said:
        said = search.next_match(1)
    assert said.startswith("Match 1 of 1")


@pytest.mark.parametrize(("field", "value"), [("kind", "write"), ("line", 5), ("line", 9)])
def test_a_field_matches_the_same_steps_without_making_them(field, value):
    steps = enumerate(recorded(WALK).trace.steps)
    expected = [n for n, step in steps if {"kind": step.kind, **step.fields}.get(field) == value]
    assert matches(WALK, f"{field}={value}") == expected
