"""Recordings of whole real-sized solves: `python -m tests.benchmarks.export`."""

import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.timing import print_table
from tests.support import PUZZLES, recording_of
from tests.terminal import FLIPSTEP
from tui.drawing.palette import Palette
from tui.export.film import CLOSING, OPENING, Film


def record(name, path):
    started = time.perf_counter()
    subprocess.run([*FLIPSTEP, "export", name, "-o", path], check=True)
    return f"{path.stat().st_size / 1e6:.1f} MB in {time.perf_counter() - started:.1f} s"


def main():
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for name in PUZZLES:
            recording = recording_of(name)
            plays = OPENING + Film(recording, 0, recording.trace.last, Palette()).seconds + CLOSING
            written = (record(name, Path(folder, f"solve.{ending}")) for ending in ("cast", "gif"))
            rows.append([name, f"{plays:.0f} s", *written])
    print_table(["Solve", "Plays for", "`.cast`", "`.gif`"], rows)


if __name__ == "__main__":
    main()
