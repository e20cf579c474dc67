"""Mistakes that people make in finding mirrors. Each swaps one of the solver's rules."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from solvers.debugger.check.mistake import Mistake, MistakeReplay
from solvers.grids.arrays import Bits
from solvers.mirrors import say
from solvers.mirrors.facts import Candidate, Pair, Scan
from solvers.mirrors.model import Line, Pattern, Valley, facing, integers
from solvers.mirrors.solve import Counts, Rules, mirrors
from solvers.steps.comparison import Alignment
from solvers.steps.solver import Wording, Work
from solvers.steps.step import DETAIL, MOVE, Step
from solvers.words import plural


def _identity(step: Step[Scan]) -> Hashable:
    if "part" in step.fields:
        return step.fields["pattern"], step.fields["part"]
    return step.kind, *map(step.fields.get, ("pattern", "axis", "at", "near"))


def _outcome(step: Step[Scan]) -> object:
    if step.kind == "candidate":
        return say.verdict(step.state, step.fields["mismatches"])
    return [step.fields.get(key) for key in ("score", "part1", "part2")]


ALIGNMENT = Alignment(_identity, _outcome)


class _Miscounted(NamedTuple):
    """Two rows were compared by a faulty rule. `working` is a format string for the two."""

    pair: Pair
    working: str
    counted: int


class _Summed(Candidate):
    """A line's mismatches were totalled by a faulty rule."""


def _miscounted(scan: Scan, fact: _Miscounted) -> Wording:
    (kind, _, fields), (line, near, far, value) = say.pair(scan, fact.pair), fact.pair
    rows, counted = scan.current.integers(line.axis), _mismatches(fact.counted)
    working = fact.working.format(rows[near], rows[far], value)
    return kind, f"Compare {line.axis}s {near} and {far}: {working}, taken as {counted}.", fields


def _summed(scan: Scan, fact: _Summed) -> Wording:
    (kind, _, fields), verdict = say.candidate(scan, fact), say.verdict(scan, fact.mismatches)
    return kind, f"The line {fact.line} counts {_mismatches(fact.mismatches)}: {verdict}.", fields


def _mismatches(count: int) -> str:
    return plural(count, "mismatch", "mismatches")


