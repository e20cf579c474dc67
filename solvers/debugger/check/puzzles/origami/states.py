"""Describe an origami input to the probe, and judge how far a recorded folding is right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.puzzles.origami.folding import WrongFold, stages_of
from solvers.debugger.check.puzzles.origami.mistakes import turned
from solvers.debugger.check.puzzles.origami.printed import as_set
from solvers.debugger.running.run import Event
from solvers.grids.arrays import Ints
from solvers.grids.orientation import Orientation
from solvers.grids.points import Extent, swapped
from solvers.origami.model import Sheet


class FoldProgress(NamedTuple):
    """How far a program got: the variable `name` holds the true sheet after `done` folds.

    Another variable may hold a `wrong` result of the next fold.
    """

    name: str
    done: int
    sheet: Sheet
    wrong: WrongFold | None

    @property
    def is_wrong(self) -> bool:
        return self.wrong is not None

    @property
    def is_whole(self) -> bool:
        return self.done == len(self.sheet.folds)

    @property
    def finding(self) -> Finding:
        text = (
            f"`{self.name}` holds the true sheet after {self.done} of {len(self.sheet.folds)} folds"
        )
        if self.is_whole:
            return Finding("", f"{text}.")
        fold = self.sheet.folds[self.done]
        if self.wrong:
            return Finding(
                "fold", f"{text}. Fold {fold.number} ({fold}) {self.wrong}", {"fold": fold.number}
            )
        return Finding("", f"{text}; the next is along {fold}.")


def world_of(sheet: Sheet) -> tuple[Any, ...]:
    """Return the dots and the folds. The probe wants each as x and then y."""
    folds = [("xy".index(fold.axis), fold.at) for fold in sheet.folds]
    return sorted(as_set(swapped(sheet.dots))), folds


def _shapes(dots: Ints) -> set[frozenset[tuple[int, int]]]:
    """Return however it is turned or moved, since a program may fold either way and keep track of
    that.
    """
    return {as_set((it := turned(dots, turn)) - Extent.of(it).low) for turn in Orientation}


def progress_in(sheet: Sheet, events: Sequence[Event]) -> FoldProgress | None:
    held = [(e[1], np.array(e[4], np.int64)) for e in events if e[0] == "state" and len(e[4]) > 2]
    stages = stages_of(sheet)
    shapes = [(name, as_set(dots - Extent.of(dots).low)) for name, dots in held]
    true = [
        (n, name)
        for n, dots in enumerate(stages)
        for known in [_shapes(dots)]
        for name, it in shapes
        if it in known
    ]
    if not true:
        return None
    done, name = max(true, key=lambda found: found[0])
    if done == len(sheet.folds):
        return FoldProgress(name, done, sheet, None)
    fold, before, after = sheet.folds[done], stages[done], stages[done + 1]
    for _, pairs in held:
        for reading in (swapped(pairs), pairs):  # a program most likely keeps x first
            # Half a sheet, or one that is only partly folded, is no wrong one.
            is_folded = (
                abs(np.subtract(Extent.of(reading).shape, Extent.of(after).shape)) <= 3
            ).all()
            strays = as_set(reading) - as_set(before) - as_set(after)
            if (
                is_folded
                and len(reading) >= len(after)
                and 10 * len(strays) > len(after)
                and as_set(reading) >= as_set(before) & as_set(after)
            ):
                return FoldProgress(name, done, sheet, WrongFold(fold, before, as_set(reading)))
    return FoldProgress(name, done, sheet, None)
