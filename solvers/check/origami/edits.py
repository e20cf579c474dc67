"""Other inputs made from the user's: harmless changes, and smaller ones."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

import numpy as np

from solvers.check.shrink import minimise
from solvers.origami.model import Sheet
from solvers.origami.solve import reflect
from solvers.words import plural

RUNS = 60

Dots = Sequence[list[int]]


def _write(dots: Dots, sheet: Sheet) -> str:
    folds = "".join(f"fold along {fold}\n" for fold in sheet.folds)
    return "".join(f"{x},{y}\n" for x, y in dots) + "\n" + folds


def write(sheet: Sheet) -> str:
    return _write(sheet.dots.tolist(), sheet)


def size(sheet: Sheet) -> str:
    return f"{plural(len(sheet.dots), 'dot')} with every fold"


def is_small(sheet: Sheet) -> bool:
    return len(sheet.dots) <= 20


def harmless(sheet: Sheet, random: Random) -> Iterator[tuple[str, str, str]]:
    """Each change, in a word and in words, and the text that it gives."""
    dots = sheet.dots.tolist()
    yield "order", "the dots in another order", _write(random.sample(dots, len(dots)), sheet)
    padding = []
    for axis, edge in enumerate(sheet.extent.high):
        if sheet.dots[:, axis].max() < edge:
            # The mirror image of a dot on the near edge changes no answer.
            dot = list(min(dots, key=lambda dot: dot[axis]))
            dot[axis] = edge
            padding.append(dot)
    if padding:
        yield "padding", "a dot added at the sheet's far edge", _write(dots + padding, sheet)


def shrink(sheet: Sheet, fails: Callable[[str], bool | None]) -> None:
    """Keep every fold, and the farthest dots, from which programs may take the sheet's size."""
    stages = [sheet.dots]
    for fold in sheet.folds:
        stages.append(stages[-1].copy())
        stages[-1][:, fold.column] = reflect(stages[-1][:, fold.column], fold)
    # Dots that will merge stay together, so that halving the list does not part them.
    order = np.lexsort(np.hstack(stages[1:]).T).tolist()
    farthest = set(sheet.dots.argmax(axis=0).tolist())

    def fails_with(rows: Sequence[int]) -> bool | None:
        return fails(_write(sheet.dots[sorted(farthest.union(rows))].tolist(), sheet))

    if not fails_with([]):
        minimise(order, fails_with)
