"""The facts of a search for mirrors, in words."""

from functools import partial

from solvers.mirrors import facts
from solvers.mirrors.facts import Opened, Scan
from solvers.mirrors.model import Line, Pattern, Valley
from solvers.mirrors.solve import Rules, solve
from solvers.steps.solve import Sayings, Solve, Words, words
from solvers.steps.step import CHAPTER, DETAIL, MOVE
from solvers.words import listed, plural


def in_hand(scan: Scan) -> Opened:
    assert scan.opened, "lines are only tried in a pattern"
    return scan.opened


def start(scan: Scan, _: facts.Started) -> Words:
    count, smudges = len(scan.valley.patterns), scan.valley.smudges
    text = (
        f"{plural(count, 'pattern')} to search. Part 1 wants a mirror: a line whose sides reflect "
        f"each other. Part 2 wants one that is smudged: wrong in just {plural(smudges, 'cell')}."
    )
    return words("start", text, title="The patterns", patterns=count)


def pattern(_: Scan, fact: Opened) -> Words:
    number, rows, columns = fact.pattern.number, fact.rows, fact.columns
    text = (
        f"Pattern {number} is {len(columns)} wide and {len(rows)} high. With # as 1 "
        "and . as 0, each row or column is an integer, so one XOR compares two."
    )
    title = f"Pattern {number}"
    return words("pattern", text, title=title, pattern=number, rows=rows, columns=columns)


def pair(scan: Scan, fact: facts.Pair) -> Words:
    (axis, at), near, far, xor = fact
    rows, number = in_hand(scan).integers(axis), in_hand(scan).pattern.number
    bits = f"with {plural(xor.bit_count(), 'bit')} set, one for each cell that differs"
    text = (
        f"Compare {axis}s {near} and {far}: {rows[near]} XOR {rows[far]} = {xor}, "
        f"{bits if xor else 'so they match'}."
    )
    return words("pair", text, pattern=number, axis=axis, at=at, near=near, far=far, xor=xor)


def candidate(scan: Scan, fact: facts.Candidate) -> Words:
    (axis, at), mismatches, pattern = fact.line, fact.mismatches, in_hand(scan).pattern
    differ = "no cell differs"
    if mismatches:
        differ = plural(
            mismatches, "cell differs from its reflection", "cells differ from their reflections"
        )
    across = plural(len(pattern.pairs(fact.line)), f"pair of {axis}s", f"pairs of {axis}s")
    text = f"The line {fact.line}: {differ} across {across}, so it is {verdict(scan, mismatches)}."
    return words("candidate", text, pattern=pattern.number, axis=axis, at=at, mismatches=mismatches)


def verdict(scan: Scan, mismatches: int) -> str:
    return {scan.valley.smudges: "a smudged mirror", 0: "a mirror"}.get(mismatches, "not a mirror")


def score(scan: Scan, fact: facts.Scored) -> Words:
    (part, lines, score, total), number = fact, in_hand(scan).pattern.number
    if not lines:
        text = f"Part {part}: no line of pattern {number} fits, so it scores 0."
        return words("no-line", text, pattern=number, part=part, score=0, total=total)
    line = lines[0]
    smudges = in_hand(scan).pattern.mismatched(line) if part == 2 else []
    which = f"the first of {len(lines)} mirrors" if len(lines) > 1 else "the mirror"
    if len(smudges) == 1:
        (row, col), (other_row, other_col) = smudges[0]
        which = f"mend row {row}, column {col} or row {other_row}, column {other_col}, and {which}"
    elif smudges:
        which = f"but for {len(smudges)} pairs of cells, {which}"
    beside = "above it" if line.axis == "row" else "to its left"
    worth = f"100 × {line.at} = {score}" if score == 100 * line.at else score
    text = (
        f"Part {part}: {which} {line} has {plural(line.at, line.axis)} {beside}, "
        f"so it scores {worth}. Total {total}."
    )
    return words(
        "mirror" if part == 1 else "smudge", text,
        pattern=number, part=part, axis=line.axis, at=line.at, score=score, total=total,
        **({"cells": tuple(smudges)} if part == 2 else {}),
    )  # fmt: skip


def done(scan: Scan, fact: facts.Finished) -> Words:
    part1, part2, doubtful = fact
    text = (
        f"Over {plural(len(scan.valley.patterns), 'pattern')}, the clean mirrors score {part1} "
        f"and the smudged ones {part2}."
    )
    warnings = tuple(_doubt(*each) for each in doubtful)
    return words("done", text, title="Done", part1=part1, part2=part2, warnings=warnings)


def _doubt(pattern: Pattern, part: int, lines: tuple[Line, ...]) -> str:
    if not lines:
        return f"{pattern} has no line for part {part}, and scores 0"
    several = f"{len(lines)} lines for part {part} ({listed(lines, 3)})"
    return f"{pattern} has {several}; the first counts"


SAYINGS: Sayings = {
    facts.Started: (CHAPTER, start),
    facts.Opened: (CHAPTER, pattern),
    facts.Pair: (DETAIL, pair),
    facts.Candidate: (MOVE, candidate),
    facts.Scored: (MOVE, score),
    facts.Finished: (CHAPTER, done),
}


def told(valley: Valley, rules: Rules | None = None) -> Solve[Scan]:
    return Solve(partial(solve, valley, rules or Rules()), Scan(valley), facts.after, SAYINGS)
