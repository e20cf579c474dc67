"""A failing program is told why it fails, from outside and in its own code."""

import json
import sys
from pathlib import Path

import pytest

from solvers import Orientation, read
from solvers.check.jigsaw.frames import board_of
from solvers.jigsaw.generate import write
from tests.check.running import PROGRAMS, said
from tests.support import generate, sample
from tests.terminal import FLIPSTEP, Terminal

CLOCKWISE = "zip(*grid[::-1], strict=True)"
TIMED = "import sys\nfrom time import time_ns"
SPARSE = '"██" if (x, y) in dots else "  "', '"#" if (x, y) in dots else " "'
IN_PLACE = """
points, folds = open("input.txt").read().split("\\n\\n")
dots = [tuple(map(int, line.split(","))) for line in points.split()]
width, height = (max(values) + 1 for values in zip(*dots))
sheet = [[int((x, y) in dots) for y in range(height)] for x in range(width)]
for number, fold in enumerate(folds.splitlines()):
    at = int(fold[13:])
    for x, y in [(x, y) for x, column in enumerate(sheet) for y, dot in enumerate(column) if dot]:
        if fold[11] == "x" and x > at:
            sheet[2 * at - x][y] ^= 1
        elif fold[11] == "y" and y > at:
            sheet[x][2 * at - y] ^= 1
    sheet = sheet[:at] if fold[11] == "x" else [column[:at] for column in sheet]
    if number == 0:
        print("Part 1:", sum(map(sum, sheet)))
"""


@pytest.fixture
def broken(check):
    """Check one of the test programs, with some of its text replaced."""

    def run(puzzle, text, *edits, bug="", options=()):
        source = (PROGRAMS / f"{puzzle}.py").read_text("utf-8")
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        Path("day.py").write_text(source, "utf-8")
        return check(text, sys.executable, "day.py", "{}", f"--bug={bug}", options=options)

    return run


def found(report, kind):
    return [finding for finding in report["findings"] if finding["kind"] == kind]


def test_six_orientations_fail_just_for_the_two_transposes(broken):
    kept = "[g for n, g in enumerate(turns(block[2:])) if n not in (5, 7)]"
    tops = "grid[0] for block in blocks for grid in turns(block[2:])"
    report = broken(
        "jigsaw",
        sample("jigsaw-small"),
        ("list(turns(block[2:]))", kept),
        ("grid[0] for poses in tiles.values() for grid in poses", tops),
        ("[n for n, poses in tiles.items() if", "[n for n, (poses, *_) in tiles.items() if"),
        ("== 1 for grid in poses", "== 1 for grid in turns(poses)"),
        options=["--no-trace"],
    )
    tile = found(report, "turns")[0]
    assert (tile["of"], tile["fails"]) == ("tile", ["transpose", "anti-transpose"])
    assert "only 6 of a tile's 8" in report["cause"]
    assert not found(report, "code")
    assert report["runs"] <= 100


def test_a_corner_seated_by_one_edge_is_found_on_its_line(broken):
    loop = "first = next(turns(seats[0]))\nwhile tops[column(first, 0)] > 1:\n    pass\n"
    first = 'next(grid for grid in seats if "half-seated" in bugs or tops[grid[0]] == 1)'
    edits = ("board = [[", loop + "board = [["), (first, "first")
    report = broken("jigsaw", sample("jigsaw-traps"), *edits)
    assert [table["of"] for table in found(report, "turns")] == ["corner"]
    assert found(report, "code")[0]["source"].startswith("while")
    assert "facing inward" in report["cause"]


def test_a_picture_that_is_never_turned_names_no_known_mistake(broken):
    report = broken("jigsaw", sample("jigsaw-small"), ("in turns(picture)", "in [picture]"))
    [table] = found(report, "turns")
    assert (table["of"], len(table["fails"]), report["mistakes"]) == ("picture", 7, [])
    assert found(report, "monsters")[0]["missed"] == 2
    assert "No monster was found" in report["cause"]


def test_missed_monsters_are_counted_and_placed(broken):
    report = broken("jigsaw", sample("jigsaw-traps"), ("len(sea) - 19", "len(sea) - 27"))
    [monsters] = found(report, "monsters")
    assert 0 < len(monsters["tiles"]) <= monsters["missed"]
    assert "right edge" in report["cause"]


def test_tiles_cut_from_the_wrong_offset(broken):
    edits = ("[y][1:-1]", "[y][:-2]"), ("cells = [", "print(*picture, sep='\\n')\ncells = [")
    report = broken("jigsaw", sample("jigsaw-small"), *edits)
    assert [(crop["row"], crop["col"]) for crop in found(report, "crop")] == [(1, 0)]
    assert "placed and turned rightly" in report["cause"]
    assert found(report, "code")[0]["source"].startswith("picture =")


