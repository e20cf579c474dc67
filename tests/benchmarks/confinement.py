"""How much longer a run takes when it is confined. The two kinds of run take turns.

python -m tests.benchmarks.confinement
"""

import os
import sys
import time
from pathlib import Path
from statistics import median

from samples import sample_path
from solvers.debugger.running.copied_program import copied_program
from tests.benchmarks.timing import print_table
from tests.check.running import PROGRAMS

ROUNDS = 41
COMMANDS = {
    "mirrors": ["awk", "-f", "mirrors.awk"],
    "origami": [sys.executable, "origami.py"],
    "jigsaw": [sys.executable, "jigsaw.py", "{}"],
}


def row(puzzle, command):
    data, seconds = sample_path(puzzle).read_bytes(), {False: [], True: []}
    with (
        copied_program(command, Path("input.txt")) as confined,
        copied_program(command, Path("input.txt"), unconfined=True) as free,
    ):
        for _ in range(ROUNDS):
            for unconfined, times in seconds.items():
                started = time.perf_counter()
                run = (free if unconfined else confined).run(data, 60)
                times.append(time.perf_counter() - started)
                assert not run.failed, run.stderr.text
    ratio = median(a / b for a, b in zip(seconds[False], seconds[True], strict=True))
    times = (f"{1000 * median(seconds[it]):.0f} ms" for it in (True, False))
    return [f"{puzzle}, in {Path(command[0]).name}", *times, f"{ratio:.2f}×"]


if __name__ == "__main__":
    os.chdir(PROGRAMS)
    rows = [row(puzzle, command) for puzzle, command in COMMANDS.items()]
    print_table(["Program", "Unconfined", "Confined", "Ratio"], rows)
