"""The level, kind, sentence and JSON fields of the step for each fact of the mirrors solver."""

from functools import partial

from solvers.mirrors import facts
from solvers.mirrors.facts import PatternOpened, Scan
from solvers.mirrors.model import Line, Pattern, Valley
from solvers.mirrors.solve import Rules, solve
from solvers.steps.solver import Narration, Solver, Wording, wording
from solvers.steps.step import CHAPTER, DETAIL, MOVE
from solvers.words import listed, plural


def start(state: Scan, _: facts.Started) -> Wording:
    count, smudges = len(state.valley.patterns), state.valley.smudges
    text = (
        f"{plural(count, 'pattern')} to search. Part 1 wants a mirror: a line whose sides reflect "
        f"each other. Part 2 wants one that is smudged: wrong in just {plural(smudges, 'cell')}."
    )
    return wording("start", text, title="The patterns", patterns=count)


def pattern(_: Scan, fact: PatternOpened) -> Wording:
    number, rows, columns = fact.pattern.number, fact.rows, fact.columns
    text = (
        f"Pattern {number} is {len(columns)} wide and {len(rows)} high. With # as 1 "
        "and . as 0, each row or column is an integer, so one XOR compares two."
    )
    title = f"Pattern {number}"
    return wording("pattern", text, title=title, pattern=number, rows=rows, columns=columns)


def pair(state: Scan, fact: facts.Pair) -> Wording:
    (axis, at), near, far, xor = fact
    rows, number = state.current.integers(axis), state.current.pattern.number
    bits = f"with {plural(xor.bit_count(), 'bit')} set, one for each cell that differs"
    text = (
        f"Compare {axis}s {near} and {far}: {rows[near]} XOR {rows[far]} = {xor}, "
        f"{bits if xor else 'so they match'}."
    )
    return wording("pair", text, pattern=number, axis=axis, at=at, near=near, far=far, xor=xor)


def candidate(state: Scan, fact: facts.Candidate) -> Wording:
    (axis, at), mismatches, pattern = fact.line, fact.mismatches, state.current.pattern
    differ = "no cell differs"
    if mismatches:
        differ = plural(
            mismatches, "cell differs from its reflection", "cells differ from their reflections"
        )
    across = plural(len(pattern.pairs(fact.line)), f"pair of {axis}s", f"pairs of {axis}s")
    text = f"The line {fact.line}: {differ} across {across}, so it is {verdict(state, mismatches)}."
    return wording(
        "candidate", text, pattern=pattern.number, axis=axis, at=at, mismatches=mismatches
    )


def verdict(state: Scan, mismatches: int) -> str:
    """Return what a line with this many mismatches is, as a phrase."""
    return {state.valley.smudges: "a smudged mirror", 0: "a mirror"}.get(mismatches, "not a mirror")


def score(state: Scan, fact: facts.Scored) -> Wording:
    (part, lines, score, total), number = fact, state.current.pattern.number
    if not lines:
        text = f"Part {part}: no line of pattern {number} fits, so it scores 0."
        return wording("no-line", text, pattern=number, part=part, score=0, total=total)
    line = lines[0]
    smudges = state.current.pattern.mismatched(line) if part == 2 else []
    which = f"the first of {len(lines)} mirrors" if len(lines) > 1 else "the mirror"
    if len(smudges) == 1:
        (row, col), (other_row, other_col) = smudges[0]
        which = f"fix row {row}, column {col} or row {other_row}, column {other_col}, and {which}"
    elif smudges:
        which = f"but for {len(smudges)} pairs of cells, {which}"
    beside = "above it" if line.axis == "row" else "to its left"
    worth = f"100 × {line.at} = {score}" if score == 100 * line.at else score
    text = (
        f"Part {part}: {which} {line} has {plural(line.at, line.axis)} {beside}, "
        f"so it scores {worth}. Total {total}."
    )
    return wording(
        "mirror" if part == 1 else "smudge", text,
        pattern=number, part=part, axis=line.axis, at=line.at, score=score, total=total,
        **({"cells": tuple(smudges)} if part == 2 else {}),
    )  # fmt: skip


def done(state: Scan, fact: facts.Finished) -> Wording:
    part1, part2, irregular = fact
    text = (
        f"Over {plural(len(state.valley.patterns), 'pattern')}, the clean mirrors score {part1} "
        f"and the smudged ones {part2}."
    )
    warnings = tuple(_warning(*each) for each in irregular)
    return wording("done", text, title="Done", part1=part1, part2=part2, warnings=warnings)


def _warning(pattern: Pattern, part: int, lines: tuple[Line, ...]) -> str:
    if not lines:
        return f"{pattern} has no line for part {part}, and scores 0"
    several = f"{len(lines)} lines for part {part} ({listed(lines, 3)})"
    return f"{pattern} has {several}; the first counts"


NARRATION: Narration = {
    facts.Started: (CHAPTER, start),
    facts.PatternOpened: (CHAPTER, pattern),
    facts.Pair: (DETAIL, pair),
    facts.Candidate: (MOVE, candidate),
    facts.Scored: (MOVE, score),
    facts.Finished: (CHAPTER, done),
}


def solver_for(valley: Valley, rules: Rules | None = None) -> Solver[Scan]:
    """Return the solver for this input, with the correct rules unless others are given."""
    return Solver(partial(solve, valley, rules or Rules()), Scan(valley), facts.after, NARRATION)
