"""What is wrong with a user's picture of the sheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from solvers.check.answers import Case, distinct
from solvers.check.printed import drawings
from solvers.check.report import Finding, Match, Report
from solvers.grids import Bits, Ints, to_rows
from solvers.mistake import Replay, amended, last_step, restated
from solvers.orientation import PHRASE, Orientation
from solvers.origami import model
from solvers.origami.letters import picture_of
from solvers.origami.mistakes import showing
from solvers.origami.model import Extent, Folding, Sheet
from solvers.origami.solve import solve
from solvers.step import Step
from solvers.words import listed, plural

EXPECTS = "a picture of the dots, or a list of them"
_DOT = r"[(\[]?(-?[0-9]{1,16}) ?, ?(-?[0-9]{1,16})[)\]]?"
_DOT_LISTS = re.compile(
    rf"(?:^ *+{_DOT}\n){{2,}}+|(?:\(-?\d{{1,16}}, ?-?\d{{1,16}}\),?\s*){{2,}}", re.MULTILINE
)
_MOST_PICTURES = 40

Dots = frozenset[tuple[int, int]]


class Seen(NamedTuple):
    """A picture, moved to lie on the stage that it is most like: the sheet after so many folds."""

    dots: Dots
    line: int
    stage: int
    likeness: float


def _as_set(dots: Ints) -> Dots:
    return frozenset(map(tuple, dots.tolist()))


def _cropped(dots: Ints) -> Dots:
    return _as_set(dots - Extent.of(dots).low)


def _stages(state: Folding) -> list[Ints]:
    """The dots at the start and after each fold; the last as they are shown."""
    return [model.distinct(state.sheet.dots), *(c.after for c in state.creases[:-1]), state.dots]


def _unframed(ink: Bits) -> Iterator[Bits]:
    """The ink as it is, without solid rules around it, and inverted if the paper is drawn."""
    yield ink
    if len(ink) > 2 and ink[0, :10].all() and ink.size > 60:
        inner = ink[1 : -1 if ink[-1, :10].all() else None]
        yield from (inner, inner[:, 1:-1], ~ink)


def _pictures(text: str, sheet: Sheet) -> Iterator[list[tuple[Ints, int]]]:
    """For each picture in the text, the sets of dots that it could mean, with its line."""
    most = 4 * len(sheet.dots) + 3000  # dots that a picture of this sheet could have
    for drawing in [d for d in drawings(text) if d.ink.sum() <= most][-_MOST_PICTURES:]:
        inks = [
            ink
            for each in drawing.narrowings()
            for ink in _unframed(each.ink)
            if 0 < ink.sum() <= most
        ]
        yield [(np.argwhere(ink)[:, ::-1], drawing.line) for ink in inks]
    for found in list(_DOT_LISTS.finditer(text + "\n"))[-_MOST_PICTURES:]:
        dots = model.distinct(np.array(re.findall(_DOT, found[0][: 40 * most]), np.int64))
        yield [(dots, text.count("\n", 0, found.start()) + 1)]


def _laid_on(dots: Ints, stage: Ints) -> Dots:
    """The dots, moved to cover as many of the stage's as they can."""
    target, (low, high), (to_low, to_high) = _as_set(stage), Extent.of(dots), Extent.of(stage)
    mine = dots[np.lexsort(dots.T)]
    votes = Counter(tuple(shift) for dot in mine[:8] for shift in (stage[:40] - dot).tolist())
    shifts = [
        (0, 0),
        np.subtract(to_low, low),
        np.subtract(to_high, high),
        *dict(votes.most_common(2)),
    ]
    return max((_as_set(dots + shift) for shift in shifts), key=lambda moved: len(moved & target))


def _see(readings: list[tuple[Ints, int]], stages: list[Ints]) -> Seen:
    best = None
    for dots, line in readings:
        size = np.array(Extent.of(dots).size)
        # Only a stage of about this size can be meant; of equals, the last.
        gaps = [abs(np.log(size / Extent.of(stage).size)).sum() for stage in stages]
        for stage in sorted(range(len(stages)), key=lambda n: (gaps[n], -n))[:2]:
            moved, target = _laid_on(dots, stages[stage]), _as_set(stages[stage])
            seen = Seen(moved, line, stage, len(moved & target) / len(moved | target))
            best = seen if best is None or seen.likeness > best.likeness else best
    assert best
    return best


def _fold_finding(sheet: Sheet, number: int) -> Finding:
    text = f"Fold {number} ({sheet.folds[number - 1]}) is the first whose result is wrong."
    return Finding("fold", text, {"fold": number})


def _turn_between(right: Ints, dots: Dots) -> Orientation | None:
    """The orientation that makes these dots of the right ones."""
    extent = Extent.of(right)
    xs, ys = (right - extent.low).T
    for turn in Orientation:
        if _as_set(np.stack(turn.move(ys, xs, extent.size[::-1])[::-1], axis=1)) == dots:
            return turn
    return None


def _turn_finding(turn: Orientation) -> Finding:
    return Finding(
        "picture", f"The picture is right, but {PHRASE[turn]}.", {"orientation": turn.value}
    )


def bites(sheet: Sheet, match: Match) -> Report:
    """Where a mistake goes wrong."""
    right, theirs = _stages(last_step(match.replay.correct).state), _stages(match.replay.end.state)
    turn = _turn_between(right[-1], _cropped(theirs[-1]))
    if turn not in (None, Orientation.IDENTITY):
        return Report(findings=[_turn_finding(turn)])
    folds = [n for n in range(1, len(right)) if not np.array_equal(right[n], theirs[n])]
    return Report(findings=[_fold_finding(sheet, n) for n in folds[:1]])


