"""Zeller's delta debugging, for inputs that are lists."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")


def minimise(items: Sequence[Item], fails: Callable[[Sequence[Item]], bool]) -> None:
    """Try ever smaller parts of a failing list. The caller's `fails` keeps the smallest."""
    pieces = 2
    while len(items) > 1:
        bounds = [len(items) * n // pieces for n in range(pieces + 1)]
        spans = list(pairwise(bounds))
        for start, end in reversed(spans):
            rest = [*items[:start], *items[end:]]
            if fails(rest):
                items, pieces = rest, min(max(pieces - 1, 2), len(rest))
                break
        else:
            if pieces >= len(items):
                return
            pieces = min(2 * pieces, len(items))
