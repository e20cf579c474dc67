"""A stated view draws the same layers, whether it is yielded, printed, a comment or an option."""

import json
import sys
from pathlib import Path

import pytest

from solvers import Orientation
from solvers.debugger.probe.recording import comments
from solvers.debugger.trace.state import Arrangement
from solvers.debugger.trace.traced import program_of
from solvers.debugger.views.layers import fields_of
from tests.support import json_lines, sample
from tests.trace.recording import COMMAND, pools, probe_module, recorded, with_budget

ROOM = ["#....", "...#.", "....#"]
WALK = f"""
import json
def walk():
    room, seen, r = {ROOM}, [], 2
    for c in range(3):
        seen.append((r, c))
        STATEMENT
"""
STATE = '{"room": room, "seen": seen, "at": (r, c), "heading": ">", "text": f"step {c}"}'
VIEW = 'room, seen, at=(r, c), heading=">", text=f"step {c}"'
WAYS = {
    "yielded": (f"yield {STATE}", "", ["day.py:walk"]),
    "printed": (
        f"print(json.dumps({STATE}))",
        "walk()",
        ["--printed", "--", sys.executable, "day.py"],
    ),
    "comment": (f"# flipstep: {VIEW}", "walk()", ["day.py"]),
    "trailing comment": (f"pass  # flipstep: {VIEW}", "walk()", ["day.py"]),
}
LAYERS = [
    {"kind": "grid", "name": "room", "grid": ROOM},
    {"kind": "cells", "name": "seen", "cells": [[2, 0], [2, 1]]},
    {"kind": "marker", "name": "at", "at": [2, 1], "heading": "right"},
]


def captioned(steps):
    return [step for step in steps if step["text"].startswith("step ")]


@pytest.mark.parametrize("way", WAYS)
def test_every_way_gives_the_same_steps_and_layers(traced, way):
    statement, call, target = WAYS[way]
    source = WALK.replace("STATEMENT", statement) + call
    steps = captioned(traced(source, "--level", 1, target=target))
    assert [(step["level"], step["text"]) for step in steps] == [(1, f"step {n}") for n in range(3)]
    [state] = traced(source, "--state", steps[1]["step"], target=target)
    assert state["layers"] == LAYERS
    [again] = traced(source, "--state", steps[1]["step"], "--show", state["show"], target=target)
    assert again["layers"] == LAYERS


def test_a_saved_generator_opens_with_all_its_layers(traced, flipstep):
    steps = traced(WALK.replace("STATEMENT", WAYS["yielded"][0]), target=["day.py:walk"])
    Path("saved").write_text("\n".join(map(json.dumps, steps)))
    [state] = json_lines(flipstep("trace", "--printed", "saved", "--state", 3)[1])
    assert state["layers"] == LAYERS


def state_of(traced, state, before=""):
    source = f"{before}\ndef states():\n    room = {ROOM}\n    yield {state}"
    return traced(source, "--state", 2, target=["day.py:states"])[0]


@pytest.mark.parametrize(("axes", "cell"), [("rc", [1, 2]), ("xy", [2, 1]), ("xy-up", [0, 1])])
def test_axes_say_how_pairs_run(traced, axes, cell):
    layers = state_of(traced, f'dict(room=room, at=(1, 2), axes="{axes}", points=[(4, 0)])')[
        "layers"
    ]
    assert layers[1]["at"] == cell
    assert layers[2]["cells"] == [[2 * (axes == "xy-up"), 4]]


def test_only_the_names_that_make_a_pair_say_how_it_runs(traced):
    other = "def unused(points):\n    return {(x, y) for x, y in points}"
    assert state_of(traced, "room, (0, 2)", other)["layers"][1]["at"] == [0, 2]
    state = state_of(traced, "room, (x, y)", "x, y = 0, 2")
    assert (state["layers"][1]["at"], state["show"]) == ([2, 0], "room, (x, y), axes='xy'")


def test_a_key_that_is_null_draws_nothing(flipstep):
    Path("saved").write_text(json.dumps({"my room": ROOM, "at": None}))
    [state] = json_lines(flipstep("trace", "--printed", "saved", "--state", 2)[1])
    assert ([layer["name"] for layer in state["layers"]], state.get("problems")) == (
        ["my room"],
        None,
    )
    assert flipstep("trace", "--printed", "saved", "--state", 2, "--show", state["show"])[0] == 0


def test_a_tuple_is_named_by_its_source_and_the_rest_are_variables(traced):
    state = state_of(traced, 'room, 40 + 2, {(0, 1)}, "a caption"')
    assert [layer["name"] for layer in state["layers"]] == ["room", "{(0, 1)}"]
    assert state["variables"]["40 + 2"] == "42"


def test_a_dataclass_may_hold_a_board_and_a_tile_beside_it(traced):
    Path("in.txt").write_text(sample("jigsaw-small"))
    before = "import dataclasses\n@dataclasses.dataclass\nclass State:\n"
    before += "    board: dict\n    trying: list\n    note: str\n"
    before += "tiles = [block.split()[2:] for block in open('in.txt').read().split('\\n\\n')]"
    state = state_of(traced, 'State({(0, 0): tiles[0][::-1]}, tiles[1], "hi")', before)
    board, trying = state["layers"]
    assert [slot["pose"] for slot in board["slots"]] == ["flip-tb"]
    assert (trying["kind"], trying["beside"], state["variables"]["note"]) == ("grid", True, "'hi'")


