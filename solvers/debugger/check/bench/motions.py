"""The bench's finding for a helper of positions, headings or bits."""

from collections.abc import Iterator, Sequence

from solvers.debugger.check.bench.finding import BenchResult, BenchSubject, Doubt, Rows
from solvers.debugger.check.bench.judging import Seen
from solvers.debugger.probe.bench.samples import F
from solvers.grids.axes import axes_named
from solvers.grids.motions import BitReversal, Call, PairMotion, motion_of
from solvers.grids.orientation import Orientation
from solvers.grids.relations import as_bits

_ARROW = ("...#...", "..###..", ".#.#.#.", "#..#..#", "...#...", "...#...", "...#...")
_EDGE, _EDGE_BITS = 0b0010110111, 10
_AXES = {"xy": "(x, y)", "rc": "(row, col)", "xy-up": "(x, y)"}


def judge_pairs(subject: BenchSubject, lines: Sequence[Seen]) -> BenchResult | None:
    """Return the finding for the first way to call it that has a name."""
    ways = [([Call(*it) for it in way["mapped"]], way["axes"]) for way in lines if "mapped" in way]
    for calls, axes in ways:
        if motion := motion_of(calls, axes or "xy"):
            return finding_of(subject, motion)
    for calls, _ in ways:
        arguments, result = calls[-1]
        if len(names := list(arguments)) > 1 and axes_named(*names[:2]):
            given = ", ".join(f"{name}={it}" for name, it in arguments.items())
            return BenchResult(subject, F, doubt=Doubt.NO_MOTION, result=f"{result} for {given}")
    return None


def finding_of(subject: BenchSubject, motion: PairMotion | BitReversal) -> BenchResult:
    before: Rows
    if isinstance(motion, BitReversal):
        width = motion.width or _EDGE_BITS
        edge = as_bits(_EDGE % 2**width, width)
        turn, before = Orientation.FLIP_LR, (edge,)
        after: Rows = ((edge if motion.width else edge.lstrip("."))[::-1].rjust(width, "."),)
    elif motion.is_in_grid:
        turn, before, after = motion.turn, tuple(F), _moved(motion.turn.apply(F), *motion.off)
    else:
        before = Orientation.CW.apply(_ARROW) if motion.turn is Orientation.FLIP_LR else _ARROW
        turn, after = motion.turn, motion.turn.apply(before)
    doubt = None if motion.is_exact else Doubt.MOVED
    return BenchResult(subject, before, after, (turn,), doubt, motion=motion)


def _moved(rows: Rows, down: int, across: int) -> Rows:
    """Return the rows where they land. What goes off the top or the left is lost."""
    rows = tuple("." * across + row[max(-across, 0) :] for row in rows)
    return ("." * len(rows[0]),) * down + rows[max(-down, 0) :]


def sentences_of(motion: PairMotion | BitReversal) -> Iterator[str]:
    if isinstance(motion, BitReversal):
        yield f"It {motion}."
        return
    if not motion.is_in_grid:
        yield f"It is {motion.turn}: it {motion}."
    else:
        yield f"It is {motion.turn}: {motion} on screen." if motion.is_exact else f"It is {motion}."
    if motion.sizes:
        yield f"The grid's size is taken from {' and '.join(motion.sizes)}."
    if motion.axes:
        flip, is_upward = Orientation.FLIP_TB, motion.axes == "xy-up"
        read, other = ("upward", "downward") if is_upward else ("downward", "upward")
        yield (
            f"Pairs are read as {_AXES[motion.axes]}, growing {read}. "
            f"Where y grows {other}, it is {flip.then(motion.turn).then(flip)}."
        )
