"""Which of a program's grids is its sheet after a fold that went wrong.

Around it lie halves that are yet to be joined, sheets that a loop is still changing, and later
folds. Describing one of those would be false, so where nothing tells them apart, none is taken.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from solvers.check.origami.printed import Dots, as_set
from solvers.grids import Ints
from solvers.origami.model import Extent, Fold, distinct
from solvers.recorder.state import Shown

Held = Mapping[Shown, Ints]  # each grid's dots as x, y, in the order in which they were seen


def by_size(folds: Sequence[Fold], before: Ints, held: Held) -> Shown | None:
    """The last grid that is about as large as `before` should be after the first of these folds."""
    right = distinct(folds[0].applied(before))
    size = np.array(Extent.of(right).size)
    found = [
        shown
        for shown, dots in held.items()
        if (abs(Extent.of(dots).size / size - 1) < 0.3).all() and 3 * len(dots) > len(right)
    ]
    for n, (old, new) in enumerate(pairwise(found), 1):
        if _is_next_fold(folds, before, held[old], held[new]):
            found = found[:n]
            break
    if not found:
        return None
    order = [*held]
    later = [held[shown] for shown in order[order.index(found[-1]) + 1 :][:4]]
    found = [shown for shown in found if not _is_made_good(held[shown], right, folds[1:2], later)]
    is_half = found and found[-1].change.kind in ("crop", "turn")
    if not found or (is_half and len(held[found[-1]]) < 0.7 * len(right)):
        return None
    return next(shown for shown in found if np.array_equal(held[shown], held[found[-1]]))


def by_axis(folds: Sequence[Fold], before: Ints, held: Held) -> Shown | None:
    """Whatever its size, the last in a run of sets whose dots have moved along this axis only.

    Rows are no use here, since a right program may fold them in place and never cut them.
    """
    fold, found, given = folds[0], None, as_set(before)
    near = {dot for dot in given if dot[fold.column] < fold.at}
    is_turn_next = not folds[1:] or folds[1].axis != fold.axis  # or the next fold would pass too
    for shown, dots in held.items():
        if shown.grid.cells is not None:
            continue
        theirs = as_set(dots)
        is_moved = 4 * len(theirs ^ given) > len(given) > len(theirs) / 2.1
        is_this_fold = is_turn_next or near <= theirs
        if is_moved and is_this_fold and _across(fold, dots) == _across(fold, before):
            found = shown
        elif found:
            break
    return found


def transposed(fold: Fold, before: Ints, held: Held) -> Shown | None:
    """The right sheet with its axes exchanged, as folding the transpose leaves it."""
    wanted = distinct(fold.applied(before)[:, ::-1])
    return next((shown for shown, dots in held.items() if np.array_equal(dots, wanted)), None)


def _across(fold: Fold, dots: Ints) -> set[int]:
    """The coordinates that this fold leaves as they are."""
    return set(dots[:, 1 - fold.column].tolist())


def _is_next_fold(folds: Sequence[Fold], before: Ints, old: Ints, new: Ints) -> bool:
    """Whether the one became the other as the fold after this one was being made in place."""
    if not folds[1:]:
        return False
    added, kept = as_set(new) - as_set(old), _across(folds[0], before)
    has_strayed = _across(folds[0], old) <= kept and not _across(folds[0], new) <= kept
    return has_strayed or (bool(added) and added <= as_set(folds[1].applied(old)))


def _is_made_good(dots: Ints, right: Ints, folds: Sequence[Fold], later: list[Ints]) -> bool:
    """Whether what these dots lack is there afterwards, so that they were only part of a sheet."""

    def onward(sheet: Ints) -> Dots:
        return as_set(sheet).union(*(as_set(fold.applied(sheet)) for fold in folds))

    lacking = onward(right) - onward(dots)
    return 3 * len(lacking & frozenset().union(*map(as_set, later))) > len(lacking) > 3
