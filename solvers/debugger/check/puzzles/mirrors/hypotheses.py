"""Experiments on a mirrors input: move the patterns' lines, and score one pattern at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import Experiment, Lab
from solvers.debugger.check.proof import Fact, Hypothesis, Only, Prediction, pair
from solvers.debugger.check.puzzles.mirrors.edits import text_of
from solvers.debugger.check.puzzles.mirrors.judging import lines_of, pattern_finding
from solvers.debugger.check.result import Result
from solvers.debugger.check.shrink import smallest_failing
from solvers.grids.arrays import to_rows
from solvers.grids.orientation import Orientation
from solvers.mirrors.model import AXES, Line, Pattern, Valley
from solvers.words import listed, plural

_SCORINGS: dict[str, Callable[[Line, Pattern], int]] = {
    "counted one too many": lambda line, _: Line(line.axis, line.at + 1).score,
    "counted one too few": lambda line, _: Line(line.axis, line.at - 1).score,
    "counted from the far end": lambda line, p: Line(line.axis, p.size(line.axis) - line.at).score,
    "scored twice": lambda line, _: 2 * line.score,
    **{f"scored {n} each": lambda line, _, n=n: n * line.at for n in (1, 10, 100, 1000)},
}
# The narrowest first. A line is moved by reversing its pattern, or else by transposing it.
_PLACES: dict[str, tuple[str, Callable[[Line, int], bool]]] = {
    "last-gap": ("next to the last row or column", lambda line, size: line.at == size - 1),
    "first-gap": ("next to the first row or column", lambda line, _: line.at == 1),
    "second-half": ("in a pattern's second half", lambda line, size: 2 * line.at > size),
    "first-half": ("in a pattern's first half", lambda line, size: 2 * line.at < size),
    "columns": ("between columns", lambda line, _: line.axis == "column"),
    "rows": ("between rows", lambda line, _: line.axis == "row"),
}


class PatternScore(NamedTuple):
    """The score that a program gives one pattern, when that is its whole input."""

    pattern: Pattern
    part: int
    expected: int
    got: int

    @property
    def finding(self) -> Finding:
        found = pattern_finding(self.pattern.number, *self[1:])
        return found._replace(text=f"By itself, p{found.text[1:]}")


class FalseLine(NamedTuple):
    """A line that is no mirror, but whose score explains a pattern's wrong one."""

    scored: PatternScore
    line: Line

    @property
    def finding(self) -> Finding:
        (pattern, part, expected, got), line = self.scored, self.line
        pairs = pattern.mismatched(line)
        share = "That score" if got == line.score else f"What it has beyond {expected}"
        differ = plural(len(pairs), "pair of cells differs", "pairs of cells differ")
        text = f"{share} is the score of the line {line}, across which {differ}."
        fields = {"pattern": pattern.number, "part": part, "axis": line.axis, "at": line.at}
        return Finding("line", text, fields | {"mismatches": len(pairs)})


def _lined(valley: Valley, part: int) -> list[tuple[Pattern, Line]]:
    lines = {p: lines_of(p, valley.smudges if part == 2 else 0) for p in valley.patterns}
    return [(pattern, found[0]) for pattern, found in lines.items() if len(found) == 1]


def observe(lab: Lab, study: Result) -> Iterator[Fact]:
    lined, total = _lined(lab.case.model, lab.part), lab.first.error(lab.part)
    for axes, (does, score) in product((AXES, AXES[:1], AXES[1:]), _SCORINGS.items()):
        errors = [score(line, pattern) - line.score for pattern, line in lined if line.axis in axes]
        if len(errors) > 9 and sum(errors) == total:
            what = listed(f"{axis}s" for axis in axes)
            yield Only("scoring", f"Its total is that of the right lines, with {what} {does}.")
            return
    small = smallest_failing(lab, study, None)
    (alone, *others), error = small.case.model.patterns, small.error(lab.part)
    if others or not error:
        return
    if lab.on(text_of([alone, alone])).error(lab.part) != 2 * error:
        yield from _by_place(lab, alone, error)
        return
    pattern = next(it for it in lab.case.model.patterns if it.text == alone.text)
    expected = small.case.expected[lab.part]
    yield (scored := PatternScore(pattern, lab.part, expected, expected + error))
    lines = {line.score: line for axis in AXES for line in pattern.lines(axis)}
    # Any small number is some line's score, so the line must nearly fit.
    for line in filter(None, (lines.get(scored.got), lines.get(error))):
        rows = {near[line.axis == "column"] for near, _ in pattern.mismatched(line)}
        if line.at - 1 not in rows or len(rows) <= 1:
            yield FalseLine(scored, line)
            break


def _by_place(lab: Lab, pattern: Pattern, error: int) -> Iterator[Fact]:
    """It is not wrong twice when the pattern is there twice, so try it before and after another."""
    other = next((it for it in lab.case.model.patterns if it.text != pattern.text), pattern)
    orders = [other], [pattern, other], [other, pattern]
    own, before, after = (lab.on(text_of(patterns)).error(lab.part) for patterns in orders)
    for when, errors in (("last", (own, error)), ("first", (error, own))):
        if own != error and (before, after) == errors:
            yield Only(
                when, f"Of two patterns, only the {when} is scored wrongly, in either order."
            )


def _moved(valley: Valley, part: int, when: str) -> tuple[str, str]:
    failing, passing, holds = [], [], _PLACES[when][1]
    for pattern, line in _lined(valley, part):
        turn = Orientation.FLIP_TB if line.axis == "row" else Orientation.FLIP_LR
        turn = Orientation.TRANSPOSE if when in ("rows", "columns") else turn
        turned = Pattern(pattern.number, to_rows(turn.apply(pattern.cells)))
        failing.append(pattern)
        passing.append(turned if holds(line, pattern.size(line.axis)) else pattern)
    return text_of(failing or valley.patterns), text_of(passing or valley.patterns)


def hypotheses(lab: Lab, study: Result, seen: Sequence[Fact]) -> Iterator[Hypothesis]:
    small = smallest_failing(lab, study, None)
    patterns = small.case.model.patterns
    fresh = lab.case_of(lab.saved(lab.fresh(lab.first, 0)))
    if fresh is None:
        return
    if len(patterns) > 1:
        yield _together(lab, patterns, fresh.model.patterns[:6])
        return
    for when, (where, _) in _PLACES.items():
        claim = Only(
            when, f"It goes wrong only for lines {where}: with those patterns turned, it is right."
        )
        pairs = [_moved(valley, lab.part, when) for valley in (lab.case.model, fresh.model)]
        yield pair(lab, claim, pairs, is_partial=True)


def _together(lab: Lab, patterns: Sequence[Pattern], fresh: Sequence[Pattern]) -> Hypothesis:
    def on(*some: Pattern) -> Experiment:
        return Experiment(lab.saved(text_of(some)))

    claim = Only(
        "together", "It scores each pattern rightly by itself, but not when one follows another."
    )
    alone = [on(pattern) for pattern in (*patterns, *fresh)]
    further = [Prediction([on(*fresh)], lab.fails), Prediction(alone, lab.is_better)]
    return Hypothesis(claim, on(*patterns), on(patterns[-1]), further, is_partial=True)
