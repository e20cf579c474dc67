"""Make other origami inputs: other letters, unfolded at random along some of the user's folds."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from random import Random

import numpy as np

from solvers.debugger.check.halving import minimise
from solvers.debugger.check.puzzles.origami.folding import stages_of
from solvers.origami import letters
from solvers.origami.model import Dot, Fold, Sheet, dot_text
from solvers.words import plural

POPULATION = 48
_COPIES = 2  # of each dot of the letters, on a small sheet
_GAPS = (0, 0, 0, 0, 1, 2, 3, 4)  # between the farthest dot and the sheet's edge
_LETTERS = "ABCEFGHJKLPRUZ"  # those that real inputs have been seen to spell


def _write(dots: Sequence[Sequence[int]], folds: Sequence[Fold]) -> str:
    return "\n".join([*map(dot_text, dots), "", *(f"fold along {fold}" for fold in folds), ""])


def write(sheet: Sheet) -> str:
    return _write(sheet.dots.tolist(), sheet.folds)


def size(sheet: Sheet) -> str:
    return f"{plural(len(sheet.dots), 'dot')} and {plural(len(sheet.folds), 'fold')}"


def sizes(sheet: Sheet) -> set[int]:
    sides = {2 * fold.at + n for fold in sheet.folds[:2] for n in (0, 1)}
    return {sheet.folds[0].at, len(sheet.folds), len(sheet.dots), *sides} - {*range(11)}


def effort(sheet: Sheet) -> int:
    return len(sheet.dots) * len(sheet.folds)


def is_small(sheet: Sheet) -> bool:
    return len(sheet.dots) <= 20 or (len(sheet.folds) <= 6 and len(sheet.dots) <= 400)


def is_cut_from(small: Sheet, sheet: Sheet) -> bool:
    dots, others = ({*map(tuple, each.dots.tolist())} for each in (small, sheet))
    return small.folds == sheet.folds and dots <= others


def member(sheet: Sheet, random: Random, is_least: bool) -> str:
    """Keep the last folds along each axis, and start with the axis that the user's input does."""
    own = [fold for fold in sheet.folds if fold.axis == sheet.folds[0].axis]
    others = [fold for fold in sheet.folds if fold not in own]
    count, more = (1, 0) if is_least else (random.randint(1, 2), random.randint(0, 2))
    pairs = zip_longest(own[-count:], others[-count - more :])
    return _unfolded(sheet, [fold for pair in pairs for fold in pair if fold], _COPIES, random)


def variation(sheet: Sheet, random: Random) -> str:
    copies = len(sheet.dots) // max(len(stages_of(sheet)[-1]), 1)
    return _unfolded(sheet, sheet.folds, max(copies, 1), random)


def _unfolded(sheet: Sheet, folds: Sequence[Fold], copies: int, random: Random) -> str:
    """Return a sheet that these folds make into a random word, or into the user's own picture."""
    height, width = sheet.folded_extent.shape
    picture: list[Dot] = [(row, col) for row, col in stages_of(sheet)[-1].tolist()]
    if height == letters.HEIGHT and width >= letters.PITCH:
        picture = letters.write("".join(random.choices(_LETTERS, k=width // letters.PITCH)))
    rows, cols = (_origins(folds, {it[dim] for it in picture}, dim, random) for dim in (0, 1))
    dots = {(random.choice(rows[r]), random.choice(cols[c])) for r, c in picture * copies}
    # The farthest places are always taken, so that the gap is the one that was chosen.
    row, col = max(picture, key=lambda it: rows[it[0]][-1])
    dots.add((rows[row][-1], cols[col][0]))
    row, col = max(picture, key=lambda it: cols[it[1]][-1])
    dots.add((rows[row][0], cols[col][-1]))
    return _write(random.sample(sorted(dots), len(dots)), folds)


def _origins(
    folds: Sequence[Fold], ends: set[int], dim: int, random: Random
) -> dict[int, list[int]]:
    """Return, for each coordinate of the picture, those on the sheet from which it may come."""
    creases = [fold.at for fold in folds if fold.dimension == dim]
    last, origins = 2 * max(creases, default=0) - random.choice(_GAPS), {}
    first = int(random.random() < 0.2)
    for end in ends:
        places = {end}
        for at in reversed(creases):
            places |= {2 * at - place for place in places if place < at}
        origins[end] = sorted(it for it in places if first <= it <= last) or [end]
    return origins


def shrink(sheet: Sheet, fails: Callable[[str], bool]) -> None:
    """Keep every fold, and the farthest dots, from which programs may take the sheet's size."""
    # Dots that will merge stay together, so that halving the list does not part them.
    order = np.lexsort(sheet.folds[0].applied(sheet.dots).T) if sheet.folds else np.arange(0)
    farthest = set(sheet.dots.argmax(axis=0).tolist())

    def fails_with(rows: Sequence[int]) -> bool:
        return fails(_write(sheet.dots[sorted(farthest.union(rows))].tolist(), sheet.folds))

    if not fails_with([]):
        minimise(order.tolist(), fails_with)


def oddity(sheet: Sheet, random: Random) -> None:
    """Real inputs show everything that these small ones do."""
