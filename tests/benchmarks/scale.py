"""Large inputs, beside pure-Python solvers: `python -m tests.benchmarks.scale`."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path
from statistics import median

from tests import plain
from tests.benchmarks.timing import Timed, print_table
from tests.support import PUZZLES, generate, parts
from tests.terminal import FLIPSTEP, RIGHT

# Tiles have one size at 10× and 100×, the least that 100× needs, so that the input grows tenfold.
OPTIONS = {
    "jigsaw": ({}, {"size": (38, 38), "side": 17}, {"size": (120, 120), "side": 17}),
    "origami": ({"dots": 900}, {"dots": 9000}, {"dots": 90_000}),
    "mirrors": ({}, {"patterns": 1000}, {"patterns": 10_000}),
}


def seconds(action, *args):
    started = time.perf_counter()
    action(*args)
    return time.perf_counter() - started


def timed(action, *args, runs=3):
    return median(seconds(action, *args) for _ in range(runs))


def in_turn(measure, subject, baseline, runs=15):
    """The subject's time and its ratio to the baseline's, in pairs since machine speed drifts."""
    pairs = [(measure(subject), measure(baseline)) for _ in range(runs)]
    return median(a for a, _ in pairs), median(a / b for a, b in pairs)


def peak_bytes(text):
    tracemalloc.start()
    parts(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ms(seconds):
    return f"{seconds * 1e3:,.0f} ms"


def process(command):
    return seconds(lambda: subprocess.run(command, capture_output=True, check=True))


def opening(path):
    with Timed((*FLIPSTEP, path)) as program:
        return program.opened


def solving(name, real, tenfold, hundredfold):
    numpy = (sys.executable, "-c", "import numpy")
    whole, over_numpy = in_turn(process, (*FLIPSTEP, "solve", real), numpy)
    small, large = tenfold.read_text(), hundredfold.read_text()
    ours, growth = in_turn(partial(seconds, parts), large, small)
    _, over_plain = in_turn(lambda solver: seconds(solver, large), parts, getattr(plain, name), 5)
    return {
        "`flipstep solve`, real-sized; against `import numpy`": f"{ms(whole)}; {over_numpy:.2f}×",
        "solving 100×": ms(ours),
        "against the plain solver": f"{over_plain:.2f}×",
        "time from 10× to 100×": f"{growth:.1f}×",
        "memory from 10× to 100×": f"{peak_bytes(large) / peak_bytes(small):.1f}×",
    }


def stepping(path):
    """The median time of a move, in assembly for the jigsaw; and the peak memory."""
    with Timed((*FLIPSTEP, path, "--no-animation")) as program:
        if "jigsaw" in path.name:
            program.press("]]]")
        return median(program.press(RIGHT) for _ in range(24)), program.peak_megabytes()


def viewing(real, tenfold, hundredfold):
    opens, over_real = in_turn(opening, tenfold, real)
    (step, _), (slower, megabytes) = stepping(real), stepping(tenfold)
    with Timed((*FLIPSTEP, hundredfold)) as program:
        largest = f"{program.opened:.1f} s; {program.peak_megabytes():.0f} MB"
    return {
        "viewer at 10×: opens; against real size": f"{ms(opens)}; {over_real:.2f}×",
        "viewer at 10×: `→`; against real size": f"{ms(slower)}; {slower / step:.2f}×",
        "viewer at 10×: memory": f"{megabytes:.0f} MB",
        "viewer at 100×: opens; memory": largest,
    }


def ambiguous():
    texts = [generate("jigsaw", seed, "ambiguous-edges", size=(16, 16)).text for seed in range(10)]
    pairs = [(timed(parts, text), timed(plain.jigsaw, text)) for text in texts]
    ours, theirs = map(median, zip(*pairs, strict=True))
    worst = max(a / b for a, b in pairs)
    print(f"\nOn ten 16×16 boards of random edges the median is {ms(ours)}, against {ms(theirs)}")
    print(f"for pure-Python backtracking; the worst takes {worst:.2f}× its time.")


def main():
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        for name in PUZZLES:
            paths = [Path(folder, f"{name}-{n}.txt") for n in range(3)]
            for path, options in zip(paths, OPTIONS[name], strict=True):
                path.write_text(generate(name, **options).text)
            columns.append(solving(name, *paths) | viewing(*paths))
    print_table(["Measure", *PUZZLES], [[what, *(c[what] for c in columns)] for what in columns[0]])
    ambiguous()


if __name__ == "__main__":
    main()
