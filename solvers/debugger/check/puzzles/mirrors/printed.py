"""Find the list of scores, one for each pattern, in what a user printed."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solvers.debugger.check.reading.statements import abridged
from solvers.grids import text as printed_text

_NAMED_LINE = re.compile(r"\b(row|col|hor|ver)[a-z]*[ =:]+([0-9]{1,4})\b", re.IGNORECASE)
_WHOLE = re.compile(r"[0-9]{1,18}")
_SCORE = re.compile(r"(?<![\w.])(?<![Pp]art )[0-9]{1,18}(?![\w]|\.[0-9])")
_TIMING = re.compile(r"[0-9.]+ ?[mnuµ]?s\b|[Dd]ay ?[0-9]+")
_STRAYS = 8  # other numbers that may come before or after the scores


class ScoreList(NamedTuple):
    """Printed numbers that could be the scores. They are `whole` if none had to be cut off."""

    scores: list[int]
    line: int
    whole: bool = False


def lists_in(text: str, count: int) -> Iterator[ScoreList]:
    """Yield every way of reading the text as so many scores."""
    for series, line, _ in _series(abridged(text, kept=1000 + 20 * count)):
        if len(series) == count - 1 > 0:  # the last pattern was dropped
            yield ScoreList([*series, 0], line)
        if len(series) >= count and series[:count] == sorted(series[:count]):  # running totals
            yield ScoreList([b - a for a, b in pairwise([0, *series[:count]])], line)
        for stride in (1, 2):  # the two parts may follow each other, or alternate
            last = len(series) - (count - 1) * stride - 1
            starts = {
                near + n for near in (0, count - 1, last - _STRAYS) for n in range(_STRAYS + 1)
            }
            for start in sorted(start for start in starts if 0 <= start <= last):
                yield ScoreList(series[start::stride][:count], line, len(series) == count)


def _series(text: str) -> Iterator[ScoreList]:
    """Yield each list, each column of like lines, and the lines named as in "row 4"."""
    for rows, line, *_ in printed_text.lists_in(text):
        tokens = [token for row in rows for token in row]
        if all(map(_WHOLE.fullmatch, tokens)):
            yield ScoreList(list(map(int, tokens)), line)
    if named := list(_NAMED_LINE.finditer(text)):
        scores = [int(m[2]) * (100 if m[1].lower() in ("row", "hor") else 1) for m in named]
        yield ScoreList(scores, text.count("\n", 0, named[0].start()) + 1)

    alike: dict[object, list[ScoreList]] = defaultdict(list)
    for line, source in enumerate(text.split("\n"), 1):
        if found := list(map(int, _SCORE.findall(_TIMING.sub("", source)))):
            label = re.findall(r"p(?:art)? ?[12]\b", source.lower())[-1:]
            for likeness in ("any", len(found), (*label, source.strip()[:3].strip("0123456789"))):
                alike[likeness].append(ScoreList(found, line))
    for lines in alike.values():
        yield ScoreList([score for each in lines for score in each.scores], lines[0].line)
        for column in range(1, min(6, *(len(each.scores) for each in lines)) + 1):
            yield ScoreList([each.scores[-column] for each in lines], lines[0].line)
