"""`trace` on a search that makes a million writes: python -m tests.benchmarks.search"""

import os
import random
import sys
import time
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen
from tempfile import TemporaryDirectory

from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from tests.benchmarks.timing import print_table
from tests.support import Clock
from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.render.screen import draw_screen

SEARCH = """
from collections import deque
SIDE = 500
field = [[(r * 7 + c * 3) % 9 + 1 for c in range(SIDE)] for r in range(SIDE)]
def flood():
    far, via, todo = {(0, 0): 0}, {}, deque([(0, 0)])
    while todo:
        here = todo.popleft()
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            r, c = here[0] + dr, here[1] + dc
            if 0 <= r < SIDE and 0 <= c < SIDE and (r, c) not in far:
                far[r, c] = far[here] + field[r][c]
                todo.append((r, c))
                via[r, c] = here
flood()
"""


def timed(*command):
    """Return a command's seconds, and its peak memory in MB."""
    start = time.perf_counter()
    usage = os.wait4(Popen([sys.executable, *command], stdout=DEVNULL).pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def seeks(script):
    """Yield the seconds that it takes to draw each of some random steps, at 120x40."""
    command = [sys.executable, script]
    recording = recording_of_traced(program_of(Launch(command, 60, plan={}).run(), command))
    controls = Controls(recording, Palette(), Clock(), animate=False)
    for index in random.Random(0).sample(range(recording.trace.last), 15):
        start = time.perf_counter()
        controls.player.seek(index)
        draw_screen(controls.view(), 120, 40)
        yield time.perf_counter() - start


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        script = str(Path(folder, "search.py"))
        Path(script).write_text(SEARCH)
        trace, program = ["-m", "tui", "trace"], ["--", sys.executable, script]
        alone, _ = timed(script)
        first, memory = timed(*trace, "-o", str(Path(folder, "first.svg")), *program)
        listed, _ = timed(*trace, "--level", "1", *program)
        times = list(seeks(script))
    print_table(
        ["Measure", "Result"],
        [
            ["alone", f"{alone:.2f} s"],
            ["first frame; memory", f"{first:.1f} s; {memory:.0f} MB"],
            ["`--level 1`", f"{listed:.1f} s ({listed / first:.1f}×)"],
            [
                "a seek: median; longest",
                f"{median(times) * 1000:.0f} ms; {max(times) * 1000:.0f} ms",
            ],
        ],
    )
