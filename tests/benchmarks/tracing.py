"""What `trace` costs and sees: python -m tests.benchmarks.tracing FOLDER..."""

import json
import os
import re
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from solvers import Orientation, read
from solvers.grids import from_rows
from solvers.running.probing import with_probe
from tests.benchmarks.programs import flipstep, programs_in, timed
from tests.benchmarks.timing import Timed
from tests.terminal import END, FLIPSTEP, HOME, RIGHT


def marks(step):
    """A grid's marks, moved to the top left, whichever way the step holds them."""
    if "points" in step:
        cells = np.array(step["points"]).reshape(-1, 2)[:, ::-1]
    else:
        cells = np.argwhere([[cell in ("#", 1) for cell in row] for row in step["grid"]])
    return cornered(cells)


def cornered(cells):
    return frozenset(map(tuple, (cells - cells.min(axis=0)).tolist())) if len(cells) else None


def sees_whole_solve(text, grids):
    puzzle = read(text)
    if puzzle.name == "origami":
        seen = {(step["axis"], step["at"]) for step in grids if step["change"] == "fold"}
        return seen >= {(fold.axis, fold.at) for fold in puzzle.model.folds}
    if puzzle.name == "mirrors":
        patterns = [from_rows(block.split()) for block in text.strip().split("\n\n")]
        return {cornered(np.argwhere(each)) for each in patterns} <= set(map(marks, grids))
    placed = [step.fields for step in puzzle.steps() if step.kind == "place"]
    seen = {(step["tile"], step["pose"]) for step in grids if "tile" in step}
    return any(
        all((each["tile"], Orientation(each["orientation"]).then(frame)) in seen for each in placed)
        for frame in Orientation
    )


def probed(program):
    with TemporaryDirectory() as folder:
        added = with_probe(os.environ, Path(folder), {}).items() - os.environ.items()
        return timed(program, "env", *map("=".join, added), *program["command"])


def untimed(output):
    """Some programs print how long they took."""
    return re.sub(r"[\d.]+ ?[mµ]?s\b|\d+\.\d+(e-\d+)?", "", output)


def measure(program):
    runs = [timed(program, *program["command"]) for _ in range(2)]
    alone, own = min(runs, key=lambda run: run[1])
    recorded = min(probed(program)[1] for _ in range(2))
    done, seconds = flipstep(program, "trace", "--json", "--level", "1")
    steps = [json.loads(line) for line in done.stdout.splitlines()]
    printed = "".join(step["output"] for step in steps if step.get("stream") == "stdout")
    text = (program["folder"] / program["input"]).read_text()
    row = {
        "unchanged": bool(steps)
        and (untimed(printed), steps[-1]["status"])
        == (untimed(alone.stdout.decode()), alone.returncode),
        "prompt": seconds <= max(own + 3, 3 * own),
        "whole": sees_whole_solve(text, [step for step in steps if step["kind"] == "grid"]),
    }
    if not program["correct"] or (program["puzzle"] == "jigsaw" and 2 not in program["parts"]):
        del row["whole"]  # it has no whole solve to see
    misses = " ".join(f"not-{name}" for name, holds in row.items() if not holds)
    print(f"{program['name']:32} {own:6.2f} {recorded:6.2f} {seconds:6.2f} s {misses}", flush=True)
    return row | {"slowdown": recorded / own, "added": recorded - own}


LONG = """
grid = [[0] * 100 for _ in range(100)]
def mark(grid, n):
    grid[n % 100][n * 7 % 97] = n % 10
for n in range(17_000_000):
    mark(grid, n)
"""  # 51M lines


def view_long_program():
    with TemporaryDirectory() as folder:
        (script := Path(folder, "long.py")).write_text(LONG)
        with Timed([*FLIPSTEP, "trace", "--", sys.executable, str(script)]) as viewer:
            steps = median(viewer.press(RIGHT) for _ in range(20))
            seeks = median(viewer.press(key) for key in [END, HOME] * 5)
            print(
                f"51M lines: step {steps:.4f}, seek {seeks:.4f}, {viewer.peak_megabytes():.0f} MB"
            )


if __name__ == "__main__":
    view_long_program()
    rows = [measure(p) for p in programs_in(*sys.argv[1:]) if p["language"] == "python"]
    for name in ("unchanged", "prompt", "whole"):
        results = [row[name] for row in rows if name in row]
        print(f"{name}: {sum(results)} of {len(results)}")
    for name in ("slowdown", "added"):
        print(f"{name}: median {median(row[name] for row in rows):.2f}")
