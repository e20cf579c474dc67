"""Count the mismatched cells across every candidate line, for many patterns at once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.grids import Ints, Shape, from_rows, to_integers
from solvers.mirrors.model import Pattern, Survey

Count = Callable[[NDArray[Any], NDArray[Any]], NDArray[Any]]


def differing_cells(near: NDArray[Any], far: NDArray[Any]) -> NDArray[Any]:
    """How many cells differ between rows held as integers: the set bits of their XOR."""
    return np.bitwise_count(near ^ far)  # type: ignore[no-any-return]


def survey_all(patterns: Sequence[Pattern], count: Count = differing_cells) -> list[Survey]:
    """A survey of each pattern. Those of one shape are stacked, and surveyed together."""
    stacks: dict[Shape, list[Pattern]] = defaultdict(list)
    for pattern in patterns:
        stacks[len(pattern.text), len(pattern.text[0])].append(pattern)
    surveys: dict[Pattern, Survey] = {}
    for shape, stack in stacks.items():
        cells = from_rows([row for pattern in stack for row in pattern.text]).reshape(-1, *shape)
        rows, columns = to_integers(cells), to_integers(cells.swapaxes(1, 2))
        mismatches = np.hstack([_across_lines(rows, count), _across_lines(columns, count)])
        lists = (map(tuple, array.tolist()) for array in (rows, columns, mismatches))
        surveys.update(zip(stack, map(Survey, stack, *lists), strict=True))
    return [surveys[pattern] for pattern in patterns]


def _across_lines(rows: NDArray[Any], count: Count) -> Ints:
    """For each pattern and each line between its rows, the mismatches of all facing pairs."""
    if rows.shape[1] == 1:
        return np.zeros((len(rows), 0), np.int64)
    near, far, starts = _facing(rows.shape[1])
    return np.add.reduceat(count(rows[:, near], rows[:, far]).astype(np.int64), starts, axis=1)


@lru_cache(32)
def _facing(size: int) -> tuple[Ints, Ints, Ints]:
    """Every facing pair of rows, line after line, and where each line's pairs start."""
    lines = np.arange(1, size)
    reach = np.minimum(lines, size - lines)
    starts = np.cumsum(reach) - reach
    at = np.repeat(lines, reach)
    outward = np.arange(len(at)) - np.repeat(starts, reach)
    return at - 1 - outward, at + outward, starts
