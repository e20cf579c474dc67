"""Mistakes that people make in finding mirrors. Each swaps one of the solver's rules."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.check.mistake import Mistake, Replay
from solvers.grids import Bits
from solvers.mirrors.model import Line, Scan, Survey, Valley
from solvers.mirrors.solve import Rules, score_of, solve
from solvers.mirrors.survey import Count, differing_cells
from solvers.steps.step import Step

Counted = list[tuple[Line, int]]  # lines in the order of trying, with their mismatches
Choose = Callable[[Survey, Counted, int], list[Line]]


def identity(step: Step[Scan]) -> Hashable:
    if "part" in step.fields:
        return step.fields["pattern"], step.fields["part"]
    return step.kind, *map(step.fields.get, ("pattern", "axis", "at", "near"))


def outcome(step: Step[Scan]) -> object:
    if step.kind == "candidate":
        return [step.fields["mismatches"] == n for n in (0, step.state.valley.smudges)]
    return [step.fields.get(key) for key in ("score", "part1", "part2")]


def _exactly(_: Survey, counted: Counted, wanted: int) -> list[Line]:
    return [line for line, mismatches in counted if mismatches == wanted]


def _swapping(
    choose: Choose = _exactly,
    count: Count = differing_cells,
    score: Callable[[Survey, Line], int] = score_of,
) -> Callable[[Valley], Iterator[Replay]]:
    """The replays with these rules, trying rows first and then columns first."""

    def ordered(survey: Survey, wanted: int, first: str) -> list[Line]:
        counted = [(survey.pattern.line(n), m) for n, m in enumerate(survey.mismatches)]
        return choose(survey, sorted(counted, key=lambda pair: pair[0].axis != first), wanted)[:1]

    def replays(valley: Valley) -> Iterator[Replay]:
        for first, variant in (("row", ""), ("column", "trying columns first")):
            rules = Rules(count, partial(ordered, first=first), score)
            yield Replay(partial(solve, valley), partial(solve, valley, rules=rules), variant)

    return replays


def _subtracted(near: NDArray[Any], far: NDArray[Any]) -> NDArray[Any]:
    gap = abs(near - far)
    return np.where((gap != 0) & (gap & (gap - 1) == 0), 1, differing_cells(near, far))


def _mending(survey: Survey, line: Line, mismatches: int) -> Bits:
    """The cells that, flipped alone, leave the line a perfect mirror."""
    pattern = survey.pattern
    cells = np.full(pattern.cells.shape, mismatches == 0)
    if mismatches == 0:
        (cells if line.axis == "row" else cells.T)[np.ravel(pattern.pairs(line))] = False
    for pair in pattern.mismatched(line):
        cells[pair[0]] = cells[pair[1]] = True
    return cells


def _flipping(survey: Survey, counted: Counted, wanted: int, *, discards: bool) -> list[Line]:
    """Flip each cell in turn, and take the one line that a finder returns."""
    close = [(line, mismatches) for line, mismatches in counted if mismatches <= 1]
    if wanted != 1 or not close:
        return _exactly(survey, counted, wanted)
    mends = np.stack([_mending(survey, *pair).ravel() for pair in close])
    found = mends.argmax(axis=0)[mends.any(axis=0)].tolist()
    old = _exactly(survey, counted, 0)[:1] if discards else []
    return [close[n][0] for n in dict.fromkeys(found) if close[n][0] not in old]


def _first_pair(survey: Survey, counted: Counted, wanted: int, *, parts: int) -> list[Line]:
    if wanted and parts == 1:
        return _exactly(survey, counted, wanted)
    first: dict[str, tuple[Line, int]] = {}
    for line, mismatches in counted:
        rows = survey.integers(line.axis)
        if (rows[line.at - 1] ^ rows[line.at]).bit_count() <= wanted:
            first.setdefault(line.axis, (line, mismatches))
    return _exactly(survey, list(first.values()), wanted)


def _first_pair_only(valley: Valley) -> Iterator[Replay]:
    for parts in (2, 1):  # a separate part 2 may well be right
        yield from _swapping(partial(_first_pair, parts=parts))(valley)


def _at_most(_: Survey, counted: Counted, wanted: int) -> list[Line]:
    return [line for line, mismatches in counted if mismatches <= wanted]


def _short_of_last(survey: Survey, counted: Counted, wanted: int) -> list[Line]:
    lines = _exactly(survey, counted, wanted)
    return [line for line in lines if line.at < survey.pattern.size(line.axis) - 1]


def _from_the_right(survey: Survey, line: Line) -> int:
    return line.score if line.axis == "row" else len(survey.columns) - line.at


def _last_dropped(valley: Valley) -> Iterator[Replay]:
    def choose(survey: Survey, counted: Counted, wanted: int) -> list[Line]:
        return [] if survey.pattern is valley.patterns[-1] else _exactly(survey, counted, wanted)

    return _swapping(choose)(valley)


MISTAKES = (
    Mistake(
        "subtract-not-xor",
        _swapping(count=_subtracted),
        "One differing bit is tested as abs(a - b) being a power of two, so 4 and 3 pass.",
        "Part 1 is right, and part 2 is off through a few patterns.",
        "Test a ^ b, not a - b.",
        hidden=True,
    ),
    Mistake(
        "rows-not-cells",
        _swapping(count=np.not_equal),
        "Part 2 counts the rows that differ, not the cells.",
        "Lines next to an edge pass as smudged however unlike their two rows are.",
        "Sum the differing cells of every pair.",
    ),
    Mistake(
        "old-line-accepted",
        _swapping(partial(_flipping, discards=False)),
        "Each cell is flipped in turn and the first line found is taken, even part 1's.",
        "Many patterns score the same in both parts.",
        "Skip part 1's line, or look for exactly one mismatch.",
    ),
    Mistake(
        "old-line-hides-new",
        _swapping(partial(_flipping, discards=True)),
        "The finder returns one line; if it is part 1's, it is "
        "discarded and the new one is missed.",
        "Some patterns score 0 in part 2, so the total is too low.",
        "Have the finder return every line, or skip the old one inside it.",
        hidden=True,
    ),
    Mistake(
        "first-pair-only",
        _first_pair_only,
        "Only the first equal pair of neighbours on each axis is verified.",
        "Patterns with an earlier pair of equal rows score 0.",
        "Go on to the next pair when one fails.",
        hidden=True,
    ),
    Mistake(
        "at-most-one",
        _swapping(_at_most),
        "Part 2 accepts a line with no mismatch as well as one with one.",
        "Wherever part 1's line comes first, it scores again.",
        "Require exactly one mismatch.",
        hidden=True,
    ),
    Mistake(
        "last-gap-skipped",
        _swapping(_short_of_last),
        "The line before the last row or column is never tried.",
        "Patterns mirrored at their far edge score 0, so totals are too low.",
        "Try every line from 1 to size - 1, inclusive.",
        hidden=True,
    ),
    Mistake(
        "rotated-not-transposed",
        _swapping(score=_from_the_right),
        "Columns come from a rotation, so they count from the right.",
        "Row mirrors score correctly, and column mirrors score width - n.",
        "Transpose, as with zip(*rows), and do not reverse.",
    ),
    Mistake(
        "weights-swapped",
        _swapping(score=lambda _, line: line.at * (1 if line.axis == "row" else 100)),
        "Columns get the factor of 100.",
        "Every pattern's score is 100 times too large or too small.",
        "Score 100 for each row above a line, and 1 for each column to its left.",
    ),
    Mistake(
        "last-pattern-dropped",
        _last_dropped,
        "A pattern is only closed by a blank line, so the last is lost.",
        "Both totals are short by the last pattern's scores.",
        "Split on blank lines, or close the open pattern after the loop.",
    ),
)
