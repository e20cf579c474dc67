"""The features of a pattern, and the wrong scores that a program may give it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import zip_longest
from typing import NamedTuple

from solvers.debugger.check.result import Result
from solvers.debugger.check.traits import Description, Feature, Features
from solvers.mirrors.model import AXES, Line, Pattern, Valley, integers


class Lined(NamedTuple):
    """A pattern with its `line` for the part that fails, and its line for the `other` part.

    `differing` has, for every line, how many cells differ in each pair of rows, from the line out.
    """

    pattern: Pattern
    line: Line
    other: Line | None
    differing: dict[Line, list[int]]

    @property
    def size(self) -> int:
        return self.pattern.size(self.line.axis)

    def false_lines(self, fits: Callable[[list[int]], bool]) -> list[Line]:
        true = (self.line, self.other)
        return [it for it, counts in self.differing.items() if it not in true and fits(counts)]


@lru_cache(4096)
def _lined(pattern: Pattern, part: int, smudges: int) -> Lined | None:
    """Return None for a pattern that has no line for this part, or several."""
    rows = {"row": integers(pattern.text), "column": integers(pattern.transposed)}
    differing = {
        line: [(rows[axis][a] ^ rows[axis][b]).bit_count() for a, b in pattern.pairs(line)]
        for axis in AXES
        for line in pattern.lines(axis)
    }
    own, others = (
        [line for line, counts in differing.items() if sum(counts) == wanted]
        for wanted in ((0, smudges) if part == 1 else (smudges, 0))
    )
    return Lined(pattern, own[0], next(iter(others), None), differing) if len(own) == 1 else None


def _all_lined(valley: Valley, part: int) -> list[Lined | None]:
    return [_lined(pattern, part, valley.smudges) for pattern in valley.patterns]


def features(valley: Valley, part: int) -> list[Features]:
    lined = _all_lined(valley, part)
    found: list[Features] = []
    for number, it in enumerate(lined):
        own = dict(_of_line(it, part)) if it else {}
        own[Feature("last", "the pattern {} last in the file")] = _is(number == len(lined) - 1)
        own[Feature("together", "the pattern {} first in the file")] = _is(number == 0)
        if it and number and (before := lined[number - 1]):
            which = "the same" if before.line.axis == it.line.axis else "the other"
            own[Feature("together", "the pattern before has its line on {} axis")] = which
        found.append(own)
    return found


def _is(holds: object) -> str:
    return "is" if holds else "is not"


def _has(holds: object) -> str:
    return "has" if holds else "has no"


def _of_line(it: Lined, part: int) -> Iterator[tuple[Feature, str]]:
    (axis, at), (height, width) = it.line, it.pattern.cells.shape
    yield Feature(f"{axis}s", "the line lies between {}"), f"{axis}s"
    yield Feature("last-gap", "the line {} next to the last row or column"), _is(at == it.size - 1)
    yield Feature("first-gap", "the line {} next to the first row or column"), _is(at == 1)
    half = "first" if 2 * at < it.size else "second"
    yield Feature(f"{half}-half", "the line lies in the pattern's {} half"), half
    yield Feature("middle", "the line {} in the middle"), _is(abs(2 * at - it.size) <= 1)
    yield (
        Feature("far", "the line has {} rows or columns before it"),
        ("under 10", "10 or more")[at > 9],
    )
    shape = (
        "square" if height == width else "taller than wide" if height > width else "wider than tall"
    )
    yield Feature("shape", "the pattern is {}"), shape
    yield (
        Feature("beyond", "the line {} further in than the shorter side is long"),
        _is(at >= min(height, width)),
    )

    if it.other:
        theirs, is_along = f"part {3 - part}'s line", it.other.axis == axis
        yield Feature("same-axis", f"{theirs} {{}} on the same axis"), _is(is_along)
        order = "earlier" if it.other.at < at else "later"
        yield (
            Feature("order", f"{theirs} is {{}}"),
            f"{order} on the same axis" if is_along else "on the other axis",
        )
        for first in AXES:
            is_sooner = it.other.at < at if is_along else it.other.axis == first
            yield (
                Feature("order", f"{theirs} {{}} met first, trying {first}s first"),
                _is(is_sooner),
            )

    if mismatched := it.pattern.mismatched(it.line):
        pairs, along = it.differing[it.line], mismatched[0][0][axis == "row"]
        yield Feature("smudge", "the smudge {} next to the line"), _is(pairs[0])
        yield (
            Feature("smudge", "the smudge {} in the outermost pair of rows or columns"),
            _is(pairs[-1]),
        )
        length = width if axis == "row" else height
        place = "the first" if along == 0 else "the last" if along == length - 1 else "an inner"
        yield Feature("smudge", "the smudge is {} cell of its row or column"), place

    twins = it.false_lines(lambda counts: counts[0] <= part - 1)
    for where, lines in (
        ("before the line", [line for line in twins if line.axis == axis and line.at < at]),
        ("after the line", [line for line in twins if line.axis == axis and line.at > at]),
        ("on the other axis", [line for line in twins if line.axis != axis]),
    ):
        yield (
            Feature(
                "near-miss", f"the pattern {{}} matching neighbours {where} that are no mirror"
            ),
            _has(lines),
        )
    for words, fits in _NEAR_MISSES.items():
        yield Feature("near-miss", f"the pattern {{}} lines {words}"), _has(it.false_lines(fits))


_NEAR_MISSES: dict[str, Callable[[list[int]], bool]] = {
    "across which only the outermost pair differs": lambda n: len(n) > 1 and not any(n[:-1]),
    "across which one pair differs, in several cells": lambda n: sum(n) == max(n),
    "across which several pairs differ, by one cell each": lambda n: max(n) == 1,
    "whose two nearest rows match, though others differ": lambda n: n[0] == 0,
}


def _wrong_scores(part: int) -> Iterator[tuple[str, str, Callable[[Lined], list[int]]]]:
    """Yield a name, words, and the scores that a pattern may get."""
    other = f"part {3 - part}'s line (with {'no differing cell' if part == 2 else 'the smudge'})"
    sought = "exactly one differing cell" if part == 2 else "none"
    yield "nothing", "scores nothing", lambda _: [0]
    yield "other-line", f"scores {other}, where part {part} needs {sought}", _others
    yield "both-lines", f"scores {other} as well", lambda it: _beside(_others, it)
    yield (
        "either-line",
        f"accepts {other}, where part {part} needs {sought}",
        lambda it: [*_others(it), *_beside(_others, it)],
    )
    yield "one-more", "counts one row or column too many", partial(_moved, 1)
    yield "one-fewer", "counts one row or column too few", partial(_moved, -1)
    yield "far-end", "counts from the far end", lambda it: _moved(it.size - 2 * it.line.at, it)
    yield "twice", "scores the line twice", lambda it: [2 * it.line.score]
    yield (
        "weights",
        "swaps the weights of rows and columns",
        lambda it: [101 * it.line.at - it.line.score],
    )
    for weight in (1, 10, 100, 1000):
        yield "weight", f"scores {weight} for each row or column", partial(_weighed, weight)
    short = "that fits only if the outermost row or column is left out"
    for words, fits in {**_NEAR_MISSES, short: lambda n: sum(n[:-1]) == part - 1}.items():
        scores = partial(_false_scores, fits)
        yield "false-line", f"scores a false line {words}", scores
        yield "false-line", f"also scores a false line {words}", partial(_beside, scores)


def _others(it: Lined) -> list[int]:
    return [it.other.score] if it.other else []


def _moved(steps: int, it: Lined) -> list[int]:
    return [Line(it.line.axis, it.line.at + steps).score]


def _weighed(weight: int, it: Lined) -> list[int]:
    return [weight * it.line.at]


def _false_scores(fits: Callable[[list[int]], bool], it: Lined) -> list[int]:
    return [line.score for line in it.false_lines(fits)]


def _beside(scores: Callable[[Lined], list[int]], it: Lined) -> list[int]:
    return [it.line.score + score for score in (*scores(it), sum(scores(it)))]


_PATTERNS = {
    "For the file's last pattern": slice(-1, None),
    "For the file's first pattern": slice(1),
    "For each pattern that it gets wrong": slice(None),
}


def descriptions(first: Result, part: int) -> Iterator[Description]:
    for name, words, scores in _wrong_scores(part):
        for which, cut in _PATTERNS.items():
            yield Description(name, f"{which}, it {words}.", partial(_fits, part, scores, cut))


def _fits(part: int, scores: Callable[[Lined], list[int]], cut: slice, result: Result) -> bool:
    """Return whether the total comes of giving one of these scores to any of these patterns."""
    lined, error = [*filter(None, _all_lined(result.case.model, part)[cut])], result.error(part)
    totals = 1  # as bits: each that these patterns can have
    for it in lined:
        before, totals = totals, 0
        for score in (it.line.score, *scores(it)):
            totals |= before << score
    total = sum(it.line.score for it in lined) + (error or 0)
    return bool(error) and 0 <= total < totals.bit_length() and bool(totals >> total & 1)


def drawing(example: Result, part: int) -> list[str]:
    valley: Valley = example.case.model
    columns = [[*pattern.text] for pattern in valley.patterns]
    if len(columns) == 1 and (it := _all_lined(valley, part)[0]):
        notes = [f"part {part}'s line is {it.line}, counting from 0"]
        notes += [f"the smudge is at {a} or {b}" for a, b in it.pattern.mismatched(it.line)]
        notes += [f"part {3 - part}'s line is {it.other}"] if it.other else []
        columns.append(notes)
    widths = [max(map(len, column)) for column in columns]
    rows = zip_longest(*columns, fillvalue="")
    return ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
