"""Mistakes that people make in folding. Most swap the rule that reflects a dot."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from solvers.debugger.check.mistake import Mistake, MistakeReplay
from solvers.grids.arrays import Ints
from solvers.grids.orientation import Orientation
from solvers.grids.points import Extent, as_array, distinct
from solvers.origami.facts import Creased, Folding
from solvers.origami.model import Dot, Fold, Sheet
from solvers.origami.say import solver_for
from solvers.origami.solve import Rules
from solvers.steps.comparison import Alignment
from solvers.steps.solver import Work
from solvers.steps.step import Step

Landing = Callable[[int, Fold, int], int]  # from a coordinate, the fold and the farthest one


def _identity(step: Step[Folding]) -> Hashable:
    return step.kind, *map(step.fields.get, ("fold", "x", "y"))


def _outcome(step: Step[Folding]) -> object:
    dots = step.state.dots.tobytes() if step.kind in ("fold", "read") else None
    return dots, *map(step.fields.get, ("letter", "part1", "part2", "picture"))


ALIGNMENT = Alignment(_identity, _outcome)


def _crease(dots: Collection[Dot], fold: Fold, lands: Landing, drops: bool) -> Work[Creased]:
    dim, images = fold.dimension, {}
    dropped = tuple(sorted(dot for dot in dots if drops and dot[dim] == fold.at))
    farthest = max((dot[dim] for dot in dots), default=0)
    for row, col in sorted(set(dots).difference(dropped)):
        image = (row, lands(col, fold, farthest)) if dim else (lands(row, fold, farthest), col)
        if image != (row, col):
            images[row, col] = image
    yield (creased := Creased(fold, images, dropped))
    return creased


def _landing(lands: Landing, sheet: Sheet, crease: Any = _crease) -> Iterator[MistakeReplay]:
    """Yield the replays with this rule. Some programs drop the dots that stray onto a crease."""
    for drops, variant in ((False, ""), (True, "dropping dots on a crease")):
        rules = Rules(crease=partial(crease, lands=lands, drops=drops))
        yield MistakeReplay(
            solver_for(sheet),
            solver_for(sheet, rules),
            lands if crease is _crease else crease,
            variant,
        )


def _swapping(**rules: Any) -> Callable[[Sheet], list[MistakeReplay]]:
    return lambda sheet: [
        MistakeReplay(solver_for(sheet), solver_for(sheet, Rules(**rules)), *rules.values())
    ]


def _sized_from_dots(sheet: Sheet) -> Iterator[MistakeReplay]:
    def flipped(value: int, fold: Fold, farthest: int) -> int:
        if value <= fold.at:
            return value
        earlier = [other.at for other in sheet.folds[: fold.number - 1] if other.axis == fold.axis]
        size = earlier[-1] if earlier else farthest + 1
        return size - 1 - value

    def measured_again(value: int, fold: Fold, farthest: int) -> int:
        return farthest - value if value > fold.at else value

    yield from _landing(flipped, sheet)
    for replay in _landing(measured_again, sheet):
        yield MistakeReplay(
            replay.correct, replay.faulty, replay.rule, "measuring the dots for each fold"
        )


def _other_axis(dots: Collection[Dot], fold: Fold, lands: Landing, drops: bool) -> Work[Creased]:
    return _crease(dots, fold._replace(axis="y" if fold.axis == "x" else "x"), lands, drops)


def _reflected(value: int, fold: Fold, _: int) -> int:
    return min(value, 2 * fold.at - value)


def _slid(value: int, fold: Fold, _: int) -> int:
    return value - fold.at - 1 if value > fold.at else value


def _one_short(value: int, fold: Fold, _: int) -> int:
    return 2 * fold.at - value + 1 if value > fold.at else value


def _from_the_crease(value: int, fold: Fold, _: int) -> int:
    return abs(value - fold.at) - 1


def turned(dots: Ints, turn: Orientation) -> Ints:
    """Return the dots turned as a picture, with its top left corner staying where it is."""
    extent = Extent.of(dots)
    rows, cols = (dots - extent.low).T
    return distinct(np.stack(turn.move(rows, cols, extent.shape), axis=1) + extent.low)


def _y_upward(dots: Collection[Dot]) -> Ints:
    return turned(as_array(dots), Orientation.FLIP_TB)


def _x_as_row(dots: Collection[Dot]) -> Ints:
    return turned(as_array(dots), Orientation.TRANSPOSE)


def _last_fold(folds: Sequence[Fold]) -> Fold:
    return folds[-1]


def _never_there(dots: set[Dot], image: Dot) -> bool:
    return False


def _dot_count(word: str, dots: Ints) -> int:
    return len(dots)


MISTAKES = (
    Mistake(
        "sized-from-dots",
        _sized_from_dots,
        "The sheet is sized from the farthest dot and flipped, "
        "but the dots stop short of its edge.",
        "The far side lands a few cells off: part 1 is too high and the letters are smeared.",
        "A fold at k sends v to 2k - v, on a sheet 2k + 1 across.",
        hidden=True,
    ),
    Mistake(
        "axes-swapped",
        partial(_landing, _reflected, crease=_other_axis),
        "x folds are applied to y, and y folds to x.",
        "The result is tall and narrow, and spells nothing.",
        "A fold along x changes the first number of each dot: the column.",
        hidden=True,
    ),
    Mistake(
        "slide",
        partial(_landing, _slid),
        "The far side slides over the near side instead of reflecting.",
        "Few dots merge, and the picture is nearly solid.",
        "A fold at k sends v to 2k - v, not to v - k - 1.",
        hidden=True,
    ),
    Mistake(
        "off-by-one",
        partial(_landing, _one_short),
        "A dot beyond the crease lands one cell short.",
        "Hardly a dot merges in the first fold, and the letters are smeared.",
        "A fold at k sends v to 2k - v, with no + 1.",
    ),
    Mistake(
        "near-onto-far",
        partial(_landing, _from_the_crease),
        "The near side is folded onto the far side.",
        "Part 1 is right, and the letters come out turned halfway round.",
        "Fold left and up: only dots beyond the crease move.",
        hidden=True,
    ),
    Mistake(
        "printed-upside-down",
        _swapping(draw=_y_upward),
        "The dots are right, but are printed with y growing upward.",
        "The letters are upside down, in the right order.",
        "Print row 0 first, or invert the plot's y axis.",
        hidden=True,
    ),
    Mistake(
        "printed-transposed",
        _swapping(draw=_x_as_row),
        "The dots are right, but are printed with x as the row.",
        "The letters run down the screen, mirrored.",
        "Loop over y outside and x inside.",
        hidden=True,
    ),
    Mistake(
        "count-after-all-folds",
        _swapping(counted=_last_fold),
        "Part 1 counts the dots after every fold.",
        "The count is far too low.",
        "Count after the first fold only.",
    ),
    Mistake(
        "duplicates-kept",
        _swapping(holds=_never_there),
        "Dots that meet are still counted twice.",
        "Part 1 equals the number of dots in the input.",
        "Keep the dots in a set.",
    ),
    Mistake(
        "dot-count-for-letters",
        _swapping(part2=_dot_count),
        "Part 2 is given as the number of dots.",
        "The answer is a number, where the site wants capital letters.",
        "Print the dots, and read the letters.",
    ),
)