@pytest.mark.parametrize(
    ("turned", "words"),
    [("zip(*grid)", "transposed every time"), ("zip(*grid[:0:-1], grid[1])", "no orientation")],
)
def test_a_faulty_turning_helper_is_named(broken, turned, words):
    helper = f"def rotate(grid):\n    return [''.join(r) for r in {turned}]\ndef turns("
    edits = ("def turns(", helper), (f'["".join(row) for row in {CLOCKWISE}]', "rotate(grid)")
    code = found(broken("jigsaw", sample("jigsaw-small"), *edits), "code")
    assert (code[0]["function"], words in code[0]["text"]) == ("rotate", True)
    assert len(code) <= 3


@pytest.mark.parametrize(
    ("edit", "function", "words"),
    [
        (("[row[::-1] for row in self.rows]", "self.rows[::-1]"), "flip", "gives flip-tb where"),
        (("self.rows = [row[::-1]", "rows = [row[::-1]"), "flip", "gives identity where"),
        (("*self.rows[::-1], strict=True)]", "*self.rows)][::-1]"), "rotate", "gives ccw where"),
    ],
)
def test_a_helper_whose_pixels_and_edges_turn_differently(broken, edit, function, words):
    report = broken("linked_tiles", sample("jigsaw-traps"), edit)
    assert found(report, "code")[0]["function"] == function
    assert words in report["cause"]
    assert ("expects cw" if function == "rotate" else "expects flip-lr") in report["cause"]


def test_tiles_that_need_few_orientations_are_not_said_to_lack_the_others(broken):
    """Each tile is given a quarter turn or none from its place, and the bug is elsewhere."""
    board = board_of(read(sample("jigsaw-traps")).model)
    poses = [board.poses[slot] for slot in sorted(board.poses)]
    turned = [pose.then(Orientation.CCW) if n % 3 == 1 else pose for n, pose in enumerate(poses)]
    text = write([(pose.tile.id, pose.pixels) for pose in turned])
    report = broken("linked_tiles", text, ("15 * monsters", "14 * monsters"))
    assert (report["cause"][:16], found(report, "code")) == ("It takes away 14", [])


def test_a_faulty_helper_is_named_though_the_results_vary(broken):
    edits = ("[row[::-1] for row in self.rows]", "self.rows[::-1]"), ("15 * monsters", "time_ns()")
    report = broken("linked_tiles", sample("jigsaw-traps"), *edits, ("import sys", TIMED))
    assert (report["reason"], found(report, "code")[0]["function"]) == ("varies", "flip")


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("else near | far", "else dots | far"), "keeps the far side too"),
        (("else near | far", "else far"), "keeps only the dots that move"),
        (("else near | far", "else near"), "drops the far side"),
        (("(last - x, y)", "(x - at - 1, y)"), "slides the far side along, unmirrored"),
        (("(last - x, y)", "(-x, y)"), "lands the far side 1310 cells off"),
    ],
)
def test_a_wrong_fold_is_told_by_what_it_does(broken, edit, words):
    report = broken("origami", sample("origami"), edit)
    assert words in found(report, "code")[0]["text"]
    assert found(report, "code")[0]["text"].startswith("Fold 1 (x=655)")


def test_a_sheet_that_is_folded_in_place_is_judged_before_its_next_fold(check):
    Path("day.py").write_text(IN_PLACE)
    report = check(sample("origami-small"), sys.executable, "day.py")
    assert "on which another lands" in found(report, "code")[0]["text"]


def test_a_program_that_stops_a_fold_short(broken):
    report = broken("origami", sample("origami"), ("splitlines()", "splitlines()[:-1]"))
    assert "after 11 folds of 12, dot for dot: it lacks the folding along y=6" in report["cause"]


@pytest.mark.parametrize(
    "edits",
    [
        [("    dots, size", "    near = near if axis == 0 else set()\n    dots, size"), SPARSE],
        [("(x, last - y)", "(x, y)"), ("range(size[1])", "range(895)"), SPARSE],
    ],
)
def test_a_wrong_picture_is_judged_however_few_its_dots_or_large_its_sheet(broken, edits):
    report = broken("origami", sample("origami"), *edits, options=["--no-trace"])
    assert (report["verdict"], report["parts"]) == ("wrong", [1, 2])


def test_a_fold_that_slips_on_one_axis(broken):
    report = broken("origami", sample("origami"), ("(x, last - y)", "(x, last - y + 1)"))
    assert found(report, "when")[0]["when"] == "y-folds"
    assert "Fold 2 (y=447) lands the far side 1 cell off" in report["cause"]


