"""A program's variables are drawn together, the right way round, and in moves of a useful size."""

from itertools import pairwise
from pathlib import Path

import pytest

from solvers import Orientation, read
from tests.support import sample

ROOM = ["#......", "...#...", "......#"]
GIVEN = f"room = {ROOM}\n"
PATH = [[2, 0], [2, 1], [2, 2], [2, 3]]
WALKS = {
    "two variables": """
r, c, dr, dc = 2, 0, 0, 1
seen = {(r, c)}
while c < 3 and room[r + dr][c + dc] == ".":
    r, c = r + dr, c + dc
    seen.add((r, c))
""",
    "x and y": """
x, y, dx, dy = 0, 2, 1, 0
seen = {(x, y)}
while x < 3 and room[y + dy][x + dx] == ".":
    x, y = x + dx, y + dy
    seen.add((x, y))
""",
    "x as the row": """
x, y, dx, dy = 2, 0, 0, 1
seen = {(x, y)}
while y < 3 and room[x + dx][y + dy] == ".":
    x, y = x + dx, y + dy
    seen.add((x, y))
""",
    "a pair": """
at, way = (2, 0), (0, 1)
seen = [at]
while at[1] < 3 and room[at[0]][at[1]] == ".":
    at = at[0] + way[0], at[1] + way[1]
    seen.append(at)
""",
    "a complex number": """
room = {i + j * 1j: cell for i, row in enumerate(room) for j, cell in enumerate(row)}
at, way = 2 + 0j, 1j
seen = {at}
while at.imag < 3 and room[at + way] == ".":
    at += way
    seen.add(at)
""",
    "an object": """
class Guard:
    def __init__(self):
        self.x, self.y, self.facing = 0, 2, ">"
guard = Guard()
seen = {(guard.x, guard.y)}
while guard.x < 3 and room[guard.y][guard.x] == ".":
    guard.x += 1
    seen.add((guard.x, guard.y))
""",
}
TILES = """
blocks = open("in.txt").read().strip().split("\\n\\n")
tiles = {int(b[5:9]): b.split("\\n")[1:] for b in blocks}
def turned(tile, times, flips):
    tile = [row[::-1] for row in tile] if flips else tile
    for _ in range(times):
        tile = ["".join(row) for row in zip(*tile[::-1])]
    return tile
"""
BOARDS = {
    "a dict": ("{}", "board[r, c] = tile"),
    "a dict by x and y": ("{}", "board[c, r] = number, tile"),
    "a dict with y upward": ("{}", "board[c, 2 - r] = tile"),
    "nested lists": ("[[None] * 3 for _ in range(3)]", "board[r][c] = tile"),
    "a flat list": ("[]", "board.append(tile)"),
}


@pytest.fixture
def layers(traced):
    """The layers at a step, by their kinds."""

    def run(source, *options, step="end"):
        [state] = traced(source, "--state", step, *options)
        return {layer["kind"]: layer for layer in state["layers"]}

    return run


def moves(steps, *kinds):
    return [step for step in steps if step["level"] == 1 and step["kind"] in kinds]


@pytest.mark.parametrize("way", WALKS)
def test_a_walk_is_drawn_over_its_room_the_right_way_round(layers, way):
    drawn = layers(GIVEN + WALKS[way])
    assert drawn["grid"]["grid"] == ROOM
    assert sorted(drawn["cells"]["cells"]) == PATH
    assert drawn["marker"]["at"] == PATH[-1]
    assert drawn["marker"]["heading"] == "right"


def test_each_move_of_the_sample_walk_is_one_step(traced):
    places = [s["at"] for s in moves(traced("", target=["sample-walk"]), "write") if "at" in s]
    assert len(places) == 400
    assert {abs(a - c) + abs(b - d) for (a, b), (c, d) in pairwise(places)} == {0, 1}


def test_distances_lie_over_the_maze_with_their_values(layers):
    drawn = layers(GIVEN + "dist = {}\nfor c in range(4):\n    if room[2][c]: dist[2, c] = 5 * c")
    assert drawn["cells"]["values"] == [0, 5, 10, 15]


def test_a_table_of_distances_shows_only_the_cells_that_were_reached(layers):
    drawn = layers(GIVEN + "dist = [[float('inf')] * 7 for _ in room]\ndist[2][1] = 0")
    assert drawn["grid"]["name"] == "room"
    assert drawn["cells"]["cells"] == [[2, 1]]


