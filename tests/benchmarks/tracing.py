"""What `trace` costs and sees: python -m tests.benchmarks.tracing FOLDER..."""

import json
import os
import re
import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from solvers import Orientation, read
from solvers.debugger.running.probing import with_probe
from solvers.grids.arrays import from_rows
from solvers.puzzles import PUZZLES
from tests.benchmarks.programs import flipstep, programs_in, timed
from tests.benchmarks.timing import BARE, Timed
from tests.terminal import END, FLIPSTEP, HOME, RIGHT

UP, DOWN = "\x1b[A", "\x1b[B"


def marks(step):
    """A grid's marks, moved to the top left, whichever way the step holds them."""
    if "points" in step:
        cells = np.array(step["points"]).reshape(-1, 2)[:, ::-1]
    else:
        cells = np.argwhere([[cell in ("#", 1) for cell in row] for row in step["grid"]])
    return cornered(cells)


def cornered(cells):
    return frozenset(map(tuple, (cells - cells.min(axis=0)).tolist())) if len(cells) else None


def sees_whole_solve(text, steps):
    grids = [step for step in steps if step["kind"] == "grid"]
    puzzle = read(text)
    if puzzle.name == "origami":
        seen = {(step["axis"], step["at"]) for step in grids if step["change"] == "fold"}
        return seen >= {(fold.axis, fold.at) for fold in puzzle.model.folds}
    if puzzle.name == "mirrors":
        patterns = [from_rows(block.split()) for block in text.strip().split("\n\n")]
        return {cornered(np.argwhere(cells)) for cells in patterns} <= set(map(marks, grids))
    placed = [step.fields for step in puzzle.steps() if step.kind == "place"]
    seen = {(step["tile"], step["pose"]) for step in steps if "tile" in step}
    is_seated = {step["tile"] for step in steps if step["kind"] == "place"} >= {
        it["tile"] for it in placed
    }
    return is_seated or any(
        all((it["tile"], Orientation(it["orientation"]).then(frame)) in seen for it in placed)
        for frame in Orientation
    )


def probed(program):
    with TemporaryDirectory() as folder:
        added = with_probe(os.environ, Path(folder), {}).items() - os.environ.items()
        return timed(program, "env", *map("=".join, added), *program["command"])


def untimed(output):
    """Some programs print how long they took."""
    return re.sub(r"[\d.]+ ?[mµ]?s\b|\d+\.\d+(e-\d+)?", "", output)


def first_frame(program):
    """Seconds until the viewer is up. The input is on its stdin, as it is for the program alone."""
    command = [*FLIPSTEP, "trace", "--", *program["command"]]
    with (
        chdir(program["folder"]),
        Timed(["sh", "-c", 'exec "$@" < "$0"', program["input"], *command]) as viewer,
    ):
        return viewer.opened


def measure(program):
    alone, own = timed(program, *program["command"])
    done, recorded = probed(program)
    opened = first_frame(program)
    row = {
        "unchanged": (untimed(done.stdout.decode()), done.returncode)
        == (untimed(alone.stdout.decode()), alone.returncode),
        "prompt": opened <= 1.5 * own + 2,
    }
    has_whole_solve = program["correct"] and (
        program["puzzle"] != "jigsaw" or 2 in program["parts"]
    )
    if has_whole_solve and program["puzzle"] in PUZZLES:
        listing, _ = flipstep(program, "trace", "--json", "--level", "1")
        text = (program["folder"] / program["input"]).read_text()
        row["whole"] = sees_whole_solve(text, list(map(json.loads, listing.stdout.splitlines())))
    misses = " ".join(f"not-{name}" for name, holds in row.items() if not holds)
    print(f"{program['name']:32} {own:6.2f} {recorded:6.2f} {opened:6.2f} s {misses}", flush=True)
    return row | ({"slowdown": recorded / own} if own > 0.5 else {})


LONG = """
grid = [[0] * 100 for _ in range(100)]
for n in range(1_000_000):
    grid[n % 100][n * 7 % 97] = n % 11
"""


def view_long_program():
    with Timed(BARE) as bare:
        key = median(bare.press(RIGHT) for _ in range(20))
    with TemporaryDirectory() as folder:
        (script := Path(folder, "long.py")).write_text(LONG)
        with Timed([*FLIPSTEP, "trace", "--no-animation", str(script)]) as viewer:
            steps = median(viewer.press(arrow) for arrow in [UP] * 10 + [DOWN] * 10)
            seeks = median(viewer.press(end) for end in [HOME, END] * 5)
            print(f"1,000,000 writes: {viewer.peak_megabytes():.0f} MB", end="; ")
            print(f"step {steps / key:.1f}×, seek {seeks / key:.1f}× a bare key of {key:.4f} s")


if __name__ == "__main__":
    view_long_program()
    rows = [measure(p) for p in programs_in(*sys.argv[1:]) if p["language"] == "python"]
    for name in ("unchanged", "prompt", "whole"):
        results = [row[name] for row in rows if name in row]
        print(f"{name}: {sum(results)} of {len(results)}")
    if slowdowns := [row["slowdown"] for row in rows if "slowdown" in row]:
        print(f"slowdown of the {len(slowdowns)} that take over 0.5 s: {median(slowdowns):.2f}")