def test_a_chapter_starts_where_its_title_changes(traced):
    source = "def states():\n    for n in range(4):\n"
    source += f"        yield dict(room={ROOM}, chapter=f'half {{n // 2}}')"
    steps = traced(source, target=["day.py:states"])
    assert [s.get("title", s["kind"]) for s in steps[1:-1]] == [
        "half 0",
        "grid",
        "grid",
        "half 1",
        "grid",
        "grid",
    ]


def test_while_a_comments_function_runs_its_passes_are_the_only_moves(traced):
    source = WALK.replace("STATEMENT", "print(c)\n        # flipstep: room") + "walk()"
    assert [s["kind"] for s in traced(source) if s["level"] == 1] == ["show"] * 3


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        ("if n:\n    pass\n    #!\nelse:\n    pass", 3),
        ("if n:\n    pass\nelse:\n    #!\n    pass", 1),
        ("if n:\n    pass\n#!", 4),
        ("if n > 1:  #!\n    pass", 2),
        ("if n:\n    continue  #!", 3),
        ("print('# flipstep: room')", 0),
    ],
)
def test_a_comment_belongs_to_the_block_that_it_is_indented_in(traced, body, passes):
    body = body.replace("#!", "# flipstep: room").replace("\n", "\n    ")
    steps = traced(f"room = {ROOM}\nfor n in range(4):\n    {body}")
    assert sum(step["kind"] == "show" for step in steps) == passes


def test_a_comment_leaves_the_docstring_first(traced):
    source = f"room = {ROOM}\ndef f():\n    # flipstep: room\n    'doc'\n    return 1\n"
    source += "print(f(), f.__doc__)"
    assert "1 doc\n" in [step.get("output") for step in traced(source)]


def test_a_comment_reads_its_variables_past_the_budget_and_thins_its_passes(traced):
    assert comments.PASSES == 100_000
    source = with_budget(POOLS=pools(100), _FOCUSED_POOL=100)
    source += f"{probe_module('recording.comments')}.PASSES = 50\nroom = {ROOM}\n"
    source += (
        "for n in range(1, 1025):\n    c = n % 5\n    # flipstep: room, at=(0, c), text=f'{n} {c}'"
    )
    shown = [[*map(int, s["text"].split())] for s in traced(source) if s["kind"] == "show"]
    assert shown[-1] == [1009, 4]
    assert len(shown) < 300
    assert all(n % 5 == c for n, c in shown)


def test_a_part_that_fails_says_why_and_nothing_takes_its_place(traced):
    source = f"room = {ROOM}\nrooms = [room]\nn = 0\nn = 1"
    good, bad = traced(source, "--state", "4,5", "--show", "rooms[n]")
    assert [layer["grid"] for layer in good["layers"]] == [ROOM]
    assert (bad["layers"], bad["problems"]) == (
        [],
        ["rooms[n]: IndexError: list index out of range"],
    )


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        ("n", "n is 1, which is no grid"),
        ("room[9]", "IndexError"),
        ("room, (", "cannot read"),
        ("room.__class__", "two underscores"),
        ("[0 for a in range(9999) for b in range(9999)]", "too large"),
    ],
)
def test_a_view_that_can_be_drawn_at_no_step_is_refused(flipstep, view, reason):
    Path("day.py").write_text(f"room, n = {ROOM}, 1")
    status, _, err = flipstep("trace", "--level", 1, "--show", view, "--", *COMMAND)
    assert (status, err.count("\n")) == (2, 1)
    assert reason in err


def test_a_name_may_be_qualified_by_its_function(traced):
    source = f"g = {ROOM}\ndef f(g):\n    return 1\nf(g[:2])"
    step = next(s["step"] for s in traced(source) if s["text"] == "`f` returns 1.")
    heights = [
        len(traced(source, "--state", step, "--show", view)[0]["layers"][0]["grid"])
        for view in ("g", "f.g", "globals.g")
    ]
    assert heights == [2, 2, 3]


@pytest.mark.usefixtures("flipstep")
@pytest.mark.parametrize("turn", Orientation)
def test_a_flipped_picture_keeps_its_layers_together(turn):
    source = f"room, walls = {ROOM}, [(0, 0), (1, 3), (2, 4)]\n"
    source += "# flipstep: room, walls, at=(1, 2), heading='>', mirror_col=3"
    state = program_of(recorded(source), COMMAND).trace.steps[-1].state
    layers = state._replace(arrangement=Arrangement(turn=turn)).composition.layers
    room, walls, line, marker = sorted(
        map(fields_of, layers), key=lambda it: "gclm".index(it["kind"][0])
    )
    assert room["grid"] == list(turn.apply(ROOM))
    assert all(room["grid"][row][col] == "#" for row, col in walls["cells"])
    down, across = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}[
        marker["heading"]
    ]
    (row, col), axis = marker["at"], line["axis"] == "x"
    ahead = row + down, col + across
    assert room["grid"][ahead[0]][ahead[1]] == "#"
    assert line["at"] == max(marker["at"][axis], ahead[axis])


def test_a_large_dict_has_the_members_of_its_own_step(traced):
    source = "far = {}\nfor n in range(6000):\n    far[n % 70, n % 50] = n\n"
    source += "    if n % 7 == 0:\n        del far[n % 70, n % 50]\n"
    source += "    if n in (999, 5999):\n        print(sorted(far.items()))"
    for step in (s for s in traced(source, "--level", 1) if s["kind"] == "print"):
        [layer] = traced(source, "--state", step["step"], "--show", "far, axes='rc'")[0]["layers"]
        assert (
            str(sorted(zip(map(tuple, layer["cells"]), layer["values"], strict=True)))
            == step["output"].strip()
        )