def test_a_fold_that_loses_merged_dots(broken):
    report = broken("origami", sample("origami"), bug="cancel")
    assert found(report, "when")[0]["when"] == "merging"
    assert "loses the" in found(report, "code")[0]["text"]


def test_a_sheet_sized_from_its_dots_is_named_when_it_crashes_and_shrunk_to_one_fold(broken):
    text = generate("origami", 1, "short-of-edge").text
    report = broken(
        "origami", text, ("    near =", "    assert size[axis] == 2 * at + 1\n    near =")
    )
    assert (report["verdict"], report["mistakes"]) == ("crashed", ["sized-from-dots"])
    assert found(report, "code")[0]["source"].startswith("size =")
    small = read(report["reproducer"]).model
    assert (len(small.dots), len(small.folds), small.dots.max() < 10) == (2, 1, True)


def test_a_false_line_is_shown_with_its_cells(broken):
    report = broken("mirrors", sample("mirrors"), ("numbers[at:]))", "numbers[at:][:2]))"))
    [line] = found(report, "line")
    rows = sample("mirrors").split("\n\n")[line["pattern"] - 1].split()
    rows = rows if line["axis"] == "row" else [*zip(*rows, strict=True)]
    pairs = zip(rows[: line["at"]][::-1], rows[line["at"] :], strict=False)
    assert line["mismatches"] == sum(a != b for p in pairs for a, b in zip(*p, strict=True)) > 0


@pytest.mark.parametrize(
    ("edit", "when"),
    [
        (("range(1, len(rows))", "range(2, len(rows))"), "first-gap"),
        (("100 * line", "10 * line"), "scoring"),
        (
            (
                "100 * line(rows, part - 1)",
                "100 * line(rows, part - 1) * (rows is not patterns[0])",
            ),
            "first",
        ),
    ],
)
def test_what_the_wrong_patterns_share(broken, edit, when):
    text = sample("mirrors")
    blocks = text.strip().split("\n\n")
    by_rows = next(block for block in blocks if read(block).answers().part1 >= 100)
    report = broken("mirrors", "\n\n".join([by_rows, *blocks]), edit)
    assert when in [each["when"] for each in found(report, "when")]
    assert when != "first" or [each["pattern"] for each in found(report, "pattern")] == [1]


def test_a_known_mistake_in_a_pattern_is_shrunk_to_a_few_cells(broken):
    report = broken("mirrors", sample("mirrors"), bug="subtract")
    assert "line" in [each["function"] for each in found(report, "code")]
    assert len(report["reproducer"].split()) <= 5
    assert report["reproducer"] not in sample("mirrors")


def test_an_unknown_cause_says_what_was_ruled_out(broken):
    report = broken("jigsaw", sample("jigsaw-small"), ("- count *", "+ 7 - count *"))
    assert (report["cause"], "the tiles' turns" in " ".join(report["ruled_out"])) == (None, True)


def test_a_program_that_differs_when_recorded_keeps_its_findings_from_outside(broken):
    edit = "100 * line", "(10 + hasattr(__builtins__, '__flipstep_hit__')) * line"
    report = broken("mirrors", sample("mirrors"), edit)
    assert (found(report, "code"), "not examined" in said(report)) == ([], True)
    assert "scores 10 each" in report["cause"]


def test_a_number_alone_gives_the_shared_fact_and_possibilities(flipstep):
    ink = read(sample("jigsaw-small")).model.pixels[:, 1:-1, 1:-1].sum()
    out = flipstep("check", "jigsaw-small", "--part2", ink)[1]
    assert out.startswith("Cause: No monster was found")
    assert ("Possibilities" in out, "gives exactly" in out) == (True, False)


def test_crlf_makes_one_giant_pattern(flipstep):
    Path("in").write_bytes(b"#.#\r\n#.#\r\n..#\r\n\r\n##.\r\n.#.\r\n.#.\r\n")
    assert "CRLF" in json.loads(flipstep("check", "in", "--part1", 100, "--json")[1])["cause"]


def test_open_shows_the_users_own_trace_beside_the_true_state(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("input.txt").write_text(sample("origami-small"))
    Path("day.py").write_bytes((PROGRAMS / "origami.py").read_bytes())
    command = ["check", "input.txt", "--open", "--", sys.executable, "day.py", "--bug=cancel"]
    with Terminal([*FLIPSTEP, *command], size=(120, 40)) as terminal:
        terminal.wait_for("A true solve has this here")
        assert all(part in terminal.text() for part in ("× Yours", "day.py:", "near ^ far"))
