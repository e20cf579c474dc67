"""Recordings of whole real-sized solves: `python -m tests.benchmarks.export`."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.timing import print_table
from tests.support import PUZZLES, recording_of
from tests.terminal import FLIPSTEP
from tui.draw.palette import Palette
from tui.export.film import CLOSING, OPENING, Film


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([*FLIPSTEP, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def record(name, path):
    taken = seconds("export", name, "-o", path)
    return f"{path.stat().st_size / 1e6:.1f} MB in {taken:.1f} s"


def page(name, path):
    """Its size, and its time beside that of solving: the best of three, taken in turn."""
    commands = (["solve", name], ["export", name, "-o", path])
    runs = [[seconds(*command) for command in commands] for _ in range(3)]
    solved, written = map(min, zip(*runs, strict=True))
    return f"{path.stat().st_size / 1e6:.2f} MB in {written:.1f} s, {written / solved:.1f}× `solve`"


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name in PUZZLES:
            recording = recording_of(name)
            plays = OPENING + Film(recording, 0, recording.trace.last, Palette()).seconds + CLOSING
            written = (record(name, Path(folder, f"solve.{ending}")) for ending in ("cast", "gif"))
            rows.append([name, f"{plays:.0f} s", *written, page(name, Path(folder, "solve.html"))])
    print_table(["Solve", "Plays for", "`.cast`", "`.gif`", "`.html`"], rows)


if __name__ == "__main__":
    main()
