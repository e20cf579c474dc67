"""Fold the sheet.

A fold at k sends each coordinate v beyond it to 2k - v, and dots that meet merge. That needs
nothing but the dots, so the sheet is never built and its size costs nothing.
"""

from collections.abc import Callable, Iterator

import numpy as np

from solvers.grids import Ints, frozen
from solvers.origami import say
from solvers.origami.letters import read_letters
from solvers.origami.model import Crease, Extent, Fold, Folding, Sheet, distinct
from solvers.step import DETAIL, MOVE, Step

Reflect = Callable[[Ints, Fold], Ints]


def reflect(values: Ints, fold: Fold) -> Ints:
    """Where coordinates along the fold's axis land."""
    return np.minimum(values, 2 * fold.at - values)


def solve(sheet: Sheet, level: int, reflect: Reflect = reflect) -> Iterator[Step[Folding]]:
    """Make each fold in turn, then read the letters."""
    dots, extent = distinct(sheet.dots), sheet.extent
    creases: tuple[Crease, ...] = ()
    yield say.start(Folding(sheet, dots, extent))

    for fold in sheet.folds:
        crease = fold_along(fold, dots, extent, reflect)
        creases += (crease,)
        unfolded = Folding(sheet, dots, extent, creases)
        yield say.crease(unfolded)

        if level >= DETAIL:
            for mover in range(len(crease.movers)):
                yield say.dot(unfolded, mover)

        dots = crease.after
        extent = extent.folded(fold).joined(Extent.of(dots)) if len(dots) else extent
        if level >= MOVE:
            yield say.fold(Folding(sheet, dots, extent, creases))

    letters = read_letters(dots)
    yield say.read(Folding(sheet, dots, extent, creases), letters)
    if level >= MOVE:
        for count in range(1, len(letters) + 1):
            yield say.letter(Folding(sheet, dots, extent, creases, letters[:count]))

    yield say.done(Folding(sheet, dots, extent, creases, letters))


def fold_along(fold: Fold, dots: Ints, extent: Extent, reflect: Reflect = reflect) -> Crease:
    """One fold: drop any dot on the crease, reflect the rest, and merge those that meet."""
    on_crease = dots[:, fold.column] == fold.at
    before = frozen(dots[~on_crease]) if on_crease.any() else dots
    landed = before.copy()
    landed[:, fold.column] = reflect(before[:, fold.column], fold)
    return Crease(fold, extent, before, frozen(landed), frozen(dots[on_crease]), distinct(landed))