def _swapping(**rules: Any) -> Callable[[Valley], Iterator[MistakeReplay]]:
    """Return the replays with this one rule, taking a line between rows first and then one of
    columns.
    """
    narration = {**say.NARRATION, _Miscounted: (DETAIL, _miscounted), _Summed: (MOVE, _summed)}
    (rule,), swapped = rules.values(), Rules(**rules)

    def first_line(first: str, pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
        ordered = dict(sorted(counts.items(), key=lambda item: item[0].axis != first))
        return swapped.mirrors(pattern, ordered, wanted)[:1]

    def replays(valley: Valley) -> Iterator[MistakeReplay]:
        correct = say.solver_for(valley)
        for first, variant in (("row", ""), ("column", "trying columns first")):
            faulty = say.solver_for(valley, swapped._replace(mirrors=partial(first_line, first)))
            yield MistakeReplay(correct, replace(faulty, narration=narration), rule, variant)

    return replays


def _subtracting(rows: Sequence[int], axis: str) -> Work[Counts]:
    counts = {}
    for at in range(1, len(rows)):
        line, mismatches = Line(axis, at), 0
        for near, far in facing(at, len(rows)):
            gap = abs(rows[near] - rows[far])  # the mistake
            cells = 1 if gap.bit_count() == 1 else (rows[near] ^ rows[far]).bit_count()
            mismatches += cells
            yield _Miscounted(Pair(line, near, far, gap), "abs({} - {}) = {}", cells)
        counts[line] = mismatches
        yield _Summed(line, mismatches)
    return counts


def _counting_rows(rows: Sequence[int], axis: str) -> Work[Counts]:
    counts = {}
    for at in range(1, len(rows)):
        line, mismatches = Line(axis, at), 0
        for near, far in facing(at, len(rows)):
            unequal = int(rows[near] != rows[far])  # the mistake
            mismatches += unequal
            yield _Miscounted(Pair(line, near, far, unequal), "({} != {}) = {}", unequal)
        counts[line] = mismatches
        yield _Summed(line, mismatches)
    return counts


def _smudges_for(pattern: Pattern, line: Line, mismatches: int) -> Bits:
    """Return the cells that, flipped alone, leave the line a perfect mirror."""
    cells = np.full(pattern.cells.shape, mismatches == 0)
    if mismatches == 0:
        (cells if line.axis == "row" else cells.T)[np.ravel(pattern.pairs(line))] = False
    for pair in pattern.mismatched(line):
        cells[pair[0]] = cells[pair[1]] = True
    return cells


def _flipping(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
    """Flip each cell in turn, and take the one line that a finder returns."""
    close = [line for line, mismatches in counts.items() if mismatches <= 1]
    if wanted != 1 or not close:
        return mirrors(pattern, counts, wanted)
    fixes = np.stack([_smudges_for(pattern, line, counts[line]).ravel() for line in close])
    return [close[n] for n in dict.fromkeys(fixes.argmax(axis=0)[fixes.any(axis=0)].tolist())]


def _discarding(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
    old = mirrors(pattern, counts, 0)[:1] if wanted == 1 else []
    return [line for line in _flipping(pattern, counts, wanted) if line not in old]


def _first_pair(pattern: Pattern, counts: Counts, wanted: int, *, parts: int) -> list[Line]:
    rows = {"row": integers(pattern.text), "column": integers(pattern.transposed)}
    first: dict[str, Line] = {}
    for axis, at in counts:
        if (rows[axis][at - 1] ^ rows[axis][at]).bit_count() <= wanted:
            first.setdefault(axis, Line(axis, at))  # the mistake
    verified = counts if wanted and parts == 1 else first.values()
    return [line for line in verified if counts[line] == wanted]


def _first_pair_only(valley: Valley) -> Iterator[MistakeReplay]:
    for parts in (2, 1):  # a separate part 2 may well be right
        yield from _swapping(mirrors=partial(_first_pair, parts=parts))(valley)


def _at_most(_: Pattern, counts: Counts, wanted: int) -> list[Line]:
    return [line for line, mismatches in counts.items() if mismatches <= wanted]


def _short_of_last(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
    lines = mirrors(pattern, counts, wanted)
    return [line for line in lines if line.at < pattern.size(line.axis) - 1]


def _from_the_right(pattern: Pattern, line: Line) -> int:
    return line.score if line.axis == "row" else pattern.size("column") - line.at


def _columns_weigh_more(_: Pattern, line: Line) -> int:
    return line.at * (1 if line.axis == "row" else 100)


def _last_dropped(valley: Valley) -> Iterator[MistakeReplay]:
    def all_but_the_last(pattern: Pattern, counts: Counts, wanted: int) -> list[Line]:
        return [] if pattern is valley.patterns[-1] else mirrors(pattern, counts, wanted)

    return _swapping(mirrors=all_but_the_last)(valley)


MISTAKES = (
    Mistake(
        "subtract-not-xor",
        _swapping(candidates=_subtracting),
        "One differing bit is tested as abs(a - b) being a power of two, so 4 and 3 pass.",
        "Part 1 is right, and part 2 is off through a few patterns.",
        "Test a ^ b, not a - b.",
        hidden=True,
    ),
    Mistake(
        "rows-not-cells",
        _swapping(candidates=_counting_rows),
        "Part 2 counts the rows that differ, not the cells.",
        "Lines next to an edge pass as smudged however unlike their two rows are.",
        "Sum the differing cells of every pair.",
    ),
    Mistake(
        "old-line-accepted",
        _swapping(mirrors=_flipping),
        "Each cell is flipped in turn and the first line found is taken, even part 1's.",
        "Many patterns score the same in both parts.",
        "Skip part 1's line, or look for exactly one mismatch.",
    ),
    Mistake(
        "old-line-hides-new",
        _swapping(mirrors=_discarding),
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
        _swapping(mirrors=_at_most),
        "Part 2 accepts a line with no mismatch as well as one with one.",
        "Wherever part 1's line comes first, it scores again.",
        "Require exactly one mismatch.",
        hidden=True,
    ),
    Mistake(
        "last-gap-skipped",
        _swapping(mirrors=_short_of_last),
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
        _swapping(score=_columns_weigh_more),
        "Columns get the factor of 100.",
        "Every pattern's score is 100 times too large or too small.",
        "Score 100 for each row above a line, and 1 for each column to its left.",
    ),
    Mistake(
        "last-pattern-dropped",
        _last_dropped,
        "The last pattern is lost, as when only a blank line closes one.",
        "Both totals are short by the last pattern's scores.",
        "Split on blank lines, or close the open pattern after the loop.",
    ),
)
