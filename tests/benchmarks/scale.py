"""Large inputs, beside pure-Python solvers: `python -m tests.benchmarks.scale`."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

from tests import plain
from tests.benchmarks.timing import Timed, opening_time, print_table
from tests.support import PUZZLES, generate, parts
from tests.terminal import FLIPSTEP, RIGHT

# Tiles have one size at 10× and 100×, the least that 100× needs, so that the input grows tenfold.
OPTIONS = {
    "jigsaw": ({}, {"size": (38, 38), "side": 17}, {"size": (120, 120), "side": 17}),
    "origami": ({"dots": 900}, {"dots": 9000}, {"dots": 90_000}),
    "mirrors": ({}, {"patterns": 1000}, {"patterns": 10_000}),
}


def timed(action, *args, runs=5):
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        action(*args)
        times.append(time.perf_counter() - started)
    return median(times)


def peak_bytes(text):
    tracemalloc.start()
    parts(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def ms(seconds):
    return f"{seconds * 1e3:,.0f} ms"


def process(*command):
    return timed(lambda: subprocess.run(command, capture_output=True, check=True), runs=15)


def solving(name, real, tenfold, hundredfold):
    numpy, whole = process(sys.executable, "-c", "import numpy"), process(*FLIPSTEP, "solve", real)
    small, large = tenfold.read_text(), hundredfold.read_text()
    ours, theirs = timed(parts, large), timed(getattr(plain, name), large, runs=3)
    return {
        (
            "`flipstep solve`, real-sized; against `import numpy`"
        ): f"{ms(whole)}; {whole / numpy:.2f}×",
        "solving 100×": ms(ours),
        "pure Python on the same": f"{ms(theirs)}; {theirs / ours:.1f}× as long",
        "time from 10× to 100×": f"{ours / timed(parts, small):.1f}×",
        "memory from 10× to 100×": f"{peak_bytes(large) / peak_bytes(small):.1f}×",
    }


def stepping(path):
    """The median time of a move, in assembly for the jigsaw; and the peak memory."""
    with Timed((*FLIPSTEP, path, "--no-animation")) as program:
        if "jigsaw" in path.name:
            program.press("]]]")
        return median(program.press(RIGHT) for _ in range(24)), program.peak_megabytes()


def viewing(real, tenfold, hundredfold):
    opens = [opening_time((*FLIPSTEP, path)) for path in (real, tenfold)]
    (step, _), (slower, megabytes) = stepping(real), stepping(tenfold)
    with Timed((*FLIPSTEP, hundredfold)) as program:
        largest = f"{program.opened:.1f} s; {program.peak_megabytes():.0f} MB"
    return {
        "viewer at 10×: opens; against real size": f"{ms(opens[1])}; {opens[1] / opens[0]:.2f}×",
        "viewer at 10×: `→`; against real size": f"{ms(slower)}; {slower / step:.2f}×",
        "viewer at 10×: memory": f"{megabytes:.0f} MB",
        "viewer at 100×: opens; memory": largest,
    }


def ambiguous():
    texts = [generate("jigsaw", seed, "ambiguous-edges", size=(16, 16)).text for seed in range(10)]
    pairs = [(timed(parts, text, runs=3), timed(plain.jigsaw, text, runs=3)) for text in texts]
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
