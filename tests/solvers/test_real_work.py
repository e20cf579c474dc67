"""The generators decide the answers, and their steps tell what they really did."""

import inspect
import re
from itertools import pairwise

import numpy as np
import pytest

from solvers import Orientation, read
from solvers.debugger.check.puzzles.catalogue import MISTAKES
from solvers.jigsaw import solve as jigsaw
from solvers.mirrors import solve as mirrors
from solvers.origami import solve as origami
from solvers.puzzles import solver_of
from solvers.steps.record import record
from tests.support import generate, sample, steps_of


@pytest.mark.parametrize(
    ("module", "kind", "old", "new"),
    [
        (mirrors, "pair", "rows[near] ^ rows[far]", "rows[near] | rows[far]"),
        (mirrors, "candidate", "mismatches += ", "mismatches = "),
        (mirrors, "smudge", "totals[part] + score", "score"),
        (origami, "crease", "2 * at - x", "x - at - 1"),
        (origami, "dot", "dots.add(image)", "dots.add(dot)"),
        (origami, "letter", "word += letter", "word = letter + word"),
        (jigsaw, "edges", "in keys:", "in keys[:2]:"),
        (jigsaw, "try", "fits = False not in (left_fits, top_fits)", "fits = False"),
        (jigsaw, "monster", "|= monster", "|= True"),
    ],
)
def test_breaking_the_function_that_is_lit_changes_the_answer(module, kind, old, new, monkeypatch):
    puzzle = read(sample(f"{module.__name__.split('.')[1]}-small"))
    trace = record(solver_of(puzzle))
    origin = trace.origins[trace.find(trace.last, -1, lambda step: step.kind == kind)]
    function, right = getattr(module, origin.function), solver_of(puzzle).result["part2"]
    source, scope = inspect.getsource(function), dict(vars(module))
    assert origin.file == module.__file__
    assert old in source
    exec(source.replace(old, new), scope)
    monkeypatch.setattr(function, "__code__", scope[origin.function].__code__)
    assert solver_of(puzzle).result["part2"] != right


@pytest.mark.parametrize("name", ["jigsaw", "jigsaw-ambiguous", "jigsaw-rectangle"])
def test_every_try_was_made_and_reports_what_the_pixels_say(name):
    puzzle, board = read(sample(name)), {}
    tiles = dict(zip(puzzle.model.ids, puzzle.model.pixels, strict=True))
    for step, after in pairwise(puzzle.steps()):
        if step.kind not in ("try", "place"):
            continue
        row, col = step.fields["row"], step.fields["col"]
        tile = Orientation(step.fields["orientation"]).apply(tiles[step.fields["tile"]])
        if step.kind == "place":
            board[row, col] = tile
            continue
        assert step.fields["fits"] == (after.kind == "place")
        if row or col:
            left = col and np.array_equal(tile[:, 0], board[row, col - 1][:, -1])
            top = row and np.array_equal(tile[0], board[row - 1, col][-1])
            assert step.fields["matching"] == ("L",) * left + ("T",) * top


def test_the_corners_that_are_handed_on_seat_the_board(monkeypatch):
    def last_first(edges, find=jigsaw.find_corners):
        return (yield from find(edges))[::-1]

    text = sample("jigsaw-small")
    corners = [step.fields["tile"] for step in steps_of(text, "corner")]
    assert steps_of(text, "place")[0].fields["tile"] == corners[0]
    monkeypatch.setattr(jigsaw, "find_corners", last_first)
    assert steps_of(text, "place")[0].fields["tile"] == corners[-1]


def test_backtracking_is_shown_before_any_board_is_known(monkeypatch):
    monkeypatch.setattr("solvers.limits.SEARCH_TRIES", 60)
    *steps, done = read(sample("jigsaw-ambiguous")).steps()
    assert "undo" in {step.kind for step in steps}
    assert done.fields["error"] == "the search stopped at its limit of 60 tries"


@pytest.mark.parametrize("damage", ["mistyped-pixel", "missing-tile"])
@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_board_ends_with_one_partial_board_and_its_cause(damage, seed):
    steps = list(read(generate("jigsaw", seed, damage).text).steps(1))
    kinds = " ".join(step.kind for step in steps).rpartition("assemble")[2]
    assert re.fullmatch("( place)* stuck done", kinds)
    assert damage.split("-")[0] in steps[-1].fields["error"]


def faulty(puzzle, name):
    return record(MISTAKES[puzzle][name].telling(read(sample(f"{puzzle}-traps")).model).faulty)


def test_subtracting_shows_its_own_working():
    trace, counted = faulty("mirrors", "subtract-not-xor"), 0
    for step, values in zip(trace.steps, trace.values, strict=True):
        if step.kind == "pair":
            a, b, gap, cells = map(int, re.findall(r"\d+", step.text)[2:])
            assert abs(a - b) == gap == int(values["gap"])
            counted += cells
        elif step.kind == "candidate":
            assert step.fields["mismatches"] == counted
            counted = 0


def test_a_wrong_table_of_turns_really_gets_stuck():
    trace = faulty("jigsaw", "half-turn-table")
    tries = [step for step in trace.steps if step.kind == "try"]
    turned = [step for step in tries if step.fields["orientation"] == "cw"]
    assert turned
    assert all(re.search(r"its (R', now at the left|B', now at the top)", s.text) for s in turned)
    assert not any(step.fields["fits"] for step in tries[-8:])
    assert [step.kind for step in trace.steps[-3:]] == ["try", "stuck", "done"]