def test_a_queue_of_longer_tuples_is_drawn_by_the_pair_in_them(layers):
    source = "import heapq\nheap = []\nfor r, c in (0, 5), (2, 3):\n    room[r][c]\n"
    drawn = layers(GIVEN + source + "    heapq.heappush(heap, (40, r, c))")
    assert drawn["cells"]["cells"] == [[0, 5], [2, 3]]


def test_a_table_of_directions_is_no_layer(layers):
    assert list(layers(GIVEN + "AROUND = [(0, 1), (1, 0), (0, -1), (-1, 0)]")) == ["grid"]


def test_floats_keep_their_values(layers):
    assert layers("heat = [[0.5, 0.25, 0], [1, 2, 3.5]]")["grid"]["grid"][0] == [0.5, 0.25, 0]


def test_show_chooses_the_layers(layers):
    assert list(layers(GIVEN + WALKS["two variables"], "--show", "seen, at=(r, c)")) == [
        "cells",
        "marker",
    ]


def test_show_refuses_a_name_that_the_program_lacks(flipstep):
    status, _, err = flipstep("trace", "--state", "end", "--show", "rom", "sample-walk")
    assert status == 2
    assert "no variable named rom; did you mean room?" in err


def test_a_state_has_the_variables_of_its_own_step(traced):
    source = "n = 1\nn = 2\nn = 3"
    assert [state["variables"] for state in traced(source, "--state", "2,3")] == [
        {"n": "1"},
        {"n": "2"},
    ]


def test_a_sweep_over_the_grid_is_one_move_and_no_new_grid(traced):
    steps = traced(
        """
        grid = [[0] * 12 for _ in range(12)]
        def bump(r, c):
            grid[r][c] += 1
        for turn in range(3):
            for r in range(12):
                for c in range(12):
                    bump(r, c)
        """
    )
    told = [(step.get("change"), step.get("cells")) for step in moves(steps, "grid", "write")]
    assert told == [("new", None), *[("cells", 144)] * 3]


def test_a_phase_is_named_with_its_count(traced):
    steps = traced("for n in range(1200):\n    pass")
    assert [s["title"] for s in steps if s["kind"] == "call"] == ["for n in range(1200) ×1,200"]


def test_a_counter_is_never_said_to_be_flipped(traced):
    source = "counts = {(x, y): x + 2 * y + 1 for x in range(3) for y in range(x + 2)}\n"
    steps = traced(source + "counts = {(y, x): 9 - n for (x, y), n in counts.items()}")
    assert len(moves(steps, "grid")) == 2
    assert "turn" not in [step["change"] for step in moves(steps, "grid")]


def test_a_blank_grid_is_no_crop(traced):
    steps = traced(GIVEN + "blank = ['.' * (len(room[0]) - 4)] * 2")
    assert [step["change"] for step in moves(steps, "grid")] == ["new", "new"]


def test_an_emptied_set_is_an_empty_picture(traced):
    steps = traced("points = {(0, 0), (3, 1), (2, 2)}\npoints.clear()")
    assert moves(steps, "grid")[-1]["points"] == []


def test_a_variable_that_keeps_its_value_is_not_marked(traced):
    steps = traced("best = 9\nbest = max(best, 3)")
    assert [step["values"] for step in steps if step["kind"] == "line"] == [{"best": "9"}, {}]


def seating(way, spoiled=None):
    """A program that seats the small sample's tiles, and the true board."""
    Path("in.txt").write_text(sample("jigsaw-small"))
    steps = read(sample("jigsaw-small")).steps()
    true = {(s.fields["row"], s.fields["col"]): s.fields for s in steps if s.kind == "place"}
    ways = {}
    for times in range(4):
        for flips in (False, True):
            turn = Orientation("flip-lr" if flips else "identity")
            for _ in range(times):
                turn = turn.then(Orientation("cw"))
            ways[turn.value] = times, flips
    plan = [(r, c, it["tile"], *ways[it["orientation"]]) for (r, c), it in sorted(true.items())]
    if spoiled is not None:
        plan[spoiled] = *plan[spoiled][:3], plan[spoiled][3] + 1, plan[spoiled][4]
    empty, seat = BOARDS[way]
    loop = (
        f"for r, c, number, times, flips in {plan}:\n    tile = turned(tiles[number], times, flips)"
    )
    return f"{TILES}board = {empty}\n{loop}\n    {seat}", true


@pytest.mark.parametrize("way", BOARDS)
def test_tiles_are_drawn_as_the_board_so_far(traced, way):
    source, true = seating(way)
    places = moves(traced(source), "place")
    assert [(s["tile"], s["pose"]) for s in places] == [
        (it["tile"], it["orientation"]) for _, it in sorted(true.items())
    ]
    assert not any(step["bad"] for step in places)


