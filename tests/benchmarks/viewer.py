"""The viewer against a bare Textual app: `python -m tests.benchmarks.viewer`.

A machine's speed drifts, so each time is taken in turn with its yardstick's, round after round.
"""

import sys
from contextlib import ExitStack, contextmanager
from operator import truediv
from statistics import median

from tests.benchmarks.scale import process
from tests.benchmarks.timing import BARE, Timed, opening_time, print_table
from tests.support import PUZZLES, index_of, recording_of
from tests.terminal import END, FLIPSTEP, HOME, RIGHT

# Where each puzzle is busiest: the board half full, the first folds, the second pattern.
BUSY = {"jigsaw": ("place", 70), "origami": ("crease", 0), "mirrors": ("pattern", 1)}
# With one thread, as flipstep has it. Starting more would slow only the yardstick.
_NUMPY = "import os; os.environ['OPENBLAS_NUM_THREADS'] = '1'; import numpy"


def row(what, rounds):
    """Each round has the yardstick's time first. A ratio is the median of those within a round."""
    bare, *others = zip(*rounds, strict=True)
    cells = [f"{median(t) * 1e3:.1f} ms ({median(map(truediv, t, bare)):.2f}×)" for t in others]
    return [what, f"{median(bare) * 1e3:.1f} ms", *cells]


@contextmanager
def side_by_side(commands, size):
    still = [(*command, "--no-animation") for command in commands]
    with ExitStack() as stack:
        yield [stack.enter_context(Timed(command, size)) for command in (BARE, *still)]


def starts(commands):
    rounds = [[opening_time(command, 1) for command in (BARE, *commands)] for _ in range(15)]
    return [row("start to first frame", rounds)]


def keys(commands):
    with side_by_side(commands, (120, 40)) as programs:
        rights = [[program.press(RIGHT) for program in programs] for _ in range(24)]
    with side_by_side(commands, (200, 60)) as programs:
        jumps = [[program.press(key) for program in programs] for key in (END, HOME) * 12]
    named = {"`→`, 120x40": rights, "`end`, 200x60": jumps[::2], "`home`, 200x60": jumps[1::2]}
    return [row(what, rounds) for what, rounds in named.items()]


def solves():
    commands = [(sys.executable, "-c", _NUMPY)]
    commands += [(*FLIPSTEP, "solve", name) for name in PUZZLES]
    rounds = [[process(command) for command in commands] for _ in range(21)]
    return [row("`flipstep solve`, against `import numpy`", rounds)]


def playing(commands):
    """One program at a time, since those that play would compete."""
    frames, idle, memory = [], [], []
    for command in (BARE, *commands):
        with Timed(command) as program:
            written, cpu = program.idle(2)
            program.send(" ")
            frames.append(median(program.frame_times(8)))
            idle.append(f"{written} bytes, {cpu / 2:.1%} CPU")
            memory.append(f"{program.peak_megabytes():.0f} MB")
    return [row("time per frame, 120x40", [frames]), ["when idle", *idle], ["peak memory", *memory]]


def busiest():
    steps = {name: index_of(recording_of(name), *BUSY[name]) + 1 for name in PUZZLES}
    return [(*FLIPSTEP, name, "--at", str(at)) for name, at in steps.items()]


def main():
    commands = busiest()
    rows = [*starts(commands), *keys(commands), *solves(), *playing(commands)]
    print_table(["Measure", "yardstick", *PUZZLES], rows)


if __name__ == "__main__":
    main()
