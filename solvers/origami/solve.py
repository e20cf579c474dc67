"""Fold the sheet.

A fold at k sends each coordinate v beyond it to 2k - v, and dots that meet merge. That needs
nothing but the dots, so the sheet is never built and its size costs nothing. A dot is a
(row, column), which is (y, x).
"""

from collections.abc import Callable, Collection, Sequence
from operator import contains
from typing import NamedTuple

from solvers.grids.arrays import Ints
from solvers.grids.points import as_array, distinct
from solvers.origami.facts import (
    Creased,
    Finished,
    Folded,
    LetterRead,
    Moved,
    ReadingStarted,
    Started,
)
from solvers.origami.letters import CHARS, letter_cells
from solvers.origami.model import Dot, Fold, Sheet
from solvers.steps.solver import Work


def crease(dots: Collection[Dot], fold: Fold) -> Work[Creased]:
    """Find the mirror image of each dot beyond the crease. A dot on it is dropped."""
    dimension, at = fold.dimension, fold.at
    reached = sorted(dot for dot in dots if dot[dimension] >= at)
    if fold.axis == "x":
        images = {(y, x): (y, 2 * at - x) for y, x in reached if x > at}
    else:
        images = {(y, x): (2 * at - y, x) for y, x in reached if y > at}
    dropped = tuple(dot for dot in reached if dot[dimension] == at)
    yield (creased := Creased(fold, images, dropped))
    return creased


def first_fold(folds: Sequence[Fold]) -> Fold:
    return folds[0]


def draw(dots: Collection[Dot]) -> Ints:
    return as_array(sorted(dots))


def word_if_any(word: str, dots: Ints) -> str | int | None:
    return word or None


class Rules(NamedTuple):
    """The replaceable parts of the algorithm. Replaying a known mistake swaps one of them."""

    crease: Callable[[Collection[Dot], Fold], Work[Creased]] = crease
    #: Whether the set has a dot at this place already.
    holds: Callable[[set[Dot], Dot], bool] = contains
    #: The fold after which part 1 counts the dots.
    counted: Callable[[Sequence[Fold]], Fold] = first_fold
    #: The final picture, from the folded dots.
    draw: Callable[[Collection[Dot]], Ints] = draw
    part2: Callable[[str, Ints], str | int | None] = word_if_any


def solve(sheet: Sheet, rules: Rules) -> Work[None]:
    """Make each fold in turn, then read the letters."""
    dots = set(zip(*distinct(sheet.dots).T.tolist(), strict=True))
    count, losses = len(dots), []
    counted = rules.counted(sheet.folds)
    yield Started(dots=count)

    for fold in sheet.folds:
        _, images, dropped = yield from rules.crease(dots, fold)
        dots.difference_update(images, dropped)
        count -= len(dropped)
        for dot, image in images.items():
            merged = rules.holds(dots, image)
            dots.add(image)
            count -= merged
            yield Moved(dot, image, merged)
        if dropped:
            losses.append((fold, dropped))
        if fold == counted:
            part1 = count
        yield Folded(count, is_part1=fold == counted)

    picture = rules.draw(dots)
    word = yield from read(picture)
    yield Finished(counted, part1, rules.part2(word, picture), picture, losses)


def read(picture: Ints) -> Work[str]:
    """Cut the picture into cells, and look each one up in the font."""
    cells, word = letter_cells(picture), ""
    yield ReadingStarted(picture, legible=bool(cells))
    for row, col, glyph in cells:
        letter = CHARS.get(glyph, "?")
        word += letter
        yield LetterRead(letter, row, col)
    return word
