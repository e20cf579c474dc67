"""Describe what a wrong fold did with the dots on each side of its crease."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from solvers.debugger.check.puzzles.origami.printed import Dots, as_set
from solvers.debugger.trace.changes import folds
from solvers.grids.arrays import Ints
from solvers.grids.grid import Grid
from solvers.grids.points import distinct
from solvers.origami.model import Fold, Sheet, as_xy, dot_text
from solvers.words import plural


def stages_of(sheet: Sheet) -> list[Ints]:
    """Return the dots at the start, and after each fold."""
    start = distinct(sheet.dots)
    return list(accumulate(sheet.folds, lambda dots, f: distinct(f.applied(dots)), initial=start))


class WrongFold:
    """A fold that a program got wrong: the true dots `before` it, and `theirs` after it."""

    def __init__(self, fold: Fold, before: Ints, theirs: Dots) -> None:
        moves = before[:, fold.dimension] > fold.at
        self.fold, self.before, self.theirs, self.far = fold, before, theirs, before[moves]
        self.near, self.landed = as_set(before[~moves]), as_set(fold.applied(self.far))
        self.missing = (self.near | self.landed) - theirs
        self.extra = theirs - self.near - self.landed

    def __str__(self) -> str:
        return next(self._descriptions())

    def _descriptions(self) -> Iterator[str]:
        """Yield those that are true, the most exact first."""
        missing, extra, near, landed = self.missing, self.extra, self.near, self.landed
        if not extra and missing <= near & landed:
            lost = plural(len(missing), "dot")
            yield f"loses the {lost} on which another lands, as at {_at(missing)}."
        if self.theirs == {dot[::-1] for dot in near | landed}:
            yield "gives the right sheet, but leaves it transposed."
        if self.theirs == landed:
            yield f"keeps only the dots that move, and loses the others, as at {_at(missing)}."
        if self.theirs == near:
            yield f"drops the far side, whose dots should land, as at {_at(missing)}."
        axis = np.arange(2) == self.fold.dimension
        if self.theirs == as_set(
            np.where(axis, np.maximum(self.before, 2 * self.fold.at - self.before), self.before)
        ):
            yield "moves the near side onto the far side."
        if not missing and extra == as_set(self.far):
            yield f"adds each mirrored dot, but keeps the far side too, as at {_at(extra)}."
        elif extra and extra <= as_set(self.far):
            yield f"leaves {plural(len(extra), 'dot')} on the far side, as at {_at(extra)}."
        yield from self._misplacings()
        for other in folds(Grid(points=self.before), Grid.of_points(self.theirs))[:1]:
            yield f"is made along {other} instead."
        parts = [
            f"{verb} {plural(len(dots), 'dot')}, as at {_at(dots)}"
            for dots, verb in ((missing, "lacks"), (extra, "wrongly has"))
            if dots
        ]
        yield f"{', and '.join(parts)}."

    def _misplacings(self) -> Iterator[str]:
        """Yield the ways that the far side may have moved: mirrored about another line, or slid."""
        if not self.extra or not len(self.far):
            return
        fold, dim = self.fold, self.fold.dimension
        ends = [end(dot[dim] for dot in self.extra) for end in (min, max)]
        for sign in (-1, 1):
            values = sign * self.far[:, dim]
            near_misses = [2 * fold.at + slip for slip in range(-4, 5)] + [-fold.at - 1, -fold.at]
            for offset in [ends[0] - values.min(), ends[1] - values.max(), *near_misses]:
                moved = self.far.copy()
                moved[:, dim] = values + offset
                is_most = 2 * len(self.extra) > len(self.landed - self.near)
                has_moved = sign < 0 or offset != 0
                if has_moved and is_most and self.extra <= as_set(moved):
                    slip = plural(abs(offset - 2 * fold.at), "cell")
                    does = f"lands the far side {slip} off"
                    does = "slides the far side along, unmirrored" if sign > 0 else does
                    seen = next(n for n, dot in enumerate(moved.tolist()) if (*dot,) in self.extra)
                    wanted = 2 * fold.at - self.far[seen, dim]
                    start, end = dot_text(self.far[seen]), dot_text(moved[seen])
                    yield f"{does}: {start} goes to {end}, where {fold.axis} should be {wanted}."


def _at(dots: Dots) -> str:
    return dot_text(min(dots, key=as_xy))
