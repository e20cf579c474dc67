import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from solvers import Orientation, read
from solvers.debugger.check.puzzles.jigsaw.frames import board_of
from solvers.grids.arrays import from_rows, to_rows
from tests import plain
from tests.support import sample, steps_of


@pytest.fixture
def check(flipstep):
    def run(name, text, *options):
        Path("mine.txt").write_text(f"Day 13, 2021\nloading...\n{text}\ndone in 0.25s\n", "utf-8")
        return json.loads(flipstep("check", name, "--grid", "mine.txt", "--json", *options)[1])

    return run


def drawn(grid, ink="#", blank=".", between=""):
    return "\n".join(between.join(ink if cell else blank for cell in row).rstrip() for row in grid)


def numpy_repr(grid, form=repr):
    with np.printoptions(threshold=10**6):
        return form(grid)


STYLES = {
    "plain": drawn,
    "on spaces": lambda grid: drawn(grid, "█", " "),
    "X": lambda grid: drawn(grid, "X", "."),
    "spaced": lambda grid: drawn(grid, between=" "),
    "spaced on spaces": lambda grid: drawn(grid, "#", " ", " "),
    "doubled": lambda grid: drawn(grid, "██", "  "),
    "indented": lambda grid: "    " + drawn(grid).replace("\n", "\n    "),
    "coloured": lambda grid: drawn(grid, "\x1b[31m#\x1b[0m"),
    "logged": lambda grid: "12:00:01 INFO " + drawn(grid).replace("\n", "\n12:00:01 INFO "),
    "digits": lambda grid: drawn(grid, "1", "0"),
    "numpy bools": numpy_repr,
    "numpy ints": lambda grid: numpy_repr(grid.astype(int), str),
    "numpy floats": lambda grid: numpy_repr(grid.astype(float), str),
    "numpy chars": lambda grid: numpy_repr(np.where(grid, "#", " "), str),
    "lists": lambda grid: repr(np.where(grid, "#", ".").tolist()),
    "list of rows": lambda grid: repr(list(to_rows(grid))),
    "a list a line": lambda grid: "\n".join(map(str, grid.astype(int).tolist())),
}
LETTERS = from_rows(read(sample("origami")).answers().extras["picture"])


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("turn", ["identity", "flip-tb", "cw"])
@pytest.mark.parametrize("margin", [0, 1])
def test_letters_in_every_style(check, style, turn, margin):
    report = check("origami", STYLES[style](np.pad(Orientation(turn).apply(LETTERS), (0, margin))))
    assert [f["orientation"] for f in report["findings"]] == [turn] * (turn != "identity")
    assert report["verdict"] == ("right" if turn == "identity" else "wrong")


@pytest.mark.parametrize(
    "grid", [np.pad(LETTERS, ((1, 1), (0, 0)), constant_values=True), ~np.pad(LETTERS, 1)]
)
def test_letters_between_rules_or_on_a_drawn_background(check, grid):
    assert check("origami", drawn(grid, "█", " "))["verdict"] == "right"


def test_missing_and_extra_dots_are_listed(check):
    grid = LETTERS.copy()
    grid[0, 0], grid[3, 4] = False, True
    report = check("origami", drawn(grid))
    assert report["notes"][1:] == ["1 missing dot: 0,0.", "1 extra dot: 4,3."]
    assert (report["verdict"], report["mistakes"]) == ("wrong", [])


def sheet_after(fold, lose=0):
    dots = steps_of(sample("origami-small"), "fold")[fold - 1].state.dots[lose:]
    grid = np.zeros(dots.max(axis=0) + 1, bool)
    grid[tuple(dots.T)] = True
    return drawn(grid)


def test_the_sheet_after_some_fold(check):
    assert "after 2 folds" in check("origami-small", sheet_after(2))["notes"][0]
    report = check("origami-small", f"{sheet_after(1)}\nnext\n{sheet_after(2, lose=2)}")
    assert [(f["kind"], f["fold"]) for f in report["findings"]] == [("fold", 2)]


