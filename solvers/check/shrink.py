"""Cut an input down while it still fails: by Zeller's delta debugging, and by small passes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

Item = TypeVar("Item")


def minimise(items: Sequence[Item], fails: Callable[[Sequence[Item]], bool | None]) -> None:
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


def reductions(
    model: Item, passes: Sequence[Callable[[Item], Iterable[Item]]], keeps: Callable[[Item], bool]
) -> list[Item]:
    """Each smaller model that `keeps` accepts, until no pass has another; the smallest first."""
    found = [model]
    while smaller := next((m for each in passes for m in each(found[0]) if keeps(m)), None):
        found.insert(0, smaller)
    return found[:-1]
