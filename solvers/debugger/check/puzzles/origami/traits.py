"""The features of a sheet, and what a program may give in place of its count or its letters."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise, zip_longest
from textwrap import wrap

import numpy as np

from solvers.debugger.check.puzzles.origami.folding import stages_of
from solvers.debugger.check.result import Result
from solvers.debugger.check.traits import Description, Feature, Features
from solvers.grids.arrays import Ints, to_rows
from solvers.origami.letters import CHARS, letter_cells, picture_of
from solvers.origami.model import Sheet, dot_text

_EDGES = ("bottom", "right")
_COUNTED = {0: "before any fold", -1: "after all the folds", 2: "after two folds"}
_MOST_ROWS, _MOST_COLUMNS = 6, 39  # of a picture, for two to fit side by side


def features(sheet: Sheet, part: int) -> list[Features]:
    gaps, lows = (sheet.extent.high - sheet.dots.max(axis=0)).tolist(), sheet.dots.min(axis=0)
    short = partial(Feature, "short-of-edge")
    own = {short("the dots {} the sheet's right or bottom edge"): _reach(max(gaps))}
    for edge, gap, low, name in zip(_EDGES, gaps, lows, ("row", "column"), strict=True):
        own[short(f"the dots {{}} the sheet's {edge} edge")] = _reach(gap)
        own[short(f"the last {name} with a dot has an {{}} number")] = "odd" if gap % 2 else "even"
        how_far = "2 or more" if gap > 1 else "at most 1"
        own[short(f"the dots stop {{}} short of the {edge} edge")] = how_far
        own[Feature("edge", f"{name} 0 has {{}} dot")] = "no" if low else "a"
    for axis in "xy":
        count = "more than one" if sum(it.axis == axis for it in sheet.folds) > 1 else "one"
        own[Feature(f"{axis}-folds", f"there is {{}} fold along {axis}")] = count
    is_repeated = any(a.axis == b.axis for a, b in pairwise(sheet.folds))
    own[Feature("several-folds", "{} folds in a row share an axis")] = (
        "two" if is_repeated else "no two"
    )
    for *_, glyph in letter_cells(stages_of(sheet)[-1]):
        own[Feature("letter", f"the letters {{}} {CHARS.get(glyph, '?')}")] = "include"
    return [own]


def _reach(gap: int) -> str:
    return "stop short of" if gap > 0 else "reach"


def _counts_after(folds: int, part: int, result: Result) -> bool:
    stages = stages_of(result.case.model)
    return folds < len(stages) and result.values.get(part) == len(stages[folds])


def _is_summed_up(text: str, result: Result) -> bool:
    return result.picture is not None and text in [it.text for it in result.picture.summaries]


def descriptions(first: Result, part: int) -> Iterator[Description]:
    for folds, when in _COUNTED.items():
        text = f"It gives the number of dots {when}."
        yield Description("count", text, partial(_counts_after, folds, part))
    for summary in first.picture.summaries if first.picture and part == 2 else ():
        yield Description("picture", summary.text, partial(_is_summed_up, summary.text))


def drawing(example: Result, part: int) -> list[str]:
    sheet: Sheet = example.case.model
    if part == 1 or example.picture is None:
        folds = ", ".join(map(str, sheet.folds))
        return wrap(f"dots {' '.join(map(dot_text, sheet.dots.tolist()))}; folds {folds}", 70)
    theirs = example.answers[2].stream.text.split("\n")[max(example.picture.line - 1, 0) :]
    if isinstance(drawn := example.picture.drawn, frozenset) and drawn:
        theirs = _rows(np.array(sorted(drawn)))
    yours = ["yours", *(row[:_MOST_COLUMNS] for row in theirs[:_MOST_ROWS])]
    rows = zip_longest(yours, ["true", *_rows(stages_of(sheet)[-1])], fillvalue="")
    return [f"{left:{_MOST_COLUMNS}}|{right}" for left, right in rows]


def _rows(dots: Ints) -> list[str]:
    grid = picture_of(dots)
    return [] if grid is None else list(to_rows(grid[:_MOST_ROWS, :_MOST_COLUMNS]))