def test_the_mistake_that_draws_a_picture_is_named(check):
    text = sample("origami-traps")
    dots, size = read(text).model.dots.copy(), read(text).model.dots.max(axis=0) + 1
    for fold in read(text).model.folds:
        values = dots[:, fold.dimension]
        values[values > fold.at] = size[fold.dimension] - 1 - values[values > fold.at]
        size[fold.dimension] = fold.at
    grid = np.zeros(dots.max(axis=0) + 1, bool)
    grid[tuple(dots.T)] = True
    report = check("origami-traps", drawn(grid))
    assert (report["mistakes"], report["findings"][0]["fold"]) == (["sized-from-dots"], 1)


JIGSAW = read(sample("jigsaw-rectangle")).model


def board(frame="identity"):
    """The tiles and their ids, slot by slot, with the board turned as a whole."""
    rows, turn = board_of(JIGSAW).rows, Orientation(frame)
    tiles = np.array([[turn.apply(pose.pixels) for pose in row] for row in rows])
    ids = np.array([[pose.tile.id for pose in row] for row in rows])
    return tiles[tuple(turn.apply(np.indices(ids.shape)))], turn.apply(ids)


def joined(tiles, borders=False):
    return np.block([[tile if borders else tile[1:-1, 1:-1] for tile in row] for row in tiles])


def with_gaps(tiles):
    rows = (zip(*map(to_rows, row), strict=True) for row in tiles)
    return "\n\n".join("\n".join(" ".join(parts) for parts in row) for row in rows)


