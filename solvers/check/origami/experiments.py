"""Take one thing out of the sheet at a time, and see whether the program then passes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import accumulate

import numpy as np

from solvers.check.lab import Lab
from solvers.check.origami.edits import write
from solvers.check.report import Finding
from solvers.origami.model import Sheet, distinct


def experiment(lab: Lab) -> None:
    sheet: Sheet = lab.first.case.model
    if any(cure.fields["change"] == "padding" for cure in lab.report.of_kind("cure")):
        # Nothing else is cured by that, so this holds even if it crashes or draws off the sheet.
        known = [*lab.report.matches, *lab.first.case.suspects]
        lab.report.matches = [m for m in known if m.mistake.name == "sized-from-dots"][:1]
        lab.report.is_certain = True
        return
    is_explained = lab.report.causes and lab.report.is_certain
    if not is_explained and not _one_axis(lab, sheet):
        for when, what, kept in _without(sheet):
            kept[sheet.dots.argmax(axis=0)] = True  # programs may take the sheet's size from these
            if kept.all():
                continue
            # A count alone would pass for any fold that merges nothing, so ask for the picture.
            trial = lab.attempt(write(replace(sheet, dots=sheet.dots[kept])))
            if trial.passes and 2 in trial.got:
                lab.only_when(when, f"It goes wrong only with {what}: without them it passes.")
                return
            lab.report.ruled_out += [what] * trial.is_wrong


def _folded(sheet: Sheet, done: list[bool]) -> str:
    """The sheet with these folds already made."""
    made = [fold for fold, is_done in zip(sheet.folds, done, strict=True) if is_done]
    dots = distinct(reduce(lambda dots, fold: fold.applied(dots), made, sheet.dots))
    return write(
        Sheet(dots[(dots >= 0).all(axis=1)], tuple(f for f in sheet.folds if f not in made))
    )


def _one_axis(lab: Lab, sheet: Sheet) -> bool:
    axes = [fold.axis for fold in sheet.folds]
    if len(set(axes)) < 2:
        return False
    works = [axis for axis in "xy" if lab.passes(_folded(sheet, [a != axis for a in axes]))]
    if len(works) == 1:
        bad = "xy".replace(works[0], "")
        text = (
            f"It passes with only the folds along {works[0]} left to make, so it goes wrong in "
            f"those along {bad}, or on a sheet so {'wide' if bad == 'x' else 'high'}."
        )
        lab.only_when(f"{bad}-folds", text)
    elif works:
        lab.report.ruled_out.append("the folds along either axis alone")
    elif lab.part == 2 and lab.passes(_folded(sheet, [True] * (len(axes) - 1) + [False])):
        text = "With only the last fold left to make, it passes."
        lab.report.findings.append(Finding("when", text, {"when": "several-folds"}))
    return len(works) == 1


def _without(sheet: Sheet) -> Iterator[tuple[str, str, np.ndarray[tuple[int], np.dtype[np.bool]]]]:
    """Each kind of dot, in a word and in words, and which dots are not of it."""
    stages = list(accumulate(sheet.folds, lambda dots, f: f.applied(dots), initial=sheet.dots))
    # The farthest dots go first, so that they are the ones kept of those that merge.
    order = np.argsort(~np.isin(np.arange(len(sheet.dots)), sheet.dots.argmax(axis=0)), stable=True)
    alone = np.zeros(len(order), bool)
    alone[order[np.unique(stages[-1][order], axis=0, return_index=True)[1]]] = True
    yield "merging", "dots that land on one another", alone
    gaps = np.array([abs(d[:, f.column] - f.at) for f, d in zip(sheet.folds, stages, strict=False)])
    beside = "dots that lie next to a crease, or end at an edge as those do"
    yield "crease", beside, gaps.min(axis=0) > 1
    yield "edge", "dots that end in the first row or column", stages[-1].min(axis=1) > 0
