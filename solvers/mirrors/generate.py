"""Generate patterns, each built around three lines: a mirror, a smudged mirror and a near miss."""

from collections.abc import Collection
from random import Random

import numpy as np

from solvers import limits
from solvers.answers import Generated
from solvers.errors import InputError
from solvers.grids.arrays import Bits, Ints, Shape, to_rows
from solvers.mirrors.model import AXES, Line, Pattern, facing, integers
from solvers.mirrors.solve import count_mismatches, mirrors
from solvers.steps.solver import finish

AWKWARD = ("no-line", "several-lines", "wide")
_NEAR_MISSES = {2, 3}  # mismatches of a line that a careless solver might accept


def generate(
    random: Random, awkward: Collection[str] = (), *, patterns: int = 100, longest: int = 17
) -> Generated:
    """Return random patterns with odd sides up to `longest`, plus one for each awkward case."""
    limits.require(patterns, limits.PATTERNS, "patterns")
    limits.require(longest, limits.PATTERN_SIDE, "cells on a side")
    limits.require(patterns * longest**2, limits.FILE_BYTES, "cells")
    if longest < 5:
        raise InputError("expected a side of 5 or more", found=str(longest))
    sides = range(min(7, longest - 1 + longest % 2), longest + 1, 2)
    made = [
        _random_pattern(random, (random.choice(sides), random.choice(sides)))
        for _ in range(patterns)
    ]
    if "wide" in awkward:
        made.append(_random_pattern(random, (9, 71)))
    if "no-line" in awkward:
        made.append((np.indices((7, 7)).sum(axis=0) % 2 == 0, 0, 0))
    if "several-lines" in awkward:
        made.append((np.indices((7, 7))[0] // 2 % 2 == 0, 100, 0))
    grids, part1, part2 = zip(*made, strict=True)
    text = "\n\n".join("\n".join(to_rows(grid)) for grid in grids)
    return Generated(text + "\n", sum(part1), sum(part2))


def _random_pattern(random: Random, shape: Shape) -> tuple[Bits, int, int]:
    """Return a pattern that has exactly one line for each part, and the two lines' scores."""
    lines = [Line(axis, at) for axis, n in zip(AXES, shape, strict=True) for at in range(1, n)]
    while True:
        mirror, smudged, decoy = random.sample(lines, 3)
        outside = np.argwhere(_has_partner(shape, smudged) & ~_has_partner(shape, mirror)).tolist()
        if not outside:
            continue
        # Start with all three lines as exact mirrors.
        random_cells = np.frombuffer(random.randbytes(shape[0] * shape[1]), np.uint8) < 128
        grid = random_cells[_equality_groups(shape, [mirror, smudged, decoy])]
        # Spoil the decoy without touching the other two, and then add the smudge.
        groups = _equality_groups(shape, [mirror, smudged])
        for group in random.sample(groups[_has_partner(shape, decoy)].tolist(), 2):
            grid[groups == group] ^= True
        grid[tuple(random.choice(outside))] ^= True
        pattern = Pattern(1, to_rows(grid))
        counts = finish(count_mismatches(integers(pattern.text), "row"))
        counts |= finish(count_mismatches(integers(pattern.transposed), "column"))
        unique = [mirrors(pattern, counts, wanted) for wanted in (0, 1)] == [[mirror], [smudged]]
        if unique and _NEAR_MISSES.intersection(counts.values()):
            return grid, mirror.score, smudged.score


def _has_partner(shape: Shape, line: Line) -> Bits:
    """Return a mask of the cells whose reflection in the line is inside the pattern."""
    axis = AXES.index(line.axis)
    across = 2 * line.at - 1 - np.indices(shape)[axis]
    return np.asarray((across >= 0) & (across < shape[axis]))


def _equality_groups(shape: Shape, lines: list[Line]) -> Ints:
    """Number the cells so that those that must be equal, if every line is a mirror, match."""
    labels = []
    for axis, size in zip(AXES, shape, strict=True):
        label = np.arange(size)
        for at in (line.at for line in lines if line.axis == axis):
            for near, far in facing(at, size):
                label[label == label[far]] = label[near]
        labels.append(label)
    return np.add.outer(labels[0] * shape[1], labels[1])
