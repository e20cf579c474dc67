"""The view that is proposed for an unchanged program has what its run confirms, and no more."""

from pathlib import Path
from textwrap import dedent

import pytest

from solvers.debugger.trace.arranging import arranged
from solvers.debugger.trace.state import Arrangement
from solvers.debugger.trace.traced import program_of
from solvers.debugger.views.layers import fields_of
from solvers.debugger.views.spec import parse_view
from tests.support import sample
from tests.trace.recording import COMMAND, pools, recorded, with_budget
from tests.trace.test_pictures import seating

pytestmark = pytest.mark.usefixtures("flipstep")  # for a folder of its own

ROOM = [".#.....", "......#", "#......", ".....#.", "..#...."]
READ = "rows = open('in.txt').read().split()\n"
WALK = """
r, c, dr, dc = 4, 1, -1, 0
size, first, seen = (5, 7), (dr, dc), set()
for _ in range(10):
    seen.add((r, c))
    nr, nc = r + dr, c + dc
    if WALL:
        dr, dc = dc, -dr
    else:
        r, c = nr, nc
"""
MAPS = {
    "bits": (
        "[sum(1 << n for n, it in enumerate(row) if it == '#') for row in rows]",
        "room[nr] >> nc & 1",
    ),
    "flat": ("''.join(rows)", "room[nr * 7 + nc] == '#'"),
    "columns": ("list(zip(*rows))", "room[nc][nr] == '#'"),
    "objects": (
        "[[Cell(y, x, it == '#') for x, it in enumerate(row)] for y, row in enumerate(rows)]",
        "room[nr][nc].wall",
    ),
    "enums": ("[[Kind(it) for it in row] for row in rows]", "room[nr][nc] is Kind.WALL"),
    "a dict of objects": (
        "{(y, x): Cell(y, x, it == '#') for y, row in enumerate(rows) for x, it in enumerate(row)}",
        "room[nr, nc].wall",
    ),
}
CLASSES = """
import dataclasses, enum
@dataclasses.dataclass
class Cell:
    y: int
    x: int
    wall: bool
Kind = enum.Enum("Kind", {"WALL": "#", "FLOOR": "."})
"""
SEARCH = """
import heapq
cave = [[(r * 7 + c * 3) % 9 + 1 for c in range(12)] for r in range(9)]
cost, came_from, todo = {(0, 0): 0}, {}, [(0, 0, 0)]
while todo:
    spent, r, c = heapq.heappop(todo)
    for nr, nc in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= nr < 9 and 0 <= nc < 12 and (nr, nc) not in cost:
            cost[nr, nc] = spent + cave[nr][nc]
            heapq.heappush(todo, (cost[nr, nc], nr, nc))
            came_from[nr, nc] = r, c
"""


def trace_of(source, given=""):
    if given:
        Path("in.txt").write_text(given)
    run = recorded(source)
    assert not run.failed, run.stderr.data.decode()
    return program_of(run, COMMAND).trace


def moves_of(trace):
    return [step for step in map(trace.steps.__getitem__, trace.moves) if step.level == 1]


def layers_of(step):
    return {layer.name: fields_of(layer) for layer in step.state.composition.layers}


@pytest.mark.parametrize("way", MAPS)
def test_the_map_is_what_corresponds_to_the_input(way):
    held, wall = MAPS[way]
    trace = trace_of(f"{CLASSES}{READ}room = {held}{WALK.replace('WALL', wall)}", "\n".join(ROOM))
    step = moves_of(trace)[-1]
    layers = layers_of(step)
    assert list(layers) == ["room", "seen", "at"]
    assert step.state.composition.layers[0].grid.ink.tolist() == [
        [it == "#" for it in row] for row in ROOM
    ]
    assert (layers["at"]["at"], layers["at"]["heading"]) == ([2, 5], "down")


def test_a_search_has_its_costs_and_its_queue_but_not_its_parents():
    moves = moves_of(trace_of(SEARCH))
    layers = layers_of(moves[50])
    assert list(layers) == ["cave", "cost", "todo", "at"]
    assert {*map(tuple, layers["todo"]["cells"])} < {*map(tuple, layers["cost"]["cells"])}
    assert sum(step.fields["line"] > 5 for step in moves) == 9 * 12


def test_the_view_as_text_draws_the_same_layers():
    source = (
        dedent(SEARCH)
        + "def look(cave, r):\n    return cave[0][r]\nlook([[1, 2, 3], [4, 5, 6]], 1)"
    )
    trace = trace_of(source)
    for step in [*trace.steps[:40], *trace.steps[::97], *trace.steps[-8:]]:
        if view := step.state.composition.view:
            stated = step.state._replace(arrangement=Arrangement(parse_view(view)))
            assert [*map(fields_of, stated.composition.layers)] == list(layers_of(step).values())


def test_moves_can_be_counted_a_loop_further_in_or_out():
    trace = trace_of(SEARCH)
    inner, own, outer = (len(arranged(trace, Arrangement(loop_shift=n)).moves) for n in (-1, 0, 1))
    assert inner > 1.5 * own
    assert own > 10 * outer


def test_each_unit_step_of_a_rope_is_a_move():
    trace = trace_of(
        """
        links, trail = [[0, 0], [0, 0]], []
        for down, across, distance in [(0, 1, 3), (1, 0, 2), (0, 1, 4), (-1, 0, 2)] * 3:
            for _ in range(distance):
                links[1][:] = links[0]
                links[0][0] += down
                links[0][1] += across
                trail.append(tuple(links[1]))
        """
    )
    moves = [step for step in moves_of(trace) if step.fields["line"] > 3]
    assert len(moves) == 33
    assert [it["kind"] for it in layers_of(moves[-1]).values()] == ["cells", "marker", "marker"]