def traced(case: Case, small: Case, wrong: Mapping[int, Any]) -> list[Finding]:
    """What a failure on a shrunken input says about the whole one: nothing more."""
    return []


def judge_grid(
    case: Case, text: str, parts: Sequence[int], *, final: bool = False
) -> Report | None:
    """Judge any pictures in a text. With `final`, an earlier stage is no answer."""
    sheet: Sheet = case.model
    stages = _stages(last_step(partial(solve, sheet)).state)
    pictures, last = list(_pictures(text, sheet))[::-1], len(sheet.folds)
    turns = [
        (_turn_between(stages[-1], _cropped(d)), d, line) for each in pictures for d, line in each
    ]
    for turn, dots, line in sorted(turns, key=lambda entry: entry[0] is not Orientation.IDENTITY):
        if turn is Orientation.IDENTITY:
            return Report(notes=[f"The picture at line {line} is the folded sheet, dot for dot."])
        if turn:
            seen = Seen(
                _as_set(dots - Extent.of(dots).low + Extent.of(stages[-1]).low), line, last, 0
            )
            return _wrong(
                case, seen, stages, [_turn_finding(turn)], _drawing_it(case, [(dots, line)])[0]
            )
    if not pictures:
        return None

    for readings in pictures:
        matches, drawn = _drawing_it(case, readings)
        if drawn and _see(readings, stages).likeness < 1:
            return _wrong(case, drawn, stages, bites(sheet, matches[0]).findings, matches)
    sights = [_see(readings, stages) for readings in pictures]
    alike = [seen for seen in sights if seen.likeness >= 0.3]
    exact = {seen.stage for seen in alike if seen.likeness == 1}
    faulty = [seen for seen in alike if seen.stage not in exact]
    if alike and not faulty:
        stage = max(exact)
        note = f"The picture is the sheet after {plural(stage, 'fold')} of {last}, dot for dot."
        return Report("wrong" if final else "right", [note])
    seen = (
        min(faulty, key=lambda seen: (seen.stage, -seen.likeness))
        if faulty
        else max(sights, key=lambda s: len(s.dots))
    )
    if final and not faulty and len(seen.dots) < min(len(stages[-1]), 30) / 3:
        return None  # a rule or a heading, more likely than a picture
    first_wrong = seen.stage > 0 and (seen.stage == 1 or seen.stage - 1 in exact)
    return _wrong(case, seen, stages, [_fold_finding(sheet, seen.stage)] if first_wrong else [], [])


def judge_result(case: Case, text: str) -> Report | None:
    """Judge the picture that a program gives as its answer."""
    return judge_grid(case, text, (2,), final=True)


def _drawing_it(case: Case, readings: list[tuple[Ints, int]]) -> tuple[list[Match], Seen | None]:
    """The mistakes that draw this picture at some stage, and the picture where they draw it."""
    matches, seen = [], None
    for dots, line in readings:
        for match in case.suspects:
            for stage, theirs in reversed(list(enumerate(_stages(match.replay.end.state)))):
                if stage and len(theirs) == len(dots) and _cropped(theirs) == _cropped(dots):
                    matches.append(match)
                    seen = seen or Seen(_as_set(theirs), line, stage, 0)
    return distinct(matches), seen


def _wrong(
    case: Case, seen: Seen, stages: list[Ints], findings: list[Finding], matches: list[Match]
) -> Report:
    sheet: Sheet = case.model
    right, last = _as_set(stages[seen.stage]), seen.stage == len(sheet.folds)
    which = "the folded sheet" if last else f"the sheet after {plural(seen.stage, 'fold')}"
    notes = [f"Read {plural(len(seen.dots), 'dot')} from line {seen.line} on, as {which}."]
    if not any(finding.kind == "picture" for finding in findings):
        for name, odd in (("missing", right - seen.dots), ("extra", seen.dots - right)):
            if odd:
                places = listed(f"{x},{y}" for x, y in sorted(odd))
                notes.append(f"{plural(len(odd), f'{name} dot')}: {places}.")
    dots = model.distinct(np.array(sorted(seen.dots), np.int64))

    def theirs(step: Step[Folding]) -> Step[Folding]:
        if step.kind == "done":
            return restated(showing(step, dots), "Your picture.")
        if step.fields.get("fold", 0) != seen.stage:
            return step
        return replace(restated(step, "Your picture."), state=replace(step.state, dots=dots))

    correct, kind = partial(solve, sheet), "done" if last else "fold" if seen.stage else "start"
    return Report(
        "wrong", notes, findings, matches, Replay(correct, amended(correct, theirs, kind))
    )


def side_by_side(case: Case, text: str) -> list[str]:
    """The right picture beside the last one in the text."""
    right = last_step(partial(solve, case.model)).state.dots
    width = Extent.of(right).size[0]
    printed = [
        min((dots for dots, _ in readings), key=lambda dots: abs(Extent.of(dots).size[0] - width))
        for readings in list(_pictures(text, case.model))[-1:]
    ]
    grids = [picture_of(dots) for dots in (right, *printed)]
    columns = [to_rows(grid[:12, :45]) for grid in grids if grid is not None and grid.size]
    if len(columns) < 2:
        return []
    rows = zip_longest(("expected", *columns[0]), ("printed", *columns[1]), fillvalue="")
    return [f"  {left:<{max(len(columns[0][0]), 8)}}   {right}" for left, right in rows]
