"""The viewer against a bare Textual app: `python -m tests.benchmarks.viewer`."""

from statistics import median

from tests.benchmarks.timing import BARE, Timed, opening_time, print_table
from tests.support import PUZZLES, index_of, recording_of
from tests.terminal import END, FLIPSTEP, HOME, RIGHT

# Where each puzzle is busiest: the board half full, the first folds, the second pattern.
BUSY = {"jigsaw": ("place", 70), "origami": ("crease", 0), "mirrors": ("pattern", 1)}


def measure(command):
    figures = {"start to first frame": opening_time(command)}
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


def main():
    bare, bare_rest = measure(BARE)
    results = []
    for name in PUZZLES:
        at = index_of(recording_of(name), *BUSY[name]) + 1
        results.append(measure((*FLIPSTEP, name, "--at", str(at))))
    rows = [
        [what, f"{base * 1e3:.1f} ms"]
        + [f"{figures[what] * 1e3:.1f} ms ({figures[what] / base:.2f}×)" for figures, _ in results]
        for what, base in bare.items()
    ]
    for n, what in enumerate(("when idle", "peak memory")):
        rows.append([what, bare_rest[n], *(rest[n] for _, rest in results)])
    print_table(["Measure", "bare app", *PUZZLES], rows)


if __name__ == "__main__":
    main()
