"""Easing, and the in-between positions of a turn or a flip."""

from math import atan2, cos, pi, sin

import numpy as np
from numpy.typing import NDArray

from solvers.grids.orientation import MATRIX, Orientation

Floats = NDArray[np.float64]


def phase(t: float, start: float = 0, end: float = 1) -> float:
    """Return a value that eases from 0 to 1 as `t` goes from `start` to `end`."""
    share = min(max((t - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def mix(start: float, end: float, t: float) -> float:
    return start + (end - start) * t


def turning(start: Orientation, end: Orientation, t: float) -> Floats:
    """Return the matrix on (row, column) for part of the way from one orientation to another."""
    change = np.array(MATRIX[start.inverse.then(end)], float)
    (a, b), (c, d) = change
    if a * d - b * c > 0:
        angle = atan2(b, a) * t
        partial = np.array([[cos(angle), sin(angle)], [-sin(angle), cos(angle)]])
    else:  # a flip leaves its axis in place, and squashes the other through zero
        partial = (np.eye(2) + change) / 2 + (np.eye(2) - change) / 2 * cos(pi * t)
    return np.asarray(partial @ MATRIX[start])
