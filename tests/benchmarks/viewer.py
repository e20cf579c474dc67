"""The viewer against a bare Textual app: `python -m tests.benchmarks.viewer`."""

from operator import truediv
from statistics import median

from tests.benchmarks.timing import BARE, Timed, opening_time, print_table
from tests.support import PUZZLES, index_of, recording_of
from tests.terminal import END, FLIPSTEP, HOME, RIGHT

# Where each puzzle is busiest: the board half full, the first folds, the second pattern.
BUSY = {"jigsaw": ("place", 70), "origami": ("crease", 0), "mirrors": ("pattern", 1)}


def measure(command):
    figures = {}
    still = command if command is BARE else (*command, "--no-animation")
    with Timed(still) as program:
        figures["`→`, 120x40"] = median(program.press(RIGHT) for _ in range(24))
    with Timed(still, (200, 60)) as program:
        times = [program.press(key) for _ in range(8) for key in (END, HOME)]
        figures["`home` or `end`, 200x60"] = max(median(times[::2]), median(times[1::2]))
    with Timed(command) as program:
        written, cpu = program.idle(2)
        program.send(" ")
        figures["time per frame, 120x40"] = median(program.frame_times(8))
        rest = f"{written} bytes, {cpu / 2:.1%} CPU", f"{program.peak_megabytes():.0f} MB"
    return figures, rest


def starts(commands, runs=9):
    """A row of times to the first frame, taken in turn with the bare app's, since speed drifts."""
    rounds = [[opening_time(each, 1) for each in (BARE, *commands)] for _ in range(runs)]
    bare, *others = zip(*rounds, strict=True)
    cells = [f"{median(t) * 1e3:.1f} ms ({median(map(truediv, t, bare)):.2f}×)" for t in others]
    return ["start to first frame", f"{median(bare) * 1e3:.1f} ms", *cells]


def main():
    bare, bare_rest = measure(BARE)
    steps = {name: index_of(recording_of(name), *BUSY[name]) + 1 for name in PUZZLES}
    commands = [(*FLIPSTEP, name, "--at", str(at)) for name, at in steps.items()]
    results = [measure(command) for command in commands]
    rows = [
        [what, f"{base * 1e3:.1f} ms"]
        + [f"{figures[what] * 1e3:.1f} ms ({figures[what] / base:.2f}×)" for figures, _ in results]
        for what, base in bare.items()
    ]
    for n, what in enumerate(("when idle", "peak memory")):
        rows.append([what, bare_rest[n], *(rest[n] for _, rest in results)])
    print_table(["Measure", "bare app", *PUZZLES], [starts(commands), *rows])


if __name__ == "__main__":
    main()