def test_a_flat_square_is_drawn_at_each_size():
    trace = trace_of("art = '#.#.#.##.'\nfor _ in range(3):\n    art = art * 4")
    assert [step.state.composition.layers[0].grid.shape[0] for step in moves_of(trace)] == [
        3,
        6,
        12,
        24,
    ]


def test_a_line_in_a_transposed_pattern_is_upright_in_the_input():
    source = """
        def search(lines):
            for cut in range(1, len(lines)):
                all(a == b for a, b in zip(reversed(lines[:cut]), lines[cut:]))
        for block in open("in.txt").read().split("\\n\\n"):
            search(["".join(column) for column in zip(*block.split())])
        """
    patterns = [block.split() for block in sample("mirrors-small").split("\n\n")]
    drawn = [
        list(layers_of(step).values())
        for step in moves_of(trace_of(source, sample("mirrors-small")))
    ]
    found = [(it[0]["grid"], it[1]["axis"], it[1]["at"]) for it in drawn if len(it) == 2]
    assert found == [(rows, "x", len(rows[0]) - 1) for rows in patterns]


def test_neighbouring_rows_of_a_map_are_no_mirror_line():
    source = (
        READ + "for r in range(4):\n    for c in range(7):\n        rows[r][c] == rows[r + 1][c]"
    )
    assert not any(
        "mirror" in it.state.composition.view for it in trace_of(source, "\n".join(ROOM)).steps
    )


def test_a_push_that_writes_two_cells_of_a_column_is_no_mirror_line():
    source = """
        rows = [[*row] for row in open("in.txt").read().split()]
        for _ in range(3):
            for y, reach in ((3, 1), (4, 1), (5, 2), (4, 4), (6, 1), (7, 1)):
                rows[y + reach][0] = "O"
                rows[y][0] = "."
        """
    steps = trace_of(source, "\n".join(ROOM * 3)).steps
    assert not any("mirror" in it.state.composition.view for it in steps)


LINKING = """
class Tile:
    def __init__(self, rows):
        self.rows, self.east, self.south = rows, None, None
pieces = {at: Tile(rows) for at, rows in board.items()}
loose = sorted(pieces.values(), key=lambda piece: piece.rows)
del board
for r, c in list(pieces):
    pieces[r, c].east, pieces[r, c].south = pieces.get((r, c + 1)), pieces.get((r + 1, c))
del pieces
for piece in loose:
    piece.rows = list(piece.rows)
"""


@pytest.mark.parametrize("way", ["links", "an id and a turn"])
def test_tiles_make_a_board_however_they_are_held(way):
    source, true = seating("a dict")
    if way == "links":
        source += LINKING
    else:
        source = source.replace("board[r, c] = tile", "board[r, c] = number, times, flips")
    [board] = layers_of(trace_of(source).steps[-1]).values()
    assert ("linked(" if way == "links" else "turned(") in trace_of(source).steps[
        -1
    ].state.composition.view
    assert {it["tile"]: it["pose"] for it in board["slots"]} == {
        it["tile"]: it["orientation"] for it in true.values()
    }
    assert not any(slot["bad"] for slot in board["slots"])


def test_an_alias_turns_nothing():
    trace = trace_of(
        f"""
        class Piece:
            def spin(self):
                self.rows = ["".join(row) for row in zip(*self.rows[::-1])]
        def walk(piece):
            piece.spin()
            last = piece
        piece = Piece()
        piece.rows = {ROOM}
        walk(piece)
        """
    )
    assert [
        step.fields["function"] for step in trace.steps if step.fields.get("change") == "turn"
    ] == ["spin"]


def test_a_fold_in_place_counts_once():
    source = """
        def crease(dots, at):
            for dot in dots:
                dot[0] = min(dot[0], 2 * at - dot[0])
            return dots
        crease([[0, 0], [9, 1], [8, 2], [7, 4], [1, 5], [2, 7]], 5)
        """
    assert [helper[:3] for helper in trace_of(source).steps[0].state.shared.helpers] == [
        ("crease", "fold", 1)
    ]


def test_past_the_budget_every_round_is_still_a_true_move():
    source = with_budget(POOLS=pools(3000)) + dedent(
        """
        town = {(r, c): (r + c) % 3 for r in range(12) for c in range(12)}
        for turn in range(1, 61):
            for at in town:
                town[at] += 1
        """
    )
    pictures = [step.state.composition for step in moves_of(trace_of(source)) if step.kind != "gap"]
    rounds = {it.layers[0].grid.cells[0, 0] for it in pictures if not it.stale}
    assert rounds >= set(range(61)) - {20, 21, 22, 23, 24}


def test_rows_of_tile_records_that_do_not_fit_together_are_no_board():
    source = """
        blocks = [block.split() for block in open("in.txt").read().strip().split("\\n\\n")]
        tiles = [{"id": int(block[1][:-1]), "rows": block[2:]} for block in blocks]
        board = [tiles[:3], tiles[3:6], tiles[6:]]
        """
    trace = trace_of(source, sample("jigsaw-small"))
    kinds = [layer["kind"] for layer in layers_of(trace.steps[-1]).values()]
    assert "board" not in kinds


def test_a_constant_is_no_heading_for_a_marker_that_also_jumps():
    source = """
        down = (1, 0)
        rows = open("in.txt").read().split()
        r, c, seen = 0, 3, set()
        while c < 6:
            if rows[r][c] == ".":
                seen.add((r, c))
            r, c = (r + 1, c) if r < 4 else (0, c + 1)
        """
    marker = [*layers_of(moves_of(trace_of(source, "\n".join(ROOM)))[-1]).values()][-1]
    assert (marker["kind"], marker.get("heading")) == ("marker", None)
