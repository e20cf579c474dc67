"""Experiments on an origami input: take out one kind of dot or fold at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate

import numpy as np

from solvers.debugger.check.lab import Lab
from solvers.debugger.check.proof import Fact, Hypothesis, Only, pair
from solvers.debugger.check.puzzles.origami.edits import padded, with_folds, write
from solvers.debugger.check.result import Result
from solvers.grids.arrays import Bits
from solvers.origami.model import Sheet

Texts = tuple[str, str]  # an input that should fail, and one like it that should not


def observe(lab: Lab, study: Result) -> Iterator[Fact]:
    sheet: Sheet = lab.case.model
    last_alone = with_folds(sheet, sheet.folds[-1:])
    if lab.part == 2 and len(sheet.folds) > 1 and lab.is_right(lab.on(write(last_alone))):
        yield Only("several-folds", "With only the last fold left to make, it is right.")


def hypotheses(lab: Lab, study: Result, seen: Sequence[Fact]) -> Iterator[Hypothesis]:
    cases = [lab.case_of(lab.saved(lab.fresh(lab.first, seed))) for seed in (0, 1)]
    sheets = [lab.case.model, *(case.model for case in cases if case)]
    guesses: list[tuple[Only, Callable[[Sheet], Texts]]] = [
        (
            Only(
                "short-of-edge", "It goes wrong when the dots stop short of the sheet's far edge."
            ),
            _short,
        ),
        *(
            (
                Only(
                    f"{axis}-folds",
                    f"It goes wrong in the folds along {axis}: with those already made, it is "
                    "right.",
                ),
                partial(_one_axis, axis),
            )
            for axis in "xy"
        ),
    ]
    if 2 in lab.first.answers:  # a count alone would pass for any fold that merges nothing
        guesses += [
            (
                Only(when, f"It goes wrong only with {what}: without them it is right."),
                partial(_without, kept),
            )
            for when, what, kept in _KINDS_OF_DOT
        ]
    for claim, texts in guesses:
        yield pair(lab, claim, [texts(sheet) for sheet in sheets])


def _short(sheet: Sheet) -> Texts:
    return write(sheet), write(padded(sheet))


def _one_axis(axis: str, sheet: Sheet) -> Texts:
    own = [fold for fold in sheet.folds if fold.axis == axis]
    others = [fold for fold in sheet.folds if fold.axis != axis]
    # The first fold stays in both, for part 1 to be the same.
    first = sheet.folds[0]
    kept = (
        [fold for fold in sheet.folds if fold is first or fold in some] for some in (own, others)
    )
    failing, passing = (write(with_folds(sheet, folds)) for folds in kept)
    return failing, write(with_folds(sheet, others)) if first in own and others else passing


def _without(kept_of: Callable[[Sheet], Bits], sheet: Sheet) -> Texts:
    kept = kept_of(sheet)
    kept[sheet.dots.argmax(axis=0)] = True  # programs may take the sheet's size from these
    return write(sheet), write(replace(sheet, dots=sheet.dots[kept]))


def _landings(sheet: Sheet) -> list[np.ndarray[tuple[int, ...], np.dtype[np.int64]]]:
    return list(accumulate(sheet.folds, lambda dots, fold: fold.applied(dots), initial=sheet.dots))


def _alone(sheet: Sheet) -> Bits:
    # The farthest dots go first, so that they are the ones kept of those that merge.
    order = np.argsort(~np.isin(np.arange(len(sheet.dots)), sheet.dots.argmax(axis=0)), stable=True)
    alone = np.zeros(len(order), bool)
    alone[order[np.unique(_landings(sheet)[-1][order], axis=0, return_index=True)[1]]] = True
    return alone


def _clear_of_creases(sheet: Sheet) -> Bits:
    gaps = [
        abs(dots[:, f.dimension] - f.at)
        for f, dots in zip(sheet.folds, _landings(sheet), strict=False)
    ]
    return np.asarray(np.min(gaps, axis=0) > 1)


def _clear_of_edges(sheet: Sheet) -> Bits:
    return np.asarray(_landings(sheet)[-1].min(axis=1) > 0)


_KINDS_OF_DOT = (
    ("merging", "dots that land on one another", _alone),
    ("crease", "dots that lie next to a crease, or end at an edge as those do", _clear_of_creases),
    ("edge", "dots that end in the first row or column", _clear_of_edges),
)