def test_a_tile_that_is_turned_wrongly_has_bad_seams(layers):
    slots = layers(seating("a dict", spoiled=8)[0])["board"]["slots"]
    assert {(s["row"], s["col"]): s["bad"] for s in slots if s["bad"]} == {
        (2, 2): ["top", "left"],
        (1, 2): ["bottom"],
        (2, 1): ["right"],
    }


def test_the_tiles_as_given_are_no_board(traced):
    Path("in.txt").write_text(sample("jigsaw-small"))
    assert not moves(traced(TILES + "every = list(tiles.values())"), "place")


def states(traced, source, *options, **target):
    count = len(traced(source, *options, **target))
    return traced(source, "--state", ",".join(map(str, range(1, count + 1))), *options, **target)


def lines_in(found, kind):
    drawn = [(it["axis"], it["at"]) for s in found for it in s["layers"] if it["kind"] == kind]
    return list(dict.fromkeys(drawn))


def test_a_sheet_is_drawn_with_each_crease(traced):
    folds = [(fold.axis, fold.at) for fold in read(sample("origami")).model.folds]
    assert lines_in(states(traced, "", target=["sample-origami"]), "crease") == folds


@pytest.mark.parametrize(
    "test",
    [
        "all(a == b for a, b in zip(g[:i][::-1], g[i:]))",
        "all(g[i - 1 - d] == g[i + d] for d in range(min(i, len(g) - i)))",
    ],
)
def test_a_pattern_is_drawn_with_the_line_that_is_tried(traced, test):
    Path("in.txt").write_text(sample("mirrors-small"))
    source = f"g = open('in.txt').read().split('\\n\\n')[0].split()\nfor i in (1, 3):\n    {test}"
    assert lines_in(states(traced, source), "line") == [("y", 1), ("y", 3)]


def test_a_pair_beside_a_heading_is_the_position_even_if_that_is_called_dir(layers):
    source = "def search():\n    seen, dir = set(), (0, 1)\n    for x, y in (5, 2), (6, 0):\n"
    source += "        room[y][x]\n        seen.add((x, y, dir))\nsearch()"
    assert layers(GIVEN + source)["cells"]["cells"] == [[2, 5], [0, 6]]


def test_what_the_running_loop_does_not_use_is_left_out(traced):
    source = "first = {(0, 0), (1, 3)}\nnow = set(first)\nfor n in range(12):\n"
    [state] = traced(GIVEN + source + "    now = {(c, r + 1) for r, c in now}", "--state", "end")
    assert [layer["name"] for layer in state["layers"]] == ["now"]


def test_a_count_of_changes_is_from_the_step_that_it_names(traced):
    source = "a = [[0, 1, 0], [0, 0, 0]]\nb = [[0, 0, 0], [0, 0, 0]]\nb[0][1] = 1\nb[1][1] = 1"
    steps = traced(source)
    for step in moves(steps, "grid"):
        if "changed since step" in step["text"]:
            assert steps[int(step["text"].split()[-1][:-1]) - 1]["name"] == step["name"]
    assert moves(steps, "grid")[-1]["cells"] == 1


def test_a_list_of_paths_is_no_set_of_points(traced):
    steps = traced("paths = [[(4, 4), (4, 6), (6, 6)], [(9, 4), (9, 9)]]")
    assert [step["name"] for step in steps if step["kind"] == "grid"] == []


def test_a_loops_phase_begins_before_the_call_in_its_condition(traced):
    steps = traced("left = [1, 2]\ndef more():\n    return left\nwhile more():\n    left.pop()")
    assert [step.get("function") for step in steps if step["kind"] == "call"] == ["more"]


def test_a_mask_lies_over_the_numbers_that_it_was_made_from(layers):
    drawn = layers("import numpy\nheat = numpy.arange(36).reshape(6, 6)\nhot = heat > 33")
    assert drawn["grid"]["name"] == "heat"
    assert drawn["cells"]["cells"] == [[5, 4], [5, 5]]


def test_rows_that_are_put_in_at_the_top_are_never_drawn_twice(traced):
    source = seating("a flat list")[0]
    source += "\nrows = []\nfor at in 6, 3, 0:\n    rows.insert(0, board[at : at + 3])"
    boards = [it for state in states(traced, source) for it in state["layers"] if "slots" in it]
    assert boards[-1]["name"] == "rows"
    assert not [slot for board in boards for slot in board["slots"] if slot["bad"]]


def test_a_break_and_a_continue_are_steps(traced):
    steps = traced("for n in 1, 2:\n    if n == 1:\n        continue\n    break")
    assert {3, 4} <= {step.get("line") for step in steps}