FORMS = {
    **{style: lambda tiles, style=style: STYLES[style](joined(tiles)) for style in STYLES},
    "borders": lambda tiles: drawn(joined(tiles, borders=True)),
    "gaps": with_gaps,
    "bars": lambda tiles: (
        with_gaps(tiles).replace(" ", " | ").replace("\n\n", "\n" + "-" * 30 + "\n")
    ),
    "headed bands": lambda tiles: with_gaps(tiles).replace("\n\n", "\nnext row\n"),
    "gaps on spaces": lambda tiles: with_gaps(tiles).replace(".", " "),
    "monsters marked": lambda tiles: drawn(joined(tiles)).replace("#", "O", 15),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_turned_tile_is_named_in_every_style_and_frame(check, form):
    random = Random(form)
    tiles, ids = board(random.choice(list(Orientation)))
    assert check("jigsaw-rectangle", FORMS[form](tiles))["verdict"] == "right"
    turn = random.choice(list(Orientation)[1:])
    tiles[1, 2] = turn.apply(tiles[1, 2].copy())
    (finding,) = check("jigsaw-rectangle", FORMS[form](tiles))["findings"]
    del finding["text"]
    assert finding == {"kind": "tile", "tile": ids[1, 2], "orientation": turn, "row": 1, "col": 2}


def test_the_frame_goes_by_where_tiles_lie_even_if_every_one_is_turned(check):
    report = check("jigsaw-rectangle", drawn(joined(board("cw")[0].swapaxes(2, 3))))
    assert [finding["orientation"] for finding in report["findings"]] == ["transpose"] * 15
    assert report["mistakes"] == ["interior-transposed"]


def test_a_common_cause_is_summed_up(check):
    tiles = [[p.turn.inverse.apply(p.tile.pixels) for p in row] for row in board_of(JIGSAW).rows]
    report = check("jigsaw-rectangle", drawn(joined(tiles)[::-1]))
    assert "Every quarter-turned tile went the wrong way." in report["notes"]
    assert report["mistakes"] == ["interior-turned-backwards"]


@pytest.mark.parametrize("blank", [" ", ".", "?"])
def test_a_partly_assembled_board(check, blank):
    tiles, ids = board("flip-lr")
    tiles[1, 0] = np.fliplr(tiles[1, 0].copy())
    rows = with_gaps(tiles[:2]).split("\n")
    rows[11:] = [row[:22] + " ".join([blank * 10] * 3) for row in rows[11:]]
    (finding,) = check("jigsaw-rectangle", "\n".join(rows))["findings"]
    assert (finding["tile"], finding["orientation"]) == (ids[1, 0], "flip-lr")


@pytest.mark.parametrize("frame", ["identity", "cw", "flip-lr"])
def test_a_board_that_is_right_so_far_is_told_its_next_tile_in_its_own_frame(check, frame):
    tiles, ids = board(frame)
    rows = with_gaps(tiles[:2]).split("\n")
    report = check("jigsaw-rectangle", "\n".join(rows[:11] + [row[:21] for row in rows[11:]]))
    ((kind, _, tile, turn, row, col),) = (finding.values() for finding in report["findings"])
    assert (report["verdict"], report["complete"]) == ("right", False)
    assert (kind, tile, row, col) == ("next", ids[1, 2], 1, 2)
    given = JIGSAW.pixels[JIGSAW.ids.index(tile)]
    assert np.array_equal(Orientation(turn).apply(given), tiles[1, 2])
    assert check("jigsaw-rectangle", with_gaps(tiles))["complete"]


@pytest.mark.parametrize("paste", ["{}%", "{}\n# ", "# \n{}", "{}# ", "```{}```", "`{}`"])
def test_what_a_paste_brings_with_it_is_no_part_of_the_picture(check, paste):
    for name, grid in (("origami", LETTERS), ("jigsaw-rectangle", joined(board()[0]))):
        report = check(name, paste.format(drawn(grid)))
        assert (report["verdict"], report["complete"]) == ("right", True)


@pytest.mark.parametrize(
    "write",
    [
        lambda ids: "\n".join(" ".join(map(str, row)) for row in ids),
        lambda ids: "\n".join("| " + " | ".join(map(str, row)) + " |" for row in ids),
        lambda ids: repr(ids.tolist()),
        repr,
        str,
    ],
)
def test_layouts_of_ids(check, write):
    ids = board("anti-transpose")[1]
    assert check("jigsaw-rectangle", write(ids))["verdict"] == "right"
    ids[0, 1], ids[3, 2] = ids[3, 2], ids[0, 1]
    findings = check("jigsaw-rectangle", write(ids))["findings"]
    assert [(f["kind"], f["tile"], f["row"], f["col"]) for f in findings] == [
        ("misplaced", ids[0, 1], 0, 1),
        ("misplaced", ids[3, 2], 3, 2),
    ]


SCORES = [plain.mirrors(block) for block in sample("mirrors").split("\n\n")]


@pytest.mark.parametrize(
    "write",
    [
        lambda scores: "\n".join(str(two) for _, two in scores),
        lambda scores: str([two for _, two in scores]),
        lambda scores: " ".join(str(two) for _, two in scores) + f"\ntotal {sum(scores[0])}",
        lambda scores: "\n".join(f"Pattern {n}: {two}" for n, (_, two) in enumerate(scores)),
        lambda scores: "\n".join(f"{n} {one} {two}" for n, (one, two) in enumerate(scores)),
        lambda scores: "\n".join(f"p1={one}, p2={two}" for one, two in scores),
        lambda scores: "\n".join(map(str, map(list, zip(*scores, strict=True)))),
        lambda scores: ",".join(str(two) for _, two in scores),
        lambda scores: str(np.array(scores)),
        lambda scores: "\n".join(map(str, np.cumsum(scores, axis=0)[:, 1])),
        lambda scores: "\n".join(f"row {s // 100}" if s > 99 else f"col {s}" for _, s in scores),
    ],
)
def test_lists_of_scores(check, write):
    assert check("mirrors", write(SCORES))["verdict"] == "right"
    scores = [*SCORES[:16], (SCORES[16][0], 77), *SCORES[17:]]
    (finding,) = check("mirrors", write(scores))["findings"]
    assert [finding[key] for key in ("pattern", "part", "expected", "got")] == [
        17,
        2,
        SCORES[16][1],
        77,
    ]


@pytest.mark.parametrize("name", ["jigsaw", "origami", "mirrors"])
def test_a_text_with_no_grid_is_unreadable(check, name):
    assert check(name, "hello")["verdict"] == "unreadable"
