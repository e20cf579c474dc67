"""What turned one grid into another. Every name given here has been checked against the cells."""

from collections.abc import Collection
from math import prod
from typing import Any, NamedTuple

import numpy as np

from solvers import limits
from solvers.caching import run_cache
from solvers.grids.arrays import Cell, Ints
from solvers.grids.grid import Grid
from solvers.grids.orientation import Orientation, turns_between
from solvers.grids.points import distinct, keys_of, turns_between_points
from solvers.origami.model import Fold

_SEARCHED = 40_000  # cells, up to which a part is sought everywhere in a grid


class Change(NamedTuple):
    """How one grid came from another. `fits` has each turn, fold or corner that explains it."""

    kind: str
    fits: tuple[Any, ...] = ()
    cells: int = 0
    #: The input's own fold, if this is that one made on a transposed sheet.
    crease: Fold | None = None

    @property
    def fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = {"change": self.kind}
        if self.kind == "turn":
            others = tuple(turn.value for turn in self.fits[1:])
            fields |= {"orientation": self.fits[0].value} | ({"alike": others} if others else {})
        elif self.kind == "fold":
            fields |= {"axis": self.fits[0].axis, "at": self.fits[0].at}
        elif self.kind == "crop":
            fields |= {"row": self.fits[0][0], "col": self.fits[0][1]}
        return fields | ({"cells": self.cells} if self.kind == "cells" else {})


NEW, SAME = Change("new"), Change("cells")


def _comparable(old: Grid, new: Grid) -> tuple[Any, Any] | None:
    """Return both grids as arrays of one kind. Between kinds, only ink and blank are compared."""
    if old.cells is not None and new.cells is not None and old.is_text == new.is_text:
        return old.cells, new.cells
    is_small = all(prod(grid.shape) <= limits.PICTURE_CELLS for grid in (old, new))
    return (old.ink, new.ink) if is_small and len(old.inks) < 2 > len(new.inks) else None


@run_cache(20_000)
def turns(old: Grid, new: Grid) -> tuple[Orientation, ...]:
    """Return the orientations that make the old grid into the new one."""
    if sorted(old.shape) != sorted(new.shape) or (old.cells is None) != (new.cells is None):
        return ()
    if len(old.dots) != len(new.dots) or old.has_values or new.has_values:
        return ()
    if old.cells is not None:
        pair = _comparable(old, new)
        return turns_between(*pair) if pair else ()
    return turns_between_points(old.dots, new.dots)


@run_cache(20_000)
def folds(old: Grid, new: Grid) -> tuple[Fold, ...]:
    """Return the folds that make the old grid into the new one. A dot on the crease may be lost."""
    before, after = old.dots, new.dots
    if not len(after) or not len(before) / 2 - 1 <= len(after) <= len(before):
        return ()
    found = []
    for axis, dim in (("x", 1), ("y", 0)):
        is_dense = old.cells is not None and new.cells is not None
        if is_dense and old.shape[1 - dim] != new.shape[1 - dim]:
            continue
        if new.extent.high[dim] >= old.extent.high[dim] and new.cells is None:
            continue
        farthest = before[before[:, dim].argmax()]
        images = after[after[:, 1 - dim] == farthest[1 - dim], dim] + farthest[dim]
        for at in (images[images % 2 == 0] // 2).tolist():
            if after[:, dim].max() <= at < farthest[dim]:
                fold = Fold(0, axis, at)
                landed = distinct(fold.applied(before))
                kept = landed[landed[:, dim] != at]
                if np.array_equal(landed, after) or np.array_equal(kept, after):
                    found.append(fold)
    return tuple(found)


@run_cache(20_000)
def crops(old: Grid, new: Grid) -> tuple[Cell, ...]:
    """Return each place at which the old grid contains the new one, the most central first."""
    if old.cells is None or new.cells is None or not (pair := _comparable(old, new)):
        return ()
    (height, width), (down, across) = new.shape, np.subtract(old.shape, new.shape).tolist()
    if min(down, across) < 0 or not down + across:
        return ()
    whole, part = pair
    if (part == part.flat[0]).all():  # a blank fits anywhere, and so says nothing
        return ()
    places = [(down // 2, across // 2), *((r, c) for r in (0, down) for c in (0, across))]
    if whole.size <= _SEARCHED:
        rows = np.lib.stride_tricks.sliding_window_view(whole[: down + 1], width, axis=1)
        places += map(tuple, np.argwhere((rows == part[0]).all(axis=2))[:200].tolist())
    fitting = (p for p in places if np.array_equal(whole[p[0] :, p[1] :][:height, :width], part))
    return tuple(dict.fromkeys(fitting))


@run_cache(256)
def differing(old: Grid, new: Grid) -> Ints | None:
    """Return the cells that differ, if the two could be one grid at different times."""
    if old.cells is None and new.cells is None:
        both = np.concatenate([old.dots, new.dots])
        _, first, counts = np.unique(keys_of(both), return_index=True, return_counts=True)
        return np.asarray(both[first[counts == 1]])
    is_dense = old.cells is not None and new.cells is not None
    pair = _comparable(old, new) if is_dense and old.shape == new.shape else None
    if pair is None:
        return None
    has_number = (pair[0] == pair[0]) | (pair[1] == pair[1])
    return np.argwhere((pair[0] != pair[1]) & has_number)


def named_change(old: Grid, new: Grid, creases: Collection[Fold] = ()) -> Change | None:
    """Return the turn, fold or crop that made the old grid into the new one, if any did."""
    # Points that have only slid along have not turned, whatever symmetry they have.
    fits, has_shape = turns(old, new), old.cells is not None or len(old.dots) > 2
    if fits and has_shape and Orientation.IDENTITY not in fits:
        return Change("turn", fits)
    if found := folds(old, new):
        known = tuple(fold for fold in found if fold[1:] in [crease[1:] for crease in creases])
        exact = tuple(f for f in found if new.cells is not None and f.at == new.shape[f.dimension])
        moved = np.count_nonzero(old.dots[:, found[0].dimension] > found[0].at)
        # A dot or two that move may mirror by chance, and a map of several things is no sheet.
        is_telling = moved > 2 and not (old.is_text and len(old.inks) > 1) and not crops(old, new)
        if known or (exact and old.shape != new.shape) or is_telling:
            made = known or exact or found
            across = (it for it in creases if it.at == made[0].at and not known)
            return Change("fold", made, crease=next(across, None))
    return Change("crop", places) if (places := crops(old, new)) else None


def recoloured(old: Grid, new: Grid, is_one: bool) -> Change | None:
    """Return the change of cells.

    Unless they are known to be one grid, most must be as they were.
    """
    cells = differing(old, new)
    if cells is None or not len(cells):
        return None
    size = len(old.dots) + len(new.dots) if new.cells is None else new.cells.size
    return Change("cells", cells=len(cells)) if is_one or 3 * len(cells) <= 2 * size else None
