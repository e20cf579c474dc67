"""How long each step lasts in play: slow the first few times, and slow for what is rare."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from solvers.steps.step import CHAPTER, Step

LONGEST = 1.5
_FIRST, _QUICKENING = 0.4, 0.96


def seconds_of(step: Step[Any], seconds: Mapping[str, float]) -> float:
    """The step's time at its slowest."""
    return seconds.get(step.kind, LONGEST if step.level == CHAPTER else 1.0)


def quickening(played: int, even: float) -> float:
    """In a trace too long to pace, a step's time after so many: down to an `even` share."""
    return max(_FIRST * _QUICKENING**played, even)


def pace(steps: Sequence[Step[Any]], seconds: Mapping[str, float], total: float) -> list[float]:
    """A time for each step, such that all of them take at most about `total` seconds."""
    kinds = Counter(step.kind for step in steps)
    seen: Counter[str] = Counter()
    rows = []
    for step in steps:
        rows.append((seconds_of(step, seconds), seen[step.kind], kinds[step.kind]))
        seen[step.kind] += 1
    slowest, repeat, count = np.array(rows, float).T
    novelty = 0.5 ** np.minimum(repeat * np.minimum(1, 100 / count), 60)
    novelty *= min(1, 0.45 * total / (slowest * novelty).sum())

    def times(leisure: float) -> np.ndarray[tuple[int], np.dtype[np.float64]]:
        return np.asarray(slowest * np.maximum(novelty, leisure / np.sqrt(count)).clip(max=1))

    low, high = 0.0, float(np.sqrt(count.max())) + 1
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if times(middle).sum() <= total else (low, middle)
    return list(times(low).tolist())
