"""The steps of a search for mirrors, each with its sentence."""

from collections.abc import Sequence
from functools import cache, lru_cache

from solvers.mirrors.model import Line, Scan, Survey
from solvers.steps.step import Step, chapter, detail, move
from solvers.words import listed, plural


def start(state: Scan) -> Step[Scan]:
    count, smudges = len(state.valley.patterns), state.valley.smudges
    text = (
        f"{plural(count, 'pattern')} to search. Part 1 wants the line where both sides match; "
        f"part 2 the line where they match but for {plural(smudges, 'cell')}."
    )
    return chapter("start", state, text, title="The patterns", patterns=count)


def pattern(state: Scan, survey: Survey) -> Step[Scan]:
    number, rows, columns = survey.pattern.number, survey.rows, survey.columns
    text = (
        f"Pattern {number} is {len(columns)} wide and {len(rows)} high. With # as 1 and . as 0, "
        "each row and each column is an integer, so one XOR compares two of them."
    )
    title = f"Pattern {number}"
    return chapter("pattern", state, text, title=title, pattern=number, rows=rows, columns=columns)


def pair(
    state: Scan, number: int, line: Line, rows: Sequence[int], near: int, far: int
) -> Step[Scan]:
    axis, at = line
    xor = rows[near] ^ rows[far]
    text = (
        f"Compare {axis}s {near} and {far}: {rows[near]} XOR {rows[far]} "
        f"= {xor}, {_set_bits(xor.bit_count())}."
    )
    return detail(
        "pair", state, text, pattern=number, axis=axis, at=at, near=near, far=far, xor=xor
    )


@cache
def _set_bits(count: int) -> str:
    return (
        f"with {plural(count, 'bit')} set, one for each cell that differs"
        if count
        else "so they match"
    )


def candidate(state: Scan, number: int, line: Line, pairs: int, mismatches: int) -> Step[Scan]:
    text = _verdict(line, pairs, mismatches, state.valley.smudges)
    return move(
        "candidate", state, text, pattern=number, axis=line.axis, at=line.at, mismatches=mismatches
    )


@lru_cache(20_000)
def _verdict(line: Line, pairs: int, mismatches: int, smudges: int) -> str:
    across = plural(pairs, f"pair of {line.axis}s", f"pairs of {line.axis}s")
    if mismatches == 0:
        return f"The line {line}: no cell differs across {across}, so it is a mirror."
    return (
        f"The line {line}: {plural(mismatches, 'cell differs', 'cells differ')} across {across}, "
        f"so it is {'a smudged mirror' if mismatches == smudges else 'not a mirror'}."
    )


def score(state: Scan, survey: Survey, part: int, lines: list[Line], score: int) -> Step[Scan]:
    number, total = survey.pattern.number, state.totals[part - 1]
    if not lines:
        text = f"Part {part}: no line of pattern {number} fits, so it scores 0."
        return move("no-line", state, text, pattern=number, part=part, score=0, total=total)
    line = lines[0]
    smudges = survey.pattern.mismatched(line) if part == 2 else []
    which = f"the first of {len(lines)} mirrors" if len(lines) > 1 else "the mirror"
    if len(smudges) == 1:
        (row, col), (other_row, other_col) = smudges[0]
        which = f"mend row {row}, column {col} or row {other_row}, column {other_col}, and {which}"
    elif smudges:
        which = f"but for {len(smudges)} pairs of cells, {which}"
    beside = "above it" if line.axis == "row" else "to its left"
    text = (
        f"Part {part}: {which} {line} has {plural(line.at, line.axis)} {beside}, "
        f"so it scores {score}. Total {total}."
    )
    return move(
        "mirror" if part == 1 else "smudge", state, text,
        pattern=number, part=part, axis=line.axis, at=line.at, score=score, total=total,
        **({"cells": tuple(smudges)} if part == 2 else {}),
    )  # fmt: skip


def not_one_line(survey: Survey, part: int, lines: list[Line]) -> str:
    name = f"pattern {survey.pattern.number}"
    if not lines:
        return f"{name} has no line for part {part}, and scores 0"
    return f"{name} has {len(lines)} lines for part {part} ({listed(lines, 3)}); the first counts"


def done(state: Scan, warnings: list[str]) -> Step[Scan]:
    part1, part2 = state.totals
    text = (
        f"Over {plural(len(state.valley.patterns), 'pattern')}, the clean mirrors score {part1} "
        f"and the smudged ones {part2}."
    )
    return chapter(
        "done", state, text, title="Done", part1=part1, part2=part2, warnings=tuple(warnings)
    )
