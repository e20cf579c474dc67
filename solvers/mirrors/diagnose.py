"""Which patterns a user scores wrongly: from a list of scores, a mistake or a shrunken input."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Any

from solvers.check.answers import Case, distinct
from solvers.check.output import abridged, numbers
from solvers.check.printed import tables
from solvers.check.report import Finding, Match, Report
from solvers.mirrors.model import Line, Survey, Valley
from solvers.mirrors.solve import Rules, solve
from solvers.mistake import Replay, Solve
from solvers.step import CHAPTER
from solvers.words import listed, plural

EXPECTS = "a list of scores, one for each pattern"
_NAMED_LINE = re.compile(r"\b(row|col|hor|ver)[a-z]*[ =:]+([0-9]{1,4})\b", re.IGNORECASE)

Scores = dict[int, list[int]]  # by part


def scores_of(solve: Solve) -> Scores:
    totals = [step.state.totals for step in solve(CHAPTER)][1:]
    return {part: [b[part - 1] - a[part - 1] for a, b in pairwise(totals)] for part in (1, 2)}


def _finding(pattern: int, part: int, expected: int, got: int) -> Finding:
    text = f"Pattern {pattern} scores {got} in part {part}, and should score {expected}."
    return Finding(
        "pattern", text, {"pattern": pattern, "part": part, "expected": expected, "got": got}
    )


def _wrongly(expected: Scores, got: Scores) -> list[Finding]:
    return [
        _finding(number, part, right, score)
        for part, scores in got.items()
        for number, (right, score) in enumerate(zip(expected[part], scores, strict=True), 1)
        if right != score
    ]


def bites(valley: Valley, match: Match) -> Report:
    """Where a mistake goes wrong."""
    findings = _wrongly(scores_of(match.replay.correct), scores_of(match.replay.faulty))
    patterns = sorted({finding.fields["pattern"] for finding in findings})
    note = f"bites in pattern{'s' * (len(patterns) > 1)} {listed(patterns)}."
    return Report(notes=[note], findings=findings)


def traced(case: Case, small: Case, wrong: Mapping[int, Any]) -> list[Finding]:
    """What a failure on a shrunken input says about the whole one."""
    if len(small.model.patterns) > 1:
        return []
    number = [pattern.text for pattern in case.model.patterns].index(
        small.model.patterns[0].text
    ) + 1
    return [_finding(number, part, small.expected[part], got) for part, got in wrong.items()]


def _sequences(text: str) -> Iterator[tuple[list[int], int]]:
    """Every series of numbers that could be the scores, and the line where it starts."""
    for rows, line in tables(text):
        if all(
            token.isascii() and token.isdigit() and len(token) < 20 for row in rows for token in row
        ):
            yield [int(token) for row in rows for token in row], line
    if named := _NAMED_LINE.findall(text):
        scores = [int(at) * (100 if axis.lower() in ("row", "hor") else 1) for axis, at in named]
        yield scores, text.count("\n", 0, next(_NAMED_LINE.finditer(text)).start()) + 1
    lines = [list(group) for _, group in groupby(numbers(text), lambda number: number.line)]
    alike: dict[object, list[list[Any]]] = {}
    for found in lines:
        alike.setdefault(len(found), []).append(found)
        alike.setdefault("all", []).append(found)
        alike.setdefault(
            (found[-1].part, found[0].source.strip()[:3].strip("0123456789")), []
        ).append(found)
    for key, group in alike.items():
        yield [number.value for found in group for number in found], group[0][0].line
        for column in range(1, min(key, 6) + 1) if isinstance(key, int) else (1,):
            yield [found[-column].value for found in group], group[0][0].line


def _lists(text: str, count: int) -> Iterator[tuple[list[int], int]]:
    """The series cut to one number a pattern: both parts may be there, and other numbers beside."""
    for series, line in _sequences(text):
        if len(series) >= count and series[:count] == sorted(series[:count]):  # running totals
            yield [b - a for a, b in pairwise([0, *series[:count]])], line
        for stride in (1, 2):
            spare = len(series) - (count - 1) * stride - 1
            starts = {*range(8), *range(count - 1, count + 8), *range(spare - 8, spare + 1)}
            for start in sorted(start for start in starts if 0 <= start <= spare):
                yield series[start::stride][:count], line
        if len(series) == count - 1 > 0:
            yield [*series, 0], line


def judge_grid(case: Case, text: str, parts: Sequence[int]) -> Report | None:
    """Judge the scores in a text, if there are any."""
    valley: Valley = case.model
    expected = scores_of(partial(solve, valley))
    suspects = [(match, scores_of(match.replay.faulty)) for match in case.suspects]
    count = len(valley.patterns)
    text = abridged(text, kept=1000 + 20 * count)
    best: dict[int, tuple[tuple[bool, bool, int], list[int], int]] = {}
    for scores, line in _lists(text, count):
        ranks = {
            part: (
                scores == expected[part],
                any(scores == theirs[part] for _, theirs in suspects) and any(scores),
                sum(a == b for a, b in zip(scores, expected[part], strict=True)),
            )
            for part in parts
        }
        part = max(parts, key=lambda part: ranks[part])
        if part not in best or ranks[part] > best[part][0]:
            best[part] = ranks[part], scores, line
    # A list that is mostly wrong is only believed where it is all that the text holds.
    kept = {part: entry for part, entry in best.items() if entry[0][1] or 2 * entry[0][2] >= count}
    if not kept and best and sum(len(series) == count for series, _ in _sequences(text)):
        exact = [series for series, _ in _sequences(text) if len(series) == count]
        kept = dict(
            sorted(((p, e) for p, e in best.items() if e[1] in exact), key=lambda item: item[1][0])[
                -1:
            ]
        )
    if not kept:
        return None

    got = {part: kept[part][1] for part in sorted(kept)}
    report = Report(findings=_wrongly(expected, got))
    for part in got:
        wrong = sum(finding.fields["part"] == part for finding in report.findings)
        verdict = f"{wrong} wrong" if wrong else "all right"
        report.notes.append(
            f"Read {plural(count, 'score')} for part {part} from "
            f"line {kept[part][2]} on: {verdict}."
        )
    if report.findings:
        report.verdict, report.exhibit = "wrong", _scoring(valley, got)
        report.matches = distinct(
            m for m, theirs in suspects if all(theirs[p] == got[p] for p in got)
        )
    return report


def judge_result(case: Case, text: str) -> Report | None:
    """A program's output is judged by its totals alone."""
    return None


def _scoring(valley: Valley, got: Scores) -> Replay:
    """The solve that picks the lines that these scores stand for."""
    chosen = {}

    def choose(survey: Survey, mismatches: int) -> list[Line]:
        part = 2 if mismatches else 1
        if part not in got:
            lines = survey.lines_with(mismatches)
            chosen[survey.pattern] = lines[0].score if lines else 0
            return lines
        score = chosen[survey.pattern] = got[part][survey.pattern.number - 1]
        lines = [survey.pattern.line(n) for n in range(len(survey.mismatches))]
        return [line for line in lines if line.score == score][:1] or survey.lines_with(mismatches)[
            : score > 0
        ]

    rules = Rules(choose=choose, score=lambda survey, _: chosen[survey.pattern])
    return Replay(partial(solve, valley), partial(solve, valley, rules=rules))
