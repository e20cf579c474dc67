"""Where a recorded origami solver first holds a sheet that no true solve has."""

import re
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from solvers.check.audit import Evidence, Suspect
from solvers.check.origami.folding import WrongFold
from solvers.check.origami.outcome import Held, by_axis, by_size, transposed
from solvers.check.origami.printed import as_set
from solvers.grids import Ints
from solvers.origami.model import Extent, Sheet, distinct
from solvers.recorder.grid import Grid
from solvers.recorder.say import quoted
from solvers.recorder.state import Shown
from solvers.words import plural


def suspects(evidence: Evidence) -> Iterator[Suspect]:
    sheet: Sheet = evidence.model
    start = distinct(sheet.dots)
    stages = list(accumulate(sheet.folds, lambda dots, f: distinct(f.applied(dots)), initial=start))
    # Pairs and rows may each be held the other way round.
    swaps = {form: _is_swapped(evidence, form, start) for form in ("points", "grid")}
    held: Held = {
        shown: _swapped(shown.grid.dots) if swaps[_form(shown)] else shown.grid.dots
        for shown in evidence.grids
        if len(shown.grid.dots)
    }
    if (named := evidence.report.named) and named.mistake.name == "sized-from-dots":
        yield from _sized(evidence, sheet)
    seen = {dots.tobytes() for dots in held.values()}
    last = max((n for n, dots in enumerate(stages) if dots.tobytes() in seen), default=0)
    # A program may also transpose its sheet as it goes, and keep track of that.
    beyond = stages[min(last + 2, len(sheet.folds)) :]
    if last == len(sheet.folds) or any(_swapped(dots).tobytes() in seen for dots in beyond):
        return
    if not last and (misread := _misread(sheet, start, evidence.grids)):
        yield misread
        return
    fold, before, right = sheet.folds[last], stages[last], stages[last + 1]
    if shown := _outcome(evidence, held, last, before):
        wrong = WrongFold(fold, before, as_set(held[shown]))
        truth = Grid(points=_swapped(right) if swaps[_form(shown)] else right)
        yield Suspect(shown.step, f"Fold {fold.number} ({fold}) {wrong}", truth)
        yield from _mover(evidence, shown, wrong)


def _misread(sheet: Sheet, start: Ints, grids: list[Shown]) -> Suspect | None:
    """The first grid with about as many dots as the input, if it has other ones, still unfolded."""
    fold, wanted = sheet.folds[0], as_set(start)
    far = {dot for dot in wanted if dot[fold.column] > fold.at}
    full = [each for each in grids if 0.9 < len(each.grid.dots) / len(start) < 1.05]
    readings = [(s, as_set(d)) for s in full for d in (s.grid.dots, s.grid.dots[:, ::-1])]
    if any(dots == wanted for _, dots in readings):
        return None
    for shown, dots in readings[:2]:
        if 4 * len(dots & far) > len(far) and (missing := wanted - dots):
            lacks = "{}, such as {},{}".format(plural(len(missing), "dot"), *min(missing))
            text = f"The sheet is read wrongly: before any fold it lacks {lacks}."
            return Suspect(shown.step, text)
    return None


def _outcome(evidence: Evidence, held: Held, done: int, before: Ints) -> Shown | None:
    """The program's sheet after the next fold, if it can be told."""
    folds = evidence.model.folds[done:]
    sheets = [shown for shown, dots in held.items() if np.array_equal(dots, before)]
    given, start = {shown.grid for shown in sheets}, sheets[0].step if sheets else 0
    folding = [each for name, each in evidence.helpers.items() if "fold" in name.lower()]
    results = [result for each in folding for result in each if result.given.grid in given]
    result = min(results, key=lambda each: (each.step, each.is_in_place), default=None)
    end = result.step if result else evidence.trace.last
    held = {shown: dots for shown, dots in held.items() if start < shown.step <= end}
    made = {shown: dots for shown, dots in held.items() if result and shown.grid is result.grid}
    if shown := by_size(folds, before, made):
        return shown
    found = [by_size(folds, before, held), transposed(folds[0], before, held)]
    # A program that counts its first fold rightly may keep the far side and just never look there.
    if done or not evidence.trial.right.get(1):
        found.append(by_axis(folds, before, held))
    return max(filter(None, found), key=lambda shown: shown.step, default=None)


def _form(shown: Shown) -> str:
    return "points" if shown.grid.cells is None else "grid"


def _swapped(dots: Ints) -> Ints:
    return distinct(dots[:, ::-1])


def _is_swapped(evidence: Evidence, form: str, start: Ints) -> bool:
    held = {shown.grid.dots.tobytes() for shown in evidence.grids if _form(shown) == form}
    return start.tobytes() not in held and _swapped(start).tobytes() in held


def _mover(evidence: Evidence, shown: Shown, wrong: WrongFold) -> Iterator[Suspect]:
    """A function that is called for single dots from the one that made this sheet.

    The call that is shown gave a dot or a coordinate that is out of place, if any was recorded.
    """
    maker, calls = evidence.fields(shown.step)["function"], []
    for number in range(max(shown.step - 400, 1), shown.step):
        step = evidence.trace.steps[number - 1]
        call, value = step.state.call, step.fields.get("values", {}).get("return", "")
        if re.fullmatch(r"[-(\d, )]+", value) and call.caller and call.caller.function == maker:
            calls.append((number, call.function, value))
    strays = {str(each) for dot in wrong.extra for each in (dot, dot[wrong.fold.column])}
    for number, function, value in sorted(calls, key=lambda call: call[2] not in strays)[:1]:
        text = f"{quoted(function)} gives {value} here, on the way to that sheet."
        yield Suspect(number, text, is_cause=False)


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
