"""Judge a user's printed picture of the sheet, and explain a wrong count of dots."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from solvers.debugger.check.case import Case, Given, distinct
from solvers.debugger.check.judgement import Finding, Judgement, Match, summary
from solvers.debugger.check.mistake import MistakeReplay
from solvers.debugger.check.puzzles.origami.mistakes import turned
from solvers.debugger.check.puzzles.origami.printed import (
    Dots,
    PrintedSheet,
    Seen,
    as_set,
    has_final_size,
    last_of_its_size,
    pictures_in,
    recognised,
)
from solvers.debugger.check.reading.claims import Expectation
from solvers.grids.arrays import Ints
from solvers.grids.ink import BLANKS, is_picture
from solvers.grids.orientation import PHRASE, Orientation
from solvers.grids.points import Extent, turns_between_points
from solvers.origami.facts import Folding, LazyDots, after
from solvers.origami.letters import PITCH
from solvers.origami.model import Sheet, as_xy, dot_text
from solvers.origami.say import solver_for
from solvers.origami.solve import Rules, draw
from solvers.steps.solver import Solver
from solvers.words import listed, plural

EXPECTS = "a picture of the dots, or a list of them"
_ALIKE = 0.3
_LONGEST_OUTPUT = 50_000  # characters, that is read again in other ways


def expectation(sheet: Sheet) -> Expectation:
    count, (height, width) = len(sheet.dots), sheet.folded_extent.shape
    ranges = {1: range(count // 2, count + 1), 2: range(min(count, width * height) + 1)}
    cues = {1: r"(?:first|1st|one|\b1) fold|fold #?1\b"}
    strays = {count, len(sheet.folds), 17, 16}
    return Expectation(ranges, strays, cues, max(round(width / PITCH), 1))


def judge_grid(
    case: Case, text: str, parts: Sequence[int], *, sure: bool = False
) -> Judgement | None:
    """Judge any pictures in a text. If `sure`, only what is clearly given as the final one."""
    stages, pictures = _stages(solver_for(case.model)), pictures_in(text, case.model)[::-1]
    if not pictures:
        return None
    # What a program prints last is its answer, whatever it has drawn on the way there.
    pictures = last_of_its_size(pictures, case.model) if sure else pictures
    if report := _judge_letters(case, pictures, stages):
        return report
    if report := _judge_uneven_cells(text, case.model, stages[-1]):
        return report
    sights = [recognised(picture, stages) for picture in pictures]
    for picture, seen in zip(pictures, sights, strict=True):
        matches, theirs = _drawing_it(case, picture)
        if theirs and seen.likeness < 1:
            return _wrong(
                case, theirs, stages, first_divergence(case.model, matches[0]).findings, matches
            )
    is_sized = any(has_final_size(picture, case.model) for picture in pictures)
    return _judge_stages(case, sights, stages, sure, is_sized)


def _judge_letters(
    case: Case, pictures: list[PrintedSheet], stages: list[Ints]
) -> Judgement | None:
    """Return the verdict, if a picture is the folded sheet in some orientation."""
    for picture in pictures:
        if any(_is_spaced_out(dots, stages[-1]) for dots in picture.readings):
            note = (
                f"The picture at line {picture.line} is the folded sheet, with its letters apart."
            )
            return Judgement(notes=[note], parts=[2], line=picture.line)
    turns = [
        {turn for dots in picture.readings for turn in turns_between_points(stages[-1], dots)}
        for picture in pictures
    ]
    for turn in Orientation:
        dots = turned(stages[-1], turn)
        for line in (it.line for it, fits in zip(pictures, turns, strict=True) if turn in fits):
            if turn is Orientation.IDENTITY:
                note = f"The picture at line {line} is the folded sheet, dot for dot."
                return Judgement(notes=[note], parts=[2], line=line)
            matches, seen = (
                _drawing_it(case, PrintedSheet([dots], line))[0],
                Seen(as_set(dots), line, len(stages) - 1),
            )
            return _wrong(case, seen, stages, [_turn_finding(turn)], matches)
    return None


def _judge_uneven_cells(text: str, sheet: Sheet, letters: Ints) -> Judgement | None:
    """Return the verdict, if the letters are right but a dot and a blank differ in width."""
    cells = {found[1] for found in re.finditer(r"(.)\1{3}", text[:_LONGEST_OUTPUT])}
    for cell in sorted(filter(is_picture, cells)) if len(text) < _LONGEST_OUTPUT else ():
        for width in (2, 3):
            for picture in pictures_in(text.replace(cell * width, cell), sheet):
                if any(_alike(dots, letters) for dots in picture.readings):
                    wide, narrow = ("blank", "dot") if cell in BLANKS else ("dot", "blank")
                    widths = f"a {wide} is printed {width} wide and a {narrow} 1"
                    fault = f"The folds are right, but {widths}."
                    return Judgement(True, findings=[summary(fault)], parts=[2], line=picture.line)
    return None


def _judge_stages(
    case: Case, sights: list[Seen], stages: list[Ints], sure: bool, is_sized: bool
) -> Judgement | None:
    """Return the verdict on the earliest stage that is drawn wrongly."""
    exact = {seen.stage for seen in sights if seen.likeness == 1}
    faulty = [seen for seen in sights if seen.likeness >= _ALIKE and seen.stage not in exact]
    if faulty:
        seen = min(faulty, key=lambda seen: (seen.stage, -seen.likeness))
    elif exact:
        note = (
            f"The picture is the sheet after {plural(max(exact), 'fold')} "
            f"of {len(stages) - 1}, dot for dot."
        )
        if not sure:
            return Judgement(notes=[note])
        line = max(seen.line for seen in sights if seen.likeness == 1)
        # A program for part 1 alone may draw the first fold. Any other has stopped short.
        left = listed(str(fold) for fold in case.model.folds[max(exact) :])
        cause = f"{note[:-1]}: it lacks the folding along {left}."
        return Judgement(True, findings=[summary(cause)], line=line) if max(exact) > 1 else None
    else:
        seen = max(sights, key=lambda seen: len(seen.dots))
        thin = min(Extent.of(np.array(sorted(seen.dots))).shape) < min(
            2, *Extent.of(stages[-1]).shape
        )
        if sure and (thin or (not is_sized and 2 * len(seen.dots) < len(stages[-1]))):
            return None  # a rule, a heading or an example, more likely than a picture
    is_first = seen.stage == 1 or seen.stage - 1 in exact
    return _wrong(
        case, seen, stages, [_fold_finding(case.model, seen.stage)] if is_first else [], []
    )


def first_divergence(sheet: Sheet, match: Match) -> Judgement:
    """Return where a mistake goes wrong."""
    right, theirs = _stages(match.replay.correct), _stages(match.replay.faulty)
    turn = next(iter(turns_between_points(right[-1], theirs[-1])), None)
    if turn and turn is not Orientation.IDENTITY:
        return Judgement(findings=[_turn_finding(turn)])
    folds = [n for n in range(1, len(right)) if not np.array_equal(right[n], theirs[n])]
    return Judgement(findings=[_fold_finding(sheet, n) for n in folds[:1]])


def account_for(case: Case, wrong: Given, data: bytes) -> Judgement:
    """Return what a wrong number says by itself."""
    counts, got = solver_for(case.model).end.state.counts, wrong.get(1)
    if isinstance(got, int) and got in counts[2:]:
        folds = plural(counts.index(got), "fold")
        text = f"Part 1 is the count after {folds}; it asks for the first alone."
        return Judgement(findings=[summary(text)])
    if got == counts[0]:  # which a fold that merges nothing gives, but so does no fold at all
        text = "Part 1 equals the number of dots before any fold."
        return Judgement(findings=[summary(text)], is_telling=False)
    return Judgement()


def _stages(solve: Solver[Folding]) -> list[Ints]:
    """Return the dots at the start and after each fold; the last as they are shown."""
    return [*(crease.dots for crease in solve.end.state.creases), solve.end.state.dots]


def _alike(dots: Ints, others: Ints) -> bool:
    """Return whether two sets of dots are the same but for where they lie."""
    moved = (as_set(each - Extent.of(each).low) for each in (dots, others))
    return len(dots) == len(others) and next(moved) == next(moved)


def _is_spaced_out(dots: Ints, letters: Ints) -> bool:
    """Return whether these are the letters, with only more blank columns between one
    and the next.
    """
    if len(dots) != len(letters) or Extent.of(dots).width <= Extent.of(letters).width:
        return False
    gaps = range(1, 9)
    return any(_alike(dots, letters + np.outer(letters[:, 1] // PITCH, (0, gap))) for gap in gaps)


def _fold_finding(sheet: Sheet, number: int) -> Finding:
    text = f"Fold {number} ({sheet.folds[number - 1]}) is the first whose result is wrong."
    return Finding("fold", text, {"fold": number})


def _turn_finding(turn: Orientation) -> Finding:
    text = f"The picture is right, but {PHRASE[turn]}."
    return Finding("picture", text, {"orientation": turn.value}, is_summary=True)


def _drawing_it(case: Case, picture: PrintedSheet) -> tuple[list[Match], Seen | None]:
    """Return the mistakes that draw this picture after some fold, and the picture where they draw
    it.
    """
    found = [
        (match, Seen(as_set(theirs), picture.line, stage))
        for match in case.suspects
        for stage, theirs in reversed(list(enumerate(_stages(match.replay.faulty))))
        if stage and any(_alike(dots, theirs) for dots in picture.readings)
    ]
    return distinct(match for match, _ in found), found[0][1] if found else None


def _wrong(
    case: Case, seen: Seen, stages: list[Ints], findings: Sequence[Finding], matches: list[Match]
) -> Judgement:
    right, last = as_set(stages[seen.stage]), seen.stage == len(stages) - 1
    which = "the folded sheet" if last else f"the sheet after {plural(seen.stage, 'fold')}"
    notes = [f"Read {plural(len(seen.dots), 'dot')} from line {seen.line} on, as {which}."]
    is_turned = any(finding.kind == "picture" for finding in findings)
    for name, odd in (("missing dot", right - seen.dots), ("extra dot", seen.dots - right)):
        if odd and not is_turned:
            dots = listed(map(dot_text, sorted(odd, key=as_xy)))
            notes.append(f"{plural(len(odd), name)}: {dots}.")
    letters, extra = Extent.of(stages[-1]), np.array(sorted(seen.dots - right)).reshape(-1, 2)
    is_outside = ((extra < letters.low) | (extra > letters.high)).any(axis=1)
    causes: list[str] = []
    if last and right < seen.dots and is_outside.all():
        causes.append(
            f"The letters are right, with {plural(len(extra), 'extra dot')} outside them."
        )
    for dim, name in ((1, "column"), (0, "row")):
        for end, edge in zip(("first", "last"), letters, strict=True):
            if last and seen.dots == {dot for dot in right if dot[dim] != edge[dim]}:
                causes.append(f"The letters are right, but their {end} {name} is missing.")
    if (
        last
        and len(seen.dots) == len(right)
        and _rows_of(seen.dots) == _rows_of(right)
        and not (causes or is_turned)
    ):
        causes.append("Each row of the picture has as many dots as it should, in other columns.")
    replay = MistakeReplay(solver_for(case.model), _drawing(case.model, seen, last))
    return Judgement(
        is_wrong=True,
        notes=notes,
        findings=[*findings, *map(summary, causes)],
        matches=matches,
        as_replay=replay,
        parts=[2] * last,
        line=seen.line,
        drawn=seen.dots,
    )


def _rows_of(dots: Dots) -> list[int]:
    return sorted(row for row, _ in dots)


def _drawing(sheet: Sheet, seen: Seen, last: bool) -> Solver[Folding]:
    """Return the solve that shows the user's picture at its stage."""
    dots = draw(seen.dots)

    def theirs(state: Folding, fact: object) -> Folding:
        new = after(state, fact)
        return (
            new._replace(lazy_dots=LazyDots(dots))
            if len(state.counts) <= seen.stage < len(new.counts)
            else new
        )

    return (
        solver_for(sheet, Rules(draw=lambda _: dots))
        if last
        else replace(solver_for(sheet), after=theirs)
    )
