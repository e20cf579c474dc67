"""How long each step lasts in play: longer if its kind is new or rare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from solvers.steps.step import CHAPTER, Step
from tui.draw.motion import Floats

LONGEST = 1.5  # seconds for any one step
_FIRST_SECONDS, _SPEEDUP = 0.4, 0.96  # for a trace that is too long to pace
_NOVELTY_SHARE = 0.45  # the most of the total time that goes to the first few of each kind


def seconds_of(step: Step[Any], seconds: Mapping[str, float]) -> float:
    """Return a step's time at its slowest, given a scene's table of seconds by kind."""
    return seconds.get(step.kind, LONGEST if step.level == CHAPTER else 1.0)


def accelerating(played: int, shortest: float) -> float:
    """Return a step's time after so many have been played, in a trace too long for `pace`."""
    return max(_FIRST_SECONDS * _SPEEDUP**played, shortest)


def pace(steps: Sequence[Step[Any]], seconds: Mapping[str, float], total: float) -> list[float]:
    """Return a time for each step, such that together they take at most about `total` seconds."""
    kinds = Counter(step.kind for step in steps)
    seen: Counter[str] = Counter()
    rows = []
    for step in steps:
        rows.append((seconds_of(step, seconds), seen[step.kind], kinds[step.kind]))
        seen[step.kind] += 1
    slowest, repeat, count = np.array(rows, float).T
    # A step gets a share of its slowest time that halves with each repeat of its kind...
    novelty = 0.5 ** np.minimum(repeat * np.minimum(1, 100 / count), 60)
    novelty *= min(1, _NOVELTY_SHARE * total / (slowest * novelty).sum())

    # ...down to a floor that is higher for rarer kinds. Bisect for the highest floor that fits.
    def times(floor: float) -> Floats:
        return np.asarray(slowest * np.maximum(novelty, floor / np.sqrt(count)).clip(max=1))

    low, high = 0.0, float(np.sqrt(count.max())) + 1
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if times(middle).sum() <= total else (low, middle)
    return list(times(low).tolist())
