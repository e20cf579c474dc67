"""Make other origami inputs from the user's: equivalent, smaller and fresh ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from random import Random

import numpy as np

from solvers.debugger.check.halving import minimise
from solvers.grids.points import distinct, keys_of
from solvers.origami.generate import generate
from solvers.origami.letters import PITCH, PUZZLE_LETTERS
from solvers.origami.model import Fold, Sheet, dot_text
from solvers.puzzles import read
from solvers.words import plural

RUNS = 120

Dots = Sequence[list[int]]


def _write(dots: Dots, sheet: Sheet) -> str:
    folds = "".join(f"fold along {fold}\n" for fold in sheet.folds)
    return "".join(f"{dot_text(dot)}\n" for dot in dots) + "\n" + folds


def write(sheet: Sheet) -> str:
    return _write(sheet.dots.tolist(), sheet)


def size(sheet: Sheet) -> str:
    return f"{plural(len(sheet.dots), 'dot')} and {plural(len(sheet.folds), 'fold')}"


def sizes(sheet: Sheet) -> set[int]:
    """Return the numbers by which a program would show that it counts on this size."""
    return {sheet.folds[0].at, len(sheet.folds), len(sheet.dots)} - {*range(11)}


def effort(sheet: Sheet) -> int:
    return len(sheet.dots) * len(sheet.folds)


def is_small(sheet: Sheet) -> bool:
    return len(sheet.dots) <= 20


def is_cut_from(small: Sheet, sheet: Sheet) -> bool:
    dots, others = ({*map(tuple, each.dots.tolist())} for each in (small, sheet))
    return small.folds == sheet.folds and dots <= others


def with_folds(sheet: Sheet, left: Sequence[Fold]) -> Sheet:
    """Return the sheet with all but these of its folds already made."""
    made = [fold for fold in sheet.folds if fold not in left]
    dots = distinct(reduce(lambda dots, fold: fold.applied(dots), made, sheet.dots))
    return Sheet(dots[(dots >= 0).all(axis=1)], tuple(left))


def smaller(sheet: Sheet) -> Iterator[list[str]]:
    """Yield the sheet when it is nearly folded, but still has both axes to go."""
    for count in (4, 5, 6):
        left = sheet.folds[-count:]
        if count < len(sheet.folds) and left[0].axis == sheet.folds[0].axis != left[1].axis:
            yield [write(with_folds(sheet, left))]


def tiny(sheet: Sheet) -> list[str]:
    """Inputs that are much less work: the sheet when it is nearly folded, or one with few dots."""
    few = [_write(sheet.dots[:10].tolist(), sheet)] if len(sheet.dots) > 20 else []
    return next(smaller(sheet), few)


def fresh(sheet: Sheet, random: Random) -> str:
    """Return its dots stop short of the sheet's edge just if these do."""
    width = sheet.folded_extent.width
    text = "".join(random.choices(PUZZLE_LETTERS, k=min(max(round(width / PITCH), 2), 20)))
    is_short = (sheet.dots.max(axis=0) < sheet.extent.high).any()
    folds = min(max(len(sheet.folds), 4), 16)
    made = generate(random, ["short-of-edge"], text=text, folds=folds).text
    return made if is_short else write(padded(read(made).model))


def frames(sheet: Sheet) -> list[str]:
    return []


def harmless(sheet: Sheet, random: Random) -> Iterator[tuple[str, str, str]]:
    """Yield each change, in a word and in words, and the text that it gives."""
    dots = sheet.dots.tolist()
    yield "order", "the dots in another order", _write(random.sample(dots, len(dots)), sheet)
    if not np.array_equal((moved := padded(sheet)).dots, sheet.dots):
        yield "padding", "some dots moved to the sheet's far edge", write(moved)


def padded(sheet: Sheet) -> Sheet:
    """Return the same puzzle, with dots that reach the sheet's far edges."""
    padded = sheet.dots.copy()
    for dim, edge in enumerate(sheet.extent.high):
        # Dots that end up where the far edge does can move there. One added would change part 1.
        values = sheet.dots[:, dim]
        landed, kept = np.append(values, edge), np.ones(len(values) + 1, bool)
        for fold in (fold for fold in sheet.folds if fold.dimension == dim):
            kept &= landed != fold.at
            landed = np.minimum(landed, 2 * fold.at - landed)
        twins = values[(kept & (landed == landed[-1]))[:-1]]
        if values.max() < edge and kept[-1] and len(twins):
            # Their mirror images go too, since the first fold may merge the two.
            padded[np.isin(values, (twins.min(), edge - twins.min())), dim] = edge
    return replace(sheet, dots=np.array([*dict.fromkeys(map(tuple, padded.tolist()))]))


def shrink(sheet: Sheet, fails: Callable[[str], bool]) -> None:
    """Keep every fold, and the farthest dots, from which programs may take the sheet's size."""
    stages = list(
        accumulate(sheet.folds, lambda dots, fold: fold.applied(dots), initial=sheet.dots)
    )
    # Dots that will merge stay together, so that halving the list does not part them.
    order = np.lexsort([keys_of(dots) for dots in stages[1:]]).tolist()
    farthest = set(sheet.dots.argmax(axis=0).tolist())

    def fails_with(rows: Sequence[int]) -> bool:
        return fails(_write(sheet.dots[sorted(farthest.union(rows))].tolist(), sheet))

    if not fails_with([]):
        minimise(order, fails_with)


def _fewer_folds(sheet: Sheet) -> Iterator[Sheet]:
    if len(sheet.folds) > 1:
        yield replace(sheet, folds=sheet.folds[:1])
        if (dots := distinct(sheet.folds[0].applied(sheet.dots))).min() >= 0:
            yield Sheet(dots, tuple(f._replace(number=f.number - 1) for f in sheet.folds[1:]))
        yield replace(sheet, folds=sheet.folds[:-1])


def _fewer_dots(sheet: Sheet) -> Iterator[Sheet]:
    for row in range(len(sheet.dots)) if 2 < len(sheet.dots) <= 40 else ():
        yield replace(sheet, dots=np.delete(sheet.dots, row, axis=0))


def _smaller_coordinates(sheet: Sheet) -> Iterator[Sheet]:
    """Close the gaps along an axis with one fold or none. The dots keep their order about it."""
    for dim in (1, 0):
        folds, dots = [fold for fold in sheet.folds if fold.dimension == dim], sheet.dots.copy()
        offsets = dots[:, dim] - (folds[0].at if folds else 0)
        ranks = np.unique(abs(offsets), return_inverse=True)[1] + bool(folds)
        at = int(ranks.max() + (abs(offsets).max() < folds[0].at)) if folds else 0
        dots[:, dim] = at + np.sign(offsets) * ranks
        if len(folds) < 2 and dots.sum() < sheet.dots.sum():
            yield Sheet(dots, tuple(f._replace(at=at) if f in folds else f for f in sheet.folds))


PASSES = (_fewer_folds, _fewer_dots, _smaller_coordinates)
