"""Past each limit, one clear line: in a process of its own, with 3 GB of address space."""

import re
import subprocess
from pathlib import Path

import pytest

from solvers import InputError, limits, read
from solvers.puzzles import solver_of
from tests.support import json_lines, sample, steps_of
from tests.terminal import FLIPSTEP
from tui.viewer.recordings.solves import solve_recording

resource = pytest.importorskip("resource")


def capped(*arguments, text=None, **options):
    return subprocess.run(
        [*FLIPSTEP, *arguments],
        input=text,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9, 3 * 10**9)),
        **options,
    )


def tiles(count, side=3, cell="."):
    return "".join(f"Tile {n}:\n" + f"{cell * side}\n" * side for n in range(count))


OVER = {
    "lines": lambda: "\n" * (limits.LINES + 1) + "#",
    "tiles": lambda: tiles(limits.TILES + 1),
    "tile's side": lambda: tiles(1, limits.TILE_SIDE + 1),
    "tile id": lambda: tiles(1).replace("0", str(limits.TILE_ID + 1)),
    "tries": lambda: tiles(limits.TILES),
    "monsters": lambda: tiles(36, 200, "#"),
    "dots": lambda: "1,1\n" * (limits.DOTS + 1) + "fold along x=5",
    "coordinate": lambda: f"1,{limits.COORDINATE + 1}\nfold along x=5",
    "folds": lambda: "1,1\n" + "fold along x=5\n" * (limits.FOLDS + 1),
    "dots times folds": lambda: "1,1\n" * 100_000 + "fold along x=5\n" * 201,
    "patterns": lambda: "#\n#\n\n" * (limits.PATTERNS + 1),
    "rows": lambda: "#\n" * (limits.PATTERN_SIDE + 1),
    "columns": lambda: "#" * (limits.PATTERN_SIDE + 1),
}


@pytest.mark.parametrize("what", OVER)
def test_one_past_a_limit_is_refused(what):
    result = capped("solve", "-", text=OVER[what]())
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert what in result.stderr
    assert "limit" in result.stderr


@pytest.mark.parametrize(
    "arguments", ["solve /dev/zero", "solve -", "solve jigsaw --monster -", "check jigsaw --grid -"]
)
def test_endless_input_is_refused(arguments):
    with subprocess.Popen(["yes", "#.#"], stdout=subprocess.PIPE) as endless:
        result = capped(*arguments.split(), stdin=endless.stdout)
        endless.kill()
    assert result.returncode == 2
    assert "limit of 32 MiB" in result.stderr


def test_two_dots_far_apart_fit_in_the_same_memory():
    result = capped("solve", "-", "--json", text=f"0,0\n{10**12},{10**9}\nfold along x=7\n")
    assert json_lines(result.stdout)[0]["part1"] == 2


def test_a_strange_path_and_an_ascii_stdout(tmp_path, monkeypatch):
    path = tmp_path / "日本語 [b]\x1b[2J.txt"
    path.write_text(sample("jigsaw-small"))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert r"\u65e5\u672c\u8a9e [b]\x1b[2J.txt (jigsaw" in capped("solve", path).stdout
    assert r"9 tiles of 10\xd710" in capped("steps", path).stdout


# The row or sentence of the docs that names each limit.
STATED = """
| a file | {FILE_BYTES} and {LINES} lines |
| tiles; a tile's side; a tile's id | {TILES}; {TILE_SIDE}; {TILE_ID} |
| the jigsaw search | {SEARCH_TRIES} tries |
| a monster's side; monsters in one orientation | {MONSTER_SIDE}; {MONSTERS} |
| dots; folds; dots × folds | {DOTS}; {FOLDS}; {DOT_FOLDS} |
| a coordinate | {COORDINATE} |
| patterns; a pattern's side | {PATTERNS}; {PATTERN_SIDE} |
| a picture copied or exported as text | {TEXT_CELLS} cells |
| steps in the viewer | {STEPS} |
| printed frames; the cells of one | {FRAMES}; {PICTURE_CELLS} |
Known mistakes are tried up to {REPLAYED} dots × folds
A page holds at most {PAGE_BYTES} bytes
about {PAGE_STEPS} steps of a solve, or {PAGE_PROGRAM_STEPS} of your program
A folded picture of over {PICTURE_CELLS} cells
From {DETAILS_KEPT} steps the viewer leaves the details out
from {MOVES_KEPT} moves it shows the chapters alone
starts no new run after {CHECK_SECONDS} seconds
reads the first {OUTPUT_START} and the last {OUTPUT_END} of each output stream
a compiler is at work, for up to {BUILD_SECONDS} seconds
stops a program that prints {OUTPUT_BYTES}
"""


def spelt(value):
    if value % 2**20 == 0:
        return f"{value >> 20} MiB"
    return "10¹⁵" if value == 10**15 else f"{value:,}"


def test_the_docs_state_every_limit():
    pages = Path(__file__).parent.parent.glob("docs/*.md")
    docs = " ".join(word for page in pages for word in page.read_text("utf-8").split())
    values = {name: spelt(value) for name, value in vars(limits).items() if name.isupper()}
    assert set(re.findall(r"{(\w+)}", STATED)) == set(values)
    assert [line for line in STATED.format(**values).splitlines() if line not in docs] == []


def test_a_thousand_folds_keep_few_of_their_sheets():
    dots = "".join(f"{2 * x + 1},{y}\n" for x in range(1000) for y in range(2))
    puzzle = read(dots + "\n" + "".join(f"fold along x={2000 - 2 * k}\n" for k in range(1, 300)))
    creases = solver_of(puzzle).end.state.creases
    assert sum(crease.before.stored is not None for crease in creases) < 20
    assert not any(crease.faulty_moves for crease in creases)
    assert [len(crease.dots) for crease in creases[::-37]] == list(range(2000, 0, -2))[298::-37]


@pytest.mark.parametrize(("name", "kind"), [("origami-small", "dot"), ("mirrors-small", "pair")])
def test_too_many_steps_are_counted_beforehand(name, kind, monkeypatch):
    monkeypatch.setattr(limits, "STEPS", 20)
    count = len(steps_of(sample(name), kind))
    with pytest.raises(InputError, match=f"at least {count}, which is over the limit of 20"):
        solve_recording(read(sample(name)))
