"""Where a recorded origami solver first holds a sheet that no true solve has."""

import re
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from solvers.check.audit import Evidence, Suspect
from solvers.check.origami.printed import as_set
from solvers.grids import Ints
from solvers.origami.model import Dot, Extent, Fold, Sheet, distinct
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted
from solvers.recorder.state import Shown
from solvers.words import plural


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    sheet: Sheet = evidence.model
    start = distinct(sheet.dots)
    stages = list(accumulate(sheet.folds, lambda dots, f: distinct(f.applied(dots)), initial=start))
    across = distinct(start[:, ::-1])
    is_swapped = not any(np.array_equal(each.grid.dots, start) for each in evidence.grids) and any(
        np.array_equal(each.grid.dots, across) for each in evidence.grids
    )
    held = {
        s: distinct(s.grid.dots[:, ::-1]) if is_swapped else s.grid.dots
        for s in evidence.grids
        if len(s.grid.dots)
    }
    if any(match.mistake.name == "sized-from-dots" for match in evidence.report.matches):
        yield from _sized(evidence, sheet)
    seen = {dots.tobytes() for dots in held.values()}
    last = max((n for n, dots in enumerate(stages) if dots.tobytes() in seen), default=0)
    if last < len(sheet.folds) and (shown := _attempt(sheet, last, stages[last + 1], held)):
        fold, right = sheet.folds[last], stages[last + 1]
        text = f"Fold {fold.number} ({fold}) {_fault(fold, stages[last], as_set(held[shown]))}"
        yield Suspect(
            shown.step, text, Grid(points=distinct(right[:, ::-1]) if is_swapped else right)
        )
        yield from _mover(evidence, shown)


def _mover(evidence: Evidence, shown: Shown) -> Iterator[Suspect]:
    """The function that was last called for single dots, from the one that made this sheet."""
    maker = evidence.fields(shown.step)["function"]
    for number in range(shown.step - 1, max(shown.step - 400, 0), -1):
        step = evidence.trace.steps[number - 1]
        call, value = step.state.call, step.fields.get("values", {}).get("return", "")
        if re.fullmatch(r"[-(\d, )]+", value) and call.caller and call.caller.function == maker:
            text = f"{quoted(call.function)} gives {value} here, on the way to that sheet."
            yield Suspect(number, text, is_cause=False)
            return


def _sized(evidence: Evidence, sheet: Sheet) -> Iterator[Suspect]:
    """The first line that holds the dots' size where the sheet's is another."""
    sizes = zip("xy", Extent.of(sheet.dots).high, sheet.extent.high, strict=True)
    short = {axis: (high, edge) for axis, high, edge in sizes if high < edge}
    for number, step in enumerate(evidence.trace.steps, 1):
        shape = (
            step.state.shown.grid.shape
            if step.kind == "grid" and step.state.shown.grid.cells is not None
            else ()
        )
        values = {*re.findall(r"\d+", f"{[*step.fields.get('values', {}).values()]} {shape}")}
        for axis, (high, edge) in short.items():
            if values & {str(high), str(high + 1)} and (shape or "max" in evidence.source(number)):
                text = (
                    f"The sheet is taken to be {high + 1} {'wide' if axis == 'x' else 'high'}, "
                    f"from its farthest dot; the fold at {axis}={edge // 2} "
                    f"makes it 2k + 1 = {edge + 1}."
                )
                yield Suspect(number, text)
                return


def _attempt(sheet: Sheet, done: int, right: Ints, held: dict[Shown, Ints]) -> Shown | None:
    """The program's sheet after the next fold: the last grid that is of about that size."""
    size, moved = np.array(Extent.of(right).size), sheet.folds[done].column

    def is_that_size(dots: Ints) -> bool:
        ratios = np.array(Extent.of(dots).size) / size
        return bool(
            0.7 < ratios[moved] < 1.3
            and 0.7 < ratios[1 - moved] < 1.3
            and 3 * len(dots) > len(right)
        )

    found = [shown for shown, dots in held.items() if is_that_size(dots)]
    # A half that is on its way to be added to the other is no result.
    if not found or (
        len(held[found[-1]]) < 0.7 * len(right) and found[-1].change.kind in ("crop", "turn")
    ):
        return None
    return next(shown for shown in found if np.array_equal(held[shown], held[found[-1]]))


def _fault(fold: Fold, before: Ints, theirs: set[Dot] | frozenset[Dot]) -> str:
    moves = before[:, fold.column] > fold.at
    near, landed = as_set(before[~moves]), as_set(fold.applied(before[moves]))
    missing, extra = (near | landed) - theirs, theirs - near - landed
    if missing and not extra and missing <= near & landed:
        return (
            f"loses the {plural(len(missing), 'dot')} on which another lands, as at {_at(missing)}."
        )
    for slip in (-1, 1, -2, 2, -3, 3, -4, 4):
        slipped = fold.applied(before[moves]) + slip * np.eye(2, dtype=int)[fold.column]
        if extra and extra <= as_set(slipped) and len(extra) > len(landed - near) / 2:
            (x, y), wrong = before[moves][0], slipped[0]
            return (
                f"lands the far side {plural(abs(slip), 'cell')} off: {x},{y} goes to "
                f"{wrong[0]},{wrong[1]}, where {fold.axis} should be {wrong[fold.column] - slip}."
            )
    parts = [
        f"{plural(len(dots), f'dot that {verb}', f'dots that {verb}')}, as at {_at(dots)}"
        for dots, verb in ((missing, "it should have and has not"), (extra, "it should not have"))
        if dots
    ]
    return f"gives the first wrong sheet: {'; '.join(parts)}."


def _at(dots: set[Dot] | frozenset[Dot]) -> str:
    return "{},{}".format(*min(dots))
