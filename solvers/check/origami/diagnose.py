"""What is wrong with a user's picture of the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np

from solvers.check.answers import Case, distinct
from solvers.check.mistake import Replay, Solve, amended, last_step, restated
from solvers.check.origami.mistakes import showing, turned
from solvers.check.origami.printed import Picture, Seen, as_set, pictures_in, recognised
from solvers.check.report import Finding, Match, Report
from solvers.grids import Ints, to_rows
from solvers.orientation import PHRASE, Orientation
from solvers.origami import model
from solvers.origami.letters import picture_of
from solvers.origami.model import Extent, Folding, Sheet
from solvers.origami.solve import solve
from solvers.steps.step import Step
from solvers.words import listed, plural

EXPECTS = "a picture of the dots, or a list of them"
_ALIKE = 0.3


def judge_grid(case: Case, text: str, parts: Sequence[int], *, sure: bool = False) -> Report | None:
    """Judge any pictures in a text. If `sure`, only what is clearly given as the final one."""
    stages, pictures = (
        _stages(last_step(partial(solve, case.model))),
        pictures_in(text, case.model)[::-1],
    )
    if not pictures:
        return None
    if report := _judge_letters(case, pictures, stages):
        return report
    sights = [recognised(picture, stages) for picture in pictures]
    for picture, seen in zip(pictures, sights, strict=True):
        matches, drawn = _drawing_it(case, picture)
        if drawn and seen.likeness < 1:
            return _wrong(case, drawn, stages, bites(case.model, matches[0]).findings, matches)
    return _judge_stages(case, sights, stages, sure)


def _judge_letters(case: Case, pictures: list[Picture], stages: list[Ints]) -> Report | None:
    """The verdict, if a picture is the folded sheet in some orientation."""
    for turn in Orientation:
        dots = turned(stages[-1], turn)
        for line in (p.line for p in pictures if any(_alike(each, dots) for each in p.readings)):
            if turn is Orientation.IDENTITY:
                return Report(
                    notes=[f"The picture at line {line} is the folded sheet, dot for dot."]
                )
            matches, seen = (
                _drawing_it(case, Picture([dots], line))[0],
                Seen(as_set(dots), line, len(stages) - 1),
            )
            return _wrong(case, seen, stages, [_turn_finding(turn)], matches)
    return None


def _judge_stages(case: Case, sights: list[Seen], stages: list[Ints], sure: bool) -> Report | None:
    """The verdict on the earliest stage that is drawn wrongly."""
    exact = {seen.stage for seen in sights if seen.likeness == 1}
    faulty = [seen for seen in sights if seen.likeness >= _ALIKE and seen.stage not in exact]
    if faulty:
        seen = min(faulty, key=lambda seen: (seen.stage, -seen.likeness))
    elif exact:
        note = (
            f"The picture is the sheet after {plural(max(exact), 'fold')} "
            f"of {len(stages) - 1}, dot for dot."
        )
        return None if sure and exact == {0} else Report("wrong" if sure else "right", [note])
    else:
        seen = max(sights, key=lambda seen: len(seen.dots))
        thin = min(Extent.of(np.array(sorted(seen.dots))).size) < min(
            2, *Extent.of(stages[-1]).size
        )
        if sure and (thin or 3 * len(seen.dots) < min(len(stages[-1]), 30)):
            return None  # a rule or a heading, more likely than a picture
    is_first = seen.stage == 1 or seen.stage - 1 in exact
    return _wrong(
        case, seen, stages, [_fold_finding(case.model, seen.stage)] if is_first else [], []
    )


def bites(sheet: Sheet, match: Match) -> Report:
    """Where a mistake goes wrong."""
    right, theirs = _stages(last_step(match.replay.correct)), _stages(match.replay.end)
    turn = next((turn for turn in Orientation if _alike(turned(right[-1], turn), theirs[-1])), None)
    if turn and turn is not Orientation.IDENTITY:
        return Report(findings=[_turn_finding(turn)])
    folds = [n for n in range(1, len(right)) if not np.array_equal(right[n], theirs[n])]
    return Report(findings=[_fold_finding(sheet, n) for n in folds[:1]])


def shrunken(case: Case, small: Case, wrong: Mapping[int, Any], output: str) -> Report:
    """More about a failure on a shrunken input: the right picture beside the printed one."""
    right, pictures = (
        last_step(partial(solve, small.model)).state.dots,
        pictures_in(output, small.model),
    )
    if 2 not in wrong or not pictures:
        return Report()
    width = Extent.of(right).size[0]
    printed = min(pictures[-1].readings, key=lambda dots: abs(Extent.of(dots).size[0] - width))
    expected, got = (
        () if (g := picture_of(d)) is None else to_rows(g[:12, :45]) for d in (right, printed)
    )
    rows = zip_longest(("expected", *expected), ("printed", *got), fillvalue="")
    return Report(notes=[f"  {left:<{max(min(width, 45), 8)}}   {beside}" for left, beside in rows])


def _stages(done: Step[Folding]) -> list[Ints]:
    """The dots at the start and after each fold; the last as they are shown."""
    state = done.state
    return [model.distinct(state.sheet.dots), *(c.after for c in state.creases[:-1]), state.dots]


def _alike(dots: Ints, others: Ints) -> bool:
    """Whether two sets of dots are the same but for where they lie."""
    moved = (as_set(each - Extent.of(each).low) for each in (dots, others))
    return len(dots) == len(others) and next(moved) == next(moved)


def _fold_finding(sheet: Sheet, number: int) -> Finding:
    text = f"Fold {number} ({sheet.folds[number - 1]}) is the first whose result is wrong."
    return Finding("fold", text, {"fold": number})


def _turn_finding(turn: Orientation) -> Finding:
    text = f"The picture is right, but {PHRASE[turn]}."
    return Finding("picture", text, {"orientation": turn.value})


def _drawing_it(case: Case, picture: Picture) -> tuple[list[Match], Seen | None]:
    """The mistakes that draw this picture after some fold, and the picture where they draw it."""
    found = [
        (match, Seen(as_set(theirs), picture.line, stage))
        for match in case.suspects
        for stage, theirs in reversed(list(enumerate(_stages(match.replay.end))))
        if stage and any(_alike(dots, theirs) for dots in picture.readings)
    ]
    return distinct(match for match, _ in found), found[0][1] if found else None


def _wrong(
    case: Case, seen: Seen, stages: list[Ints], findings: list[Finding], matches: list[Match]
) -> Report:
    right, last = as_set(stages[seen.stage]), seen.stage == len(stages) - 1
    which = "the folded sheet" if last else f"the sheet after {plural(seen.stage, 'fold')}"
    notes = [f"Read {plural(len(seen.dots), 'dot')} from line {seen.line} on, as {which}."]
    for name, odd in (("missing dot", right - seen.dots), ("extra dot", seen.dots - right)):
        if odd and not any(finding.kind == "picture" for finding in findings):
            notes.append(f"{plural(len(odd), name)}: {listed(f'{x},{y}' for x, y in sorted(odd))}.")
    correct = partial(solve, case.model)
    return Report("wrong", notes, findings, matches, Replay(correct, _drawing(correct, seen, last)))


def _drawing(correct: Solve, seen: Seen, last: bool) -> Solve:
    """The solve that shows the user's picture at its stage."""
    dots = model.distinct(np.array(sorted(seen.dots), np.int64))

    def theirs(step: Step[Folding]) -> Step[Folding]:
        if last:
            return restated(showing(step, dots), "Your picture.")
        if step.fields.get("fold", 0) != seen.stage:
            return step
        return replace(restated(step, "Your picture."), state=replace(step.state, dots=dots))

    return amended(correct, theirs, "done" if last else "fold" if seen.stage else "start")
