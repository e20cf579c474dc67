"""Frames from a generator, and from printed text."""

import json
import sys
from pathlib import Path

import pytest

from solvers import InputError, limits
from solvers.debugger.trace.printed import frames_in
from tests.support import json_lines


def grids(steps):
    return [step for step in steps if step["kind"] == "grid"]


def test_a_generators_frames_are_copied_as_they_are_yielded(traced):
    source = """
        def tilts(mark):
            g = [list("..O"), list("#..")]
            yield g, "at [b]rest"
            g[0][0] = mark
            yield g
            yield g
            yield list(zip(*g))
            yield 1 / 0
        if __name__ == "__main__":
            raise SystemExit("not to be run")
        """
    steps = traced(source, target=["day.py:tilts", "@"])
    assert [(s["grid"], s["change"], s.get("cells"), s["line"]) for s in grids(steps)] == [
        (["..O", "#.."], "new", None, 4),
        (["@.O", "#.."], "cells", 1, 6),
        (["@.O", "#.."], "cells", 0, 7),
        (["@#", "..", "O."], "turn", None, 8),
    ]
    assert "at [b]rest" in steps[1]["text"]
    assert (steps[-2]["kind"], steps[-2]["line"]) == ("error", 9)


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        (
            "Tile 7:\n#.\n..\n\nafter\n.#\n..\nPart 1: 5",
            {"Tile 7:": ["#.", ".."], "after": [".#", ".."]},
        ),
        (
            "start\n#...#\n.....\n-----\n..#..\n#....",
            {"start": ["#...#", "....."], "": ["..#..", "#...."]},
        ),
        ("a:\r\n\x1b[31m#\x1b[0m . .\r\n. # .\r\n", {"a:": ["#..", ".#."]}),
        ("#  #\n##\n#  #", {"": ["#  #", "##  ", "#  #"]}),
        ("[[ 1 10]\n [ 0  3]]", {"": [[1, 10], [0, 3]]}),
        ("['#', '.']\n['.', 'O']", {"": ["#.", ".O"]}),
        ("g: [[1, 0], [0,\n 2]]\n[[0 ... 1]\n ...\n [0 ... 0]]", {"g:": [[1, 0], [0, 2]]}),
        ("heights\n219\n398\n985", {"heights": ["219", "398", "985"]}),
        ("XMAS\nSAMX\nMMAA", {"": ["XMAS", "SAMX", "MMAA"]}),
        ("#....#\n#.[].#\n:.#..#", {"": ["#....#", "#.[].#", ":.#..#"]}),
        ("#..\n.#.\n\n[1, 2, 3]\n[4, 5]\nqueue [[1, 2], [3]]", {"": ["#..", ".#."]}),
        ("#..#.#\n##....\n0.123s", {"": ["#..#.#", "##...."]}),
        ("405\n400\nsome more words\nand others here", {}),
    ],
)
def test_printed_grids_are_read_with_their_captions(text, frames):
    assert {
        f.members["text"]: f.members["grid"].fields["grid"] for f in frames_in(text.encode())
    } == frames


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#..\n#.\n...", "ragged row"),
        ('{"grid": ["#.", ".."', "damaged JSON"),
        ('{"grid": ["#.", "."]}', "equally long"),
        ('{"grid": [[{}]]}', "equally long"),
        ('{"points": [[1, 2, 3]]}', "pairs"),
        ('{"grid": ["#"]}\n' * 4, "too many frames"),
    ],
)
def test_damage_is_refused(text, cause, monkeypatch):
    monkeypatch.setattr(limits, "FRAMES", 3)
    with pytest.raises(InputError, match=cause):
        frames_in(text.encode())


def test_what_json_wrote_opens_again(flipstep):
    out = flipstep("trace", "--json", "sample-origami")[1]
    Path("saved").write_text(out, "utf-16")
    again = json_lines(flipstep("trace", "--json", "--printed", "saved")[1])
    same = [[(s["points"], s.get("at")) for s in grids(each)] for each in (json_lines(out), again)]
    assert same[0] == same[1] != []


def test_any_program_can_print_its_frames(flipstep):
    lines = [
        json.dumps({"points": [[0, 0], [n, 1]], "text": "\x1b[2J", "name": "p"}) for n in (1, 2)
    ]
    source = f"print({lines[0]!r}); print({lines[1]!r}); exit(4)"
    status, out, _ = flipstep("trace", "--json", "--printed", "--", sys.executable, "-c", source)
    steps = json_lines(out)
    assert (status, steps[-1]["status"], grids(steps)[1]["cells"]) == (0, 4, 2)
    assert "\x1b" not in grids(steps)[0]["text"]
