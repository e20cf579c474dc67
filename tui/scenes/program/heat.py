"""Numbers as a ramp of inks, and as short texts."""

from collections.abc import Sequence
from math import isinf, isnan
from typing import NamedTuple

import numpy as np

from tui.draw.motion import Floats
from tui.draw.roles import Role, Roles

_LEAP = 100  # times the next number down, beyond which one only stands for "not reached"
_FEW = 3


class Scale(NamedTuple):
    """The range of numbers that a ramp of inks covers."""

    low: float
    high: float

    def roles(self, numbers: Floats, ramp: Sequence[Role]) -> Roles:
        """Return what is off the scale, or no number, is left clear."""
        inside = (numbers >= self.low) & (numbers <= self.high)
        halves = np.where(inside, numbers, self.low) / 2 - self.low / 2  # which cannot overflow
        shares = halves / (self.high / 2 - self.low / 2 or 1)
        levels = np.minimum((shares * len(ramp)).astype(int), len(ramp) - 1)
        return np.where(inside, np.array(ramp, np.uint8)[levels], np.uint8(Role.CLEAR))


def scale_of(distinct: Floats) -> Scale:
    """Return the range of these numbers, less infinity and any huge ones that stand for it."""
    numbers = distinct[np.isfinite(distinct)]
    sizes = np.sort(np.abs(numbers))
    leaps = np.flatnonzero((sizes[1:] / _LEAP > sizes[:-1]) & (sizes[1:] >= 9999)) + 1
    for first in leaps.tolist():
        if len(sizes) - first <= _FEW or (sizes[first] >= 1e9 and sizes[-1] / 2 < sizes[first]):
            numbers = numbers[np.abs(numbers) < sizes[first]]
            break
    return Scale(float(numbers.min()), float(numbers.max())) if len(numbers) else Scale(0, 0)


def number_text(number: float, width: int = 9) -> str:
    """Return a number with as many figures as fit, though never fewer than two."""
    if isnan(number) or isinf(number):
        return "" if isnan(number) else "∞" if number > 0 else "-∞"
    if number == int(number) and abs(number) < 1e7:
        return str(int(number))
    for figures in (3, 2):
        text = f"{number:.{figures}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
        if len(text) <= width:
            return text
    return text.replace("0.", ".", 1) if abs(number) < 1 else text
