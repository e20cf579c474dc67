"""Make patterns around three planted lines: a mirror, a smudged mirror and a near miss."""

from collections.abc import Collection
from random import Random

import numpy as np

from solvers import limits
from solvers.answers import Generated
from solvers.errors import InputError
from solvers.grids.arrays import Bits, Ints, Shape, to_rows
from solvers.mirrors.model import AXES, Line, Pattern, integers
from solvers.mirrors.solve import candidates, mirrors
from solvers.steps.solve import finish

AWKWARD = ("no-line", "several-lines", "wide")
_NEAR_MISSES = {2, 3}


def generate(
    random: Random, awkward: Collection[str] = (), *, patterns: int = 100, longest: int = 17
) -> Generated:
    """Patterns with odd sides up to `longest`, and one more for each awkward case."""
    limits.require(patterns, limits.PATTERNS, "patterns")
    limits.require(longest, limits.PATTERN_SIDE, "cells on a side")
    limits.require(patterns * longest**2, limits.FILE_BYTES, "cells")
    if longest < 5:
        raise InputError("expected a side of 5 or more", found=str(longest))
    sides = range(min(7, longest - 1 + longest % 2), longest + 1, 2)
    made = [_planted(random, (random.choice(sides), random.choice(sides))) for _ in range(patterns)]
    if "wide" in awkward:
        made.append(_planted(random, (9, 71)))
    if "no-line" in awkward:
        made.append((np.indices((7, 7)).sum(axis=0) % 2 == 0, 0, 0))
    if "several-lines" in awkward:
        made.append((np.indices((7, 7))[0] // 2 % 2 == 0, 100, 0))
    grids, part1, part2 = zip(*made, strict=True)
    text = "\n\n".join("\n".join(to_rows(grid)) for grid in grids)
    return Generated(text + "\n", sum(part1), sum(part2))


def _planted(random: Random, shape: Shape) -> tuple[Bits, int, int]:
    """A pattern with exactly one line for each part, and their scores."""
    lines = [Line(axis, at) for axis, n in zip(AXES, shape, strict=True) for at in range(1, n)]
    while True:
        mirror, smudged, decoy = random.sample(lines, 3)
        outside = np.argwhere(_faced(shape, smudged) & ~_faced(shape, mirror)).tolist()
        if not outside:
            continue
        coins = np.frombuffer(random.randbytes(shape[0] * shape[1]), np.uint8) < 128
        grid = coins[_twins(shape, [mirror, smudged, decoy])]
        twins = _twins(shape, [mirror, smudged])
        for twin in random.sample(twins[_faced(shape, decoy)].tolist(), 2):
            grid[twins == twin] ^= True
        grid[tuple(random.choice(outside))] ^= True
        pattern = Pattern(1, to_rows(grid))
        counts = finish(candidates(integers(pattern.text), "row"))
        counts |= finish(candidates(integers(pattern.transposed), "column"))
        unique = [mirrors(pattern, counts, wanted) for wanted in (0, 1)] == [[mirror], [smudged]]
        if unique and _NEAR_MISSES.intersection(counts.values()):
            return grid, mirror.score, smudged.score


def _faced(shape: Shape, line: Line) -> Bits:
    """The cells that have a partner across the line."""
    axis = AXES.index(line.axis)
    across = 2 * line.at - 1 - np.indices(shape)[axis]
    return np.asarray((across >= 0) & (across < shape[axis]))


def _twins(shape: Shape, lines: list[Line]) -> Ints:
    """A label for each cell, shared by the cells that must agree if all the lines are mirrors."""
    labels = []
    for axis, size in zip(AXES, shape, strict=True):
        label = np.arange(size)
        for at in (line.at for line in lines if line.axis == axis):
            for near, far in zip(range(at)[::-1], range(at, size), strict=False):
                label[label == label[far]] = label[near]
        labels.append(label)
    return np.add.outer(labels[0] * shape[1], labels[1])
