"""Fold the sheet.

A fold at k sends each coordinate v beyond it to 2k - v, and dots that meet merge. That needs
nothing but the dots, so the sheet is never built and its size costs nothing.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from solvers.grids import Bits, Ints, frozen
from solvers.origami import say
from solvers.origami.letters import read_letters
from solvers.origami.model import Crease, Extent, Fold, Folding, Sheet, distinct
from solvers.steps.step import DETAIL, MOVE, Step

Reflect = Callable[[Ints, Fold], Ints]


def reflect(values: Ints, fold: Fold) -> Ints:
    """Where coordinates along the fold's axis land."""
    return np.minimum(values, 2 * fold.at - values)


def on_crease(values: Ints, fold: Fold) -> Bits:
    return np.equal(values, fold.at)


@dataclass(frozen=True)
class Rules:
    """The parts of the method that a mistake can swap."""

    reflect: Reflect = reflect
    lost: Callable[[Ints, Fold], Bits] = on_crease


RULES = Rules()


def solve(sheet: Sheet, level: int, rules: Rules = RULES) -> Iterator[Step[Folding]]:
    """Make each fold in turn, then read the letters."""
    dots, extent = distinct(sheet.dots), sheet.extent
    creases: tuple[Crease, ...] = ()
    yield say.start(Folding(sheet, dots, extent))

    for fold in sheet.folds:
        crease = fold_along(fold, dots, extent, rules)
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


def fold_along(fold: Fold, dots: Ints, extent: Extent, rules: Rules) -> Crease:
    """One fold: drop any dot on the crease, reflect the rest, and merge those that meet."""
    lost = rules.lost(dots[:, fold.column], fold)
    before = frozen(dots[~lost]) if lost.any() else dots
    landed = before.copy()
    landed[:, fold.column] = rules.reflect(before[:, fold.column], fold)
    return Crease(fold, extent, before, frozen(landed), frozen(dots[lost]), distinct(landed))
