"""An orientation bug is shown itself: in bits, in stored edges, and at the line that fails."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from solvers.debugger.history.origins import origin_of_line
from solvers.debugger.trace.traced import program_of
from tests.check.running import PROGRAMS
from tests.support import sample
from tests.trace.recording import COMMAND, recorded
from tui.scenes.program.compared import xor_panel
from tui.scenes.program.listings import helpers_of, variables_in_scope
from tui.viewer.control.leads import leads_of

EDGES = (PROGRAMS / "edge_bits.py").read_text("utf-8")
STALE = EDGES.replace(
    "[backward(left), top, backward(right), bottom]", "[left, top, right, bottom]"
)
ROWS = """
for block in open("mirrors.txt").read().split("\\n\\n"):
    rows = [int(row.replace("#", "1").replace(".", "0"), 2) for row in block.split()]
    for count in range(1, len(rows)):
        near, far = rows[count - 1], rows[count]
        differing = near ^ far
"""


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("input.txt").write_text(sample("jigsaw-small"))
    Path("mirrors.txt").write_text(sample("mirrors-small"))


def steps_of(source):
    return program_of(recorded(source), COMMAND).trace.steps


def line_of(source, text):
    return next(n for n, line in enumerate(source.split("\n"), 1) if text in line)


def test_stale_edges_are_noticed_at_the_line_that_leaves_them(traced):
    [notice] = [step for step in traced(STALE) if step["kind"] == "notice"]
    assert (notice["notice"], notice["line"]) == ("stale-edges", line_of(STALE, "[left, top,"))
    assert "`edges[0]` and `edges[2]` reversed" in notice["text"]


def test_edges_that_are_kept_in_step_get_no_notice(traced):
    assert [step for step in traced(EDGES) if step["kind"] in ("notice", "error")] == []


def test_a_failed_search_draws_both_tiles_and_marks_the_edge_that_was_reversed(traced):
    [error] = [step for step in traced(STALE) if step["kind"] == "error"]
    [state] = traced(STALE, "--state", str(error["step"]))
    [board] = state["layers"]
    names = {state["variables"][name] for name in ("tile", "other")}
    assert {f"Tile {slot['tile']}" for slot in board["slots"]} == names
    assert {it["mark"] for it in state["marks"]} == {"compared", "reversed"}
    assert not any(slot["bad"] for slot in board["slots"])
    assert "fitted as drawn" in error["text"]


def test_a_bad_index_is_marked_off_the_map_and_its_lines_variables_come_first():
    source = "room = ['#..', '...']\nr, c = 1, 3\nlater = 5\nroom[r][c]"
    state = steps_of(source)[-2].state
    assert state.composition.layers[-1].at == (1, 3)
    assert [row.path for row in variables_in_scope(state)][-1] == "later"


def test_a_failed_comparison_of_grids_draws_them_side_by_side():
    source = "got, want = ['##.', '...'], ['.##', '...']\nassert got == want"
    layers = steps_of(source)[-2].state.composition.layers
    assert [(it.name, it.is_beside) for it in layers] == [("got", False), ("want", True)]


def test_an_integer_shows_the_row_that_it_was_made_from_and_a_counter_does_not(traced):
    [state] = traced(ROWS, "--state", "end")
    rows = sample("mirrors-small").split("\n\n")[-1].split()
    assert state["notes"]["far"] == f"{rows[-1]} ▪ pattern 3, row {rows.index(rows[-1])}"
    assert state["notes"].keys() == {"rows", "near", "far"}


def test_a_line_that_compares_two_such_integers_gets_the_xor_panel():
    lines = {step.fields.get("line") for step in steps_of(ROWS) if xor_panel(step.state, 30)}
    assert line_of(ROWS, "near ^ far") in lines
    assert line_of(ROWS, "rows = [") not in lines


def test_a_difference_says_that_one_edge_is_the_other_reversed(traced):
    Path("old.py").write_text(EDGES, "utf-8")
    first = next(it for it in traced(STALE, "--against", "old.py") if it["kind"] == "differs")
    words = first["text"].replace(",", "").replace(":", "").split()
    now, before = (word for word in words if set(word) <= set("#.") and len(word) == 10)
    assert (now[::-1], words[-1]) == (before, "reversed.")


def test_odd_helpers_come_first_and_lead_to_an_example():
    source = """
        def turn_right(dx, dy):
            return dy, -dx
        def poses(grid):
            return [grid, grid[::-1], [row[::-1] for row in grid]]
        heading = turn_right(0, -1)
        every = poses(["##.", "...", "#.."])
    """
    steps = steps_of(source)
    odd, plain = helpers_of(steps[0].state, [])
    assert odd.text.startswith("3 of 8 orientations, without cw, half")
    assert plain.text == "turns left on screen: up → left, 1 time"
    assert [steps[it.step].fields["function"] for it in (odd, plain)] == ["poses", "turn_right"]


def test_a_fold_that_sometimes_goes_wrong_is_odd_and_a_turn_needs_no_helper():
    source = """
        def fold(rows, is_slid):
            half = len(rows) // 2
            far = rows[half + 1 :] if is_slid else rows[:half:-1]
            return ["".join(map(min, one, other)) for one, other in zip(rows, far)]
        sheet = ["#...", ".#..", "....", "....", "..#.", "...#", "##.."]
        good = fold(sheet, False)
        bad = fold(sheet, True)
        turned = ["".join(it) for it in zip(*sheet)]
    """
    steps = steps_of(source)
    [helper] = helpers_of(steps[0].state, [])
    assert (helper.text, helper.is_odd) == ("fold, but not always, 2 times", True)
    assert helper.step > next(n for n, it in enumerate(steps) if it.fields.get("change") == "fold")
    [line] = steps[0].state.shared.program.turning_lines()
    assert (line.does, steps[line.step].fields["name"]) == ("transpose", "turned")


def test_every_function_that_ran_can_be_gone_to():
    steps = steps_of("def one(n):\n    return n + 1\ndef two(): pass\nx = 1\none(x)")
    [lead] = leads_of(SimpleNamespace(steps=steps, notices=()))
    assert (lead.text, steps[lead.step].fields["function"]) == ("one: at line 1", "one")


def test_a_value_is_followed_back_through_a_call():
    source = "def step(n):\n    return n + 9\nr = 1\nc = step(r)\nother = 1\nprint(1 // (c - 10))"
    history, lines = steps_of(source)[0].state.shared.history, []
    entry = history.length - 1
    while found := origin_of_line(history, entry):
        lines.append(history.log.site_of(entry := found[0]).line)
    assert lines == [4, 2, 1, 3]
